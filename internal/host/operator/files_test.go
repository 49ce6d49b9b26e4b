package operator

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/operator/chats"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/mind/policy"
	"github.com/golem/golem/internal/mind/workflow"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/settings"
)

var fiveFiles = []string{settings.ServerFile, models.FileName, policy.File, workflow.FileName, chats.FileName}

// modsHome has the example files of the Forge mod's manual.
func modsHome(t *testing.T) (*rig, map[string]string) {
	r, files := newHome(t, nil), map[string]string{}
	for _, name := range fiveFiles {
		path, _ := filepath.Abs(filepath.Join("testdata", name))
		files[name] = r.read(path)
		r.write(name, files[name])
	}
	return r, files
}

func TestTheModsFilesLoadAsTheyAre(t *testing.T) {
	r, files := modsHome(t)
	if err := r.open(Config{}); err != nil {
		t.Fatal(err)
	}
	if len(r.Warnings) != 2 {
		t.Errorf("warnings: %q", r.Warnings)
	}
	expectIn(t, strings.Join(r.Warnings, "\n"), "tools.ban_player.cheat", "tools.ban_player.none")
	for name, want := range files {
		if r.read(name) != want {
			t.Errorf("%s was changed", name)
		}
	}
	if w := r.Workflows(); len(w) != 2 || len(w[0].Schedules) != 2 || w[1].AllowManual || w[1].Next.Hour() != 3 || w[1].Next.Minute() != 30 {
		t.Errorf("workflows: %+v", w)
	}

	var before, after any
	if err := r.chats.Save(); err != nil {
		t.Fatal(err)
	}
	if json.Unmarshal([]byte(files[chats.FileName]), &before) != nil || json.Unmarshal([]byte(r.read(chats.FileName)), &after) != nil || !reflect.DeepEqual(before, after) {
		t.Errorf("chats.json was written as %s", r.read(chats.FileName))
	}

	r.other.Add(llmtest.Say("好的"))
	finish, err := r.begin(t.Context(), r.chats.Current("Steve"), Request{Prompt: "继续", Source: "Steve"})
	if err == nil {
		_, err = finish()
	}
	if err != nil {
		t.Fatal(err)
	}
	expectIn(t, lastRequest(r.other).System, "Focus on building planning.")
	expectSent(t, r.other, "Prefer minimal commands.", "[source:steve] 设计", "我会先", "[source:Steve] 继续")
	expectIn(t, r.read(chats.FileName), `"[user][source:Steve] 继续",`, `"[assistant] 好的"`)
}

func TestAnEmptyHomeGetsAllFiveFiles(t *testing.T) {
	r := newHome(t, nil)
	r.home = filepath.Join(r.home, "config", "new")
	for range 2 {
		if err := r.open(Config{}); err != nil || len(r.Warnings) > 0 {
			t.Fatal(err)
		}
	}
	for _, name := range fiveFiles {
		if !json.Valid([]byte(r.read(name))) {
			t.Errorf("%s is %s", name, r.read(name))
		}
	}
	expectIn(t, r.ask(prompt("hi"), fault.NotFound), models.FileName)
	r.write(models.FileName, twoModels)
	r.main.Add(llmtest.Say("Hello."))
	r.ask(prompt("hi"), "")
}

