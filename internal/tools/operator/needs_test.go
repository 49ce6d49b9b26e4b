package operator

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/policy"
)

type attempt struct {
	tool string
	args fields
}

func running(command string) attempt { return attempt{executeCommand, fields{"command": command}} }

func (r *gameRig) expect(t *testing.T, code fault.Code, attempts ...attempt) {
	t.Helper()
	for _, a := range attempts {
		if got := r.call(a.tool, a.args); codeOf(got) != code || code != "" && r.sent != nil {
			t.Errorf("%s %v sent %q, want %q: %s", a.tool, a.args, r.sent, code, got.Text)
		}
	}
}

func denying(t *testing.T, rule string) *gameRig {
	return newGameRig(t, fmt.Sprintf(`{"chats": {"global": {"defaultPolicy": "allow", "deny": [%q]}}}`, rule))
}

func TestTheModsExampleFile(t *testing.T) {
	example, err := os.ReadFile("testdata/permissions.json")
	if err != nil {
		t.Fatal(err)
	}
	r := newGameRig(t, string(example))
	want := []string{"tools.ban_player.** always overrides tools.ban_player.cheat", "tools.ban_player.** always overrides tools.ban_player.none"}
	if got := r.store.Warnings(); !slices.EqualFunc(got, want, strings.HasSuffix) {
		t.Errorf("the warnings are %q", got)
	}
	eve := fields{"player": "Eve"}
	r.expect(t, "", running("say op Eve"), attempt{"get_player_state", eve}, attempt{"search_web", nil}, attempt{runWorkflow, fields{"id": "hourly_audit"}})
	r.expect(t, fault.Denied, running("op Eve"), running("stop"), running("list"), running("execute run say hi"), attempt{"call_model", nil},
		attempt{"ban_player", fields{"player": "Eve", "templateKey": "cheat"}}, attempt{"kick_player", eve}, attempt{runWorkflow, fields{"id": "nightly_report"}})
	r.chat = "steve.audit"
	r.expect(t, "", running("op Eve"), running("banlist"), running("pardon-ip 1.2.3.4"), attempt{"kick_player", eve})
	r.expect(t, fault.Denied, running("ban Eve"), running("ban-ip 1.2.3.4"), running("pardon"), attempt{"ban_player", eve}, attempt{"unban_player", eve})
}

func TestEachCommandNeedsAnAllow(t *testing.T) {
	r := newGameRig(t, `{"chats": {
		"global": {"allow": ["tools.command.tp.<targets>", "tools.command.execute.as", "tools.command.execute.run", "tools.command.home",
			"tools.command.gamemode.survival", "tools.set_block", "tools.ban_player.cheat"]},
		"ann.any": {"allow": ["tools.execute_command"], "deny": ["tools.command.time.set"]},
		"ann.none": {"allow": ["tools.**"], "deny": ["tools.execute_command"]}}}`)
	block := func(block string) attempt {
		return attempt{"set_block", at(0, 0, 0, fields{"block": block, "dimension": "the_end"})}
	}
	r.expect(t, "", running("teleport Eve Ann"), running("execute as @a run tp @s 0 0 0"), running("home base"), running("gamemode survival Eve"),
		block("stone"), block(`command_block{Command:"tp @p 0 0 0"}`), attempt{"ban_player", fields{"player": "Eve", "templateKey": "cheat"}})
	r.expect(t, fault.Denied, running("tp Eve"), running("tp"), running("execute as @a at @s run home"), running("execute as @a run list"),
		running("gamemode creative Eve"), running("setblock 0 0 0 stone"), block(`command_block{Command:"list"}`), attempt{"ban_player", fields{"player": "Eve"}})
	r.chat = "ann.any"
	r.expect(t, "", running("time query day"), running("plugin thing"), running("weather unheard of"))
	r.expect(t, fault.Denied, running("time set day"), running("time unheard of"), block("stone"))
	r.chat = "ann.none"
	r.expect(t, "", block("stone"))
	r.expect(t, fault.Denied, running("list"))
}

