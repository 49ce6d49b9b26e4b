package travel

import (
	"fmt"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/pilot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
)

// mostSwings is how often doors may be swung for one step, where something keeps shutting them.
const mostSwings = 6

// Rubble names the items that nobody misses when they are left behind as a bridge, the cheapest first.
var Rubble = []string{
	"dirt", "netherrack", "andesite", "diorite", "granite", "tuff", "end_stone", "cobbled_deepslate", "blackstone", "cobblestone",
}

// scaffold returns the item to place next, and how many blocks there are to spare in all.
func (tr *trip) scaffold() (next *data.Item, total int) {
	names := tr.options.Scaffold
	if names == nil {
		names = Rubble
	}
	for _, candidate := range slices.Backward(names) {
		if item := tr.Game.Items().Named(candidate); item != nil && item.Block != "" {
			if spare := tr.Inventory.Count(item) - tr.options.Keep[item.Name]; spare > 0 {
				next, total = item, total+spare
			}
		}
	}
	return next, total
}

func changesBlocks(step path.Step) bool {
	_, places := step.Placed()
	return places || len(step.Break) > 0
}

func (tr *trip) needsWork(from, to path.Step) bool {
	_, shut := path.DoorInTheWay(tr.World, from, to)
	return shut || changesBlocks(to) || tr.needsBreath(from, to)
}

func (tr *trip) needsBreath(from, to path.Step) bool {
	return to.Under && !from.Under && tr.Self.Air() < state.FullAir && tr.rested != to.Pos
}

// work does one thing of those that stand between two steps. What is left shows when they are rechecked.
func (tr *trip) work(from, to path.Step) error {
	tr.Keys = physics.Input{}
	version, interruptions := tr.World.Version(), tr.Interruptions()
	if _, places := to.Placed(); !places {
		defer tr.treadWater(from.Feet)()
	}
	var at geom.Pos
	var err error
	door, shut := path.DoorInTheWay(tr.World, from, to)
	switch {
	case len(to.Break) > 0:
		at, err = to.Break[0], tr.dig(to.Break[0])
	case shut:
		at, err = door, tr.swing(door, to)
	case to.Move == path.Bridge:
		at, err = to.Pos.Down(), tr.bridge(from, to)
	case to.Move == path.Pillar:
		at, err = from.Pos, tr.pillar(from)
	case tr.needsBreath(from, to):
		tr.rested = to.Pos
		return tr.wait(from.Feet, state.FullAir/2, func() bool { return tr.Self.Air() >= state.FullAir })
	default:
		return nil
	}
	tr.Keys = physics.Input{}
	switch {
	case bot.Stopped(err):
		return err
	case tr.Interruptions() != interruptions:
		tr.steps = nil
	case err != nil || tr.World.Version() == version:
		tr.foiled(at, path.Link{From: from.Pos, To: to.Pos}, err)
	case to.Move == path.Pillar && len(to.Break) == 0:
		tr.steps, tr.passed = tr.steps[1:], tr.passed+1
	}
	return tr.overdue()
}

// treadWater keeps a body in water afloat and over a point, against any current, while a skill has its hands.
func (tr *trip) treadWater(over geom.Vec) (stop func()) {
	interruptions, wet := tr.Interruptions(), false
	return tr.Watch(func() {
		if wet = wet || tr.Body.InWater; wet && tr.Interruptions() == interruptions {
			tr.Keys = pilot.Stay(tr.World, &tr.Body, over)
		}
	})
}

// dig breaks a block, and waits for any sand or gravel above it to come down.
func (tr *trip) dig(at geom.Pos) error {
	const longestFall = 60 // ticks
	loose := func(p geom.Pos) bool { return tr.Game.Blocks().Is(tr.World.State(p), data.Falling) }
	top := at
	for loose(top.Up()) {
		top = top.Up()
	}
	if _, err := skill.Dig(tr.Task, at, skill.DigOptions{}); err != nil || top == at {
		return err
	}
	falling := func(e *state.Entity) bool { return e.Type.Name == "falling_block" }
	return tr.wait(tr.Body.Pos, longestFall, func() bool {
		return !loose(top) && tr.Entities.Nearest(at.Center(), float64(top.Y-at.Y+2), falling) == nil
	})
}

// unbury digs out what has fallen on the body, from the head down, if the trip may dig.
func (tr *trip) unbury() error {
	for tr.options.MayDig {
		at := tr.Body.Eye().Block()
		if !tr.Game.Blocks().Is(tr.World.State(at), data.FullCube) {
			at = tr.Body.Pos.Block()
		}
		if !tr.Game.Blocks().Is(tr.World.State(at), data.FullCube) || tr.protected(at) {
			break
		}
		if err := tr.dig(at); err != nil {
			return err
		}
	}
	return nil
}

