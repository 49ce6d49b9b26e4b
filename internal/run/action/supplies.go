package action

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/obtain"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/workshop"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
)

// dropRadius is how far the player goes for drops.
const dropRadius = 8

// supplies offers what lies ready to be taken, the nearest first.
func (o *offer) supplies(targets map[string]int) {
	var places []Place
	list := func(name string, found []Place) {
		for _, at := range found {
			at.Name = name
			places = append(places, at)
		}
	}
	if list("chest", o.seen.Chests); o.task.Win.Dragon || targets[anyBed] > 0 {
		list("bed", o.seen.Beds)
	}
	slices.SortStableFunc(places, byDistance)
	for _, at := range places {
		if at.Name == "chest" {
			o.add(Loot, label(at.Pos), o.visit(at, o.loot), "Go to the chest %d blocks away and take all that is in it.", at.Distance)
		} else {
			o.add(TakeBed, label(at.Pos), o.visit(at, takeBed), "Go to the bed %d blocks away, break it and pick it up.", at.Distance)
		}
	}
	if len(o.seen.Drops) > 0 {
		o.add(Collect, "", collect, "Pick up the items within %d blocks, such as the %s.", dropRadius, o.seen.Drops[0].Name)
	}
}

// visit goes one leg towards a block, and does some work if that gets it there. A place that fails is not offered again.
func (p *Player) visit(at Place, work func(*bot.Task, geom.Pos) (string, error)) func(*bot.Task) (string, error) {
	return func(t *bot.Task) (summary string, err error) {
		goal := path.Reach(at.Pos)
		if summary, err = leg(t, goal, "the "+at.Name); err == nil && skill.InReach(t.Bot, at.Pos) {
			summary, err = work(t, at.Pos)
		}
		if err != nil && !bot.Stopped(err) {
			p.memory.Spent = append(p.memory.Spent, at.Pos)
		}
		return summary, err
	}
}

func (p *Player) loot(t *bot.Task, chest geom.Pos) (string, error) {
	before, shop := carried(t.Bot), workshop.Workshop{Travel: anyWay}
	_, err := shop.Take(t, chest, nil, workshop.All)
	if err != nil && !fault.Is(err, inventory.Missing) {
		return "", err
	}
	p.memory.Spent = append(p.memory.Spent, chest)
	return "took " + cmp.Or(workshop.Tally(carried(t.Bot).beyond(before)), "nothing"), nil
}

func takeBed(t *bot.Task, bed geom.Pos) (string, error) {
	if !t.Game.Blocks().Is(t.World.State(bed), data.Bed) {
		return "", fault.New(fault.NotFound, "there is %s at %v, and no bed", t.BlockAt(bed).Name, bed).WithHint("take another")
	}
	change, err := gather.Dig(t, bed, gather.Options{Travel: anyWay})
	if err == nil {
		err = t.Wait(2) // a server shows a drop, and then what it is, just after the block has gone
	}
	if err == nil {
		_, err = gather.Collect(t, bed.Center(), dropRadius/2, func(s item.Stack) bool { return s.Name() == change.From }, anyWay)
	}
	return fmt.Sprintf("now has %d beds", carried(t.Bot).count(anyBed)), err
}

func collect(t *bot.Task) (string, error) {
	haul, err := gather.Collect(t, t.Body.Pos, dropRadius, nil, anyWay)
	if err == nil && len(haul.Collected) == 0 && len(haul.Left) > 0 {
		err = fault.New(fault.Failed, "could not pick up %s", haul.Left[0]).WithHint("leave it")
	}
	return "picked up " + cmp.Or(workshop.Tally(haul.Collected), "nothing"), err
}

// steps offers the next pieces of work towards each target that is not met.
func (o *offer) steps(targets map[string]int) {
	held := holdings(o.seen.Inventory)
	for _, name := range slices.Sorted(maps.Keys(targets)) {
		missing := targets[name] - held.count(name)
		want, err := amount(o.t.Game, name, missing)
		switch {
		case err != nil, name == anyBed && (len(o.seen.Beds) > 0 || o.seen.Dimension != overworld):
		case name == anyBlock:
			o.add(Mine, anyBlock, mineBlock, "Mine one block of dirt or stone to build with; %d more are wanted.", missing)
		default:
			if want.Count = targets[name]; name == anyBed {
				want.Count = held[want.Item.Name] + missing
			}
			plan, _ := o.stepper.Plan(o.t, want) // what cannot be had has no steps
			for _, ready := range plan.Ready(o.t) {
				o.step(want, ready)
			}
		}
	}
}

func (o *offer) step(want obtain.Amount, plan obtain.Plan) {
	step := plan[0]
	kind, object, bound := Kind(step.Action), cmp.Or(step.Source, step.Gives.Item.Name), ""
	switch {
	case step.Unseen:
		kind, bound = Explore, " Walks one leg in search of it."
	case kind == Mine:
		bound = " Mines one block, or goes 30 s towards it."
	case kind == Hunt:
		bound = " Kills one."
	}
	o.add(kind, object, func(t *bot.Task) (string, error) {
		before := carried(t.Bot)
		err := o.stepper.Begin(t, want, plan)
		if got := carried(t.Bot).beyond(before)[step.Gives.Item.Name]; got > 0 {
			return fmt.Sprintf("got %d %s", got, step.Gives.Item.Name), err
		}
		return "no " + step.Gives.Item.Name + " yet", err
	}, "Towards %v: %v.%s", want, step, bound)
}

// mineBlock takes the nearest of the ground's own blocks that the tools at hand can harvest. Its drop is picked
// up during the next action, if that is at the same place.
func mineBlock(t *bot.Task) (string, error) {
	var kinds []*data.Block
	for _, name := range []string{"dirt", "grass_block", "stone", "andesite", "diorite", "granite", "netherrack", "end_stone"} {
		kind := t.Game.Blocks().Named(name)
		if tool, _ := skill.BestTool(t.Bot, kind.Default, nil); tool.Harvests {
			kinds = append(kinds, kind)
		}
	}
	options := gather.Options{Travel: anyWay, Hasty: true}
	options.Travel.MayPlace, options.Travel.MaxTicks = false, 10*second
	_, err := gather.Mine(t, kinds, 1, options)
	return "mined a block", err
}
