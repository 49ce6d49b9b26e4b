package operator

import (
	"context"
	"encoding/json"
	"log/slog"
	"maps"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/rcon"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/settings"
)

type keys = map[string]any

const (
	mainModel, otherModel = "mock.main", "mock.other"

	twoModels = `{"defaultModelKey": "mock.main", "compactModelKey": "mock.other",
  "providers": [{"alias": "mock", "type": "openai", "baseUrl": "http://127.0.0.1/v1", "apiKey": ""}],
  "models": [{"key": "mock.main", "upstreamModel": "a"}, {"key": "mock.other", "upstreamModel": "b", "description": "Good at sums"}]}`
	// Alex's id is the first, and Kim's level is too low.
	opsFile = `[{"uuid": "00000000-0000-4000-8000-000000000001", "name": "Alex", "level": 4},
  {"uuid": "00000000-0000-4000-8000-000000000002", "name": "Steve", "level": 3},
  {"uuid": "00000000-0000-4000-8000-000000000003", "name": "Kim", "level": 2}]`
)

var alex, steve, kim = Speaker{Name: "Alex", Level: 4}, Speaker{Name: "Steve", Level: 3}, Speaker{Name: "Kim", Level: 2}

// rig is an operator with two scripted models, and a game server that only records.
type rig struct {
	*Operator
	t           testing.TB
	home, dir   string
	main, other *llmtest.Model
	keys        keys

	// shown has each message of the game's chat, as "TARGET [label] text".
	shown chan string
	ranMu sync.Mutex
	ran   []string
}

// newHome returns a rig that has no game server and is not open yet.
func newHome(t testing.TB, config keys) *rig {
	r := &rig{t: t, home: t.TempDir(), dir: t.TempDir(), main: llmtest.NewModel(), other: llmtest.NewModel(), keys: keys{}, shown: make(chan string, 1000)}
	maps.Copy(r.keys, config)
	r.write(models.FileName, twoModels)
	t.Cleanup(func() {
		if r.Operator != nil {
			r.Close()
		}
	})
	return r
}

func newRig(t testing.TB, config keys) *rig {
	r := newHome(t, config)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = (&rcon.Server{Password: "rcon-secret", Run: r.obey}).Serve(t.Context(), listener) }()
	r.keys["server.rconAddress"], r.keys["server.rconPassword"], r.keys["server.dir"] = listener.Addr().String(), "rcon-secret", r.dir
	r.write(filepath.Join(r.dir, "ops.json"), opsFile)
	return r.start()
}

// start opens the operator, anew if it is open.
func (r *rig) start() *rig {
	r.t.Helper()
	content, _ := json.Marshal(r.keys)
	r.write(settings.ServerFile, string(content))
	if err := r.open(Config{}); err != nil {
		r.t.Fatal(err)
	}
	return r
}

func (r *rig) open(config Config) (err error) {
	if r.Operator != nil {
		r.Close()
	}
	config.Home, config.Log = r.home, slog.New(slog.NewTextHandler(r.t.Output(), nil))
	config.OpenModel = func(_ context.Context, m *models.Model, _ time.Duration) (llm.Model, error) {
		if m.Key == otherModel || m.Provider.Type == models.Anthropic {
			return r.other, nil
		}
		return r.main, nil
	}
	r.Operator, err = Open(r.t.Context(), config)
	return err
}

func (r *rig) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(r.home, name)
}

func (r *rig) write(name, content string) {
	r.t.Helper()
	if err := os.WriteFile(r.path(name), []byte(content), 0o600); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) read(name string) string {
	r.t.Helper()
	content, err := os.ReadFile(r.path(name))
	if err != nil {
		r.t.Fatal(err)
	}
	return string(content)
}

func (r *rig) obey(_ context.Context, command string) string {
	if rest, ok := strings.CutPrefix(command, "tellraw "); ok {
		target, component, _ := strings.Cut(rest, " ")
		var message struct {
			Text  string
			Extra [1]struct{ Text string }
		}
		if err := json.Unmarshal([]byte(component), &message); err != nil {
			r.t.Errorf("%s: %v", command, err)
		}
		r.shown <- strings.ToLower(target) + " " + message.Text + message.Extra[0].Text
		return ""
	}
	r.ranMu.Lock()
	defer r.ranMu.Unlock()
	r.ran = append(r.ran, command)
	return "output of " + command
}

// sees requires the next messages in the game, each by its start, and returns the last.
func (r *rig) sees(wants ...string) (got string) {
	r.t.Helper()
	for _, want := range wants {
		select {
		case got = <-r.shown:
			if !strings.HasPrefix(got, want) {
				r.t.Fatalf("the game showed\n%s\nwant\n%s", got, want)
			}
		case <-time.After(time.Minute):
			r.t.Fatalf("the game never showed %s", want)
		}
	}
	return got
}

// types is a subcommand with all that it must show.
func (r *rig) types(who Speaker, line string, wants ...string) string {
	r.t.Helper()
	r.Command(who, line)
	last := r.sees(wants...)
	if len(r.shown) > 0 {
		r.t.Fatalf("%q also showed %s", line, <-r.shown)
	}
	return last
}

func (r *rig) expectRan(want ...string) {
	r.t.Helper()
	r.ranMu.Lock()
	defer r.ranMu.Unlock()
	if !slices.Equal(r.ran, want) {
		r.t.Errorf("the server ran %q, want %q", r.ran, want)
	}
}

// ask runs a request in the global chat, and requires its failure to have a code, or none.
func (r *rig) ask(req Request, want fault.Code) string {
	r.t.Helper()
	text, err := r.Ask(r.t.Context(), req)
	if (err == nil) != (want == "") || err != nil && !fault.Is(err, want) {
		r.t.Fatalf("%.40q ended with %v, want %q", req.Prompt, err, want)
	}
	if err != nil {
		return fault.From(err).Line()
	}
	return text
}

func prompt(text string) Request { return Request{Prompt: text, Source: "test"} }

func command(text string) llmtest.Step {
	return llmtest.Call("execute_command", `{"command":"`+text+`"}`)
}

// hang is a step that never answers, and a channel that is closed once it has been asked for.
func hang() (llmtest.Step, <-chan struct{}) {
	asked := make(chan struct{})
	return llmtest.Step{Decide: func(llm.Request) llmtest.Step {
		close(asked)
		return llmtest.Step{Hang: true}
	}}, asked
}

func lastRequest(m *llmtest.Model) llm.Request { return m.Requests()[len(m.Requests())-1] }

func lastText(m *llmtest.Model) string {
	messages := lastRequest(m).Messages
	return messages[len(messages)-1].Text
}

// expectSent requires the messages of a model's last request, each by its start.
func expectSent(t testing.TB, m *llmtest.Model, want ...string) {
	t.Helper()
	var got []string
	for _, message := range lastRequest(m).Messages {
		got = append(got, message.Text)
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("the model was sent %q, want %q", got, want)
	}
}

func expectIn(t testing.TB, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}
