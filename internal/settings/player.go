package settings

import (
	"github.com/golem/golem/internal/body/reflex"
	"github.com/golem/golem/internal/configfile"
)

// PlayerFile is the name of [Player]'s file.
const PlayerFile = "config.json"

// Player is config.json.
type Player struct {
	// Commands are those that mc_command may send.
	Commands Whitelist
	// ViewDistance is asked of the server, in chunks.
	ViewDistance int
	// LimitTurns turns the view no faster than a hand on a mouse would.
	LimitTurns bool
	Reflexes   reflex.Config
	// MaxToolRounds bounds the replies that call tools in one turn of Golem's own agent; -1 is no limit.
	MaxToolRounds int
	// Warnings are lines about keys that were ignored, for the front end to show once.
	Warnings []string
}

// LoadPlayer reads config.json.
func LoadPlayer(home string) (Player, error) {
	file, err := open(home, PlayerFile)
	if err != nil {
		return Player{}, err
	}
	root := file.Root()
	p := Player{
		Commands:      readWhitelist(root.Field("commandWhitelist")),
		ViewDistance:  root.Field("viewDistance").Int(8, 2, 32),
		LimitTurns:    root.Field("limitTurns").Bool(false),
		Reflexes:      readReflexes(root.Field("reflexes")),
		MaxToolRounds: root.Field("maxToolRounds").Int(50, -1, 100_000),
	}
	if p.MaxToolRounds == 0 {
		root.Field("maxToolRounds").Refuse("use 1 or more, or -1 for no limit", "must not be 0")
	}
	if root.Field("allowAllCommands").Bool(false) {
		p.Commands = whitelistOf("*")
	}
	p.Warnings = file.Warnings()
	return p, file.Err()
}

func readReflexes(switches configfile.Node) reflex.Config {
	on := func(name string) bool { return switches.Field(name).Bool(true) }
	return reflex.Config{
		Eat: on("eat"), Surface: on("surface"), LeaveFire: on("leaveFire"), Defend: on("defend"), Flee: on("flee"),
		WearArmor: on("wearArmor"), Respawn: on("respawn"),
	}
}
