package console

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mc/anvil"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/wire"
	"github.com/golem/golem/internal/server/practice"
)

// reworded reports whether the version has the wording of 1.21.9.
func (r *rig) reworded() bool { return r.game.Protocol >= wire.V1_21_9 }

func (r *rig) unknown() string {
	return either(r.reworded(), "Unknown or incomplete command. See below for error", "Unknown or incomplete command, see below for error")
}

func TestMistakesAreShownAtTheirPlace(t *testing.T) {
	eachVersion(t, func(r *rig) {
		r.expect(
			"frobnicate now", r.unknown()+"frobnicate now<--[HERE]",
			"/time set", r.unknown()+"time set<--[HERE]",
			"", r.unknown(),
			"weather clear 5 more", "Incorrect argument for command...r clear 5 more<--[HERE]",
			"give Alex stane", "Unknown item 'minecraft:stane'give Alex stane<--[HERE]",
			"give Alex stone", "No player was found",
			"kill", "An entity is required to run this command here",
			"clear", "A player is required to run this command here",
		)
	})
}

func TestListHelpAndSeed(t *testing.T) {
	eachVersion(t, func(r *rig) {
		r.expect("list", "There are 0 of a max of 20 players online: ")
		alex := r.join("Alex")
		r.expect("list uuids", "There are 1 of a max of 20 players online: Alex (36532b5e-c442-3dbb-a24c-c7e55d0f979a)")
		r.join("Steve")
		r.expect(
			"list", "There are 2 of a max of 20 players online: Alex, Steve",
			"seed", "Seed: [-42]",
			"help give", "/give <targets> <item> [<count>]",
			"help execute", "/execute run .../execute as <targets> -> execute/execute at <targets> -> execute/execute in <dimension> -> execute"+
				"/execute if block <pos> <block> -> execute/execute unless block <pos> <block> -> execute",
			"help nothing", "Unknown command or insufficient permissions",
		)
		alex.types("help")
		alex.hears("/help [<command>]", "/list [uuids]", "/me <action>", "/msg <targets> <message>", "/tell -> msg", "/w -> msg")
	})
}

func TestSayReachesEveryoneAndTheLog(t *testing.T) {
	eachVersion(t, func(r *rig) {
		alex, steve := r.joinAsOperator("Alex"), r.join("Steve")
		r.expect("say hello @a", "")
		alex.types("say 100%s")
		steve.types("me waves at @a")
		if first, second := steve.chat[0], steve.chat[1]; first.Kind != proto.ChatDisguised || second.Kind != proto.ChatPlayer || second.Sender != alex.UUID() {
			r.Errorf("the senders are wrong: %+v, %+v", first, second)
		}
		steve.hears("[Rcon] hello Alex, Steve", "[Alex] 100%s", "* Steve waves at @a")
		mark := either(r.game.Features.SignedChat, "[Not Secure] ", "")
		r.same("log", r.logged(), mark+"[Rcon] hello Alex, Steve", mark+"[Alex] 100%s", mark+"* Steve waves at @a")
	})
}

func TestWhispersAndRawTextStayPrivate(t *testing.T) {
	eachVersion(t, func(r *rig) {
		alex, steve, other := r.join("Alex"), r.join("Steve"), r.joinAsOperator("Other")
		alex.types("tell steve psst")
		if got := steve.chat[0]; got.Type != proto.TypeWhisper || got.Sender != alex.UUID() {
			r.Errorf("the whisper is %+v", got)
		}
		r.expect(
			"w Steve hello", "You whisper to Steve: hello",
			`tellraw Steve ["a", {"text":"b","color":"red"}]`, "",
			`tellraw Nobody "a"`, "No player was found",
		)
		alex.hears("You whisper to Steve: psst")
		steve.hears("Alex whispers to you: psst", "Rcon whispers to you: hello", "ab")
		other.hears()
		r.same("log", r.logged())

		r.expect("execute as Alex run msg Steve borrowed", "")
		if vouched := steve.chat[0].Sender == alex.UUID(); vouched == r.game.Features.SignedChat {
			r.Errorf("a whisper in another's name is %+v", steve.chat[0])
		}
	})
}

