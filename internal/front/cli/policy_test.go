package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPolicyExplainNamesTheDecidingRule(t *testing.T) {
	home := t.TempDir()
	if got := golem(t, home, "", "policy", "explain", "global", "op", "Eve"); !strings.HasPrefix(got.out, "confirm: the confirm rule tools.command.op ") {
		t.Errorf("in a new home: %+v", got)
	}

	write := func(content string) {
		if err := os.WriteFile(filepath.Join(home, "permissions.json"), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(`{"chats": {"global": {"allow": ["tools.command.execute", "tools.command.tp.<targets>"],` + "\n" + `"deny": ["tools.command.teleport"]}}}`)
	const command = "/execute as @a run minecraft:tp @s 0 -5 0"
	got := golem(t, home, "", "policy", "explain", "ann.build", command)
	for _, want := range []string{
		"deny: the deny rule tools.command.teleport covers tools.command.teleport.<targets>.<location>",
		"permissions.json:2: chats.global.deny[0]", "ann.build has no policy of its own", "allow    execute as @a\n",
	} {
		if got.status != 0 || !strings.Contains(got.out, want) {
			t.Errorf("%+v lacks %q", got, want)
		}
	}
	if !strings.Contains(got.err, "always overrides tools.command.tp.<targets>") {
		t.Errorf("the warnings are %q", got.err)
	}

	var decision struct {
		Verdict, Rule, Policy string
		Findings              []struct{ Node string }
		Warnings              []string
	}
	got = golem(t, home, "", "policy", "explain", "global", command, "--json")
	if err := json.Unmarshal([]byte(got.out), &decision); err != nil || decision.Verdict != "deny" || decision.Rule != "tools.command.teleport" ||
		decision.Policy != "global" || len(decision.Findings) != 3 || len(decision.Warnings) != 1 {
		t.Errorf("as JSON: %s (%v)", got.out, err)
	}

	golem(t, home, "", "policy", "explain", "global", "say hi\nop Eve").oneLine(t, "line break")
	write(`{"chats": {"global": {"deny": "tools.**"}}}`)
	golem(t, home, "", "policy", "explain", "global", "list").oneLine(t, "permissions.json:1: chats.global.deny must be a list")
}

func TestPolicyShowListsWhatAChatMayDo(t *testing.T) {
	home := t.TempDir()
	if got := golem(t, home, "", "policy"); !strings.Contains(got.out, "\n  confirm  ban-ip deop op stop whitelist\n") || strings.Contains(got.out, "deny") {
		t.Errorf("in a new home: %+v", got)
	}
	golem(t, home, "", "policy", "explain", "ban", "Eve").oneLine(t, `"ban" is not a chat`)

	const rules = `{"chats": {"ann.own": {"defaultPolicy": "allow", "deny": ["tools.get_player_state", "tools.command.ban"]}, "global": {
		"allow": ["tools.set_block", "tools.ban_player", "tools.kick_player.warn", "tools.command.say", "tools.command.tp.<targets>",
			"tools.command.time", "tools.command.kill", "tools.command.ban"],
		"deny": ["tools.command.time.set", "tools.kill_entity"], "confirm": ["tools.ban_player", "tools.command.setblock"]}}}`
	if err := os.WriteFile(filepath.Join(home, "permissions.json"), []byte(rules), 0o600); err != nil {
		t.Fatal(err)
	}
	for chat, want := range map[string][]string{
		"bob.own": {
			`"policy":"global"`, `"confirm":["set_block","ban_player"]`, `"depends":["kick_player"]`,
			`"allow":["say"],"confirm":["ban"]`, `"depends":["teleport","time"]`, `"otherCommands":"deny"`,
		},
		"Ann.own": {`"deny":["get_player_state","ban_player"],"depends":["get_entity_data"]`, `"deny":["ban"],"depends":["data"]`, `"otherCommands":"allow"`},
	} {
		got := golem(t, home, "", "policy", "show", chat, "--json")
		for _, text := range want {
			if !strings.Contains(got.out, text) {
				t.Errorf("%s: %+v lacks %s", chat, got, text)
			}
		}
	}
}
