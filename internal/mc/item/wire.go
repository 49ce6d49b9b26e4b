package item

import (
	"slices"
	"strconv"

	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/wire"
)

// Wire is a stack as most packets carry it.
func Wire(c *wire.Codec, s *Stack) { slot(c, s, bare) }

// WireUntrusted is a stack from a creative client, whose components have lengths from 1.21.5.
func WireUntrusted(c *wire.Codec, s *Stack) {
	if c.Since(wire.V1_21_5) {
		slot(c, s, delimited)
	} else {
		Wire(c, s)
	}
}

// WireTemplate is a stack inside a component, a particle or a recipe, which has a form of its own
// from 26.1.
func WireTemplate(c *wire.Codec, s *Stack) {
	if c.Before(wire.V26_1) {
		Wire(c, s)
		return
	}
	kind(c, s)
	wire.VarInt(c, &s.Count)
	patch(c, s, bare)
}

func slot(c *wire.Codec, s *Stack, component func(*wire.Codec, *Component)) {
	if c.Before(wire.V1_20_5) {
		tagged(c, s)
	} else {
		count := s.WithCount(s.Count).Count
		if wire.VarInt(c, &count); count > 0 {
			wire.Set(c, &s.Count, count)
			kind(c, s)
			patch(c, s, component)
		}
	}
	wire.Set(c, s, s.WithCount(s.Count))
}

func kind(c *wire.Codec, s *Stack) {
	id := s.ID()
	if wire.VarInt(c, &id); c.Reading() {
		if s.Item = c.Game.Items().ByID(id); s.Item == nil {
			c.Fail("item %d is unknown", id)
		}
	}
}

// patch is how a stack's components differ from its item's.
func patch(c *wire.Codec, s *Stack, component func(*wire.Codec, *Component)) {
	added, removed := s.fullComponents(c), s.read().removed
	adds, removals := wire.Count(c, len(added)), wire.Count(c, len(removed))
	wire.Array(c, &added, adds, component)
	wire.Array(c, &removed, removals, componentName)
	s.adopt(c, added, removed)
}

func componentName(c *wire.Codec, name *string) { wire.Registered(c, "data_component_type", name) }

func bare(c *wire.Codec, component *Component) {
	componentName(c, &component.Name)
	wire.Raw(c, &component.Data, shapeOf(component.Name))
}

func delimited(c *wire.Codec, component *Component) {
	componentName(c, &component.Name)
	// The bytes will be passed on to others without their length, so they must be whole.
	if wire.Bytes(c, &component.Data); c.Reading() {
		c.Within(component.Data, shapeOf(component.Name))
	}
}

// adopt gives a stack that is being read its components, and works out what they say.
func (s *Stack) adopt(c *wire.Codec, added []Component, removed []string) {
	if !c.Reading() || len(added)+len(removed) == 0 {
		return
	}
	d := &details{components: added, removed: removed}
	for _, component := range added {
		if meaning := d.meaning(component.Name); meaning != nil {
			c.Within(component.Data, meaning)
		}
	}
	s.details = d
}

// meaning returns the fields of a component that Golem understands, or else nil.
func (d *details) meaning(name string) func(*wire.Codec) {
	switch name {
	case "damage":
		return func(c *wire.Codec) { wire.VarInt(c, &d.damage) }
	case "max_damage":
		return func(c *wire.Codec) { wire.VarInt(c, &d.maxDamage) }
	case "max_stack_size":
		return func(c *wire.Codec) { wire.VarInt(c, &d.maxCount) }
	case "unbreakable":
		return func(c *wire.Codec) { wire.Set(c, &d.unbreakable, true); tooltipFlag(c) }
	case "enchantments":
		return func(c *wire.Codec) { enchantments(c, &d.enchantments) }
	case "stored_enchantments":
		return func(c *wire.Codec) { enchantments(c, &d.stored) }
	case "custom_name":
		return func(c *wire.Codec) {
			wire.Set(c, &d.name, new(text.Component))
			wire.Text(c, d.name)
		}
	}
	return nil
}

// fullComponents are the components as they arrived, with what has been set since.
func (s Stack) fullComponents(c *wire.Codec) []Component {
	if c.Reading() || s.details == nil {
		return nil
	}
	d := s.details
	if d.hashed {
		c.Fail("only the hashes of this stack's components are known")
	}
	all := slices.Clip(d.components)
	for _, name := range d.setSinceArrival() {
		all = append(all, Component{name, c.Apart(d.meaning(name))})
	}
	return all
}

func (d *details) setSinceArrival() (names []string) {
	add := func(name string, set bool) {
		if _, arrived := d.component(name); set && !arrived {
			names = append(names, name)
		}
	}
	add("damage", d.damage != 0)
	add("enchantments", len(d.enchantments) > 0)
	add("custom_name", d.name != nil)
	return names
}

func enchantments(c *wire.Codec, list *[]Enchantment) {
	names := c.Enchantments
	if names == nil {
		names = c.Game.Registry("enchantment").Names()
	}
	wire.List(c, list, func(c *wire.Codec, e *Enchantment) {
		id := slices.Index(names, e.Name)
		if id < 0 && !c.Reading() {
			c.Fail("enchantment %q is unknown", e.Name)
		}
		if wire.VarInt(c, &id); id >= 0 && id < len(names) {
			wire.Set(c, &e.Name, names[id])
		} else {
			wire.Set(c, &e.Name, "#"+strconv.Itoa(id))
		}
		wire.VarInt(c, &e.Level)
	})
	if c.Reading() {
		sorted(*list)
	}
	tooltipFlag(c)
}

func tooltipFlag(c *wire.Codec) {
	if c.Before(wire.V1_21_5) {
		wire.Present(c, true)
	}
}
