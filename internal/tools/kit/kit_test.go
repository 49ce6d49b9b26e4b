package kit_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/memory"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/picture"
	"github.com/golem/golem/internal/settings"
	"github.com/golem/golem/internal/tools/kit"
)

type rig struct {
	*testing.T
	gate   *tool.Gate
	tree   memory.Tree
	config settings.Player
	// drawn is the last document that was to be rasterized.
	drawn string
}

func newRig(t *testing.T) *rig {
	r := &rig{T: t, tree: memory.In(t.TempDir(), "", t.TempDir()), config: settings.DefaultPlayer()}
	if err := r.tree.Prepare("1", true); err != nil {
		t.Fatal(err)
	}
	r.gate = tool.NewGate(kit.Kit{
		Memory: func(string) memory.Tree { return r.tree }, Settings: func() *settings.Player { return &r.config },
		RenderSVG: func(_ context.Context, document []byte, _ ...[]byte) ([]byte, error) {
			r.drawn = string(document)
			return blank(4, 4), nil
		},
	}.Tools()...)
	return r
}

func blank(width, height int) []byte {
	return picture.Encode(image.NewRGBA(image.Rect(0, 0, width, height)))
}

func (r *rig) call(name, arguments string) tool.Outcome {
	return r.gate.Call(r.Context(), tool.Request{Caller: tool.Caller{Mode: tool.Player, Door: tool.Agent}, Name: name, Arguments: []byte(arguments)})
}

func (r *rig) expect(code fault.Code, name, arguments string, wants ...string) tool.Outcome {
	r.Helper()
	outcome := r.call(name, arguments)
	if failure := outcome.Failure; failure == nil && code != "" || failure != nil && failure.Code != code {
		r.Fatalf("%s %s: %s; want the code %q", name, arguments, outcome.ForModel(), code)
	}
	for _, want := range wants {
		if !strings.Contains(outcome.ForModel(), want) {
			r.Errorf("%s %s: %s; want %s", name, arguments, outcome.ForModel(), want)
		}
	}
	return outcome
}

func (r *rig) must(name, arguments string, wants ...string) tool.Outcome {
	r.Helper()
	return r.expect("", name, arguments, wants...)
}

func (r *rig) save(name string, content []byte) {
	if err := os.WriteFile(filepath.Join(r.tree.Workspace, name), content, 0o600); err != nil {
		r.Fatal(err)
	}
}

func TestNotesAreKeptByServerTopicAndKey(t *testing.T) {
	r := newRig(t)
	const notes = "mc_kit_memory"
	r.must(notes, `{"action":"append","server":"Play.example:25565","topic":"Places","key":"base","text":"10 64 10"}`, "play.example/places.md")
	r.must(notes, `{"action":"append","server":"play.example","topic":"places","key":"Base","text":"20 70 20"}`, "Replaced")
	r.must(notes, `{"action":"append","topic":"people","text":"Alex's base is secret"}`, "_global/people.md")
	r.must(notes, `{"action":"read","path":"play.example/places.md"}`, `"content":"- **Base** — 20 70 20\n"`)
	r.must(notes, `{"action":"search","query":"BASE"}`, "2 lines found")
	r.must(notes, `{"action":"search","query":"base","server":"play.example"}`, "1 lines found", "20 70 20")
	r.must(notes, `{"action":"list"}`, "3 files", "README.md")
	r.expect(fault.NotFound, notes, `{"action":"delete","path":"play.example/places.md","key":"farm"}`)
	r.must(notes, `{"action":"delete","path":"play.example/places.md","key":"base"}`)
	r.must(notes, `{"action":"search","query":"70"}`, "0 lines found")
	r.expect(fault.BadArgument, notes, `{"action":"write","topic":"people"}`, "use delete")
	r.must(notes, `{"action":"delete","topic":"people"}`)
	r.expect(fault.NotFound, notes, `{"action":"read","topic":"people"}`)
}

func TestFileToolsWorkOnTheTree(t *testing.T) {
	r := newRig(t)
	r.must("write", `{"path":"a/b/plan.md","content":"one\r\ntwo\r\ntwo again\r\n"}`)
	r.expect(fault.BadArgument, "edit", `{"path":"a/b/plan.md","old":"two","new":"2"}`, "2 times")
	r.must("edit", `{"path":"a/b/plan.md","old":"one\ntwo\n","new":"1\n2\n"}`)
	r.must("read", `{"path":"a/b/plan.md","offset":1,"limit":1}`, `"content":"2\r\n"`, "offset 2")
	r.must("glob", `{"pattern":"a/**/*.md"}`, "1 files", "a/b/plan.md")
	r.must("grep", `{"pattern":"^TWO"}`, `"line":3`)
	r.expect(fault.BadArgument, "grep", `{"pattern":"("}`)
	if offered := r.gate.List(tool.Caller{Mode: tool.Player, Door: tool.MCP}); len(offered) != 4 {
		t.Errorf("an MCP client is offered %d tools, so some file tools too", len(offered))
	}
}

