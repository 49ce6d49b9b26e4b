//go:build interop

package companion_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/interop/peer"
)

var withHarness = flag.Bool("dsh", false, "also test the bundle in DeepSeek Harness, which `.ci/run dsh` installs")

// harnessPatch leaves the harness one model, which sees pictures, and nothing to ask it but turns.
const harnessPatch = `
- id: session-title-llm
  disabled: true
- id: llm-deepseek
  config:
    thinking: disabled
    models: [{id: deepseek-v4-flash, inputModalities: [text, image]}]
`

// harness is `dsh web`, driven through the routes of its page.
type harness struct {
	*rig
	env     []string
	modules string
	address string
	process *os.Process
}

// newHarness follows both snippets of golem init: the bundle, and Golem as a plain MCP server.
func newHarness(r *rig) *harness {
	home := r.TempDir()
	modules, err := filepath.Abs("dsh/node_modules")
	r.must(err)
	clone, err := filepath.Abs("../..")
	r.must(err)
	h := &harness{rig: r, modules: modules, env: []string{
		"HOME=" + home, "DSH_HOME=" + home, "PATH=" + filepath.Join(modules, ".bin") + string(filepath.ListSeparator) + os.Getenv("PATH"),
		"DEEPSEEK_API_KEY=" + llmtest.APIKey, "DEEPSEEK_BASE_URL=" + r.asDeepSeek(),
	}}
	install, row, _ := strings.Cut(r.snippet("bundle"), "\n")
	if out, err := h.dsh(strings.Fields(strings.ReplaceAll(install, "CLONE", clone))[1:]...).CombinedOutput(); err != nil {
		r.Fatalf("%s: %v\n%s", install, err, out)
	}
	r.write(row+"\n"+r.snippet("DeepSeek Harness (")+harnessPatch, home, "cordis.patch.yml")

	cmd, printed := h.dsh("web", "--port", "0", "--no-open"), new(bytes.Buffer)
	out, err := cmd.StdoutPipe()
	cmd.Stderr = printed
	r.must(errors.Join(err, cmd.Start()))
	r.Cleanup(func() {
		if _ = cmd.Wait(); r.Failed() { // the test's context has killed it
			r.Logf("dsh printed:\n%s", printed)
		}
	})
	line, err := bufio.NewReader(out).ReadString('\n')
	r.must(err)
	h.address, h.process = strings.TrimSpace(strings.TrimPrefix(line, "dsh web:")), cmd.Process
	return h
}

func (h *harness) dsh(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(h.Context(), "node", append([]string{"--expose-internals", filepath.Join(h.modules, "@deepseek-ai/dsh/lib/bin.js")}, args...)...)
	cmd.Dir, cmd.Env = h.TempDir(), h.env
	return cmd
}

// asDeepSeek returns an address of the model that also takes the parameters which only DeepSeek has.
func (r *rig) asDeepSeek() string {
	target, err := url.Parse(r.model.URL)
	r.must(err)
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(p *httputil.ProxyRequest) {
		var body object
		_ = json.NewDecoder(p.In.Body).Decode(&body) // the model refuses an empty one
		delete(body, "thinking")
		delete(body, "max_tokens")
		p.SetURL(target)
		p.Out.Body, p.Out.ContentLength = io.NopCloser(strings.NewReader(encode(body))), -1
	}})
	r.Cleanup(proxy.Close)
	return proxy.URL
}

func (h *harness) rpc(method string, payload object) object {
	h.Helper()
	request := encode(object{"type": "client-request", "rpcId": "1", "method": method, "payload": payload})
	resp, err := http.Post(h.address+"/api/"+method, "application/json", strings.NewReader(request))
	h.must(err)
	defer resp.Body.Close()
	var reply struct{ Result struct{ Value, Error object } }
	if h.must(json.NewDecoder(resp.Body).Decode(&reply)); reply.Result.Error != nil {
		h.Fatalf("%s: %v", method, reply.Result.Error)
	}
	return reply.Result.Value
}

func (h *harness) prompt(session, text string) {
	h.rpc("session.prompt", object{"sessionId": session, "mode": "queue", "content": []object{{"type": "text", "text": text}}})
}

// turn types into a conversation, and returns the model's last request once it has taken the steps.
func (h *harness) turn(session, text string, steps ...llmtest.Step) llm.Request {
	h.Helper()
	return h.causes(func() { h.prompt(session, text) }, steps...)
}

