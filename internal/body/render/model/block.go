package model

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/body/render/art"
	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// Block is how a block state looks, and what it does to light.
type Block struct {
	Faces []Face
	Kind  *data.Block
	// Opaque blocks hide the faces that touch them.
	Opaque bool
	// Seamless blocks, such as glass, show no faces between two of a kind.
	Seamless bool
	// Leafy blocks have faces between them that only matter from close by.
	Leafy bool
	// Fluid is data.Water, data.Lava or 0, and Level its height in ninths of a block.
	Fluid data.Flags
	Level int
	// Dims is the levels of light that the block takes away, and Shines those that it gives off.
	Dims, Shines uint8
}

// Temperate holds the tints of the plains, which also serve where there is no biome.
var Temperate = [...]raster.Color{Untinted: raster.White, Grass: 0xff8fcb5c, Foliage: 0xff70b53c, Water: 0xff3f7fe0}

// Block returns the model of a state.
func (s *Set) Block(state data.State) *Block {
	if b := s.blocks[state]; b != nil {
		return b
	}
	return s.makeBlock(state)
}

func (s *Set) makeBlock(state data.State) *Block {
	blocks := s.game.Blocks()
	kind, flags := blocks.Of(state), blocks.Flags(state)
	b := &Block{
		Kind: kind, Leafy: flags.Has(data.Leaves), Seamless: art.Is(kind.Name, "*glass *glass_pane *ice *_portal slime_block honey_block"),
		Fluid: flags & (data.Water | data.Lava), Level: blocks.FluidLevel(state), Dims: kind.Opacity, Shines: uint8(blocks.Light(state)),
	}
	if !flags.Has(data.Air) && !art.Is(kind.Name, "water lava bubble_column barrier light structure_void moving_piston") {
		if b.Faces = s.packed(state); b.Faces == nil {
			b.Faces = shaper{s, state, kind, flags}.faces()
		}
	}
	b.Faces = slices.DeleteFunc(b.Faces, func(f Face) bool { return !(raster.Cross(f.U, f.V).LenSq() > 0) })
	var covered [len(geom.Faces)]bool
	for i := range b.Faces {
		f := &b.Faces[i]
		f.settle(kind.Name, b.Shines)
		covered[f.Side] = covered[f.Side] || f.Flush && f.Texture.Solid() && raster.Cross(f.U, f.V).Len() > 0.999
	}
	switch b.Opaque = !slices.Contains(covered[:], false); {
	case b.Opaque && !b.Leafy:
		b.Dims = 15
	case b.Leafy || b.Fluid != 0 || flags.Has(data.Slab|data.Stairs):
		b.Dims = 1
	default:
		b.Dims = min(b.Dims, 1)
	}
	s.blocks[state] = b
	return b
}

// settle works out what follows from a face's place, and from the block that it is of.
func (f *Face) settle(block string, shines uint8) {
	const slack = 0.005
	out := f.Side.Normal().Corner()
	f.Flush = f.Normal.Dot(out) > 1-slack && math.Abs(f.Origin.Sub(cube.Center()).Dot(out)-0.5) < slack
	f.Glowing = shines >= 10 && !art.Is(block, "*furnace smoker") || block == "magma_block"
	if art.Is(block, "*_portal end_gateway") {
		f.Drift = [2]float64{0.004, 0.009}
	} else if art.Is(block, "fire soul_fire") {
		f.Drift[0] = 5 * px
	}
	if f.Tint == Untinted {
		return
	}
	fixed := art.Rules[raster.Color]{
		{"spruce_leaves", 0xff5c9464}, {"birch_leaves", 0xff8cb458}, {"lily_pad", 0xff308c38}, {"redstone_wire", 0xffc01810},
		{"cherry_leaves pale_oak_leaves *azalea_leaves stonecutter bamboo* *_cauldron", raster.White}, {"leaf_litter", 0xffa07448},
	}.Of(block, 0)
	switch {
	case block == "water_cauldron":
		f.Tint = Water
	case fixed != 0:
		f.Tint, f.Color = Untinted, fixed
		return
	case art.Is(block, "*_leaves vine"):
		f.Tint = Foliage
	}
	f.Color = Temperate[f.Tint]
}

type fluidKey struct {
	fluid  data.Flags
	ninths int
}

// Fluid returns the six sides of water or lava that stands so many ninths of a block high.
func (s *Set) Fluid(fluid data.Flags, ninths int) []Face {
	key := fluidKey{fluid, ninths}
	if s.fluids[key] == nil {
		// It stops a hair short of its cell, or it would flicker on the sides of a waterlogged block.
		body := geom.Box{Max: geom.V(1, float64(ninths)/9, 1)}.Grow(-1e-4, 0, -1e-4)
		for _, side := range geom.Faces {
			f := sheet(body, side, s.Art.Block("water_still", 0))
			f.Tint, f.Color, f.Drift = Water, Temperate[Water], [2]float64{0.003, 0.006}
			if fluid == data.Lava {
				f.Texture, f.Tint, f.Color, f.Glowing = s.Art.Block("lava_still", 0), Untinted, raster.White, true
			}
			if side.Axis() != "y" {
				f.Drift = [2]float64{0, -0.03}
			}
			s.fluids[key] = append(s.fluids[key], f)
		}
	}
	return s.fluids[key]
}
