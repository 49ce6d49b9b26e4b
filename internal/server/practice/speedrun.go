package practice

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/server/practice/terrain"
)

// speedrunObsidian is what the three chests hold together: enough for two frames.
const speedrunObsidian = 21

// Landmarks is what a survey of a seed's speedrun scenario finds.
type Landmarks struct {
	// Village is the block above the middle of its square.
	Village geom.Pos
	// RuinedPortal is the lowest block inside the frame.
	RuinedPortal geom.Pos
	// EndPortal is the middle block of the portal itself.
	EndPortal geom.Pos
	// Chests are two in the village, and then one at the ruined portal. Beds are given by their heads.
	Chests, Beds []geom.Pos
}

// Landmarks returns the places of the speedrun scenario. No other has any.
func (s *Server) Landmarks() Landmarks {
	marks := s.landmarks
	marks.Chests, marks.Beds = slices.Clone(marks.Chests), slices.Clone(marks.Beds)
	return marks
}

// surveyor lays the speedrun scenario out, alike on every version.
type surveyor struct {
	*Dimension
	*Landmarks
	land   *terrain.Natural
	random *rand.Rand
}

func buildSpeedrun(d *Dimension, spawn geom.Pos) {
	s := surveyor{d, &d.srv.landmarks, d.terrain.(*terrain.Natural), rand.New(rand.NewPCG(uint64(d.srv.config.Seed), 2))}
	s.buildVillage(s.levelPlace(spawn, 45, 80, villageRadius, func(geom.Pos) bool { return true }))
	s.buildRuin(s.levelPlace(spawn, 20, 100, 6, func(pos geom.Pos) bool {
		away := pos.Sub(s.Village).Corner().Flat().Len()
		return away > 1.5*villageRadius+6 && away < 90
	}))
	above := s.farPlace(spawn)
	s.buildPortalRoom(geom.P(above.X, s.between(30, 36), above.Z))
	s.stockChests()
}

func (s surveyor) between(low, high int) int { return low + s.random.IntN(high-low+1) }

func (s surveyor) side() geom.Face { return geom.Compass[s.random.IntN(len(geom.Compass))] }

// levelPlace returns the flattest and driest of some allowed places at a distance from a block.
func (s surveyor) levelPlace(around geom.Pos, nearest, farthest, radius int, allowed func(geom.Pos) bool) (best geom.Pos) {
	least := math.MaxInt
	for tries := 0; tries < 60; {
		pos := around.Offset(s.between(-farthest, farthest), 0, s.between(-farthest, farthest))
		if away := pos.DistSq(around); away < nearest*nearest || away > farthest*farthest || !allowed(pos) {
			continue
		}
		tries++
		if level, rough := survey(pos, radius, radius/2, s.land.Ground); rough < least {
			best, least = geom.P(pos.X, level, pos.Z), rough
		}
	}
	return best
}

// farPlace returns the ground over the End portal. It looks again if a cave or a pool opens there,
// but not for ever, since all that lies so far away may be sea.
func (s surveyor) farPlace(spawn geom.Pos) (pos geom.Pos) {
	const tries, dip = 8, 5
	for range tries {
		pos = s.levelPlace(spawn, 1100, 1400, 4, func(geom.Pos) bool { return true })
		if y, dry := s.ground(pos.X, pos.Z); dry && y > pos.Y-dip {
			break
		}
	}
	return pos
}

// survey returns the y of feet on a square if it were levelled, and how far from level and dry it is.
func survey(center geom.Pos, radius, step int, ground func(x, z int) (y int, dry bool)) (level, rough int) {
	const wet, shore = 20, 63
	var heights []int
	for dx := -radius; dx <= radius; dx += step {
		for dz := -radius; dz <= radius; dz += step {
			y, dry := ground(center.X+dx, center.Z+dz)
			heights, rough = append(heights, y), rough+choose(dry, 0, wet)
		}
	}
	slices.Sort(heights)
	level = max(heights[len(heights)/2]+1, shore)
	for _, y := range heights {
		rough += (y + 1 - level) * (y + 1 - level)
	}
	return level, rough
}

// ground looks at the blocks themselves, and so knows of pools and the mouths of caves.
func (s surveyor) ground(x, z int) (y int, dry bool) {
	y, _ = s.column(geom.P(x, 0, z).Chunk()).Highest(x, z, func(state data.State) bool {
		return s.states.Is(state, data.Water|data.Lava) || !s.states.Is(state, data.NoCollision|data.Leaves|data.Log)
	})
	return y, !s.is(geom.P(x, y, z), data.Water|data.Lava)
}

// plot is a place to build on, in its own directions: x to the right, y up and z ahead.
type plot struct {
	d      *Dimension
	origin geom.Pos
	ahead  geom.Face
}

func (p plot) at(x, y, z int) geom.Pos {
	right, ahead := p.ahead.Clockwise().Normal(), p.ahead.Normal()
	return p.origin.Offset(right.X*x+ahead.X*z, y, right.Z*x+ahead.Z*z)
}

func (p plot) put(x, y, z int, block string) { p.d.Put(p.at(x, y, z), block) }

