// Package lockstep plays bots in a practice world as fast as the machine allows, and the same way every time.
//
// One step is a tick of the world and then a tick of each bot, over pipes in memory that carry the real
// protocol. Nothing moves between steps, so the world waits for whoever drives it: for a model's reply,
// a test's check or a busy machine alike.
package lockstep

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/server/practice"
)

// epoch dates the chat of every run alike.
var epoch = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)

// Driver steps one world and its bots. Its methods are for any goroutine, but not for a bot's work or a
// server's hook.
type Driver struct {
	server *practice.Server

	mu    sync.Mutex
	seats []seat
}

type seat struct {
	bot  *bot.Bot
	line *slowLine // nil without latency
}

// New drives a server that nothing else steps.
func New(server *practice.Server) *Driver { return &Driver{server: server} }

// Add connects a bot, which logs in over the next steps. Latency is the ticks that are added to each
// round trip.
func (d *Driver) Add(config bot.Config, latency int) *bot.Bot {
	d.mu.Lock()
	defer d.mu.Unlock()
	var s seat
	stream := d.server.Dial()
	if latency > 0 {
		s.line = newSlowLine(stream, latency)
		stream = s.line
	}
	if config.Epoch.IsZero() {
		config.Epoch = epoch
	}
	s.bot = bot.New(stream, d.server.Game(), proto.Address{Host: "practice", Port: proto.DefaultPort}, config)
	d.seats = append(d.seats, s)
	return s.bot
}

// Join is Add that steps until the bot stands in the world, with every chunk in view.
func (d *Driver) Join(ctx context.Context, config bot.Config, latency int) (*bot.Bot, error) {
	b := d.Add(config, latency)
	err := d.Until(ctx, func() bool { return b.Err() != nil || d.arrived(b) })
	for i := 0; i <= latency && err == nil; i++ { // for the last chunks, and for the body to find the ground
		err = d.Step(ctx)
	}
	if err == nil {
		err = b.Err()
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

func (d *Driver) arrived(b *bot.Bot) (arrived bool) {
	var name string
	b.Do(func() { name, arrived = b.Self.Name, b.Stage() == bot.Playing })
	d.server.Do(func() {
		player := d.server.Player(name)
		arrived = arrived && player != nil && player.ChunksPending() == 0
	})
	return arrived
}

// Step is one tick. It first waits for what the bots' tasks Await, and fails only if ctx ends.
func (d *Driver) Step(ctx context.Context) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, s := range d.seats {
		if err := s.bot.Settle(ctx); err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	d.server.Step()
	for _, s := range d.seats {
		if s.line != nil {
			s.line.advance()
		}
		s.bot.Step()
	}
	d.seats = slices.DeleteFunc(d.seats, func(s seat) bool { return s.bot.Err() != nil })
	return nil
}

// Until steps until a condition holds. It is tried first and after each step, outside the bots and the server.
func (d *Driver) Until(ctx context.Context, condition func() bool) error {
	for !condition() {
		if err := d.Step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Finish is Job.Wait for a bot in lockstep: it steps until the job ends, and returns its error.
func (d *Driver) Finish(ctx context.Context, job *bot.Job) error {
	if err := d.Until(ctx, job.Ended); err != nil {
		return err
	}
	return job.Status().Err
}