func TestTeleport(t *testing.T) {
	eachVersion(t, func(r *rig) {
		alex, steve := r.joinAsOperator("Alex"), r.join("Steve")
		place := func(x, y, z float64) string {
			return fmt.Sprintf(either(r.game.Commands().FixedDecimals, "%f, %f, %f", "%.1f, %.1f, %.1f"), x, y, z)
		}
		r.expect(
			"tp Steve 3 5 -4 450 120", "Teleported Steve to "+place(3.5, 5, -3.5),
			"data get entity Steve Rotation", "Steve has the following entity data: [90.0f, 90.0f]",
			"teleport Alex Steve", "Teleported Alex to Steve",
			"tp @a 8.0 5 8.0 facing 8.0 5 0.0", "Teleported 2 entities to "+place(8, 5, 8),
			"tp Steve 30000000 5 0", "Invalid position for teleport",
			"tp Steve 0 5 0 "+strings.Repeat("9", 50)+" 0", "Invalid position for teleport",
			"tp Steve Nobody", "No entity was found",
			"tp 1 2 3", "An entity is required to run this command here",
		)
		alex.types("tp ~1 ~ ~")
		if alex.Pos() != geom.V(9, 5, 8) || steve.Pos() != geom.V(8, 5, 8) || steve.Rotation().Facing() != geom.North {
			r.Errorf("Alex is at %v, and Steve at %v facing %v", alex.Pos(), steve.Pos(), steve.Rotation())
		}
	})
}

func TestGiveAndClear(t *testing.T) {
	eachVersion(t, func(r *rig) {
		alex, _ := r.join("Alex"), r.join("Steve")
		r.expect(
			"give Alex stone 70", "Gave 70 [Stone] to Alex",
			"give @a minecraft:oak_log 2", "Gave 2 [Oak Log] to 2 players",
			"give Alex iron_sword 101", "Can't give more than 100 of [Iron Sword]",
			"clear Alex stone 0", "Found 70 matching items on player Alex",
			"clear Alex stone 66", "Removed 66 items from player Alex",
			"clear @a #logs", "Removed 4 items from 2 players",
			"clear Steve", "No items were found on player Steve",
		)
		if alex.Count("stone") != 4 || alex.Count("oak_log") != 0 {
			r.Errorf("Alex has %v", alex.Inventory().Slots)
		}
		r.expect("clear Alex", "Removed 4 items from player Alex")

		details := `{Damage:7,display:{Name:'"Fang"'},Enchantments:[{id:"sharpness",lvl:3},{id:"luckiness",lvl:1}]}`
		if r.game.Features.ItemComponents {
			details = fmt.Sprintf(`[damage=7,custom_name=%s,enchantments={sharpness:3,luckiness:1}]`, either(r.game.Features.SavedTextIsNBT, `"Fang"`, `'"Fang"'`))
		}
		r.expect("give Alex iron_sword"+details, "Gave 1 [Fang] to Alex")
		if sword := alex.Inventory().Held(); sword.Damage() != 7 || sword.Enchantment("sharpness") != 3 || len(sword.Enchantments()) != 1 {
			r.Errorf("the sword has damage %d and %v", sword.Damage(), sword.Enchantments())
		}
	})
}

func TestGameModeAndDifficulty(t *testing.T) {
	eachVersion(t, func(r *rig) {
		alex, steve := r.joinAsOperator("Alex"), r.join("Steve")
		alex.types("gamemode creative")
		alex.hears("Set own game mode to Creative Mode")
		r.expect(
			"gamemode creative @a", "Set Steve's game mode to Creative Mode",
			"difficulty", "The difficulty is Normal",
			"difficulty normal", "The difficulty did not change; it is already set to normal",
			"difficulty hard", "The difficulty has been set to Hard",
		)
		steve.hears("Your game mode has been updated to Creative Mode")
		if steve.Mode() != proto.Creative || r.server.Difficulty() != practice.Hard {
			r.Errorf("the mode is %v and the difficulty %v", steve.Mode(), r.server.Difficulty())
		}
	})
}