func (p plot) fill(x1, y1, z1, x2, y2, z2 int, block string) {
	p.d.Fill(p.at(x1, y1, z1), p.at(x2, y2, z2), block)
}

func turned(block string, to geom.Face) string { return block + "[facing=" + to.String() + "]" }

// level clears a square of hills and trees, and fills it up to below the origin.
func (p plot) level(radius int, top string) {
	const tallestTree, deepestFooting = 14, 8
	p.fill(-radius, 0, -radius, radius, tallestTree, radius, "air")
	p.fill(-radius, -1, -radius, radius, -1, radius, top)
	for pos := range span(p.at(-radius, -2, -radius), p.at(radius, -2, radius)) {
		for ; pos.Y > p.origin.Y-deepestFooting && p.d.is(pos, data.NoCollision); pos = pos.Down() {
			p.d.Put(pos, "dirt")
		}
	}
}

// buildRuin leaves two to four gaps in a frame. For one seed in three, crying obsidian also stands
// where the frame needs the plain kind, and no pickaxe to be had here mines it in good time.
func (s surveyor) buildRuin(center geom.Pos) {
	p := plot{s.Dimension, center, s.side()}
	p.level(4, "netherrack")
	for range 14 {
		p.put(s.between(-4, 4), -1, s.between(-4, 4), "magma_block")
	}
	p.put(s.between(0, 1), -1, -1, "magma_block")
	p.put(-3, -2, 3, "netherrack")
	p.put(-3, -1, 3, "lava")
	p.fill(-1, 0, 0, 2, 4, 0, "obsidian")
	p.fill(0, 1, 0, 1, 3, 0, "air")
	p.put(choose(s.random.IntN(2) == 0, -1, 2), 0, 0, "crying_obsidian")
	p.put(s.between(-3, 3), 0, -3, "crying_obsidian")
	p.fill(-2, 0, 0, -2, s.between(0, 2), 0, "mossy_stone_bricks")
	p.put(3, 0, 0, "gold_block")

	// The frame has broken from one of its upper corners.
	upper := [][2]int{{-1, 2}, {-1, 3}, {0, 4}, {1, 4}, {2, 3}, {2, 2}}
	if s.random.IntN(2) == 0 {
		slices.Reverse(upper)
	}
	p.put(upper[0][0], 4, 0, "air")
	first, gaps := s.between(0, 1), s.between(2, 4)
	for _, gap := range upper[first : first+gaps] {
		p.put(gap[0], gap[1], 0, "air")
	}
	if s.random.IntN(3) == 0 {
		p.put(upper[5][0], 1, 0, "crying_obsidian")
	}
	p.put(3, 0, 2, turned("chest", p.ahead))
	s.RuinedPortal, s.Chests = p.at(0, 1, 0).Min(p.at(1, 1, 0)), append(s.Chests, p.at(3, 0, 2))
}

// buildPortalRoom makes the last room of a stronghold, with every eye in place and lava under the portal.
func (s surveyor) buildPortalRoom(portal geom.Pos) {
	p := plot{s.Dimension, portal, s.side()}
	p.fill(-5, -3, -10, 5, 4, 5, "stone_bricks")
	for pos := range span(p.at(-5, -3, -10), p.at(5, 4, 5)) {
		if wear := s.random.IntN(10); wear < 5 {
			s.Put(pos, choose(wear < 2, "cracked_stone_bricks", "mossy_stone_bricks"))
		}
	}
	p.fill(-4, -2, -9, 4, 3, 4, "air")
	p.fill(-2, -2, -2, 2, -2, 2, "stone_bricks")
	p.fill(-1, -2, -1, 1, -2, 1, "lava")
	for step := range 3 {
		p.fill(-1, step-2, step-5, 1, step-2, -3, "stone_bricks")
		p.fill(-1, step-2, step-6, 1, step-2, step-6, turned("stone_brick_stairs", p.ahead))
	}
	for _, side := range geom.Compass {
		plot{s.Dimension, portal, side}.fill(-1, 0, -2, 1, 0, -2, "end_portal_frame[eye=true,facing="+side.String()+"]")
	}
	p.fill(-1, 0, -1, 1, 0, 1, "end_portal")
	s.EndPortal = portal
}

// stockChests scatters what the game's loot tables can give. No chest has all that flint and steel takes.
func (s surveyor) stockChests() {
	of := func(name string, low, high int) item.Stack { return item.Of(s.srv.game, name, s.between(low, high)) }
	first, second := of("obsidian", 8, 10), of("obsidian", 8, 10)
	last := first.WithCount(speedrunObsidian - first.Count - second.Count)
	for i, stacks := range [...][]item.Stack{
		{first, of("iron_pickaxe", 1, 1), of("bread", 2, 6), of("oak_sapling", 3, 7)},
		{second, of("iron_ingot", 1, 5), of("apple", 1, 3), of("bread", 1, 3), of("iron_helmet", 1, 1)},
		{last, of("flint", 1, 4), of("gold_nugget", 4, 24), of("golden_shovel", 1, 1)},
	} {
		slots := s.container(s.Chests[i], s.State(s.Chests[i])).slots
		copy(slots, stacks)
		s.random.Shuffle(len(slots), func(a, b int) { slots[a], slots[b] = slots[b], slots[a] })
	}
}
