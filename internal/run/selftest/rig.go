package selftest

import (
	"context"
	"fmt"
	"sync"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/server/console"
)

// rig is the two links to the server, and what must be put back.
type rig struct {
	Config
	server *console.Console
	report Report

	name string
	bot  *bot.Bot
	// leave takes the bot off the server.
	leave func()

	// foundAt and foundMode are how the player was when they joined.
	foundAt   console.PlayerState
	foundMode string
	// claimed are the dimensions in which a box stands.
	claimed []string
}

// join keeps the bot on the server beyond the context, since the area stays loaded only while it is there.
func (r *rig) join(ctx context.Context, tap bot.Tap) error {
	r.leave = func() {}
	config := r.Player
	// Chunks are most of a trace, and only the dragon is ever far away.
	if config.Tap, config.ViewDistance = tap, 2; r.Dragon {
		config.ViewDistance = 5
	}
	b, err := bot.Connect(ctx, r.Dialer, r.Address, r.Version, config)
	if err != nil {
		return err
	}
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { _ = b.Run(life) }) // Err has the reason
	r.bot, r.leave = b, func() {
		end()
		running.Wait()
	}
	return nil
}

// admit changes nothing. It makes sure that the test would destroy nothing, and notes what it must put back.
func (r *rig) admit(ctx context.Context) (err error) {
	if r.foundAt, err = r.PlayerState(ctx, r.name); fault.Is(err, fault.NotFound) {
		return fault.New(fault.BadArgument, "%s has joined %s, but RCON finds no such player", r.name, r.Address).WithHint("give --rcon the address of that same server")
	} else if err != nil {
		return err
	}
	return r.attempt(ctx, func(s *scene) {
		s.settle()
		s.see(func(b *bot.Bot) error {
			r.report.Version, r.report.Brand = b.Game.Name, b.Server.Brand
			r.foundMode = command.GameModes[min(int(b.Self.GameMode), len(command.GameModes)-1)]
			if r.Dragon && b.Server.Difficulty != 0 {
				return fault.New(fault.BadArgument, "the combat lab is fought on Peaceful").WithHint("type `difficulty peaceful` into the server, which removes its monsters")
			}
			for _, stack := range b.Inventory.Slots {
				if !stack.Empty() {
					return r.laden(stack)
				}
			}
			return nil
		})
	})
}

func (r *rig) laden(stack item.Stack) error {
	return fault.New(fault.Denied, "%s carries %s, which the test would destroy", r.name, stack.Name()).
		WithHint("put it away, or give another name with --account")
}

// Run sends a command and logs it. With PlayerState, it makes the rig a console for the operator's tools.
func (r *rig) Run(ctx context.Context, line string) (string, error) {
	r.log("> %s", line)
	output, err := r.server.Run(ctx, line)
	if err != nil {
		r.log("! %v", err)
	} else {
		r.log("< %q", output)
	}
	return output, err
}

func (r *rig) PlayerState(ctx context.Context, name string) (console.PlayerState, error) {
	at, err := r.server.PlayerState(ctx, name)
	if err == nil {
		r.log("@ %s is at %v %v %v in %s", name, at.X, at.Y, at.Z, at.Dimension)
	}
	return at, err
}

func (r *rig) log(format string, args ...any) {
	fmt.Fprintf(r.Commands, "%6d %s\n", r.tick(), fmt.Sprintf(format, args...))
}

func (r *rig) tick() (now int) {
	r.bot.Do(func() { now = r.bot.Ticks })
	return now
}

func (r *rig) attempt(ctx context.Context, play func(*scene)) error {
	s := &scene{rig: r, ctx: ctx, dimension: overworld}
	play(s)
	return s.err
}
