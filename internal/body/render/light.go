package render

import (
	"math"

	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// A bot keeps none of the light that a server sends, so it is worked out here by the game's rules: daylight
// falls straight down undimmed, and all light loses a level for each block that it spreads.

const brightest = 15

// medium is what a block does to light: the levels that it takes away, and above them those that it gives off.
type medium uint8

func (m medium) dims() uint8   { return uint8(m & 15) }
func (m medium) shines() uint8 { return uint8(m >> 4) }

// levels is the light from blocks, and above it that from the sky.
type levels uint8

// A padded section has one block of each neighbour around it.
const padded, paddedVolume = 18, 18 * 18 * 18

// paddedIndex takes coordinates from -1 to 16.
func paddedIndex(x, y, z int) int { return ((y+1)*padded+z+1)*padded + x + 1 }

// flood is the room in which a section is lit: itself and its 26 neighbours, beyond which no light carries.
type flood struct {
	media      [floodVolume]medium
	sky, block [floodVolume]uint8
	queue      []int32
}

const floodSide, floodVolume = 48, 48 * 48 * 48

func floodIndex(x, y, z int) int { return (y*floodSide+z)*floodSide + x }

var clearMedium [world.SectionVolume]medium

func (t *terrain) mediumOf(s *section) *[world.SectionVolume]medium {
	if s == nil || s.source.Empty() {
		return &clearMedium
	}
	if s.medium == nil {
		s.medium = new([world.SectionVolume]medium)
		for i := range s.medium {
			b := t.models.Block(s.source.State(i, i>>8, i>>4))
			s.medium[i] = medium(b.Shines<<4 | b.Dims)
		}
	}
	return s.medium
}

// lightOf returns the light in a padded section.
func (t *terrain) lightOf(s *section) *[paddedVolume]levels {
	if s.light != nil {
		return s.light
	}
	f, corner := &t.flood, s.corner.Offset(-16, -16, -16)
	for i := range 27 {
		x, y, z := i%3*16, i/9*16, i/3%3*16
		from := t.mediumOf(t.sectionAt(corner.Offset(x, y, z)))
		for row := range 16 * 16 {
			*(*[16]medium)(f.media[floodIndex(x, y+row>>4, z+row&15):]) = [16]medium(from[16*row:])
		}
	}
	if clear(f.sky[:]); t.realm.hasSky() {
		t.letInDaylight(corner)
		f.spread(&f.sky)
	}
	clear(f.block[:])
	for i, m := range &f.media {
		if m.shines() > 0 {
			f.block[i], f.queue = m.shines(), append(f.queue, int32(i))
		}
	}
	f.spread(&f.block)
	s.light = new([paddedVolume]levels)
	for row := range padded * padded {
		from := floodIndex(15, 15+row/padded, 15+row%padded)
		for x := range padded {
			s.light[row*padded+x] = levels(f.sky[from+x]<<4 | f.block[from+x])
		}
	}
	return s.light
}

// letInDaylight lights all that is under the open sky, and queues those blocks of it that have shade beside or below them.
func (t *terrain) letInDaylight(corner geom.Pos) {
	f := &t.flood
	var roofs [floodSide][floodSide]int
	for i := range 9 {
		x, z := i%3*16, i/3*16
		c := t.columns[corner.Offset(x, 0, z).Chunk()]
		for j := range 16 * 16 {
			roof := floodSide // no light comes from what is not loaded
			if c != nil {
				roof = min(max(int(c.roof[j])-corner.Y, 0), floodSide)
			}
			roofs[z+j>>4][x+j&15] = roof
		}
	}
	for z := 1; z < floodSide-1; z++ {
		for x := 1; x < floodSide-1; x++ {
			roof := roofs[z][x]
			shaded := max(roof+1, roofs[z][x-1], roofs[z][x+1], roofs[z-1][x], roofs[z+1][x])
			for y := roof; y < floodSide; y++ {
				if f.sky[floodIndex(x, y, z)] = brightest; y < shaded && y > 0 {
					f.queue = append(f.queue, int32(floodIndex(x, y, z)))
				}
			}
		}
	}
}

// spread empties the queue. Light that could not reach the padded section is not followed.
func (f *flood) spread(light *[floodVolume]uint8) {
	away := func(v int) int { return max(15-v, v-32, 0) }
	for next := 0; next < len(f.queue); next++ {
		i := int(f.queue[next])
		level := light[i]
		if int(level) <= away(i%floodSide)+away(i/floodSide%floodSide)+away(i/(floodSide*floodSide)) {
			continue // as is all at the room's walls, so that no step leaves it
		}
		for _, step := range [...]int{-1, 1, -floodSide, floodSide, -floodSide * floodSide, floodSide * floodSide} {
			if loss := max(f.media[i+step].dims(), 1); level > light[i+step]+loss {
				light[i+step], f.queue = level-loss, append(f.queue, int32(i+step))
			}
		}
	}
	f.queue = f.queue[:0]
}

// lightAt returns the colour of the light at a point.
func (r *Renderer) lightAt(p geom.Vec) raster.Color {
	pos, l := p.Block(), levels(brightest<<4)
	if s := r.terrain.sectionAt(pos); s != nil {
		l = r.terrain.lightOf(s)[paddedIndex(pos.X&15, pos.Y&15, pos.Z&15)]
	}
	return r.lamps[l>>4*lampSteps][l&15*lampSteps]
}

// lampSteps is how finely a lightmap divides each level.
const lampSteps = 4

// lightmap gives the colour of the light for each amount from the sky and from blocks.
type lightmap [brightest*lampSteps + 1][brightest*lampSteps + 1]raster.Color

func (m *lightmap) set(air *atmosphere) {
	for sky := range m {
		natural := air.ambient.Toward(air.daylight, math.Pow(float64(sky)/float64(len(m)-1), 1.5))
		r, g, b := natural.Channels()
		for block := range m[sky] {
			flame := float64(block) / float64(len(m)-1)
			m[sky][block] = raster.RGB(r+(295-r)*flame, g+(242-g)*flame*(0.8+0.2*flame), b+max(210-b, 0)*flame*flame)
		}
	}
}

// shading is how much of the light a face gets for the way that it faces.
func shading(normal geom.Vec) float64 {
	vertical := 1.0
	if normal.Y < 0 {
		vertical = 0.56
	}
	return 0.68*normal.X*normal.X + vertical*normal.Y*normal.Y + 0.83*normal.Z*normal.Z
}
