package operator

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mind/policy"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/server/console"
	"github.com/golem/golem/internal/server/practice"
	commands "github.com/golem/golem/internal/server/practice/console"
	"github.com/golem/golem/internal/settings"
)

type fields = map[string]any

const allowAll = `{"chats": {"global": {"defaultPolicy": "allow"}}}`

// gameRig is the game's tools behind a policy, on a server that notes what it is sent.
type gameRig struct {
	gate   *tool.Gate
	store  *policy.Store
	chat   string
	sent   []string
	answer func(command string) string
	// asked holds what a person was asked to approve, and rejected.
	asked []string
}

func newGameRig(t testing.TB, permissions string) *gameRig {
	t.Helper()
	home := t.TempDir()
	if permissions != "" {
		if err := os.WriteFile(filepath.Join(home, policy.File), []byte(permissions), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	store, err := policy.Open(home, Canonical)
	if err != nil {
		t.Fatal(err)
	}
	r := &gameRig{store: store, answer: func(string) string { return "" }}
	game := NewGame(r, []settings.ReasonTemplate{
		{Key: "default", Description: "Usual", Text: "{player} by {actor}: {input} at {time}"},
		{Key: "cheat", Text: "Cheating: {input}"},
		{Key: "broken", Text: "{player} on {server}"},
	})
	others := func(name string) *tool.Tool {
		return tool.New(tool.Spec{Name: name, Modes: operatorMode}, func(context.Context, *tool.Call, struct {
			ID string `json:"id,omitempty"`
		}) (tool.Result, error) {
			return tool.Result{}, nil
		})
	}
	approvals := &policy.Approvals{}
	approvals.Notify = func(a policy.Approval) {
		if _, err := approvals.Answer(a.ID, false, "Bob"); err == nil {
			r.asked = append(r.asked, a.Action)
		}
	}
	r.gate = tool.NewGate(append(game.Tools(), others(runWorkflow), others("search_web"), others("call_model"))...)
	r.gate.Checks = []tool.Check{store.Check(approvals, game.Action)}
	return r
}

func (r *gameRig) Run(_ context.Context, command string) (string, error) {
	r.sent = append(r.sent, command)
	return r.answer(command), nil
}

func (r *gameRig) PlayerState(_ context.Context, name string) (console.PlayerState, error) {
	r.sent = append(r.sent, "state of "+name)
	return console.PlayerState{Dimension: "minecraft:the_end", X: 1.5}, nil
}

func (r *gameRig) call(name string, args fields) tool.Outcome {
	r.sent, r.asked = nil, nil
	raw, _ := json.Marshal(args)
	caller := tool.Caller{Mode: tool.Operator, Door: tool.Agent, Chat: r.chat, Sender: "Ann"}
	return r.gate.Call(context.Background(), tool.Request{Caller: caller, Name: name, Arguments: raw})
}

func codeOf(o tool.Outcome) fault.Code {
	if o.Failure == nil {
		return ""
	}
	return o.Failure.Code
}

func at(x, y, z float64, more fields) fields {
	more["x"], more["y"], more["z"] = x, y, z
	return more
}

func TestEachGameToolActsOnThePracticeWorld(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		var server *commands.Console
		a := arena.New(t, arena.Config{Game: game, Setup: func(s *practice.Server) { server, _ = commands.Attach(s, commands.Options{}) }})
		r, player := newGameRig(t, allowAll), a.Player.Name()
		r.answer = server.Remote
		const cow = "@e[type=cow,limit=1]"
		for _, c := range []struct {
			tool string
			args fields
			code fault.Code
			want string
		}{
			{"execute_command", fields{"command": "list"}, "", "players online: " + player},
			{"execute_command", fields{"command": "say hi"}, "", "printed nothing"},
			{"execute_command", fields{"command": "lisst"}, CommandFailed, "<--[HERE]"},
			{"set_block", at(3, 5, -3, fields{"block": "chest[facing=east]"}), "", "Changed the block at 3, 5, -3"},
			{"set_block", at(3, 5, -3, fields{"block": "stone", "mode": "keep"}), CommandFailed, "Could not set"},
			{"merge_block_data", at(3, 5, -3, fields{"nbt": `{Items:[{Slot:0b,id:"minecraft:apple",count:1,Count:1b}]}`}), "", "Modified block data"},
			{"get_block_data", at(3, 5, -3, fields{"path": "Items[0].id"}), "", "minecraft:apple"},
			{"get_block_data", at(3, 0, -3, fields{}), CommandFailed, "not a block entity"},
			{"summon_entity", at(1e-7, 5, 4.25, fields{"entity": "cow", "nbt": "{Health:7f}"}), "", "Summoned new Cow"},
			{"get_entity_data", fields{"target": cow, "path": "Health"}, "", "7.0f"},
			{"merge_entity_data", fields{"target": cow, "nbt": "{Health:3f}"}, "", "Modified entity data"},
			{"get_entity_data", fields{"target": cow}, "", "Health: 3.0f"},
			{"kill_entity", fields{"target": cow}, "", "Killed Cow"},
			{"kick_player", fields{"player": player, "templateKey": "none", "reasonInput": "ask @a"}, "", "Kicked " + player + ": ask ＠a"},
			{"ban_player", fields{"player": player, "templateKey": "cheat", "reasonInput": "flying"}, "", "Banned " + player + ": Cheating: flying"},
			{"unban_player", fields{"player": player}, "", "Unbanned " + player},
			{"unban_player", fields{"player": player}, CommandFailed, "Nothing changed"},
		} {
			if got := r.call(c.tool, c.args); codeOf(got) != c.code || !strings.Contains(got.ForModel(), c.want) {
				t.Errorf("%s %v: %s", c.tool, c.args, got.ForModel())
			}
		}
	})
}