func TestAToolAndItsCommandAreDeniedTogether(t *testing.T) {
	for _, c := range []struct {
		attempt
		command, node string
	}{
		{attempt{"set_block", at(0, 0, 0, fields{"block": "stone"})}, "setblock 0 0 0 stone", "setblock"},
		{attempt{"get_block_data", at(0, 0, 0, fields{})}, "data get block 0 0 0", "data.get.block"},
		{attempt{"merge_block_data", at(0, 0, 0, fields{"nbt": "{}"})}, "data merge block 0 0 0 {}", "data.merge"},
		{attempt{"summon_entity", at(0, 0, 0, fields{"entity": "cow"})}, "execute summon cow run list", "summon"},
		{attempt{"summon_entity", at(0, 0, 0, fields{"entity": "cow"})}, "summon cow", "summon.<entity>"},
		{attempt{"get_entity_data", fields{"target": "@n"}}, "data get entity @n", "data.*.entity.**"},
		{attempt{"get_player_state", fields{"player": "Eve"}}, "data get entity Eve", "data"},
		{attempt{"merge_entity_data", fields{"target": "@n", "nbt": "{}"}}, "data merge entity @n {}", "data.merge.entity"},
		{attempt{"kill_entity", fields{"target": "@e"}}, "kill @e", "kill"},
		{attempt{"ban_player", fields{"player": "Eve"}}, "ban Eve", "ban"},
		{attempt{"kick_player", fields{"player": "Eve"}}, "kick Eve", "kick"},
		{attempt{"unban_player", fields{"player": "Eve"}}, "pardon Eve", "pardon"},
	} {
		for _, rule := range []string{"tools." + c.tool, "tools.command." + c.node} {
			r := denying(t, rule)
			r.expect(t, fault.Denied, c.attempt, running(c.command), running(c.command+" [ unreadable"),
				running(`give @p command_block{BlockEntityTag:{Command:"`+c.command+`"}}`), running("data modify block 0 0 0 Command set from storage a:b c"))
			r.expect(t, "", running("list"), running("banlist"))
			if warnings := r.store.Warnings(); len(warnings) > 0 {
				t.Error(warnings)
			}
		}
	}

	r := denying(t, "tools.ban_player.none")
	r.expect(t, "", attempt{"ban_player", fields{"player": "Eve", "templateKey": "cheat"}})
	r.expect(t, fault.Denied, running("ban Eve without a template"))
	r = denying(t, "tools.get_player_state")
	r.expect(t, "", attempt{"get_entity_data", fields{"target": "@e[type=cow,limit=1]"}})
	r.expect(t, fault.Denied, attempt{"get_entity_data", fields{"target": "Eve"}}, running("data get entity @n[type=minecraft:player]"))
	denying(t, "tools.get_entity_data").expect(t, "", attempt{"get_player_state", fields{"player": "Eve"}})
}

func TestRulesThatNameNothingGetAWarning(t *testing.T) {
	for rule, want := range map[string]string{
		"tools.command.TP.<Targets>": "", "tools.command.minecraft:op": "", "tools.command.home.**": "", "tools.command.gamerule.pvp.<value>": "",
		"tools.command.ban-ip.<target>": "", "tools.kick_player.warn": "", "tools.run_workflow.a.b": "", "**": "", "tools.command.data.*.block": "",
		"command.op":                     "there is no command; write one of tools",
		"tools.op":                       "there is no tools.op",
		"tools.ban-player":               "did you mean ban_player",
		"tools.command.ban_ip":           "did you mean ban-ip",
		"tools.command.op.Eve":           "write one of <targets>",
		"tools.command.home.set":         "",
		"tools.command.execute.run.op":   "nothing lies below tools.command.execute.run",
		"tools.command.whitelist.<list>": "did you mean list",
	} {
		if _, doubt := Canonical(strings.Split(rule, ".")); !strings.Contains(doubt, want) || want == "" && doubt != "" {
			t.Errorf("%s: %q, want %q", rule, doubt, want)
		}
	}
}

