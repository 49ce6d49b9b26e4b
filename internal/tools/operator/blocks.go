package operator

import (
	"fmt"

	"github.com/golem/golem/internal/mind/tool"
)

type blockPlace struct {
	X         int    `json:"x"`
	Y         int    `json:"y"`
	Z         int    `json:"z"`
	Dimension string `json:"dimension,omitempty" jsonschema:"overworld if absent"`
}

func (p blockPlace) order(command string, arguments ...string) (order, error) {
	return order{command: words(command, fmt.Sprint(p.X, p.Y, p.Z), words(arguments...)), dimension: p.Dimension}, nil
}

type setBlockArgs struct {
	blockPlace
	Block string `json:"block" min:"1" jsonschema:"id, with any [state] and {SNBT}"`
	Mode  string `json:"mode,omitempty" enum:"replace,keep,destroy"`
}

type getBlockArgs struct {
	blockPlace
	Path string `json:"path,omitempty" jsonschema:"NBT path; all the data if absent"`
}

type mergeBlockArgs struct {
	blockPlace
	NBT string `json:"nbt" min:"1" jsonschema:"SNBT compound"`
}

func (g *Game) addBlocks() {
	add(g, tool.Spec{Name: "set_block", Description: "Put a block at a loaded position.", Destructive: true},
		func(_ tool.Caller, a setBlockArgs) (order, error) { return a.order("setblock", a.Block, a.Mode) })
	add(g, tool.Spec{Name: "get_block_data", Description: "Read the data of a block that has any, such as a chest or a sign.", ReadOnly: true},
		func(_ tool.Caller, a getBlockArgs) (order, error) { return a.order("data get block", a.Path) })
	add(g, tool.Spec{Name: "merge_block_data", Description: "Change fields of a block's data.", Destructive: true},
		func(_ tool.Caller, a mergeBlockArgs) (order, error) { return a.order("data merge block", a.NBT) })
}
