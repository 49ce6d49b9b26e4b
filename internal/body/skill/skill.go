// Package skill is what a player does without walking: look, dig, place, use, talk, sleep and ride.
//
// Each skill is a plain function of a task. It turns to its target, acts as the official client would,
// and succeeds only when the server has shown the outcome. What is too far away or hidden fails with
// bot.OutOfReach; package gather walks there first.
package skill

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// Why a skill failed.
const (
	// Refused means that the server answered, and left things as they were.
	Refused = inventory.Refused
	// Unconfirmed means that the server showed no outcome in time.
	Unconfirmed fault.Code = "unconfirmed"
	// NoEffect means that a click did nothing that a client can see.
	NoEffect fault.Code = "no_effect"
	// Unbreakable means that a block cannot be dug, or not in any reasonable time.
	Unbreakable fault.Code = "unbreakable"
	// NeedsTool means that nothing in the inventory makes a block drop.
	NeedsTool fault.Code = "needs_tool"
	// Occupied means that a block or a body is where a block should go.
	Occupied fault.Code = "occupied"
	// Unsupported means that there is nothing to place a block against.
	Unsupported fault.Code = "unsupported"
)

// answerTicks is how long the server has to show the outcome of an action.
const answerTicks = 3 * bot.TicksPerSecond

// mayChange fails for a block that the player could not change from anywhere.
func mayChange(t *bot.Task, pos geom.Pos) error {
	if mode := t.Self.GameMode; mode == proto.Adventure || mode == proto.Spectator {
		return fault.New(Refused, "blocks cannot be changed in adventure or spectator mode").WithHint("ask an operator for survival mode")
	}
	return Known(t.Bot, pos)
}

// Known fails for a position whose block the bot has not been sent.
func Known(b *bot.Bot, pos geom.Pos) error {
	if low, high := b.World.MinY(), b.World.MinY()+b.World.Height()-1; pos.Y < low || pos.Y > high {
		return fault.New(fault.BadArgument, "%v is outside the world", pos).WithHint("y runs from %d to %d here", low, high)
	}
	if !b.World.Loaded(pos) {
		return fault.New(bot.OutOfReach, "%v is not loaded, %.0f blocks away", pos, b.Body.Pos.Dist(pos.Center())).WithHint("go nearer first")
	}
	return nil
}
