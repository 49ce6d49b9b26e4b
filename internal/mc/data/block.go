package data

import "github.com/golem/golem/internal/mc/geom"

// State is a block with a value for each of its properties, numbered as on the wire.
type State uint16

// AirState is plain air in every version.
const AirState State = 0

// Flags are the yes-or-no facts about a state.
type Flags uint32

// The flags of a state.
const (
	// Air is air, cave air and void air.
	Air Flags = 1 << iota
	// FullCube collides as exactly the unit cube.
	FullCube
	// NoCollision has no collision boxes.
	NoCollision
	// Oversized has a box that reaches outside the unit cube, as a fence does.
	Oversized
	// Water holds water: water itself, a waterlogged block, kelp, seagrass or a bubble column.
	Water
	Lava
	// FluidSource holds a fluid that a bucket could take.
	FluidSource
	// FluidFalling holds a fluid that is fed from above.
	FluidFalling
	Climbable
	// Replaceable gives way to a block that is placed into it.
	Replaceable
	// Falling drops when nothing is under it, as sand does.
	Falling
	// Harmful hurts a body that is in it or on it.
	Harmful
	// Slowing holds back a body that is in it: cobweb, berry bushes and powder snow.
	Slowing
	Fire
	Door
	Gate
	Trapdoor
	// Open is a door, gate or trapdoor that stands open.
	Open
	// OpensByHand is a door, gate or trapdoor that needs no redstone.
	OpensByHand
	Bed
	Fence
	Wall
	Slab
	Stairs
	Leaves
	// Log is a log, wood, stem or hyphae, stripped or not.
	Log
	// Interactive reacts to a right click, so that placing against it takes sneaking.
	Interactive
	// Suffocating smothers a body whose eyes are in it, and pushes a player out.
	Suffocating
)

// Has reports whether any of the given flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// Block is a kind of block.
type Block struct {
	ID          int32
	Name        string
	DisplayName string
	// The block's states are First to Last, inclusive.
	First, Last, Default State
	Properties           []Property

	// Hardness sets the time to dig; it is -1 for what cannot be broken.
	Hardness        float32
	BlastResistance float32
	// Tool is the kind that digs the block faster: Pickaxe, Axe, Shovel, Hoe or NoTool.
	Tool ToolKind
	// RequiresTool means that the block drops nothing unless dug with its tool, of at least Tier.
	RequiresTool bool
	Tier         Tier
	// SwordSpeed and ShearsSpeed are those tools' digging speeds on the block, 1 if they do not help.
	SwordSpeed, ShearsSpeed float32

	// Friction is 0.6 for most blocks; SpeedFactor and JumpFactor are 1.
	Friction, SpeedFactor, JumpFactor float32
	// Opacity is how many levels of light the block takes away, 0 to 15.
	Opacity uint8
	// Color is the block's colour on Golem's maps, as 0xRRGGBB.
	Color uint32
	// Item names the item that places the block, or is "".
	Item string
}

// BlockTable is the form in which the generator stores blocks. All but its first two fields are
// indexed by state.
type BlockTable struct {
	Blocks []Block
	Shapes [][]geom.Box
	Flags  []Flags
	Shape  []uint16
	Fluid  []uint8
	Light  []uint8
}

// Blocks is the blocks of one version, with flat tables of their states. A state that the version
// lacks counts as air, as it does for the official client.
type Blocks struct {
	Catalog[Block]
	table BlockTable
	owner []uint16
}

func newBlocks(table BlockTable) *Blocks {
	b := &Blocks{
		Catalog: newCatalog("block", table.Blocks, func(b *Block) (string, string) { return b.Name, b.DisplayName }),
		table:   table,
		owner:   make([]uint16, len(table.Flags)),
	}
	for _, block := range b.all {
		for s := block.First; s <= block.Last; s++ {
			b.owner[s] = uint16(block.ID)
		}
	}
	return b
}

func ofState[T any](table []T, s State) T {
	if int(s) < len(table) {
		return table[s]
	}
	return table[AirState]
}

// StateCount returns the number of states, which sets the width of the global palette.
func (b *Blocks) StateCount() int { return len(b.owner) }

// Of returns the block that a state belongs to. It is never nil.
func (b *Blocks) Of(s State) *Block { return b.all[ofState(b.owner, s)] }

// Flags returns a state's flags.
func (b *Blocks) Flags(s State) Flags { return ofState(b.table.Flags, s) }

// Is reports whether a state has any of the given flags.
func (b *Blocks) Is(s State, flags Flags) bool { return b.Flags(s)&flags != 0 }

// Shape returns a state's collision boxes, relative to the block's lowest corner.
func (b *Blocks) Shape(s State) []geom.Box { return b.table.Shapes[ofState(b.table.Shape, s)] }

// FluidLevel returns how much water or lava a state holds, from 0 for none to 8 for a source or a
// fall. The surface is level/9 high, unless the same fluid lies above.
func (b *Blocks) FluidLevel(s State) int { return int(ofState(b.table.Fluid, s)) }

// Light returns the level of light that a state gives off, 0 to 15.
func (b *Blocks) Light(s State) int { return int(ofState(b.table.Light, s)) }
