package bot

import (
	"cmp"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
	"github.com/golem/golem/internal/mc/world"
)

// The official client reports its position when it has moved by more than minMove, and at least every
// reportTicks.
const (
	minMove     = 2e-4
	reportTicks = 20
)

// motion is the aim of this tick, and what the ticks before it have told the server.
type motion struct {
	aim    geom.Rotation
	aiming bool
	// presumed, if set, is the world with a block that the server has yet to confirm.
	presumed *world.World

	told       proto.Move
	quietTicks int
	stance
}

// stance is what a server goes on believing until it is told otherwise, even in another dimension.
type stance struct {
	input               proto.Input
	sneaking, sprinting bool
}

// Aim turns the view towards a rotation in this tick, as far as the Neck allows.
func (b *Bot) Aim(r geom.Rotation) {
	if geom.V(float64(r.Yaw), float64(r.Pitch), 0).Finite() {
		b.motion.aim, b.motion.aiming = r, true
	}
}

// Presume lets the body stand on a block that is being placed, as the official client's does, until
// forget is called. What the bot knows of the world does not change.
func (b *Bot) Presume(pos geom.Pos, block data.State) (forget func()) {
	b.motion.presumed = b.World.Snapshot()
	b.motion.presumed.SetState(pos, block)
	return func() { b.motion.presumed = nil }
}

// release leaves the body at rest: no key down, no dig or use under way, out of bed, no window open and
// nothing on the cursor.
func (b *Bot) release() {
	if b.Keys.UsingItem {
		b.offer(&proto.Dig{Action: proto.ReleaseItem})
	}
	if b.Digging.Active {
		b.offer(&proto.Dig{Action: proto.AbortDigging, Pos: b.Digging.Pos})
	}
	if b.Self.Sleeping() {
		b.offer(&proto.PlayerCommand{Entity: b.Self.ID, Action: proto.LeaveBed})
	}
	if b.Windows.Open != nil || b.inventoryInUse() {
		b.offer(&proto.CloseWindow{Window: b.Windows.OpenID()})
	}
	b.Keys, b.motion.aiming, b.motion.presumed = Keys{}, false, nil
}

func (b *Bot) inventoryInUse() bool {
	for _, stack := range b.Inventory.Slots[window.GridStart:window.HeadSlot] {
		if !stack.Empty() {
			return true
		}
	}
	return !b.Inventory.Cursor.Empty()
}

// move is the body's share of a tick, with its packets in the official client's order.
func (b *Bot) move() {
	if b.stage != Loading && b.stage != Playing {
		return
	}
	if b.Ready() {
		keys := b.keys()
		b.turn()
		if b.Self.Vehicle != nil {
			b.ride(keys)
		} else {
			b.walk(keys)
		}
	}
	if b.Dimension != "" {
		b.offer(&proto.TickEnd{})
	}
}

// keys keeps a body that no task has from drowning.
func (b *Bot) keys() Keys {
	keys, body := b.Keys, &b.Body
	switch {
	case b.Self.Sleeping():
		return Keys{}
	case b.tasks.driver == nil && b.Self.Vehicle == nil && !body.Flying:
		keys.Jump = keys.Jump || body.EyesInWater || body.InLava || body.InWater && !body.OnGround
	}
	return keys
}

func (b *Bot) turn() {
	want := b.Body.Look
	if b.motion.aiming {
		want, b.motion.aiming = b.motion.aim, false
	}
	b.Body.Look = b.Neck.Turn(b.Body.Look, want)
}

func (b *Bot) walk(keys Keys) {
	b.Body.Flying = b.Body.Flying && b.Body.MayFly
	b.reportFlight()
	b.Body.Step(cmp.Or(b.motion.presumed, b.World), keys)
	b.reportFlight()
	b.reportKeys(keys)
	b.reportSprint()
	b.reportPosition()
}

