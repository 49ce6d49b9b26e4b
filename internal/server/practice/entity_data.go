package practice

import (
	"encoding/binary"
	"math"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/window"
)

const (
	// The game's limits: of an entity's tags, and of the speed that its data may give it along an axis.
	maxTags   = 1024
	maxMotion = 10

	namespace = "minecraft:"
	tamedBit  = 0x04
)

// Data returns the part of an entity that is modelled, under the keys that the game saves it with.
func (e *Entity) Data() nbt.Compound {
	c := nbt.Compound{
		"UUID":         uuidData(e.uuid),
		"Pos":          vecData(e.pos),
		"Motion":       vecData(e.vel),
		"Rotation":     nbt.List{nbt.Float(e.rot.Yaw), nbt.Float(e.rot.Pitch)},
		"OnGround":     nbt.Bool(e.onGround),
		"Air":          nbt.Short(e.air),
		"Fire":         nbt.Short(e.burning),
		"Invulnerable": nbt.Bool(e.invulnerable),
	}
	if e.kind.Living {
		c["Health"] = nbt.Float(e.health)
	}
	if e.customName != nil {
		c["CustomName"] = e.srv.textData(*e.customName)
	}
	for _, tag := range e.tags {
		c["Tags"] = append(c.List("Tags"), nbt.String(tag))
	}
	switch b := e.behaviour.(type) {
	case *Player:
		b.save(c)
	case *mob:
		b.save(e, c)
	case *dragon:
		c["DragonPhase"] = nbt.Int(b.phase)
	case *drop:
		c["Item"], c["Age"], c["PickupDelay"] = e.srv.stackData(b.stack), nbt.Short(b.age), nbt.Short(b.delay)
	case *fallingBlock:
		c["BlockState"] = nbt.Compound{"Name": nbt.String(namespace + e.dim.states.Of(b.state).Name)}
	}
	return c
}

func (p *Player) save(c nbt.Compound) {
	inventory := nbt.List{}
	for index := range window.OffhandButton + 1 {
		if stack := p.inv.Slots[window.FromPlayerIndex(index)]; !stack.Empty() {
			const firstArmor, offHand = 100, -106
			slot := choose(index < window.CarriedSize, index, choose(index == window.OffhandButton, offHand, firstArmor+index-window.CarriedSize))
			entry := p.srv.stackData(stack)
			entry["Slot"], inventory = nbt.Byte(slot), append(inventory, entry)
		}
	}
	c["Inventory"], c["SelectedItemSlot"] = inventory, nbt.Int(p.inv.Selected)
	if held := *p.inv.Held(); !held.Empty() {
		c["SelectedItem"] = p.srv.stackData(held)
	}
	c["Dimension"], c["playerGameType"] = nbt.String(namespace+p.dim.name), nbt.Int(p.mode)
	c["foodLevel"] = nbt.Int(p.living.food)
	c["foodSaturationLevel"], c["foodExhaustionLevel"] = nbt.Float(p.living.saturation), nbt.Float(p.living.exhaustion)
}

func (m *mob) save(e *Entity, c nbt.Compound) {
	c["PersistenceRequired"] = nbt.Bool(m.persistent)
	if m.still {
		c["NoAI"] = nbt.Bool(true)
	}
	if e.kind.Name == "sheep" {
		c["Sheared"] = nbt.Bool(m.sheared)
	}
	if m.owner != uuid.Nil {
		c["Owner"] = uuidData(m.owner)
	}
}