func TestTime(t *testing.T) {
	eachVersion(t, func(r *rig) {
		if r.game.Commands().WorldClocks {
			r.expect(
				"time set 1d", "Set minecraft:overworld to 24000 ticks",
				"time add 350s", "Set minecraft:overworld to 31000 ticks",
				"time query gametime", "The game time is 2 ticks",
				"time set noon", "Set minecraft:overworld to time marker minecraft:noon",
				"time query time", "Clock minecraft:overworld is at 54000 ticks",
				"time query day", "Timeline minecraft:day is at 6000 ticks",
			)
			return
		}
		r.expect(
			"time set 1d", "Set the time to 24000",
			"time add 350s", "Set the time to 7000",
			"time query gametime", "The time is 2",
			"time query day", "The time is 1",
			"time set night", "Set the time to 13000",
			"time query daytime", "The time is 13000",
		)
	})
}

func TestWeatherLastsItsDuration(t *testing.T) {
	eachVersion(t, func(r *rig) {
		r.expect(
			"weather rain", "Set the weather to rain",
			"weather thunder "+either(r.game.Commands().TimeBounds, "20", "1"), "Set the weather to rain & thunder",
		)
		r.step(18)
		before := r.server.Weather()
		if r.step(1); before != practice.Thunder || r.server.Weather() != practice.Clear {
			r.Errorf("the weather went from %v to %v", before, r.server.Weather())
		}
		r.expect("weather clear", "Set the weather to clear")
	})
}

func TestSetBlock(t *testing.T) {
	eachVersion(t, func(r *rig) {
		world := r.server.Overworld()
		r.expect(
			"setblock ~2 ~ ~ oak_log[axis=x]", "Changed the block at 2, 5, 0",
			"setblock 2 5 0 oak_log[axis=x]", "Could not set the block",
			"setblock 2 5 0 stone keep", "Could not set the block",
			"setblock 2 5 0 stone destroy", "Changed the block at 2, 5, 0",
			"kill @e[type=item]", "Killed Oak Log",
			"setblock 1000 5 0 stone", "That position is not loaded",
			"setblock 0 400 0 stone", "That position is out of this world!",
			"setblock 4 5 0 oak_door[half=lower]", "Changed the block at 4, 5, 0",
			"setblock 4 6 0 oak_door[half=upper]", "Changed the block at 4, 6, 0",
			"setblock 6 8 0 sand", "Changed the block at 6, 8, 0",
		)
		r.step(30)
		r.same("blocks", []string{world.BlockName(geom.P(2, 5, 0)), world.BlockName(geom.P(4, 5, 0)), world.BlockName(geom.P(4, 6, 0)), world.BlockName(geom.P(6, 5, 0))},
			"stone", "oak_door", "oak_door", "sand")
	})
}

func TestFill(t *testing.T) {
	eachVersion(t, func(r *rig) {
		r.expect(
			"fill 3 12 3 1 10 1 oak_log", "Successfully filled 27 blocks",
			"fill 1 10 1 3 12 3 oak_log", "No blocks were filled",
			"fill 1 10 1 3 12 3 stone outline", "Successfully filled 26 blocks",
			"fill 1 10 1 3 12 3 dirt replace #logs", "Successfully filled 1 blocks",
			"fill 1 10 1 3 12 3 stone hollow", "Successfully filled 1 blocks",
			"fill 1 10 1 3 13 3 glass keep", "Successfully filled 10 blocks",
			"fill 1 10 1 1 10 2 air destroy", "Successfully filled 2 blocks",
			"kill @e[type=item,limit=1]", "Killed Cobblestone",
			"fill 0 10 0 31 42 31 stone", "Too many blocks in the specified area (maximum 32768, "+either(r.reworded(), "but ", "")+"specified 33792)",
		)
	})
}

