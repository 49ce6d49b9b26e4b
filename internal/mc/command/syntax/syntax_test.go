package syntax

import (
	"slices"
	"strings"
	"testing"
)

// show writes each part's first path, with … after a vague one.
func show(parts []Part) string {
	var shown []string
	for _, part := range parts {
		path := strings.Join(part.Paths[0], ".")
		if part.Vague {
			path += "…"
		}
		shown = append(shown, path)
	}
	return strings.Join(shown, " ")
}

func TestACommandIsItsPath(t *testing.T) {
	for command, want := range map[string]string{
		"tp Steve Alex":                      "teleport.<targets>.<destination>",
		"tp Steve":                           "teleport.<destination>",
		"tp ~ ~1 -.5":                        "teleport.<location>",
		"  //Minecraft:TP\t@e[a=b c]  1 2 3": "teleport.<targets>.<location>",
		"essentials:W Steve op Eve":          "msg.<targets>.<message>",
		"time SET Day":                       "time.set.day",
		"gamerule minecraft:pvp false":       "gamerule.pvp.<value>",
		"time set":                           "time…",
		"tp 1 2 3 4 5 6 7 8":                 "teleport…",
		"give Steve stone[":                  "give…",
		"home set run op Eve":                "home…",
		"/":                                  "",

		"execute as @a at @s run return run op Eve": "execute.as.<targets> execute.at.<targets> execute.run return.run op.<targets>",
		"execute if entity @a":                      "execute.if.entity.<entities>",
		"execute run say never run op Eve":          "execute.run say.<message>",
		`execute as @e[name="a"] run say run stop`:  "execute.as.<targets> execute.run say.<message>",
		"execute as @a newclause run op Eve":        "execute.as.<targets> execute… op.<targets>",
		"execute if score a[ b matches 1 run stop":  "execute.if.score.<target>.<targetObjective>.matches.<range> execute.run stop",
	} {
		if got := show(Unfold(command)); got != want {
			t.Errorf("%q is %q, want %q", command, got, want)
		}
	}
	if got := Unfold("gamemode creative")[0].Paths; len(got) != 2 {
		t.Errorf("a game mode was once a literal and is now an argument, but its paths are %v", got)
	}
}

var hidingStop = []string{
	"say hi\nstop",
	"say hi\u2028stop",
	"execute as @a\rrun\nstop",
	// Before 1.20.5, an apostrophe was a letter like any other in a path.
	`execute if data entity @s a' run execute if data entity @s b' run stop`,
	`execute if data entity @s '{b:"' run say "} run stop`,
	`execute if data entity @s @'{b:"' run say "} run stop`,
	`setblock 0 0 0 command_block[facing=up]{Command:stop,auto:1b} keep`,
	`fill 0 0 0 1 1 1 chain_command_block{"Command" : '/STOP'}`,
	`summon pig 0 0 0 {Passengers:[{id:command_block_minecart,Command:"stop"}]}`,
	`summon falling_block ~ ~ ~ {TileEntityData:{"\u0043ommand":"\x73top"}}`,
	`setblock 0 0 0 command_block{Command:"say hi",Command:"stop"}`,
	`setblock 0 0 0 command_block{Command:"say hi\nstop"}`,
	`give @p command_block{BlockEntityTag:{Command:"stop"}}`,
	`give @p command_block[custom_name='"it\'s"', block_entity_data={id:command_block,Command:"stop"}] 1`,
	`item modify entity @p weapon {function:set_components,components:{block_entity_data:{Command:"stop"}}}`,
	`setblock 0 0 0 oak_sign{Text1:'{"text":"","clickEvent":{"action":"run_command","value":"/stop"}}'}`,
	`setblock 0 0 0 oak_sign{Text1:'["",{clickEvent:{action:"run\\u005fcommand",value:stop}}]'}`,
	`data merge block 0 0 0 {front_text:{messages:[{text:"",click_event:{action:"run_command",command:"stop"}}]}}`,
	`tellraw @a ["it's", {"text":"x","clickEvent":{"action":"run_command","value":"/stop"}}]`,
	`dialog show @a {type:notice,action:{action:{type:"dynamic/run_command",template:"stop"}}}`,
	`data modify block 0 0 0 Command set value stop`,
	`data modify entity @n "Command" set value "stop"`,
	`data modify block 0 0 0 {} merge value {Command:"stop"}`,
	`data modify block 0 0 0 front_text.messages[0].click_event.command set value "stop"`,
	`data modify block 0 0 0 Items[{Slot:0b,tag:{BlockEntityTag:{Command:"stop"}}}].Count set value 1`,
	`execute store result block 0 0 0 Items[{tag:{BlockEntityTag:{Command:"stop"}}}].Count byte 1 run list`,
	`someplugin:place here {Command:"stop"}`,
}