// senseHulls shows the physics the boats nearby. A server undoes a move that enters one by a hair, and
// tells their places only roughly, so the body keeps a little way off.
func (b *Bot) senseHulls() {
	const near, margin, deck = 16, 1.0 / 32, 0.1 // blocks; with the margin a boat is still lower than a step
	body := &b.Body
	body.Hulls = body.Hulls[:0]
	for _, boat := range b.Entities.Boats() {
		if boat.Pos.Dist(body.Pos) > near {
			continue
		}
		hull := boat.Box().Grow(margin, margin, margin)
		if hull.Intersects(body.Box()) { // where it would stop nothing
			if hull = boat.Box(); body.Pos.Y > hull.Max.Y-deck {
				hull.Max.Y = body.Pos.Y
			}
		}
		body.Hulls = append(body.Hulls, hull)
	}
}

// reportSlot also repeats the server's own choice of a slot, which may have crossed one of the player's.
func (b *Bot) reportSlot() {
	if b.stage == Playing && b.Inventory.Selected != b.Windows.ToldSlot {
		b.offer(&proto.SelectSlot{Slot: b.Inventory.Selected})
	}
}

func (b *Bot) reportSprint() {
	b.reportStance(&b.motion.sprinting, b.Body.Sprinting, proto.StartSprinting, proto.StopSprinting)
}

func (b *Bot) reportFlight() {
	if b.Body.Flying != b.Self.Abilities.Flying {
		b.offer(&proto.SetFlying{Flying: b.Body.Flying})
	}
}

func (b *Bot) reportKeys(keys Keys) {
	b.reportStance(&b.motion.sneaking, keys.Sneak, proto.StartSneaking, proto.StopSneaking)
	input := proto.Input{
		Forward: keys.Forward, Backward: keys.Back, Left: keys.Left, Right: keys.Right, Jump: keys.Jump, Sneak: keys.Sneak, Sprint: keys.Sprint,
	}
	if input != b.motion.input {
		b.motion.input = input
		b.offer(&b.motion.input)
	}
}

// Sneaking reports whether the server has been told that the player sneaks.
func (b *Bot) Sneaking() bool { return b.motion.sneaking }

func (b *Bot) reportStance(told *bool, now bool, start, stop proto.PlayerAction) {
	if *told == now {
		return
	}
	action := stop
	if *told = now; now {
		action = start
	}
	b.offer(&proto.PlayerCommand{Entity: b.Self.ID, Action: action})
}

func (b *Bot) reportPosition() {
	m, body := &b.motion, &b.Body
	told := &m.told
	m.quietTicks++
	told.Moved = body.Pos.Sub(told.Pos).LenSq() > minMove*minMove || m.quietTicks >= reportTicks
	// A teleport since the last report has changed what the server believes, which Self has.
	told.Turned = body.Look != told.Rotation || body.Look != b.Self.Rotation
	landed := body.OnGround != told.OnGround || body.OnGround != b.Self.OnGround
	// The versions that end their ticks with a packet are those that report walls.
	wall := body.HitWall && b.Game.Features.TickEnd
	if !told.Moved && !told.Turned && !landed && wall == told.AgainstWall {
		return
	}
	if told.Moved {
		told.Pos, m.quietTicks = body.Pos, 0
	}
	told.Rotation, told.OnGround, told.AgainstWall = body.Look, body.OnGround, wall
	b.offer(told)
}

// ride steers a boat. Any other vehicle is moved by the server, which is told the keys.
func (b *Bot) ride(keys Keys) {
	b.Body.OnGround, b.Body.Sprinting = false, false
	if boat := b.Boat; boat != nil {
		yaw := boat.Yaw
		boat.Step(b.World, keys)
		b.Body.Look.Yaw += boat.Yaw - yaw
		left, right := keys.Paddles()
		b.offer(&proto.Paddle{Left: left, Right: right})
	}
	b.reportKeys(keys)
	b.offer(
		&proto.Move{Turned: true, Rotation: b.Body.Look},
		&proto.SteerVehicle{Sideways: lean(keys.Left, keys.Right), Forward: lean(keys.Forward, keys.Back), Jump: keys.Jump, Dismount: keys.Sneak},
	)
	b.reportBoat()
}

func (b *Bot) reportBoat() {
	if boat := b.Boat; boat != nil {
		b.offer(&proto.MoveVehicle{Pos: boat.Pos, Rotation: geom.Rotation{Yaw: boat.Yaw}, OnGround: boat.OnGround})
	}
}

func lean(positive, negative bool) float32 {
	const full = 0.98
	switch {
	case positive == negative:
		return 0
	case positive:
		return full
	}
	return -full
}
