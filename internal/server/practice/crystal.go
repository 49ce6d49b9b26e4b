package practice

import (
	"github.com/golem/golem/internal/mc/proto"
)

const (
	crystalPower = 6
	// severedBeam is the damage to a dragon whose crystal breaks while it heals.
	severedBeam = 10
)

// crystal heals a dragon, and breaks at any blow but the dragon's own.
type crystal struct{}

func (crystal) tick(e *Entity) {
	if e.dim == e.srv.End() && !e.frozen() {
		e.dim.kindle(e.pos.Block())
	}
}

// batter sets the crystal off, unless it was a blast that broke it.
func (crystal) batter(e *Entity, _ float32, h harm) bool {
	if e.removed || h.attacker != nil && h.attacker.kind.Name == "ender_dragon" {
		return false
	}
	if e.remove(); !damageTypes[h.kind].blast {
		e.dim.explode(e.pos, crystalPower, harm{kind: "explosion"})
	}
	if f := &e.srv.fight; f.dragon != nil && e.dim == f.dragon.dim {
		f.countCrystals()
		f.dragon.loseCrystal(e)
	}
	return true
}

func (g *dragon) loseCrystal(e *Entity) {
	p := g.dim.nearestMortal(e.pos, nil)
	if e == g.healer {
		blast := harm{kind: "explosion"}
		if p != nil {
			blast = harm{kind: "player_explosion", attacker: &p.Entity}
		}
		g.parts[headPart].hurt(severedBeam, blast)
	}
	if p != nil && g.phase == proto.DragonCircling {
		g.hunt(p)
	}
}
