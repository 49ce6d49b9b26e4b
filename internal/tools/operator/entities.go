package operator

import (
	"strconv"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
)

type summonArgs struct {
	Entity    string  `json:"entity" min:"1" jsonschema:"kind, such as zombie"`
	X         float64 `json:"x" min:"-30000000" max:"30000000"`
	Y         float64 `json:"y" min:"-20000000" max:"20000000"`
	Z         float64 `json:"z" min:"-30000000" max:"30000000"`
	Dimension string  `json:"dimension,omitempty" jsonschema:"overworld if absent"`
	NBT       string  `json:"nbt,omitempty" jsonschema:"SNBT compound"`
}

type entityArgs struct {
	Target string `json:"target" jsonschema:"name, UUID or selector"`
}

func (e entityArgs) order(command string, arguments ...string) (order, error) {
	if strings.TrimSpace(e.Target) == "" {
		return order{}, fault.New(fault.BadArgument, "target is empty").WithHint("give a name, a UUID or a selector such as @e[type=cow,limit=1]")
	}
	return order{command: words(command, e.Target, words(arguments...))}, nil
}

type getEntityArgs struct {
	entityArgs
	Path string `json:"path,omitempty" jsonschema:"NBT path; all the data if absent"`
}

type mergeEntityArgs struct {
	entityArgs
	NBT string `json:"nbt" min:"1" jsonschema:"SNBT compound"`
}

// coordinate has no exponent, which the game cannot read.
func coordinate(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func (g *Game) addEntities() {
	add(g, tool.Spec{Name: "summon_entity", Description: "Summon an entity at a loaded position."},
		func(_ tool.Caller, a summonArgs) (order, error) {
			return order{command: words("summon", a.Entity, coordinate(a.X), coordinate(a.Y), coordinate(a.Z), a.NBT), dimension: a.Dimension}, nil
		})
	add(g, tool.Spec{Name: getEntityData, Description: "Read the data of one entity or player. A selector needs limit=1.", ReadOnly: true},
		func(_ tool.Caller, a getEntityArgs) (order, error) { return a.order("data get entity", a.Path) })
	add(g, tool.Spec{Name: "merge_entity_data", Description: "Change fields of one entity's data. A player's cannot be changed.", Destructive: true},
		func(_ tool.Caller, a mergeEntityArgs) (order, error) { return a.order("data merge entity", a.NBT) })
	add(g, tool.Spec{Name: "kill_entity", Description: "Kill every entity that the target matches, players too.", Destructive: true},
		func(_ tool.Caller, a entityArgs) (order, error) { return a.order("kill") })
}
