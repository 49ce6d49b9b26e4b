package practice

import (
	"strings"

	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/nbt"
)

const maxEnchantmentLevel = 255

// stackData returns a stack as the game saves it, with the details that WithDetails reads.
func (s *Server) stackData(stack item.Stack) nbt.Compound {
	c := nbt.Compound{"id": nbt.String(namespace + stack.Name())}
	key, details := "tag", s.tagOf
	if s.game.Features.ItemComponents {
		c["count"], key, details = nbt.Int(stack.Count), "components", s.componentsOf
	} else {
		c["Count"] = nbt.Byte(stack.Count)
	}
	if found := details(stack); len(found) > 0 {
		c[key] = found
	}
	return c
}

func (s *Server) tagOf(stack item.Stack) nbt.Compound {
	tag := nbt.Compound{}
	if stack.Damage() > 0 {
		tag["Damage"] = nbt.Int(stack.Damage())
	}
	if name, ok := stack.CustomName(); ok {
		tag["display"] = nbt.Compound{"Name": s.textData(name)}
	}
	for _, e := range stack.Enchantments() {
		tag["Enchantments"] = append(tag.List("Enchantments"), nbt.Compound{"id": nbt.String(namespace + e.Name), "lvl": nbt.Short(e.Level)})
	}
	return tag
}

func (s *Server) componentsOf(stack item.Stack) nbt.Compound {
	components, levels := nbt.Compound{}, nbt.Compound{}
	if stack.Damage() > 0 {
		components[namespace+"damage"] = nbt.Int(stack.Damage())
	}
	if name, ok := stack.CustomName(); ok {
		components[namespace+"custom_name"] = s.textData(name)
	}
	for _, e := range stack.Enchantments() {
		levels[namespace+e.Name] = nbt.Int(e.Level)
	}
	if len(levels) > 0 {
		// The release that saved text as NBT also dropped this wrapper.
		components[namespace+"enchantments"] = choose(s.game.Features.SavedTextIsNBT, levels, nbt.Compound{"levels": levels})
	}
	return components
}

// stackOf undoes stackData.
func (s *Server) stackOf(c nbt.Compound) item.Stack {
	count, details := c.Int("Count"), c.Compound("tag")
	if s.game.Features.ItemComponents {
		count, details = choose(c.Has("count"), c.Int("count"), 1), c.Compound("components")
	}
	stack := s.stack(c.String("id"))
	return s.WithDetails(stack.WithCount(min(count, stack.MaxCount())), details)
}

// WithDetails gives a stack the damage, enchantments and name that a command writes as a tag or,
// in newer versions, as components. Other details are not modelled, and are left out.
func (s *Server) WithDetails(stack item.Stack, details nbt.Compound) item.Stack {
	if stack.Empty() {
		return stack
	}
	damage, name, levels := details.Int("Damage"), details.Compound("display")["Name"], nbt.Compound{}
	for _, entry := range details.List("Enchantments") {
		if e, ok := entry.(nbt.Compound); ok {
			levels[e.String("id")] = e["lvl"]
		}
	}
	if s.game.Features.ItemComponents {
		components := nbt.Compound{}
		for _, key := range details.Keys() {
			components[strings.TrimPrefix(key, namespace)] = details[key]
		}
		damage, name, levels = components.Int("damage"), components["custom_name"], components.Compound("enchantments")
		levels = choose(levels.Has("levels"), levels.Compound("levels"), levels)
	}
	if damage > 0 && stack.MaxDamage() > 0 {
		stack = stack.WithDamage(min(damage, stack.MaxDamage()))
	}
	if name != nil {
		stack = stack.WithCustomName(s.textOf(name))
	}
	for _, id := range levels.Keys() {
		if _, known := s.game.Registry("enchantment").ID(id); known {
			stack = stack.WithEnchantment(strings.TrimPrefix(id, namespace), min(levels.Int(id), maxEnchantmentLevel))
		}
	}
	return stack
}