func TestSummonKillAndEntityData(t *testing.T) {
	eachVersion(t, func(r *rig) {
		alex := r.join("Alex")
		r.expect(
			"summon cow 4 5 4 {NoAI:1b,Tags:[pet],Pos:[0d,0d,0d]}", "Summoned new Cow",
			"summon minecraft:pig ~ ~ ~-5", "Summoned new Pig",
			"summon cow 0 5 30000000", "Invalid position for summon",
			"summon cow 0 5 0 {Rotation:[1e30f,0f]}", "Unable to summon entity",
			"data get entity @e[tag=pet,limit=1] Pos", "Cow has the following entity data: [4.5d, 5.0d, 4.5d]",
			"data merge entity @e[tag=pet,limit=1] {Health:3f}", "Modified entity data of Cow",
			"data merge entity @e[tag=pet,limit=1] {Health:3f}", "Nothing changed. The specified properties already have these values",
			"data get entity @e[tag=pet,limit=1] Health 1.5", "Health on Cow after scale factor of 1.50 is 4",
			"data get entity Alex Dimension", `Alex has the following entity data: "minecraft:overworld"`,
			"data get entity Alex Dimension 2", "Can't get Dimension; only numeric tags are allowed",
			"data get entity Alex Pos[]", "This argument accepts a single NBT value",
			"data get entity Alex Wings", "Found no elements matching Wings",
			"data merge entity Alex {Health:1f}", "Unable to modify player data",
			"kill @e[type=!player]", "Killed 2 entities",
			"kill @e[type=cow]", "No entity was found",
			"kill Alex", "Killed Alex",
		)
		if alex.Alive() {
			r.Error("Alex lives")
		}
	})
}

func TestBlockData(t *testing.T) {
	eachVersion(t, func(r *rig) {
		count := either(r.game.Features.ItemComponents, "count", "Count")
		r.expect(
			"setblock 2 5 0 chest{Items:[{Slot:3b,id:apple,"+count+":5},{Slot:99b,id:stone}]}", "Changed the block at 2, 5, 0",
			"data get block 2 5 0 Items[{Slot:3b}].id", `2, 5, 0 has the following block data: "minecraft:apple"`,
			"data merge block 2 5 0 {Items:[{Slot:0b,id:bread,"+count+":2}]}", "Modified block data of 2, 5, 0",
			"data get block 2 5 0 Items[]."+count+" 1", "Items[]."+count+" on block 2, 5, 0 after scale factor of 1.00 is 2",
			"data get block 2 4 0", "The target block is not a block entity",
			"data get block 999 4 0", "That position is not loaded",
		)
		if got := r.server.Overworld().Container(geom.P(2, 5, 0)); got[0].Name() != "bread" || !got[3].Empty() {
			r.Errorf("the chest holds %v", got)
		}
		r.expect(
			"setblock 2 5 0 barrel", "Changed the block at 2, 5, 0",
			"data get block 2 5 0", `2, 5, 0 has the following block data: {Items: [], id: "minecraft:barrel", x: 2, y: 5, z: 0}`,
			"kill @e[type=item]", "No entity was found",
		)
	})
}

func TestExecuteChangesWhoAndWhere(t *testing.T) {
	eachVersion(t, func(r *rig) {
		alex, steve := r.join("Alex"), r.join("Steve")
		alex.Teleport(geom.V(3, 5, 3))
		steve.Teleport(geom.V(-3, 5, -3))
		r.expect(
			"execute as Alex run setblock ~ ~3 ~ stone", "Changed the block at 0, 8, 0",
			"execute at Alex run setblock ~ ~3 ~ stone", "Changed the block at 3, 8, 3",
			"execute as @a at @s run setblock ~ ~3 ~ stone", "Changed the block at -3, 8, -3",
			"execute at Steve run give @p bread", "Gave 1 [Bread] to Steve",
			"execute as Nobody run say hello", "",
			"execute if block 0 8 0 stone", "Test passed",
			"execute if block 0 8 0 dirt", "Test failed",
			"execute unless block 0 8 0 stone", "Test failed",
			"execute unless block 0 8 0 dirt run seed", "Seed: [-42]",
			"execute if block 0 8 0 dirt run seed", "",
			"execute if block 9000 8 0 air", "That position is not loaded",
			"execute run kill Nobody", "No entity was found",
			"execute"+strings.Repeat(" as @a", 17)+" run seed", "Maximum number of contexts (65536) reached",
		)
		r.same("log", r.logged()[:2], "[Alex: Changed the block at 0, 8, 0]", "[Rcon: Changed the block at 3, 8, 3]")
	})
}