func TestABrokenFileIsNamedAndLeftAlone(t *testing.T) {
	for _, c := range []struct{ name, old, new, field string }{
		{settings.ServerFile, `8787`, `65536`, "api.port"},
		{settings.ServerFile, `"cheat|Cheat`, `"none|Cheat`, "agent.reasonTemplates"},
		{models.FileName, `"type": "anthropic"`, `"type": "antropic"`, "providers[1].type"},
		{policy.File, `"defaultPolicy": "allow"`, `"defaultPolicy": "yes"`, "defaultPolicy"},
		{workflow.FileName, `"30 3 * * *"`, `"30 25 * * *"`, "workflows[1].schedules[0].cron"},
		{chats.FileName, `"alias": "build"`, `"alias": "global"`, "privateChats[0].alias"},
		{chats.FileName, `"owner": "steve"`, `"owner": "../steve"`, "privateChats[0].owner"},
		{chats.FileName, `"version": 1`, `"version": 2`, "version"},
		{chats.FileName, `"[assistant] 我先调用 get_player_state"`, `{}`, "global.context[1]"},
		{chats.FileName, `"steve": "build"`, `"steve" "build"`, ""},
	} {
		r, files := modsHome(t)
		head, _, found := strings.Cut(files[c.name], c.old)
		broken := strings.Replace(files[c.name], c.old, c.new, 1)
		r.write(c.name, broken)
		expectIn(t, fmt.Sprint(r.open(Config{})), fmt.Sprintf("%s:%d", c.name, 1+strings.Count(head, "\n")), c.field)
		if !found || r.read(c.name) != broken {
			t.Errorf("%s became %s", c.name, r.read(c.name))
		}
	}
}

func TestTheLastGoodFilesStayInForce(t *testing.T) {
	r := withWorkflows(t)
	r.write(policy.File, `{"chats": {"global": {"allow": ["tools.command.say"]}}}`)
	r.types(alex, "perm reload", "alex [agent] Reloaded")
	const broken = "{\n\"chats\": 1,\n\"workflows\": 2}"
	for _, name := range []string{policy.File, workflow.FileName, models.FileName} {
		r.write(name, broken)
	}
	expectIn(t, r.types(alex, "perm reload", "alex [agent] the last good permissions.json stays in force"), "permissions.json:2", "chats")
	expectIn(t, r.types(alex, "workflow reload", "alex [agent] the last good workflows.json stays in force"), "workflows.json:3", "workflows")
	r.main.Add(command("say hi"), command("kill Eve"), llmtest.Say("Done."))
	r.types(alex, "workflow run audit", "alex", "@a", "@a", "@a [workflow audit] Done.")
	r.expectRan("say hi")
	for _, name := range []string{policy.File, workflow.FileName, models.FileName} {
		if r.read(name) != broken {
			t.Errorf("%s was changed", name)
		}
	}
}

func TestAMessageThatCannotBeKeptIsNotAcknowledged(t *testing.T) {
	r := newRig(t, nil)
	if err := os.WriteFile(r.path("chats"), nil, 0o600); err != nil { // where the histories' folder belongs
		t.Fatal(err)
	}
	r.types(alex, "chat hi", "alex [agent] cannot keep the chat")
	if r.Chats()[0].Running || len(r.main.Requests()) > 0 {
		t.Error("the run began")
	}
}

func TestTheAuditLogNamesWhoDidWhatButNoSecretOrOutput(t *testing.T) {
	r := newRig(t, nil)
	r.main.Add(command("say rcon-secret"), llmtest.Say("Done."))
	r.types(alex, "chat go", "alex", "@a", "@a")
	r.types(kim, "reset", "kim")
	if _, err := r.Execute(t.Context(), "op Eve", "[http]"); err != nil {
		t.Fatal(err)
	}
	log := r.read("audit.jsonl")
	expectIn(t, log, `"sender":"Alex"`, `"chat go"`, `"action":"execute_command"`, `"code":"denied"`, `"command":"op Eve"`)
	if strings.Contains(log, "rcon-secret") || strings.Contains(log, "output of") {
		t.Error(log)
	}
}

func TestWhatCannotWorkYetIsPointedOut(t *testing.T) {
	r := newRig(t, nil)
	expectIn(t, strings.Join(r.Warnings, "\n"), "latest.log", "server.dir", "off while api.bearerToken")
	if checks := r.Health(t.Context()); checks[logDoor].OK || !checks[RCONPart].OK {
		t.Errorf("%+v", checks)
	}
}
