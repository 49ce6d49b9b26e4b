package practice

import (
	"cmp"
	"slices"

	"github.com/golem/golem/internal/mc/geom"
)

const (
	// A village is a grid of five by five plots, of which the most level are built on.
	plotRadius    = 4
	plotSpacing   = 2*plotRadius + 2
	villageRadius = 2*plotSpacing + plotRadius
)

// bedsInHouses has an entry for each building. One without beds is a smithy, with a chest.
var bedsInHouses = [...]int{0, 2, 1, 2, 0, 1, 2, 1}

func (s surveyor) buildVillage(center geom.Pos) {
	type lot struct {
		feet  geom.Pos
		rough int
	}
	var lots []lot
	for cell := range between(geom.P(-2, 0, -2), geom.P(2, 0, 2)) {
		l := lot{feet: center.Offset(cell.X*plotSpacing, 0, cell.Z*plotSpacing)}
		l.feet.Y, l.rough = survey(l.feet, plotRadius+1, 1, s.ground)
		lots = append(lots, l)
	}
	s.random.Shuffle(len(lots), func(a, b int) { lots[a], lots[b] = lots[b], lots[a] })
	slices.SortStableFunc(lots, func(a, b lot) int { return cmp.Compare(a.rough, b.rough) })

	s.Village = lots[0].feet
	s.buildSquare(plot{s.Dimension, s.Village, s.side()})
	for i, beds := range bedsInHouses {
		feet := lots[i+1].feet
		s.buildHouse(plot{s.Dimension, feet, geom.LookAt(s.Village.Feet(), feet.Feet()).Facing()}, beds)
	}
}

func (s surveyor) buildSquare(p plot) {
	p.level(plotRadius, "gravel")
	p.fill(1, -2, 1, 3, 0, 3, "cobblestone")
	p.fill(2, -1, 2, 2, 0, 2, "water")
	p.fill(-3, 0, 2, -2, 0, 3, "hay_block")
	p.put(-3, 1, 3, "hay_block")
	for x := range 3 {
		s.spawnMob("villager", p.at(2*x-2, 0, -2).Feet())
	}
}

// buildHouse makes one closed room, with its door towards the square.
func (s surveyor) buildHouse(p plot, beds int) {
	p.level(plotRadius, "grass_block")
	p.fill(-2, -1, -2, 2, -1, 3, "cobblestone")
	p.fill(-2, 0, -2, 2, 2, 3, choose(beds == 0, "cobblestone", "oak_planks"))
	p.fill(-1, 0, -1, 1, 2, 2, "air")
	p.fill(-2, 3, -2, 2, 3, 3, "oak_planks")
	p.fill(-1, 4, -2, 1, 4, 3, "oak_planks")
	for _, x := range [...]int{-2, 2} {
		p.fill(x, 0, -2, x, 2, -2, "oak_log")
		p.fill(x, 0, 3, x, 2, 3, "oak_log")
		p.put(x, 1, 0, "glass_pane")
	}
	p.put(0, 0, -2, turned("oak_door", p.ahead))
	p.put(0, 2, -1, turned("wall_torch", p.ahead))

	if beds == 0 {
		chest := p.at(s.between(-1, 0), 0, 2)
		s.Put(chest, turned("chest", p.ahead.Opposite()))
		p.put(1, 0, 2, turned("furnace", p.ahead.Opposite()))
		p.put(1, 0, -1, "crafting_table")
		s.Chests = append(s.Chests, chest)
	}
	for i := range beds {
		p.put(2*i-1, 0, 1, turned([...]string{"white", "red", "yellow"}[s.random.IntN(3)]+"_bed", p.ahead))
		s.Beds = append(s.Beds, p.at(2*i-1, 0, 2))
	}
}