// MergeData changes the keys of Data that the patch has, and ignores any others. As in the game, a
// player and a UUID cannot be changed.
func (e *Entity) MergeData(patch nbt.Compound) error {
	if e.Player() != nil {
		return fault.New(fault.Denied, "the data of a player cannot be changed")
	}
	c := nbt.Merge(e.Data(), patch)
	pos, motion, rot := vecOf(c.List("Pos")), vecOf(c.List("Motion")), vecOf(c.List("Rotation"))
	health := float32(c.Float("Health"))
	if !inWorld(pos) || !inWorld(rot) || math.IsNaN(float64(health)) {
		return fault.New(fault.BadArgument, "the position, rotation or health of the %s is out of range", e.kind.Name)
	}
	if pos != e.pos {
		e.MoveTo(e.dim, pos, e.rot)
	}
	tame := func(speed float64) float64 { return choose(math.Abs(speed) <= maxMotion, speed, 0) }
	e.vel, e.rot = geom.V(tame(motion.X), tame(motion.Y), tame(motion.Z)), geom.Rotation{Yaw: float32(rot.X), Pitch: float32(rot.Y)}
	e.air, e.burning, e.invulnerable = max(int(int16(c.Int("Air"))), 1-second), max(int(int16(c.Int("Fire"))), 0), c.Bool("Invulnerable")
	if patch.Has("CustomName") {
		e.customName = new(e.srv.textOf(patch["CustomName"]))
		e.show("custom_name", e.customName)
	}
	e.tags = nil
	for _, tag := range c.List("Tags") {
		if name, ok := tag.(nbt.String); ok && len(e.tags) < maxTags && !oneOf(string(name), e.tags...) {
			e.tags = append(e.tags, string(name))
		}
	}
	switch b := e.behaviour.(type) {
	case *mob:
		b.load(e, c)
	case *dragon:
		if phase := proto.DragonPhase(min(max(c.Int("DragonPhase"), 0), int(proto.DragonHovering))); phase != b.phase {
			b.begin(phase)
		}
		b.placeParts()
	case *drop:
		b.age, b.delay = c.Int("Age"), c.Int("PickupDelay")
		if patch.Has("Item") {
			e.setStack(e.srv.stackOf(c.Compound("Item")))
		}
	case *fallingBlock:
		if block := e.dim.states.Named(c.Compound("BlockState").String("Name")); block != nil && !block.Has(b.state) {
			b.state = block.Default
		}
	}
	if e.kind.Living && health != e.health {
		e.SetHealth(health)
	}
	return nil
}

func (m *mob) load(e *Entity, c nbt.Compound) {
	m.still, m.persistent = c.Bool("NoAI"), c.Bool("PersistenceRequired")
	if e.kind.Name == "sheep" {
		m.setSheared(e, c.Bool("Sheared"))
	}
	if parts, ok := c["Owner"].(nbt.IntArray); ok && len(parts) == 4 && oneOf(e.kind.Name, "wolf", "cat", "parrot") {
		for i, part := range parts {
			binary.BigEndian.PutUint32(m.owner[4*i:], uint32(part))
		}
		e.show("flags", uint8(tamedBit))
		e.show("owneruuid", m.owner)
	}
}

func uuidData(id uuid.UUID) nbt.IntArray {
	parts := make(nbt.IntArray, 4)
	for i := range parts {
		parts[i] = int32(binary.BigEndian.Uint32(id[4*i:]))
	}
	return parts
}

func vecData(v geom.Vec) nbt.List { return nbt.List{nbt.Double(v.X), nbt.Double(v.Y), nbt.Double(v.Z)} }

func vecOf(list nbt.List) geom.Vec {
	var v [3]float64
	for i := range min(len(list), len(v)) {
		v[i], _ = nbt.AsFloat(list[i])
	}
	return geom.V(v[0], v[1], v[2])
}

func (s *Server) textData(name text.Component) nbt.Value {
	if s.game.Features.SavedTextIsNBT {
		return name.NBT(text.SnakeCase)
	}
	return nbt.String(name.JSON(text.CamelCase))
}

func (s *Server) textOf(v nbt.Value) text.Component {
	if encoded, ok := v.(nbt.String); ok && !s.game.Features.SavedTextIsNBT {
		if name, err := text.FromJSON([]byte(encoded)); err == nil {
			return name
		}
	}
	return text.FromNBT(v)
}
