package item

import (
	"maps"

	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/wire"
)

// tagged is a stack before 1.20.5.
func tagged(c *wire.Codec, s *Stack) {
	if !wire.Present(c, !s.Empty()) {
		return
	}
	kind(c, s)
	wire.Byte(c, &s.Count)
	var tag nbt.Compound
	if !c.Reading() {
		tag = s.fullTag()
	}
	if wire.Compound(c, &tag); c.Reading() && len(tag) > 0 {
		s.details = fromTag(tag)
	}
}

func fromTag(tag nbt.Compound) *details {
	d := &details{
		tag: tag, damage: tag.Int("Damage"), unbreakable: tag.Bool("Unbreakable"),
		enchantments: taggedEnchantments(tag.List("Enchantments")),
		stored:       taggedEnchantments(tag.List("StoredEnchantments")),
	}
	// The game shows the item's own name in place of one that it cannot read.
	if encoded := tag.Compound("display").String("Name"); encoded != "" {
		if name, err := text.FromJSON([]byte(encoded)); err == nil {
			d.name = &name
		}
	}
	return d
}

func taggedEnchantments(list nbt.List) (all []Enchantment) {
	for _, value := range list {
		if e, ok := value.(nbt.Compound); ok && e.Has("id") {
			all = append(all, Enchantment{wire.ShortName(e.String("id")), e.Int("lvl")})
		}
	}
	return sorted(all)
}

// fullTag is the tag as it arrived, with what has been set since.
func (s Stack) fullTag() nbt.Compound {
	d, set := s.read(), nbt.Compound{}
	// The game gives everything that wears a Damage, even of 0, and compares tags whole.
	if (d.damage != 0 || s.Item.Durability > 0) && !d.tag.Has("Damage") {
		set["Damage"] = nbt.Int(d.damage)
	}
	if len(d.enchantments) > 0 && !d.tag.Has("Enchantments") {
		list := make(nbt.List, len(d.enchantments))
		for i, e := range d.enchantments {
			list[i] = nbt.Compound{"id": nbt.String(wire.FullName(e.Name)), "lvl": nbt.Short(e.Level)}
		}
		set["Enchantments"] = list
	}
	if d.name != nil && !d.tag.Compound("display").Has("Name") {
		set["display"] = nbt.Compound{"Name": nbt.String(d.name.JSON(text.CamelCase))}
	}
	if len(set) == 0 {
		return d.tag
	}
	return nbt.Merge(d.tag, set)
}

// otherTag is the part of the tag that is not compared by its meaning.
func (d *details) otherTag() nbt.Compound {
	rest := withoutName(d.tag)
	for _, key := range [...]string{"Damage", "Enchantments", "StoredEnchantments"} {
		delete(rest, key)
	}
	return rest
}

// withoutName returns a copy of the tag.
func withoutName(tag nbt.Compound) nbt.Compound {
	tag = maps.Clone(tag)
	display := maps.Clone(tag.Compound("display"))
	if delete(display, "Name"); len(display) > 0 {
		tag["display"] = display
	} else {
		delete(tag, "display")
	}
	return tag
}
