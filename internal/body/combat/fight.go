package combat

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

const (
	// futileBlows in a row mean that the foe cannot be hurt.
	futileBlows = 4
	// stallTicks is how long steps may fail to close in before a route is sought.
	stallTicks = 15
	// deadEnds is how many routes may lead nowhere between two blows.
	deadEnds = 5
	// routeTicks is the longest that a fight follows a route without looking about.
	routeTicks = 5 * bot.TicksPerSecond
	// brawlRange is the distance from which steps do better than a route.
	brawlRange = 8
)

// fight is melee in progress.
type fight struct {
	*bot.Task
	foe    *state.Entity
	setOut float64 // how far away it was at first

	weapon  *data.Item
	readyAt int // the Ticks at which a blow has its full strength; 0 before a weapon is chosen

	// unanswered counts the blows since the foe was last seen to be hurt.
	unanswered int
	hurtAt     int
	landed     bool
	toldAt     int // the Now of the last blow that told

	nearest  float64
	stalled  int
	deadEnds int
}

func (f *fight) turnTo(foe *state.Entity) {
	if foe != f.foe {
		distance := foe.Pos.Dist(f.Body.Pos)
		*f = fight{Task: f.Task, weapon: f.weapon, readyAt: f.readyAt, foe: foe, hurtAt: foe.HurtAt, toldAt: f.Now(), setOut: distance, nearest: distance}
	}
}

func (f *fight) rest() { f.Keys = bot.Keys{} }

// slain also covers what breaks instead of dying, such as a boat.
func (f *fight) slain() bool {
	return f.foe.Died || f.foe.Gone && !f.foe.Type.Living && f.unanswered > 0
}

// round is one tick of the fight, or a stretch of a route if it may take one.
func (f *fight) round(mayRoute bool, patience int) error {
	if err := f.checkProgress(patience); err != nil {
		return err
	}
	if err := f.arm(); err != nil || f.foe.Gone || f.foe.Died {
		return err
	}
	point, visible := aimPoint(f.Bot, f.foe)
	distance := f.foe.Pos.Dist(f.Body.Pos)
	if f.stalled++; distance < f.nearest-0.25 || visible && f.gap(f.Body.Pos) <= f.Self.EntityReach() || f.foe.Type.Name == "creeper" && distance < blastRange {
		f.nearest, f.stalled = distance, 0
	}
	if mayRoute && (f.stalled > stallTicks || distance > brawlRange && (!visible || !Shoots(f.foe))) {
		return f.route(visible)
	}
	if f.Ticks >= f.readyAt && f.inCrosshair() && (f.weapon == nil || f.weapon.Tool != data.Sword || !friendBeside(f.Bot, f.foe)) {
		if err := f.Send(&proto.Interact{Entity: f.foe.ID, Kind: proto.InteractAttack, Sneaking: f.Sneaking()}, &proto.Swing{}); err != nil {
			return err
		}
		f.readyAt, f.unanswered = f.Ticks+cooldown(f.weapon), f.unanswered+1
	}
	look := geom.LookAt(f.Body.Eye(), point)
	sprint := f.gap(f.Body.Pos) > f.Self.EntityReach()+1 && !hasArms(f.foe)
	if bomb := f.Entities.Nearest(f.Body.Pos, blastRange, lit); bomb != nil {
		look, sprint = geom.Rotation{Yaw: geom.LookAt(bomb.Pos, f.Body.Pos).Yaw}, true
	}
	f.Aim(look)
	f.Keys = f.footwork(look, sprint)
	err := f.Tick()
	if f.foe.HurtAt != f.hurtAt && f.unanswered > 0 {
		f.landed, f.unanswered, f.deadEnds, f.toldAt = true, 0, 0, f.Now()
	}
	f.hurtAt = f.foe.HurtAt
	return err
}

func (f *fight) checkProgress(patience int) error {
	switch {
	case f.unanswered >= futileBlows && f.Ticks >= f.readyAt && f.foe.Type.Living:
		return fault.New(inventory.Refused, "%d blows have not hurt %s", f.unanswered, Describe(f.foe)).
			WithHint("it is protected, or the server forbids this fight; trying again will not help")
	case f.Now()-f.toldAt > patience:
		return fault.New(fault.Timeout, "could not hit %s at %v within %s", Describe(f.foe), f.foe.Pos.Block(), bot.Seconds(patience)).
			WithHint("it is too fast or out of reach; get closer first, or choose another")
	}
	return nil
}

// arm takes up the best weapon. The game starts the cooldown anew when the hand changes.
func (f *fight) arm() error {
	if slot := bestWeapon(&f.Inventory, !friendBeside(f.Bot, f.foe)); slot != f.Inventory.HeldSlot() {
		f.rest()
		if err := inventory.HoldSlot(f.Task, slot); err != nil {
			return err
		}
	}
	if held := f.Inventory.Held().Item; held != f.weapon || f.readyAt == 0 {
		f.weapon, f.readyAt = held, f.Ticks+cooldown(held)+1
	}
	return nil
}

func (f *fight) route(visible bool) error {
	within := f.Self.EntityReach() - 0.5
	switch {
	case !visible && f.foe.Pos.Dist(f.Body.Pos) < brawlRange:
		within = 1
	case f.stalled <= stallTicks || f.foe.Type.Name == "creeper":
		within = brawlRange - 3
	}
	from := f.Body.Pos
	_, err := travel.Approach(f.Task, f.foe, within, travel.Options{MaxTicks: routeTicks})
	if f.Stopping() != nil {
		return f.Stopping()
	}
	f.nearest, f.stalled = f.foe.Pos.Dist(f.Body.Pos), 0
	if f.deadEnds++; f.Body.Pos.Dist(from) > 2 {
		f.deadEnds = 0
	}
	switch {
	case f.deadEnds >= deadEnds && !f.foe.Gone:
		return fault.New(path.NoRoute, "there is no way to %s at %v", Describe(f.foe), f.foe.Pos.Block()).
			WithHint("go to it first with mc_move and mayDig, or choose another")
	case err != nil:
		f.Progress("%v", err) // the foe may yet move to a better place
	}
	return f.Tick()
}

// gap returns how far the foe's side would be from the eyes of a body that stood at a point.
func (f *fight) gap(feet geom.Vec) float64 {
	eye := f.Body.Eye().Add(feet.Sub(f.Body.Pos))
	return f.foe.Box().Nearest(eye).Dist(eye)
}

// inCrosshair reports whether a person who looked as the body does could click the foe.
func (f *fight) inCrosshair() bool {
	eye, view, box := f.Body.Eye(), f.Body.Look.Direction(), f.foe.Box()
	distance, _, hit := box.Hit(eye, view)
	return box.Nearest(eye) == eye || hit && distance <= f.Self.EntityReach() && clearLine(f.Bot, eye, eye.Add(view.Scale(distance)))
}

// aimPoint returns the nearest of a few points up the entity's middle that can be seen.
func aimPoint(b *bot.Bot, e *state.Entity) (point geom.Vec, visible bool) {
	const margin = 0.1
	eye, box := b.Body.Eye(), e.Box()
	low, high := box.Min.Y+margin, box.Max.Y-margin
	for _, y := range [...]float64{min(max(eye.Y, low), high), high, (low + high) / 2, low} {
		if point = geom.V(e.Pos.X, y, e.Pos.Z); clearLine(b, eye, point) {
			return point, true
		}
	}
	return e.Eye(), false
}

func clearLine(b *bot.Bot, from, to geom.Vec) bool {
	_, blocked := b.World.Raycast(from, to.Sub(from), from.Dist(to), b.Game.Blocks().Shape)
	return !blocked
}
