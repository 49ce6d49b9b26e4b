package practice

import "github.com/golem/golem/internal/mc/geom"

// The server keeps no light map. It works out the light at one place when a monster might spawn or
// burn there.

const (
	fullLight = 15
	// dimLight is the most light in which monsters spawn.
	dimLight = 7
)

// skyAbove returns the daylight that falls straight down to a block.
func (d *Dimension) skyAbove(pos geom.Pos) int {
	light := fullLight
	top, _ := d.column(pos.Chunk()).Highest(pos.X, pos.Z, nil)
	for ; pos.Y <= top && light > 0; pos.Y++ {
		light -= int(d.states.Of(d.State(pos)).Opacity)
	}
	return max(light, 0)
}

// dark reports whether a monster may spawn in a block.
func (d *Dimension) dark(pos geom.Pos) bool {
	// Since the world grew deep, any lamplight at all keeps monsters away.
	allowed := choose(d.srv.game.Features.DeepWorld, 0, dimLight)
	if d.srv.daytime() && d.lit(pos, dimLight, d.skyAbove) {
		return false
	}
	lamplight := func(at geom.Pos) int { return d.states.Light(d.State(at)) }
	for range d.blocks.Nearest(pos, fullLight-allowed-1, d.srv.edition.lamps) {
		return !d.lit(pos, allowed, lamplight)
	}
	return true
}

// lit reports whether more than the given light reaches a block. Light loses a level with each
// block, and does not pass through opaque ones.
func (d *Dimension) lit(pos geom.Pos, allowed int, source func(geom.Pos) int) bool {
	ring, seen := []geom.Pos{pos}, map[geom.Pos]bool{pos: true}
	for distance := 0; fullLight-distance > allowed; distance++ {
		var wider []geom.Pos
		for _, at := range ring {
			if source(at)-distance > allowed {
				return true
			}
			if d.states.Of(d.State(at)).Opacity == fullLight {
				continue
			}
			for _, face := range geom.Faces {
				if next := at.Side(face); !seen[next] {
					seen[next], wider = true, append(wider, next)
				}
			}
		}
		ring = wider
	}
	return false
}