func TestHiddenCommandsAreFound(t *testing.T) {
	for _, command := range hidingStop {
		if got := show(Unfold(command)); !slices.Contains(strings.Fields(got), "stop") {
			t.Errorf("%s is %q", command, got)
		}
	}
}

func TestWhatCannotBeSeenCouldBeAnything(t *testing.T) {
	for _, command := range []string{
		`data modify block 0 0 0 Command set from storage a:b c`,
		`data modify entity @n {} merge from storage a:b c`,
		`data modify block 0 0 0 Command set string entity @p Tags[0] 1`,
		`data modify block 0 0 0 Command set newsource a:b`,
		`data modify block 0 0 0 Command set value "\N{LATIN SMALL LETTER S}top"`,
		`setblock 0 0 0 command_block{"\N{LATIN CAPITAL LETTER C}ommand":"stop"}`,
		`setblock 0 0 0 oak_sign{Text1:'{"text"="";"clickEvent"={"action"="run_command";"value"="stop"}}'}`,
		`setblock 0 0 0 oak_sign{Text1:'{"nbt":"c","storage":"a:b","interpret":true}'}`,
		`dialog show @a {action:{type:"dynamic/run_command",template:"$(typed)"}}`,
	} {
		if got := show(Unfold(command)); !slices.Contains(strings.Fields(got), "…") {
			t.Errorf("%s is %q", command, got)
		}
	}
}

func TestTextAndFiltersHideNothing(t *testing.T) {
	for _, command := range []string{
		`say {Command:"stop"} and run stop`,
		`kill @e[nbt={Command:"stop"}]`,
		`fill 0 0 0 1 1 1 air replace command_block{Command:"stop"}`,
		`data get block 0 0 0 Command`,
		`data merge block 0 0 0 {Command:""}`,
		`data modify entity @n Pos[1] set from entity @p Pos[1]`,
		`data modify storage a:b c set from block 0 0 0 Command`,
		`tellraw @a "the command {name} isn't \"stop\""`,
		`tellraw @a {"text":"stop","clickEvent":{"action":"open_url","value":"https://example.com"}}`,
		`summon cow 0 0 0 {CustomName:'{"text":"stop"}',attributes:[{value:"stop"}]}`,
	} {
		if parts := Unfold(command); len(parts) != 1 || parts[0].Vague {
			t.Errorf("%s is %q", command, show(parts))
		}
	}
}

func TestTheWorkOnACommandIsBounded(t *testing.T) {
	parts := Unfold(strings.Repeat(`execute as "a" run `, 1446/19) + "stop")
	if len(parts) > 200 || !strings.Contains(show(parts), "stop") {
		t.Errorf("the longest chain has %d parts", len(parts))
	}
	parts = Unfold(strings.Repeat("execute as a at b run ", maxParts) + "stop")
	if !slices.Contains(strings.Fields(show(parts)), "…") {
		t.Error("a chain that was not read to its end passes for known")
	}
}

func FuzzUnfold(f *testing.F) {
	for _, command := range hidingStop {
		f.Add(command)
	}
	f.Fuzz(func(t *testing.T, command string) {
		if len(command) > 1446 {
			t.Skip()
		}
		for _, part := range Unfold(command) {
			if len(part.Paths) == 0 {
				t.Fatalf("%+v has no path", part)
			}
		}
		// Nothing that stands before a command's own run can hide it, short of making the whole a command's text.
		if parts := Unfold("execute " + command + " run stop"); !strings.Contains(strings.ToLower(command), "run") &&
			!slices.ContainsFunc(parts, func(p Part) bool { return p.Text == "stop" }) {
			t.Fatalf("read as %q", show(parts))
		}
	})
}
