//go:build interop

package companion_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/interop/peer"
)

// whaleCraftsTools are those that its players have.
var whaleCraftsTools = strings.Fields(`mc_status mc_connect mc_lan mc_accounts mc_capabilities mc_disconnect mc_stop mc_config
	mc_sessions mc_diag mc_say mc_events mc_watch mc_map mc_scan mc_entities mc_inventory mc_move mc_act mc_dig mc_build mc_give
	mc_sequence mc_command mc_kit_memory mc_kit_image mc_kit_express`)

// snippet returns what golem init prints for a client, filled in as it says.
func (r *rig) snippet(client string) string {
	r.Helper()
	var report struct {
		Listen string
		MCP    []struct{ Client, Text string }
	}
	out, err := r.command("init", "--json").Output()
	r.must(err)
	r.must(json.Unmarshal(out, &report))
	for _, s := range report.MCP {
		if strings.Contains(s.Client, client) {
			return strings.NewReplacer("http://"+report.Listen, r.url, "TOKEN", r.token).Replace(s.Text)
		}
	}
	r.Fatalf("golem init has no snippet for %s: %s", client, out)
	return ""
}

type client struct {
	*rig
	peer  *peer.Peer
	tools []listed
}

type listed struct {
	Name        string
	Annotations struct{ ReadOnlyHint, DestructiveHint bool }
}

type result struct {
	IsError           bool
	Content           []struct{ Type, Text, MIMEType string }
	StructuredContent object
	Progress          []string
}

func (res result) text() string { return res.Content[0].Text }

func (r *rig) client(snippet string) client {
	r.Helper()
	var settings struct{ MCPServers struct{ Minecraft object } }
	r.must(json.Unmarshal([]byte(snippet), &settings))
	c := client{rig: r, peer: peer.Start(r.T, "client.mjs")}
	c.peer.Call("start", settings.MCPServers.Minecraft, &c.tools)
	return c
}

func (c client) try(name string, arguments object) (res result) {
	c.Helper()
	c.peer.Call("call", object{"name": name, "arguments": arguments}, &res)
	return res
}

func (c client) call(name string, arguments object) result {
	c.Helper()
	res := c.try(name, arguments)
	if res.IsError {
		c.Fatalf("%s: %s", name, res.text())
	}
	return res
}

func (c client) checkList() {
	byName := map[string]listed{}
	for _, t := range c.tools {
		byName[t.Name] = t
	}
	missing := slices.DeleteFunc(slices.Clone(whaleCraftsTools), func(name string) bool { return byName[name].Name != "" })
	if len(missing) > 0 || !byName["mc_status"].Annotations.ReadOnlyHint || !byName["mc_dig"].Annotations.DestructiveHint {
		c.Errorf("%q are missing, or the hints are wrong: %+v", missing, c.tools)
	}
	for _, name := range []string{"mc_admin_config", "read"} {
		if res := c.try(name, object{}); byName[name].Name != "" || !res.IsError || res.StructuredContent["code"] != "denied" {
			c.Errorf("%s is on offer: %s", name, res.text())
		}
	}
}

func playOverMCP(r *rig, snippet string) {
	r.write(`{"injectWorkspaceAgentsMd": true}`, r.home, "config.json")
	r.write("Be kind to bees.", r.home, "workspace", "AGENTS.md")
	c := r.client(snippet)
	c.checkList()

	c.call("mc_kit_memory", object{"action": "append", "server": "home", "topic": "places", "key": "well", "text": "at 3 5 3"})
	notes, err := os.ReadFile(filepath.Join(r.home, "workspace", ".golem", "home", "places.md"))
	r.must(err)
	r.expect(string(notes), "- **well** — at 3 5 3")

	join := object{"address": r.game.Addr().String()}
	r.expect(c.call("mc_connect", join).text(), "AGENTS.md", "bees", "RULES.md", "Hard rules", "release note", "README.md", "home/places.md")
	if again := c.call("mc_connect", join).text(); strings.Contains(again, "Instructions from") {
		r.Errorf("the instructions came twice: %s", again)
	}

	goal := geom.P(0, 5, 8)
	walk := c.call("mc_move", object{"x": goal.X, "z": goal.Z})
	if at, _ := r.where("Golem"); at.Dist(goal.Feet()) > 1 || len(walk.Progress) == 0 {
		r.Errorf("the server has the bot at %v, after %+v", at, walk)
	}
	if picture := c.call("mc_map", object{"format": "image"}).Content; len(picture) != 2 || picture[1].MIMEType != "image/png" {
		r.Errorf("the map is %+v", picture)
	}

	alex := r.person(outOfEarshot)
	alex.Call("say", object{"text": "Golem, are you there?"}, nil)
	peer.Await(r, "the call to ride on a result", func() bool { return strings.Contains(c.call("mc_inventory", object{}).text(), "are you there?") })
	c.call("mc_events", object{})
	said := make(chan error, 1)
	time.AfterFunc(time.Second, func() { said <- alex.Try("say", object{"text": "never mind"}, nil) })
	r.expect(c.call("mc_events", object{"waitSec": 25, "kind": "chat"}).text(), `"from":"Alex"`, "never mind")
	r.must(<-said)

	c.call("mc_disconnect", object{})
	alex.Call("hear", object{"text": "Golem left the game"}, nil)
	c.peer.Call("close", nil, nil)
}

// Desktop clients give up on a call after a minute, and a thousand blocks take three.
func longWalk(r *rig) {
	c := r.client(r.snippet("Claude Desktop"))
	c.call("mc_connect", object{"address": r.game.Addr().String()})
	began := time.Now()
	walk := c.call("mc_move", object{"x": 1000, "z": 0}).StructuredContent
	if took := time.Since(began); walk["state"] != "running" || took > tool.AnswerWithin {
		r.Fatalf("after %v: %v", took, walk)
	}
	r.expect(c.call("mc_job", object{"id": walk["job"], "action": "status"}).text(), `"state":"running"`)
	r.expect(c.call("mc_stop", object{}).text(), "Stopped job")
	r.expect(c.try("mc_job", object{"id": walk["job"]}).text(), `"state":"cancelled"`)
	if at, online := r.where("Golem"); !online || at.X < 20 {
		r.Errorf("the server has the bot at %v, online: %v", at, online)
	}
	c.peer.Call("close", nil, nil)
}
