package practice

import (
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/text"
)

// What the server calls its software, to clients and in level.dat.
const (
	Brand    = "golem-practice"
	LabBrand = "golem-practice-lab"
)

// labScenario starts players prepared.
const labScenario = "combat-lab"

// Lab reports whether players start prepared, so that what they achieve is no full run.
func (s *Server) Lab() bool { return s.config.Scenario == labScenario }

func (s *Server) brand() string { return choose(s.Lab(), LabBrand, Brand) }

// prepare gives a newcomer to the lab what a run brings to the End, and returns where they start.
func (p *Player) prepare() geom.Vec {
	const beds = 8
	game := p.srv.game
	p.inv.Add(item.Of(game, "iron_pickaxe", 1))
	p.inv.Add(item.Of(game, "cobblestone", 64))
	p.inv.Add(item.Of(game, "obsidian", 1))
	p.inv.Add(item.Of(game, "bread", 8))
	for range beds {
		p.inv.Add(item.Of(game, "white_bed", 1))
	}
	return p.srv.End().skyline(geom.P(12, 0, 0)).Feet()
}

var labNotice = text.Literal("This is a lab: players start prepared, and no result here counts as a full run.").Colored("gold")
