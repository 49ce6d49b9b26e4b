package host_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mind/tool"
)

func TestInstructionsAndNoticesRideOnMCPResults(t *testing.T) {
	r := newRig(t, arena.Config{}, `{"injectWorkspaceAgentsMd": true, "owners": ["Sam"]}`)
	_, err := r.PreparedMemory("")
	must(t, err)
	write(t, r.DefaultWorkspace(), "AGENTS.md", "Be brief.")
	riders := func(client, name, arguments string) (got struct{ Instructions, Notices []host.Notice }) {
		must(t, json.Unmarshal(r.call(tool.Caller{Mode: tool.Player, Door: tool.MCP, Client: client}, name, arguments).Data, &got))
		return got
	}
	const join = `{"address":"practice"}`
	var sources []string
	for _, notice := range riders("a", "mc_connect", join).Instructions {
		sources = append(sources, notice.Source)
	}
	if !slices.Equal(sources, []string{"AGENTS.md", "RULES.md", "Golem's release note", "README.md"}) {
		t.Errorf("the first mc_connect carried %q", sources)
	}
	if again, other := riders("a", "mc_connect", join), riders("b", "mc_connect", join); again.Instructions != nil || len(other.Instructions) != 4 {
		t.Errorf("the second carried %d, and another client's first %d", len(again.Instructions), len(other.Instructions))
	}

	says(r.Bot, "Golem, hello")
	r.pass(time.Second)
	if first, second := riders("a", "mc_status", "{}").Notices, riders("a", "mc_status", "{}").Notices; len(first) != 1 || !hasAll(first[0].Text, "Golem, hello") || second != nil {
		t.Errorf("notices: %+v, then %+v", first, second)
	}
	if got := r.call(tool.Caller{Mode: tool.Player, Door: tool.MCP}, "mc_command", `{"command":"time set day"}`); got.Failure == nil || got.Failure.Code != fault.Denied {
		t.Errorf("a command just after a stranger's words: %s", got.Text)
	}

	riders("a", "mc_events", "{}")
	says(r.Bot, "Golem, still there?")
	if got := r.call(tool.Caller{Mode: tool.Player, Door: tool.MCP}, "mc_events", `{"waitSec":20}`); strings.Count(got.ForModel(), "still there?") != 1 {
		t.Errorf("mc_events must wait, and tell once: %s", got.ForModel())
	}
}

func TestAShoutInTheGameEndsTheWaitOfAnMCPCall(t *testing.T) {
	r, caller := newRig(t, arena.Config{}, "{}"), tool.Caller{Mode: tool.Player, Door: tool.MCP}
	r.call(caller, "mc_connect", `{"address":"practice"}`)
	says(r.Bot, "Golem, stop")
	if got := r.call(caller, "mc_move", `{"x":1000,"z":0}`).ForModel(); !hasAll(got, `"state":"running"`, "Golem, stop") || r.Server.Player("Golem").Pos().X > 500 {
		t.Errorf("at %v: %s", r.Server.Player("Golem").Pos(), got)
	}
}

func TestPlayerModeHoldsOnlyItsOwnTools(t *testing.T) {
	r := newRig(t, arena.Config{}, `{"mcMode": {"hideAdminTools": false, "allowOtherTools": ["mc_admin_config"]}}`)
	for _, door := range []tool.Door{tool.Agent, tool.MCP, tool.HTTP} {
		caller := tool.Caller{Mode: tool.Player, Door: door}
		listed := slices.ContainsFunc(r.Gate.List(caller), func(d tool.Definition) bool { return d.Name == "mc_admin_config" })
		if got := r.call(caller, "mc_admin_config", `{"action":"set","key":"allowAllCommands","value":true}`); listed || got.Failure == nil || r.Settings().AllowAllCommands {
			t.Errorf("by the door %s it is listed (%v), or answers %s", door, listed, got.Text)
		}
	}
	r.companion("Golem")
	if got := r.call(tool.Caller{Mode: tool.Player, Door: tool.Agent, Session: "other"}, "mc_disconnect", `{"session":"Golem"}`); got.Failure == nil || r.Body("Golem").Err() != nil {
		t.Errorf("one conversation reached another's bot: %s", got.Text)
	}
}

func TestAnOperatorChangesThePlayersSettings(t *testing.T) {
	r := newRig(t, arena.Config{}, "{}")
	for _, c := range [][2]string{
		{`{"action":"set","key":"watch.topicSec","value":30}`, `"value":30`},
		{`{"action":"set","key":"watch.topicSec","value":-1}`, "bad_argument"},
		{`{"action":"get","key":"watch.topicSecs"}`, "did you mean watch.topicSec"},
		{`{"action":"set","key":"mcMode.allowOtherTools","value":["web_search"]}`, "web_search"},
		{`{"action":"list"}`, `"topicSec":30`},
		{`{"action":"unset","key":"watch.topicSec"}`, `"value":120`},
		{`{"action":"reset"}`, `"allowOtherTools":[]`},
	} {
		got := r.call(tool.Caller{Mode: tool.Operator}, "mc_admin_config", c[0])
		if !hasAll(got.ForModel(), c[1]) {
			t.Errorf("%s: %s", c[0], got.ForModel())
		}
	}
}