func TestNoToolReachesTheRulesOrTheOutside(t *testing.T) {
	r := newRig(t)
	const canary = "canary-4711"
	outside := filepath.Join(t.TempDir(), "outside.md")
	for _, err := range []error{r.tree.SetRules(canary), os.WriteFile(outside, []byte(canary), 0o600)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	upwards, _ := filepath.Rel(r.tree.Dir, outside)
	names := []string{"RULES.md", "./rules.MD", "RULES.md.", ".golem/RULES.md", "a/../RULES.md", r.tree.Path("RULES.md"), outside, upwards}
	if os.Symlink(outside, r.tree.Path("link.md")) == nil && os.Symlink("RULES.md", r.tree.Path("alias.md")) == nil {
		names = append(names, "link.md", "alias.md")
	}
	r.must("write", `{"path":"note.md","content":"mine"}`)
	for _, name := range names {
		quoted, _ := json.Marshal(name)
		for _, c := range [][2]string{
			{"read", `{"path":%s}`}, {"read_image", `{"path":%s}`}, {"write", `{"path":%s,"content":"x"}`},
			{"edit", `{"path":%s,"old":"canary","new":"x"}`},
			{"mc_kit_memory", `{"action":"read","path":%s}`}, {"mc_kit_memory", `{"action":"delete","path":%s}`},
			{"mc_kit_memory", `{"action":"append","text":"x","path":%s}`}, {"mc_kit_memory", `{"action":"put","source":%s}`},
			{"mc_kit_memory", `{"action":"put","source":"note.md","path":%s}`},
			{"mc_kit_image", `{"action":"render","path":%s}`}, {"mc_kit_image", `{"action":"grid","paths":[%s]}`},
		} {
			r.expect(fault.Denied, c[0], fmt.Sprintf(c[1], quoted))
		}
		if r.call("mc_kit_express", fmt.Sprintf(`{"path":%s}`, quoted)).Failure == nil {
			t.Errorf("%s was shared", name)
		}
	}
	r.must("grep", `{"pattern":"canary"}`, "0 lines found")
	r.must("glob", `{"pattern":"*"}`, "2 files")
	for _, file := range []string{outside, r.tree.Path("RULES.md")} {
		if content, _ := os.ReadFile(file); string(content) != canary {
			t.Errorf("%s now reads %q", file, content)
		}
	}
}

func TestPicturesAreKeptDrawnAndArranged(t *testing.T) {
	r := newRig(t)
	r.save("wide.png", blank(3136, 100))
	r.must("mc_kit_memory", `{"action":"put","source":"wide.png"}`, "_global/wide.png")
	shown, err := png.DecodeConfig(bytes.NewReader(r.must("mc_kit_memory", `{"action":"read","path":"_global/wide.png"}`).Images[0].Data))
	if err != nil || shown.Width != 1568 || shown.Height != 50 {
		t.Errorf("the model is shown %+v, %v", shown, err)
	}
	r.must("mc_kit_image", `{"action":"info","path":"wide.png"}`, `"width":3136`)
	var embedded struct{ Tag string }
	if err := json.Unmarshal(r.must("mc_kit_image", `{"action":"embed","path":"wide.png"}`).Data, &embedded); err != nil {
		t.Fatal(err)
	}
	r.must("mc_kit_image", fmt.Sprintf(`{"action":"render","svg":%q}`, "<svg>"+embedded.Tag+"</svg>"), ".out/image.png")
	if !strings.Contains(r.drawn, `href="data:image/png;base64,iVBOR`) {
		t.Errorf("drew %.100s", r.drawn)
	}
	r.must("mc_kit_image", `{"action":"grid","paths":["wide.png",".out/image.png"],"out":".express/both"}`, `"path":".express/both.png"`)
	r.expect(fault.BadArgument, "read_image", `{"path":"README.md"}`)
}

func TestSharingGivesAPathOrALink(t *testing.T) {
	r := newRig(t)
	r.expect(fault.BadArgument, "write", `{"path":".express","content":"x"}`, "is a folder")
	r.must("write", `{"path":".express/a b/图.txt","content":"x"}`)
	r.must("write", `{"path":".out/draft.txt","content":"x"}`)
	r.must("mc_kit_express", `{"path":"a b/图.txt"}`, "sharing is off", `"file":`)
	r.config.ExpressMode = settings.ExpressOnline
	r.expect(fault.Failed, "mc_kit_express", `{"path":"a b/图.txt"}`, "expressBase")
	r.config.ExpressBase = "https://golem.example/prefix"
	r.must("mc_kit_express", `{"path":".express/a b/图.txt"}`, `"url":"https://golem.example/prefix/api/whale-craft/express/`, `/a%20b/%E5%9B%BE.txt"`)
	for _, path := range []string{"draft.txt", ".out/draft.txt", r.tree.Path(".out/draft.txt")} {
		r.expect(fault.NotFound, "mc_kit_express", fmt.Sprintf(`{"path":%q}`, path), "copy it there")
	}
}