func (h *harness) causes(cause func(), steps ...llmtest.Step) llm.Request {
	h.Helper()
	n := len(h.model.Requests()) + len(steps)
	h.model.Add(steps...)
	cause()
	h.asked(n)
	return h.model.Requests()[n-1]
}

func transcript(req llm.Request) (all string) {
	for _, m := range req.Messages {
		all += m.Text + "\n"
	}
	return all
}

func toolNames(req llm.Request) (names []string) {
	for _, t := range req.Tools {
		names = append(names, t.Name)
	}
	return names
}

func TestDeepSeekHarness(t *testing.T) {
	if !*withHarness {
		t.Skip("needs -dsh")
	}
	r := newRig(t, peer.Golem(t))
	r.write(`{"mcMode": {"allowOtherTools": ["mcp__mc__mc_lan", "absent"]}, "watch": {"wakeOn": {"nearby": false}}}`, r.home, "config.json")
	h, workspace := newHarness(r), t.TempDir()
	start := func(session, preset string) {
		h.rpc("session.create", object{"sessionId": session, "agentPreset": preset, "cwd": workspace})
	}
	address, done := r.game.Addr().String(), llmtest.Say("Done.")

	// Without golem serve, only a Minecraft conversation fails. It must not fall back on the preset's shell.
	h.rpc("agentPreset.copy", object{"from": "minimal", "agentPreset": "minecraft"})
	start("early", "minecraft")
	h.prompt("early", "hello")
	peer.Await(r, "the advice", func() bool {
		return strings.Contains(encode(h.rpc("session.history", object{"sessionId": "early"})), "golem serve")
	})
	h.rpc("agentPreset.remove", object{"agentPreset": "minecraft"})
	start("plain", "minimal")
	plain := h.turn("plain", "any bots?", call("mcp__mc__mc_sessions", object{}), done)
	r.expect(transcript(plain), `"sessions":[]`)
	if slices.Contains(toolNames(plain), "mc_connect") || strings.Contains(transcript(plain), "RULES.md") {
		t.Errorf("an ordinary conversation has %q, and read:\n%s", toolNames(plain), transcript(plain))
	}

	peer.Await(r.serve(), "the preset", func() bool { return strings.Contains(encode(h.rpc("agentPreset.list", object{})), `"minecraft"`) })
	start("one", "minecraft")
	start("two", "minecraft")
	first := h.turn("one", "join my world", call("mc_connect", object{"address": address}), call("mc_map", object{"format": "image"}), done)
	r.expect(first.System, "You are a player on a Minecraft")
	r.expect(transcript(first), filepath.Join(workspace, ".golem", "RULES.md"), "release note", "README.md", "join my world", "as Golem")
	others := slices.DeleteFunc(toolNames(first), func(name string) bool { return strings.HasPrefix(name, "mc_") })
	if !slices.Equal(others, []string{"mcp__mc__mc_lan"}) || len(first.Messages[len(first.Messages)-1].Images) != 1 {
		t.Errorf("the other tools are %q, and the map came as %+v", others, first.Messages[len(first.Messages)-1])
	}
	second := h.turn("two", "you too", call("mc_status", object{"session": "dsh-one"}), call("mc_connect", object{"address": address, "account": "Clay"}), done)
	r.expect(transcript(second), `"connected":false`, "as Clay")

	alex := r.person(outOfEarshot)
	says := func(text string) { alex.Call("say", object{"text": text}, nil) }
	woken := transcript(h.causes(func() { says("Golem, come here") }, call("mc_say", object{"message": "Coming."}), call("mc_move", object{"who": "Alex"}), done))
	r.expect(woken, "join my world", "not from the user", "Golem, come here", "You are beside")
	alex.Call("hear", object{"text": "<Golem> Coming."}, nil)
	if strings.Count(woken, "## Hard rules") != 1 {
		t.Errorf("the rules were not given once:\n%s", woken)
	}

	h.turn("one", "walk east", call("mc_move", object{"x": 1000, "z": 0}))
	r.expect(transcript(h.causes(func() { says("Golem, stop") }, call("mc_stop", object{}), done)), `"state":"running"`, "Golem, stop", "Stopped job")

	h.rpc("workspace.archiveSession", object{"sessionId": "one"})
	alex.Call("hear", object{"text": "Golem left the game"}, nil)
	if _, online := r.where("Clay"); !online {
		t.Error("the other conversation's bot has left too")
	}
	r.must(h.process.Signal(os.Interrupt))
	alex.Call("hear", object{"text": "Clay left the game"}, nil)
}