// foiled keeps later routes away from work that failed.
func (tr *trip) foiled(at geom.Pos, move path.Link, err error) {
	tr.banned = append(tr.banned, move)
	if fault.Is(err, skill.Refused) {
		tr.refused = append(tr.refused, at)
	}
	if err == nil {
		tr.abandon("the block at %v did not change", at)
	} else {
		tr.abandon("%v", err)
	}
}

// swing opens a door that is in the way, or shuts one that is in the way open.
func (tr *trip) swing(door geom.Pos, to path.Step) error {
	facts := tr.Game.Blocks().Flags(tr.World.State(door))
	if at := tr.Body.Pos.Block(); at.X == door.X && at.Z == door.Z && tr.Body.OnGround {
		// A body that is still sliding could end up in the door before it hears of the swing.
		if _, err := tr.Until(bot.TicksPerSecond, func() bool { return tr.Body.Vel.Flat() == geom.Vec{} }); err != nil {
			return err
		}
	}
	// Under a hatch the body presses upwards, since holding on by sneaking would spoil the click.
	tr.Keys.Jump = tr.Keys.Jump || !tr.Body.OnGround && to.Feet.Y > tr.Body.Pos.Y
	if tr.swings++; tr.swings > mostSwings {
		return fmt.Errorf("the %s at %v does not stay out of the way", tr.BlockAt(door).Name, door)
	}
	if _, err := skill.UseBlock(tr.Task, door); err != nil {
		return err
	}
	if !facts.Has(data.Open|data.Trapdoor) && !tr.options.LeaveOpen {
		tr.ajar = append(tr.ajar, door)
	}
	return nil
}

// shutDoors shuts the doors and gates that the body has opened and passed, so that no animal gets out
// and no monster in.
func (tr *trip) shutDoors() error {
	defer tr.treadWater(tr.Body.Pos)()
	for i, door := range slices.Backward(tr.ajar) {
		ahead := len(tr.steps) > 1 && slices.Contains(tr.steps[1].Doors, door)
		if ahead || tr.Body.Box().Intersects(door.Box().Grow(0, 1, 0)) {
			continue
		}
		tr.ajar, tr.Keys = slices.Delete(tr.ajar, i, i+1), physics.Input{}
		if tr.Game.Blocks().Is(tr.World.State(door), data.Open) {
			// One that will not shut is no reason to end the trip.
			if _, err := skill.UseBlock(tr.Task, door); bot.Stopped(err) {
				return err
			}
		}
	}
	return nil
}

// bridge backs out over the edge, sneaking, until the side of the floor shows, and builds on it.
func (tr *trip) bridge(from, to path.Step) error {
	const overhang, longest = 0.56, 40 // blocks from the middle; ticks
	way := to.Pos.Sub(from.Pos).Corner()
	middle := from.Pos.Feet()
	for ticks := 0; tr.Body.Pos.Sub(middle).Dot(way) < overhang && ticks < longest; ticks++ {
		tr.Aim(geom.Rotation{Yaw: geom.LookAt(way, geom.Vec{}).Yaw, Pitch: 82})
		tr.Keys = pilot.Stay(tr.World, &tr.Body, middle.Add(way.Scale(1.5)))
		tr.Keys.Sneak = true
		if err := tr.tick(); err != nil {
			return err
		}
	}
	tr.Keys = physics.Input{Sneak: true}
	item, _ := tr.scaffold()
	_, err := skill.Place(tr.Task, to.Pos.Down(), item, skill.PlaceOptions{})
	return err
}

// pillar jumps, and places a block as soon as the feet have cleared its cell.
func (tr *trip) pillar(from path.Step) error {
	item, _ := tr.scaffold()
	if err := inventory.Hold(tr.Task, item); err != nil {
		return err
	}
	if err := skill.Face(tr.Task, geom.Rotation{Yaw: tr.Body.Look.Yaw, Pitch: 90}); err != nil {
		return err
	}
	tr.Keys = physics.Input{Jump: true}
	if _, err := tr.Until(10, func() bool { return tr.Body.Pos.Y >= float64(from.Pos.Y+1) }); err != nil {
		return err
	}
	tr.Keys = physics.Input{}
	// Over a slow link the body comes down before the server's word does.
	defer tr.Presume(from.Pos, tr.Game.Blocks().Named(item.Block).Default)()
	_, err := skill.Place(tr.Task, from.Pos, item, skill.PlaceOptions{Against: []geom.Face{geom.Down}})
	return err
}

// Spare returns the cheapest Rubble that a player carries, or else dirt, of which it has none.
func Spare(b *bot.Bot) *data.Item {
	for _, name := range Rubble {
		if kind := b.Game.Items().Named(name); kind != nil && b.Inventory.Count(kind) > 0 {
			return kind
		}
	}
	return b.Game.Items().Named(Rubble[0])
}
