package practice

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

const (
	// entityReach is how far from the eyes a click on an entity counts: a client's three blocks, and
	// three for lag. Creative mode adds two.
	entityReach = 6
	// strongCharge is the share of the cooldown from which a blow can be critical, sweep or shove.
	strongCharge = 0.9
)

func (p *Player) interact(click *proto.Interact) {
	target := p.dim.entityWithID(click.Entity)
	if target == nil || !p.solid() {
		return // the target may have gone while the click was on its way
	}
	distance := target.Box().Nearest(p.Eyes()).Dist(p.Eyes())
	switch reach := entityReach + choose(p.mode == proto.Creative, 2.0, 0); {
	case distance >= reach:
		p.correct(OutOfReach, "clicked a %s %.2f blocks away", target.kind.Name, distance)
	case click.Kind == proto.InteractUse:
		p.useOn(target, p.handSlot(click.Hand), click.Sneaking)
	case click.Kind != proto.InteractAttack:
	case target == &p.Entity || oneOf(target.kind.Name, "item", "experience_orb", "arrow"):
		p.expel(BadPacket, "multiplayer.disconnect.invalid_entity_attacked", "attacked a %s that cannot be attacked", target.kind.Name)
	default:
		p.attack(target)
	}
}

func (p *Player) useOn(target *Entity, slot int, sneaking bool) {
	switch b := target.behaviour.(type) {
	case *boat:
		if !sneaking {
			p.board(target)
		}
	case *mob:
		b.tend(target, p, slot)
	}
}

func (p *Player) attack(target *Entity) {
	damage, speed, tool := float32(1), float32(4), data.NoTool
	// A weapon counts from the tick after it was taken up, so that swapping gains nothing.
	if weapon := p.living.weapon; weapon != nil {
		damage, speed, tool = weapon.AttackDamage, weapon.AttackSpeed, weapon.Tool
	}
	charge := min((float32(p.living.charge)+0.5)*speed/second, 1)
	p.living.charge = 0
	damage *= 0.2 + float32(0.8*charge*charge)

	strong := charge > strongCharge
	critical := strong && p.fallDistance > 0 && !p.onGround && !p.sprinting && p.vehicle == nil && target.kind.Living
	if !target.hurt(damage*choose[float32](critical, 1.5, 1), harm{kind: "player_attack", attacker: &p.Entity}) {
		return
	}
	switch {
	case critical:
		p.announce(&proto.Animation{Entity: target.id, Animation: proto.AnimateCritical})
	case strong && p.sprinting:
		target.knockBack(geom.Rotation{Yaw: p.rot.Yaw}.Direction(), 0.5)
	case strong && p.onGround && tool == data.Sword:
		p.sweepAround(target)
	}
	if tool != data.NoTool && tool != data.Shears && target.kind.Living {
		p.wear(p.inv.HeldSlot(), choose(tool == data.Sword, 1, 2))
	}
	p.exhaust(0.1)
}

// sweepAround grazes whoever stands beside the target of a sword, friends too.
func (p *Player) sweepAround(target *Entity) {
	arc := target.Box().Grow(1, 0.25, 1)
	for _, e := range p.dim.entities {
		if e != target && e != &p.Entity && e.kind.Living && p.dim.holds(e) && arc.Intersects(e.Box()) && e.pos.Dist(p.pos) < 3 {
			e.hurt(1, harm{kind: "player_attack", attacker: &p.Entity})
		}
	}
}