func TestBlocksSetByCommandJoinChestsAndLightPortals(t *testing.T) {
	eachVersion(t, func(r *rig) {
		for _, line := range []string{
			"setblock 0 8 3 chest[type=left]", "setblock 1 8 3 chest[type=right]",
			"fill 0 8 0 3 12 0 obsidian", "fill 1 9 0 2 11 0 air", "setblock 1 9 0 fire",
		} {
			r.Remote(line)
		}
		r.expect(
			"execute if block 0 8 3 chest[type=left]", "Test passed",
			"execute if block 2 11 0 nether_portal", "Test passed",
		)
	})
}

func TestOperatorsHearWhatOthersChange(t *testing.T) {
	eachVersion(t, func(r *rig) {
		alex, steve, other := r.joinAsOperator("Alex"), r.joinAsOperator("Steve"), r.join("Other")
		alex.types("weather rain")
		alex.types("seed")
		r.Type("weather clear")
		r.rules.BroadcastRCON = false
		r.expect("weather rain", "Set the weather to rain")
		alex.hears("Set the weather to rain", "Seed: [-42]", "[Server: Set the weather to clear]")
		steve.hears("[Alex: Set the weather to rain]", "[Server: Set the weather to clear]")
		other.hears()
		r.same("log", r.logged(), "[Alex: Set the weather to rain]", "Set the weather to clear")
	})
}

func TestSaveAndStop(t *testing.T) {
	eachVersion(t, func(r *rig) {
		r.expect(
			"save-all flush", "Saving the game (this may take a moment!)Saved the game",
			"stop", "Stopping the server",
			"seed", "",
		)
		r.same("log", r.logged(), "[Rcon: Saved the game]", "[Rcon: Stopping the server]", "Stopping server")
	})
}

func TestSavingWritesTheFightRecordOrSaysWhyNot(t *testing.T) {
	for _, line := range []string{"save-all", "stop"} {
		dir := t.TempDir()
		newRig(t, "1.16.5", dir).Remote(line)
		if fight, err := anvil.ReadFight(filepath.Join(dir, SavedWorld)); err != nil || *fight.Seed != -42 {
			t.Errorf("%s saved %+v, %v", line, fight, err)
		}
	}
	dir := t.TempDir()
	writeFile(t, dir, SavedWorld, "in the way")
	r := newRig(t, "26.1", dir)
	if reply := r.Remote("save-all"); !strings.Contains(reply, "Unable to save") || !strings.Contains(r.printed.String(), "cannot save the world") {
		t.Errorf("the reply is %q, and the log %q", reply, r.printed.String())
	}
}

func TestCommandsReachOtherDimensions(t *testing.T) {
	eachVersion(t, func(r *rig) {
		alex := r.join("Alex")
		alex.Teleport(geom.V(80, 5, -16))
		r.Remote("execute at Alex in minecraft:the_nether run tp Alex ~ 128 ~")
		if alex.Dimension() != r.server.Nether() || alex.Pos() != geom.V(10, 128, -2) {
			r.Errorf("Alex is at %v in %s", alex.Pos(), alex.Dimension().Name())
		}
		r.expect(
			"give Alex bread", "Gave 1 [Bread] to Alex",
			"give @a[distance=..1000] bread", "No player was found",
			"execute in the_nether run setblock 10 130 0 stone", "Changed the block at 10, 130, 0",
			"execute in the_end run setblock 10 130 0 stone", "That position is not loaded",
			"execute in moon run seed", "Unknown dimension 'minecraft:moon'",
		)
	})
}
