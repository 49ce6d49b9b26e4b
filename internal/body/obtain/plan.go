// Package obtain gets a player an item, from whatever it holds: by mining, hunting, crafting and smelting.
//
// NewPlan is pure: from a Situation it works out the steps, tools, fuel and workstations, or says why
// there are none. Get carries out the first step of a plan and then plans again, so a broken tool, a
// lucky find or a death needs no rule of its own: each is only another situation.
package obtain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/window"
)

// Unobtainable is the code of an item for which there is no plan.
const Unobtainable fault.Code = "unobtainable"

// Situation is what a plan starts from. With only a Game, it is an empty-handed player in the
// overworld who sees nothing.
type Situation struct {
	Game      *data.Game
	Inventory window.Inventory
	Dimension string
	// Sight returns how many ticks away the nearest block or mob of a kind is, if one may be taken.
	Sight func(name string, mob bool) (ticks float64, seen bool)
	// Placed names the workstations that the player has set up and will take along, and Nearby those
	// of others, which serve only while it stays in the neighbourhood.
	Placed, Nearby []string
	// RuledOut says, by the name of a block or mob, why it is no longer worth trying: "could not be reached".
	RuledOut map[string]string
	// Searched, unless empty, says the same of all that is not in sight.
	Searched string
}

// Action is a kind of step.
type Action string

// The actions.
const (
	Mine  Action = "mine"
	Hunt  Action = "hunt"
	Craft Action = "craft"
	Smelt Action = "smelt"
)

// Amount is a number of one item.
type Amount struct {
	Item  *data.Item
	Count int
}

func (a Amount) String() string { return fmt.Sprintf("%d %s", a.Count, a.Item.Name) }

// Check fails with fault.BadArgument for an amount that no inventory holds.
func (a Amount) Check() error {
	if most := window.CarriedSize * a.Item.StackSize; a.Count < 1 || a.Count > most {
		return fault.New(fault.BadArgument, "cannot hold %v", a).WithHint("ask for 1 to %d, the total to hold", most)
	}
	return nil
}

// Step is one thing to do.
type Step struct {
	Action Action
	Gives  Amount
	// Uses is the ingredients, or what goes into the furnace.
	Uses []Amount
	Fuel Amount
	// Source names the block to mine or the mob to hunt.
	Source string
	// Unseen is set when the source has to be searched for.
	Unseen bool
	// Tool is what to mine with, or nil for the bare hand.
	Tool *data.Item
	// Station names the block that the step is done at, or is "".
	Station string
	// Ticks is a rough estimate of the work, without the way there.
	Ticks float64

	way *way
}

// String reads like "mine iron_ore for 3 raw_iron with stone_pickaxe".
func (s Step) String() string {
	var text string
	switch {
	case s.Action == Craft:
		text = fmt.Sprintf("craft %v from %s", s.Gives, list(s.Uses))
	case s.Action == Smelt:
		text = fmt.Sprintf("smelt %s into %s, burning %v", list(s.Uses), s.Gives.Item.Name, s.Fuel)
	case s.Action == Mine && s.Source == s.Gives.Item.Name:
		text = fmt.Sprintf("mine %v", s.Gives)
	default:
		text = fmt.Sprintf("%s %s for %v", s.Action, s.Source, s.Gives)
	}
	if s.Tool != nil {
		text += " with " + s.Tool.Name
	}
	if s.Unseen {
		text += " (none in sight: explore)"
	}
	return text
}

func (s Step) gathers() bool { return s.Action == Mine || s.Action == Hunt }

// spends returns all that the step uses up.
func (s Step) spends() []Amount {
	if s.Fuel.Item == nil {
		return s.Uses
	}
	return sum(s.Uses, s.Fuel)
}

func list(amounts []Amount) string {
	texts := make([]string, len(amounts))
	for i, amount := range amounts {
		texts[i] = amount.String()
	}
	return strings.Join(texts, ", ")
}

// sum returns a new list in which each item stands once.
func sum(amounts []Amount, more ...Amount) []Amount {
	amounts = slices.Clone(amounts)
	for _, add := range more {
		if i := slices.IndexFunc(amounts, func(a Amount) bool { return a.Item == add.Item }); i >= 0 {
			amounts[i].Count += add.Count
		} else {
			amounts = append(amounts, add)
		}
	}
	return amounts
}

// Plan is steps in the order in which to do them. It is empty if enough is held already.
type Plan []Step

// Lines returns each step as text.
func (p Plan) Lines() []string {
	lines := make([]string, len(p))
	for i, step := range p {
		lines[i] = step.String()
	}
	return lines
}

// ticks is a rough estimate of the whole, with the trips.
func (p Plan) ticks() (ticks float64) {
	for _, step := range p {
		ticks += step.Ticks + step.way.trip
	}
	return ticks
}

// NewPlan works out how to hold the wanted amount in all. It fails with Unobtainable if there is no way.
func NewPlan(from Situation, want Amount) (Plan, error) {
	if err := want.Check(); err != nil {
		return nil, err
	}
	p := newPlanner(from, want.Item)
	start := p.clone()
	// Used and named ones count towards the goal, though the stock has only what may be used up.
	missing := want.Count - inventory.Owned(&from.Inventory, want.Item)
	if !p.provide(data.Ingredient{want.Item.ID}, p.stock[want.Item]+missing, nil) {
		return nil, p.explain(want.Item)
	}
	return start.consolidate(p.steps), nil
}
