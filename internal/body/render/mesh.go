package render

import (
	"slices"

	"github.com/golem/golem/internal/body/render/art"
	"github.com/golem/golem/internal/body/render/model"
	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// mesh is the faces of a section that nothing hides, lowest first.
type mesh struct {
	solid, translucent []facet
	// foliage is the faces inside the crowns of trees.
	foliage []facet
}

// facet is a face of one block, with its light.
type facet struct {
	face    *model.Face
	color   raster.Color
	x, y, z uint8
	corners [4]cornerLight
}

// cornerLight has sky and block as indexes of a lightmap, and shade as a factor up to 255.
type cornerLight struct{ sky, block, shade uint8 }

// mesher is the room in which a section is meshed.
type mesher struct {
	*terrain
	section *section
	blocks  [paddedVolume]*model.Block
	tints   [4][len(model.Temperate)]raster.Color // at the section's corners
	draft   mesh
}

// beyond stands in for what is not loaded, so that the edge of the known world is not drawn as a cliff.
var beyond = &model.Block{Opaque: true}

var paddedSteps = [...]int{geom.Down: -padded * padded, geom.Up: padded * padded, geom.North: -padded, geom.South: padded, geom.West: -1, geom.East: 1}

func (t *terrain) meshOf(s *section) *mesh {
	if s.mesh == nil {
		t.mesher.terrain, t.mesher.section = t, s
		s.mesh = t.mesher.build()
	}
	return s.mesh
}

func (m *mesher) build() *mesh {
	cursor, corner := m.world.Cursor(), m.section.corner
	for x := -1; x <= 16; x++ { // outermost, so that the cursor seldom changes column
		for i := range padded * padded {
			y, z := i%padded-1, i/padded-1
			block := beyond
			if state, loaded := cursor.Lookup(corner.Offset(x, y, z)); loaded {
				block = m.models.Block(state)
			}
			m.blocks[paddedIndex(x, y, z)] = block
		}
	}
	for i := range m.tints {
		biome, loaded := m.world.Biome(corner.Offset(i&1*16, 8, i>>1*16))
		if !loaded {
			biome, _ = m.world.Biome(corner.Offset(8, 8, 8))
		}
		m.tints[i] = biomeTints.Of(m.biomes[biome], model.Temperate)
	}
	d := &m.draft
	d.solid, d.translucent, d.foliage = d.solid[:0], d.translucent[:0], d.foliage[:0]
	for i := range 16 * 16 * 16 {
		m.addBlock(geom.P(i&15, i>>8, i>>4&15))
	}
	return &mesh{slices.Clone(d.solid), slices.Clone(d.translucent), slices.Clone(d.foliage)}
}

// biomeTints has the colours of grass, foliage and water.
var biomeTints = art.Rules[[len(model.Temperate)]raster.Color]{
	{"*swamp*", [...]raster.Color{0, 0x74884c, 0x6c8440, 0x58806c}},
	{"*jungle* mushroom* lush*", [...]raster.Color{0, 0x6cd048, 0x48c028, 0x3890d8}},
	{"*desert* *savanna* *badlands*", [...]raster.Color{0, 0xc4c060, 0xb0b03c, 0x3c8cdc}},
	{"*snowy* *frozen* ice* grove *peaks", [...]raster.Color{0, 0x88bc94, 0x6ca87c, 0x3c58d0}},
	{"*taiga* *mountain* windswept*", [...]raster.Color{0, 0x88c078, 0x6cac60, 0x3c70d8}},
	{"dark_forest* pale*", [...]raster.Color{0, 0x64a040, 0x58a830, 0x3f7fe0}},
	{"*forest*", [...]raster.Color{0, 0x80cc5c, 0x64bc3c, 0x3f7fe0}},
	{"*warm_ocean", [...]raster.Color{0, 0x8fcb5c, 0x70b53c, 0x40b8e8}},
}

func (m *mesher) addBlock(at geom.Pos) {
	i := paddedIndex(at.X, at.Y, at.Z)
	block := m.blocks[i]
	for j := range block.Faces {
		face := &block.Faces[j]
		switch neighbour := m.blocks[i+paddedSteps[face.Side]]; {
		case face.Flush && (neighbour.Opaque || block.Seamless && neighbour.Kind == block.Kind):
		case face.Flush && block.Leafy && neighbour.Leafy:
			m.draft.foliage = append(m.draft.foliage, m.facet(at, face))
		default:
			m.add(at, face)
		}
	}
	if block.Fluid != 0 {
		m.addFluid(at, i, block)
	}
}

const brimful = 9

// surface returns how high the fluid in a block stands, in ninths.
func (m *mesher) surface(i int) int {
	block, above := m.blocks[i], m.blocks[i+paddedSteps[geom.Up]]
	if above.Fluid == block.Fluid || above.Opaque && block.Level == brimful-1 {
		return brimful
	}
	return block.Level
}

func (m *mesher) addFluid(at geom.Pos, i int, block *model.Block) {
	level := m.surface(i)
	for _, side := range geom.Faces {
		j := i + paddedSteps[side]
		neighbour := m.blocks[j]
		walled := neighbour.Opaque || neighbour.Seamless && block.Fluid == data.Water
		shows := !walled || side == geom.Up && level < brimful
		if neighbour.Fluid == block.Fluid { // only a step down to a lower surface shows
			shows = side > geom.Up && m.surface(j) < level
		}
		if shows {
			m.add(at, &m.models.Fluid(block.Fluid, level)[side])
		}
	}
}

func (m *mesher) add(at geom.Pos, face *model.Face) {
	list := &m.draft.solid
	if face.Texture.Translucent {
		list = &m.draft.translucent
	}
	*list = append(*list, m.facet(at, face))
}

func (m *mesher) facet(at geom.Pos, face *model.Face) facet {
	f := facet{face: face, color: face.Color, x: uint8(at.X), y: uint8(at.Y), z: uint8(at.Z)}
	if tint := face.Tint; tint != model.Untinted {
		north, south := raster.Mix(m.tints[0][tint], m.tints[1][tint], 16*at.X), raster.Mix(m.tints[2][tint], m.tints[3][tint], 16*at.X)
		f.color = raster.Mix(north, south, 16*at.Z)
	}
	switch {
	case face.Glowing: // mottled, or a sea of lava would look like wallpaper
		for i, p := range face.Corners() {
			corner := m.section.corner.Add(at).Add(p.Add(geom.V(0.5, 0.5, 0.5)).Block())
			f.corners[i].shade = uint8(255 - 44*art.Random(corner.X, corner.Z, corner.Y))
		}
	case face.Unshaded:
		c := m.sample(at.Center(), 1)
		f.corners = [4]cornerLight{c, c, c, c}
	default:
		// Light is read half a block out from the face, among the blocks that its corners touch.
		out, shade := at.Corner().Add(face.Normal.Scale(0.5)), shading(face.Normal)
		for i, p := range face.Corners() {
			f.corners[i] = m.sample(out.Add(p), shade)
		}
	}
	return f
}

// sample blends the light of the eight blocks around a point. Those that are solid give none, and darken
// the corner instead.
func (m *mesher) sample(p geom.Vec, shade float64) cornerLight {
	const steps = 16
	split := func(v float64) (cell int, weights [2]int) {
		n := min(max(int((v+0.5)*steps+0.5), 0), 17*steps)
		cell = min(n/steps, 16)
		return cell - 1, [2]int{(cell+1)*steps - n, n - cell*steps}
	}
	x, alongX := split(p.X)
	y, alongY := split(p.Y)
	z, alongZ := split(p.Z)
	light := m.lightOf(m.section)
	var sky, block, open, leafy int
	for k := range 8 {
		weight := alongX[k&1] * alongY[k>>2] * alongZ[k>>1&1]
		if i := paddedIndex(x+k&1, y+k>>2, z+k>>1&1); weight > 0 && m.blocks[i].Dims < brightest {
			sky, block, open = sky+weight*int(light[i]>>4), block+weight*int(light[i]&15), open+weight
			if m.blocks[i].Leafy {
				leafy += weight
			}
		}
	}
	if open == 0 {
		return cornerLight{shade: uint8(100 * shade)}
	}
	exposure := (float64(open) - 0.55*float64(leafy)) / (steps * steps * steps)
	return cornerLight{uint8(sky * lampSteps / open), uint8(block * lampSteps / open), uint8(255 * shade * (0.34 + 0.66*exposure))}
}