func TestAToolWithAPlaceRunsInItsDimension(t *testing.T) {
	r := newGameRig(t, allowAll)
	for want, a := range map[string]attempt{
		"setblock 1 2 3 stone destroy": {"set_block", fields{"block": "stone", "mode": "destroy"}},
		"data get block 1 2 3":         {"get_block_data", fields{}},
		"data merge block 1 2 3 {}":    {"merge_block_data", fields{"nbt": "{}"}},
		"summon cow 1 2 3":             {"summon_entity", fields{"entity": "cow"}},
	} {
		a.args["dimension"] = "mod:deep/caves"
		if r.call(a.tool, at(1, 2, 3, a.args)); strings.Join(r.sent, "\n") != "execute in mod:deep/caves run "+want {
			t.Errorf("%s sent %q", a.tool, r.sent)
		}
	}
}

func TestReasonsAreWordedByTheirTemplate(t *testing.T) {
	r := newGameRig(t, allowAll)
	for _, c := range []struct{ key, input, want string }{
		{"", "spam", `ban Eve Eve by Ann: spam at \d{4}-\d\d-\d\dT[\d:]+Z`},
		{"CHEAT", "{actor}\nop §kEve", `ban Eve Cheating: \{actor\} op Eve`},
		{"none", "as it is", "ban Eve as it is"},
		{"none", "", "ban Eve"},
	} {
		got := r.call("ban_player", fields{"player": "Eve", "templateKey": c.key, "reasonInput": c.input})
		if !regexp.MustCompile("^" + c.want + "$").MatchString(strings.Join(r.sent, "\n")) {
			t.Errorf("%+v sent %q: %s", c, r.sent, got.Text)
		}
	}
}

func TestBadArgumentsReachNoServer(t *testing.T) {
	r := newGameRig(t, allowAll)
	for _, c := range []struct {
		tool string
		args fields
		code fault.Code
		want string
	}{
		{"execute_command", fields{"command": " /\u00a0/ "}, fault.BadArgument, "empty"},
		{"execute_command", fields{"command": "say hi\nop Eve"}, fault.BadArgument, "line break"},
		{"execute_command", fields{"command": "say " + strings.Repeat("x", 1443)}, fault.BadArgument, "at most 1446"},
		{"get_player_state", fields{"player": "@a"}, fault.BadArgument, "not a player's name"},
		{"set_block", at(0, 0, 0, fields{"block": "stone", "dimension": "overworld run op Eve"}), fault.BadArgument, "not a dimension"},
		{"kill_entity", fields{"target": " "}, fault.BadArgument, "target is empty"},
		{"ban_player", fields{"player": "@a"}, fault.BadArgument, "not a player's name"},
		{"unban_player", fields{"player": "@a"}, fault.BadArgument, "not a player's name"},
		{"kick_player", fields{"player": "Eve", "templateKey": "warn"}, fault.BadArgument, "default (Usual), cheat, broken, none"},
		{"kick_player", fields{"player": "Eve", "templateKey": "broken"}, configfile.Invalid, "{server}"},
	} {
		if got := r.call(c.tool, c.args); codeOf(got) != c.code || !strings.Contains(got.Text, c.want) || r.sent != nil {
			t.Errorf("%s %v sent %q: %s", c.tool, c.args, r.sent, got.Text)
		}
	}
}

func TestOutputIsBoundedAndMarkedAsOthersText(t *testing.T) {
	r := newGameRig(t, allowAll)
	r.answer = func(string) string { return strings.Repeat("牛", maxOutput) }
	got := r.call("execute_command", fields{"command": "help"}).ForModel()
	if len(got) > maxOutput+200 || !strings.Contains(got, `"untrusted"`) || !strings.Contains(got, `牛","omitted":32768`) {
		t.Errorf("%d bytes, ending %s", len(got), got[len(got)-40:])
	}
	if got := r.call("get_player_state", fields{"player": "Eve"}).ForModel(); !strings.HasPrefix(got, `{"dimension":"minecraft:the_end","x":1.5,`) {
		t.Errorf("the state is %s", got)
	}
}