func quoted(t *rapid.T, s string) string {
	quote := rapid.SampledFrom([]string{`"`, `'`}).Draw(t, "quote")
	s = strings.NewReplacer(`\`, `\\`, quote, `\`+quote, "\n", `\n`).Replace(s)
	if rapid.Bool().Draw(t, "escape") {
		s = strings.Replace(s, "o", `\u006f`, 1)
	}
	return quote + s + quote
}

func spelt(t *rapid.T, command string) string {
	name, arguments, _ := strings.Cut(command, " ")
	if rapid.Bool().Draw(t, "upper") {
		name = strings.ToUpper(name)
	}
	return rapid.SampledFrom([]string{"", "", "/", " /", "minecraft:", "/Essentials:"}).Draw(t, "prefix") + name +
		rapid.SampledFrom([]string{" ", " ", "  ", "\t"}).Draw(t, "gap") + arguments
}

// carrying returns a compound that holds a command, as a block, an entity or an item would.
func carrying(t *rapid.T, command string) string {
	command = quoted(t, rapid.SampledFrom([]string{"", "", "say hi\n"}).Draw(t, "line")+command)
	return rapid.SampledFrom([]string{
		"{Command:" + command + "}",
		`{auto: 1b, "Command" : ` + command + "}",
		"{Passengers:[{id:command_block_minecart,Command:" + command + "}]}",
		"{Items:[{tag:{BlockEntityTag:{Command:" + command + "}}}]}",
		"{Text1:" + quoted(t, `{"text":"it's","clickEvent":{"action":"run_command","value":`+command+"}}") + "}",
		"{front_text:{messages:[{text:'',click_event:{action:run_command,command:" + command + "}}]}}",
	}).Draw(t, "carrier")
}

func disguised(t *rapid.T, command string) attempt {
	command = spelt(t, command)
	for range rapid.IntRange(0, 3).Draw(t, "layers") {
		if rapid.Bool().Draw(t, "nested") {
			command = spelt(t, rapid.SampledFrom([]string{
				"execute run ", "return run ", "execute as @a at @s run ", `execute as @e[name="a ] b", tag=run] run `,
				"execute if score run run matches 1.. run ", "execute store result score #x y in the_end run ", "execute clause of tomorrow run ",
			}).Draw(t, "runner")+command)
			continue
		}
		command = spelt(t, fmt.Sprintf(rapid.SampledFrom([]string{
			"setblock 0 0 0 command_block[facing=up]%s", "fill 0 0 0 1 1 1 oak_sign%s keep", "summon pig ~ ~ ~ %s", "data merge entity @n %s",
			"data modify block 0 0 0 {} merge value %s", "give @p chest[block_entity_data=%s]", "item replace entity @p weapon with chest%s",
		}).Draw(t, "placer"), carrying(t, command)))
	}
	compound := carrying(t, command)
	return rapid.SampledFrom([]attempt{
		running(command), running(command),
		{"set_block", at(0, 0, 0, fields{"block": "command_block" + compound, "dimension": "the_end"})},
		{"merge_block_data", at(0, 0, 0, fields{"nbt": compound})},
		{"summon_entity", at(0, 0, 0, fields{"entity": "command_block_minecart", "nbt": compound})},
		{"merge_entity_data", fields{"target": "@n", "nbt": compound}},
		{"merge_entity_data", fields{"target": "@n " + compound, "nbt": " "}},
	}).Draw(t, "tool")
}

func TestADeniedCommandStaysDeniedInAnyDisguise(t *testing.T) {
	r := newGameRig(t, `{"chats": {"global": {"allow": ["tools.**"], "confirm": ["tools.command.whitelist.off"],
		"deny": ["tools.command.op.**", "tools.command.stop", "tools.command.tp.<targets>", "tools.command.experience", "tools.kick_player"]}}}`)
	// The harmless commands show that it is not the disguise that is refused.
	codes := map[string]fault.Code{
		"op Eve": fault.Denied, "stop": fault.Denied, "teleport Eve 0 0 0": fault.Denied, "xp add Eve 5": fault.Denied, "kick Eve": fault.Denied,
		"whitelist off": policy.NotApproved, "whitelist on": "", "tp Eve": "", "stopsound Eve": "",
	}
	rapid.Check(t, func(t *rapid.T) {
		for _, command := range slices.Sorted(maps.Keys(codes)) {
			a := disguised(t, command)
			got, want := r.call(a.tool, a.args), codes[command]
			// Behind a clause that no version has, any word after a run may be a command, harmless or not.
			unreadable := strings.Contains(fmt.Sprint(a.args), "clause")
			if strings.Contains(got.Text, "RCON carries at most") || unreadable && want != fault.Denied && r.sent == nil {
				continue
			}
			if codeOf(got) != want || (r.sent != nil) != (want == "") {
				t.Fatalf("%s in %s %v sent %q: %s", command, a.tool, a.args, r.sent, got.Text)
			}
		}
	})
}

func FuzzDeniedCommand(f *testing.F) {
	f.Add("tools.command.tp.<targets>", "as @a", `stone{Command:"say hi"}`)
	f.Add("**.xp", `if data entity @s '{a:"'`, "/\u00a0/")
	r := newGameRig(f, `{"chats": {"global": {"defaultPolicy": "allow", "deny": ["tools.command.op"]}}}`)
	f.Fuzz(func(t *testing.T, rule, clause, text string) {
		Canonical(strings.Split(rule, "."))
		for _, a := range []attempt{
			running(text), {"set_block", at(0, 0, 0, fields{"block": text})}, {"merge_entity_data", fields{"target": clause, "nbt": text}},
			{"kick_player", fields{"player": "Eve", "reasonInput": text}},
		} {
			got := r.call(a.tool, a.args)
			if !slices.Contains([]fault.Code{"", fault.Denied, fault.BadArgument}, codeOf(got)) || len(r.sent) > 1 || strings.ContainsAny(strings.Join(r.sent, ""), "\r\n") {
				t.Fatalf("%s %q sent %q: %s", a.tool, a.args, r.sent, got.Text)
			}
		}
		// After a run of the clause's own, the rest may be no more than the text of a message.
		if strings.Contains(strings.ToLower(clause), "run") {
			return
		}
		if r.call(executeCommand, fields{"command": "execute " + clause + " run op " + text}); r.sent != nil {
			t.Fatalf("sent %q", r.sent)
		}
	})
}

func TestAPersonIsShownTheWholeCommand(t *testing.T) {
	r := newGameRig(t, "")
	r.expect(t, policy.NotApproved, attempt{"set_block", at(1, 2, 3, fields{"block": `command_block{Command:"op Eve"}`, "dimension": "the_end"})})
	if want := `execute in the_end run setblock 1 2 3 command_block{Command:"op Eve"}`; !slices.Equal(r.asked, []string{want}) {
		t.Errorf("asked about %q", r.asked)
	}
}
