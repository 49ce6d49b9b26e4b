// Package item holds stacks of items.
//
// The game has kept a stack's details as NBT (before 1.20.5) and as components (since). The
// details that matter in play (damage, enchantments, a name) read and change alike on every
// version. All others are kept as they came, so a stack goes back to its server unchanged.
package item

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/text"
)

// Stack is a number of one item. It is a value: copies share nothing that can change. The zero
// value is the empty stack. Compare stacks with Equal or SameKind, not with ==.
type Stack struct {
	Item  *data.Item
	Count int

	details *details
}

// Enchantment is named as in commands, such as "efficiency".
type Enchantment struct {
	Name  string
	Level int
}

// Component is one detail of a stack from 1.20.5, in its wire form.
type Component struct {
	Name string
	Data []byte
}

// details never change once a stack points to them.
type details struct {
	// As they arrived, less what has been changed since.
	tag        nbt.Compound
	components []Component
	removed    []string // default components that this stack lacks
	hashed     bool     // each component's data is only its hash

	// What they say. Enchantments are sorted by name.
	damage, maxDamage, maxCount int
	unbreakable                 bool
	enchantments, stored        []Enchantment
	name                        *text.Component
}

var plain details

// New returns count of an item: the empty stack for nil, for air or for a count below one.
func New(kind *data.Item, count int) Stack { return Stack{Item: kind}.WithCount(count) }

// Of is New for an item's name. An unknown name gives the empty stack.
func Of(game *data.Game, name string, count int) Stack { return New(game.Items().Named(name), count) }

// Empty reports whether the stack holds nothing.
func (s Stack) Empty() bool { return s.Item == nil || s.Item.ID == 0 || s.Count <= 0 }

// ID returns the item's number, which is 0 for the empty stack.
func (s Stack) ID() int32 {
	if s.Empty() {
		return 0
	}
	return s.Item.ID
}

// Name returns the item's name, which is "air" for the empty stack.
func (s Stack) Name() string {
	if s.Empty() {
		return "air"
	}
	return s.Item.Name
}

func (s Stack) String() string {
	if s.Empty() {
		return "nothing"
	}
	return fmt.Sprintf("%d %s", s.Count, s.Item.Name)
}

// WithCount returns the same kind of stack in another size, or the zero value for none.
func (s Stack) WithCount(count int) Stack {
	if s.Count = count; s.Empty() {
		return Stack{}
	}
	return s
}

// MaxCount is how many fit in one slot, or 0 for the empty stack.
func (s Stack) MaxCount() int {
	if s.Empty() {
		return 0
	}
	return cmp.Or(s.read().maxCount, s.Item.StackSize)
}

// Damage is how many uses have been spent.
func (s Stack) Damage() int { return s.read().damage }

// MaxDamage is the Damage at which the item breaks, or 0 if it does not wear.
func (s Stack) MaxDamage() int {
	if s.Empty() || s.read().unbreakable {
		return 0
	}
	return cmp.Or(s.read().maxDamage, s.Item.Durability)
}

// Enchantments returns those in effect, sorted by name. The caller must not change them.
func (s Stack) Enchantments() []Enchantment { return s.read().enchantments }

// StoredEnchantments returns those that an enchanted book can pass on.
func (s Stack) StoredEnchantments() []Enchantment { return s.read().stored }

// Enchantment returns the level of one enchantment, or 0.
func (s Stack) Enchantment(name string) int {
	for _, e := range s.read().enchantments {
		if e.Name == name {
			return e.Level
		}
	}
	return 0
}

// CustomName returns the name given at an anvil or by a command. Players write it: it is untrusted.
func (s Stack) CustomName() (name text.Component, ok bool) {
	if given := s.read().name; given != nil {
		return *given, true
	}
	return text.Component{}, false
}

// Tag returns the NBT that the stack arrived with before 1.20.5. The caller must not change it.
func (s Stack) Tag() nbt.Compound { return s.read().tag }

// Components returns those that the stack arrived with from 1.20.5, beyond its item's defaults.
func (s Stack) Components() []Component { return s.read().components }

// WithDamage returns the stack with so many uses spent.
func (s Stack) WithDamage(damage int) Stack {
	d := s.edit("damage", "Damage")
	d.damage = damage
	return s
}

// WithEnchantment returns the stack with an enchantment at a level, or without it for level 0.
func (s Stack) WithEnchantment(name string, level int) Stack {
	d := s.edit("enchantments", "Enchantments")
	d.enchantments = slices.DeleteFunc(slices.Clone(d.enchantments), func(e Enchantment) bool { return e.Name == name })
	if level > 0 {
		d.enchantments = sorted(append(d.enchantments, Enchantment{name, level}))
	}
	return s
}

// WithCustomName returns the stack under another name.
func (s Stack) WithCustomName(name text.Component) Stack {
	d := s.edit("custom_name", "")
	d.tag, d.name = withoutName(d.tag), &name
	return s
}

// Equal reports whether two stacks are the same in kind and in count.
func (s Stack) Equal(other Stack) bool {
	return s.SameKind(other) && (s.Empty() || s.Count == other.Count)
}

// SameKind reports whether the stacks differ at most in count, so that they could merge.
func (s Stack) SameKind(other Stack) bool {
	if s.ID() != other.ID() {
		return false
	}
	a, b := s.read(), other.read()
	return a == b || s.Empty() ||
		a.damage == b.damage && slices.Equal(a.enchantments, b.enchantments) && slices.Equal(a.stored, b.stored) &&
			sameName(a.name, b.name) && a.hashed == b.hashed && sameSet(a.removed, b.removed) &&
			a.componentsWithin(b) && b.componentsWithin(a) && nbt.Equal(a.otherTag(), b.otherTag())
}

func (s Stack) read() *details { return cmp.Or(s.details, &plain) }

// edit gives the stack details of its own, without the arrived form of the one about to change.
func (s *Stack) edit(component, tagKey string) *details {
	d := *s.read()
	d.components = slices.DeleteFunc(slices.Clone(d.components), func(c Component) bool { return c.Name == component })
	d.removed = slices.DeleteFunc(slices.Clone(d.removed), func(name string) bool { return name == component })
	d.tag = maps.Clone(d.tag)
	delete(d.tag, tagKey)
	s.details = &d
	return &d
}

func (d *details) component(name string) (body []byte, ok bool) {
	for _, c := range d.components {
		if c.Name == name {
			return c.Data, true
		}
	}
	return nil, false
}

// componentsWithin reports whether the other details have each component that is compared by its bytes.
func (d *details) componentsWithin(other *details) bool {
	for _, c := range d.components {
		if !d.hashed && slices.Contains(comparedByMeaning, c.Name) {
			continue
		}
		if body, ok := other.component(c.Name); !ok || !bytes.Equal(body, c.Data) {
			return false
		}
	}
	return true
}

var comparedByMeaning = []string{"damage", "enchantments", "stored_enchantments", "custom_name"}

func sameName(a, b *text.Component) bool {
	return a == b || a != nil && b != nil && nbt.Equal(a.NBT(text.SnakeCase), b.NBT(text.SnakeCase))
}

func sameSet(a, b []string) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(name string) bool { return !slices.Contains(b, name) })
}

func sorted(list []Enchantment) []Enchantment {
	slices.SortFunc(list, func(a, b Enchantment) int { return cmp.Compare(a.Name, b.Name) })
	return list
}
