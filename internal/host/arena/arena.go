// Package arena is the harness of the tests that play a bot against the practice world, in lockstep.
//
//	a := arena.New(t, arena.Config{})
//	a.World.Put(geom.P(2, 5, 0), "stone")
//	a.Give("wooden_pickaxe", 1)
//	a.Must(40, func(t *bot.Task) error { ... })
//
// A test fails if the server had to correct a bot, unless it has called ExpectCorrections. Between steps
// nothing runs, so a test may use the server and the bots directly.
package arena

import (
	"cmp"
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/lockstep"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/internal/server/practice/terrain"
)

// Config describes an arena. The zero value is a survival player at 0 5 0 on flat grass, on the newest
// version, with a view of two chunks and no monsters.
type Config struct {
	// Game, if set, replaces Server.Game.
	Game *data.Game
	// Server is used as it is if it has a Scenario, a World or a Terrain, but for a default view of two chunks.
	Server practice.Config
	Bot    bot.Config
	Mode   proto.GameMode
	// Latency is the ticks that are added to each round trip: 4 is 200 ms.
	Latency int
	// Setup runs before the bot joins: to build, move the spawn or set hooks.
	Setup func(*practice.Server)
}

// Arena is a world with a bot in it.
type Arena struct {
	Game   *data.Game
	Server *practice.Server
	World  *practice.Dimension
	Driver *lockstep.Driver
	// Bot and Player are the same player, as the client and the server know it.
	Bot    *bot.Bot
	Player *practice.Player
	// EachTick, if set, runs before every step.
	EachTick func()

	tb       testing.TB
	latency  int
	expected []practice.Kind
}

// New makes the world and lets the bot join it.
func New(tb testing.TB, config Config) *Arena {
	tb.Helper()
	c := config.Server
	c.Game, c.ViewDistance = cmp.Or(config.Game, c.Game, data.Latest()), cmp.Or(c.ViewDistance, 2)
	if c.Scenario == "" && c.World == "" && c.Terrain == nil {
		c.Terrain, c.NoMonsters = terrain.Flat(c.Game), true
	}
	server, err := practice.New(c)
	if err != nil {
		tb.Fatal(err)
	}
	if config.Mode != proto.Survival {
		server.SetDefaultMode(config.Mode)
	}
	if config.Setup != nil {
		config.Setup(server)
	}
	a := &Arena{Game: c.Game, Server: server, World: server.Overworld(), Driver: lockstep.New(server), tb: tb, latency: config.Latency}
	tb.Cleanup(a.check)
	a.Bot, a.Player = a.Join(config.Bot)
	return a
}

// EachVersion runs a subtest on each version that datatest chooses.
func EachVersion(t *testing.T, test func(t *testing.T, game *data.Game)) { datatest.Each(t, test) }

// Join adds another bot, which needs a name of its own.
func (a *Arena) Join(config bot.Config) (*bot.Bot, *practice.Player) {
	a.tb.Helper()
	config.ViewDistance = cmp.Or(config.ViewDistance, a.Server.Config().ViewDistance)
	b, err := a.Driver.Join(a.tb.Context(), config, a.latency)
	if err != nil {
		a.tb.Fatal(err)
	}
	a.tb.Cleanup(b.Close)
	return b, a.Server.Player(b.Self.Name)
}

// Step lets ticks pass.
func (a *Arena) Step(ticks int) {
	a.tb.Helper()
	for range ticks {
		if a.EachTick != nil {
			a.EachTick()
		}
		if err := a.Driver.Step(a.tb.Context()); err != nil {
			a.tb.Fatal(err)
		}
	}
}

// Sync lets a round trip pass, after which each side has heard what the other did before it.
func (a *Arena) Sync() { a.Step(2 + a.latency) }

// Until steps until a condition holds, and ends the test if it does not within the budget.
func (a *Arena) Until(ticks int, condition func() bool) {
	a.tb.Helper()
	for left := ticks; !condition(); left-- {
		if left == 0 {
			a.tb.Fatalf("still waiting after %d ticks, with the bot at %v", ticks, a.Bot.Body.Pos)
		}
		a.Step(1)
	}
}

// Start gives the bot a job, once it has heard of all that the test has set up.
func (a *Arena) Start(work bot.Work) *bot.Job {
	a.Sync()
	return a.Bot.Start("the test's job", work)
}

// Finish steps until a job has ended and the server has heard its last packets, and returns its error.
// It ends the test if the job takes more than the budget.
func (a *Arena) Finish(ticks int, job *bot.Job) error {
	a.tb.Helper()
	for left := ticks; !job.Ended(); left-- {
		if left == 0 {
			a.tb.Fatalf("%s is not done after %d ticks, with the bot at %v; its progress: %q", job.Name, ticks, a.Bot.Body.Pos, job.Status().Progress)
		}
		a.Step(1)
	}
	a.Sync()
	return job.Status().Err
}

// Run is Start and Finish.
func (a *Arena) Run(ticks int, work bot.Work) error {
	a.tb.Helper()
	return a.Finish(ticks, a.Start(work))
}

// Must is Run for work that must succeed. It returns the job's final status, with its ticks and its ledger.
func (a *Arena) Must(ticks int, work bot.Work) bot.Status {
	a.tb.Helper()
	job := a.Start(work)
	if err := a.Finish(ticks, job); err != nil {
		a.tb.Fatalf("%s, with the bot at %v", fault.From(err).Line(), a.Bot.Body.Pos)
	}
	return job.Status()
}

// Fails is Run for work that must fail with a code.
func (a *Arena) Fails(code fault.Code, ticks int, work bot.Work) *fault.Error {
	a.tb.Helper()
	err := a.Run(ticks, work)
	if !fault.Is(err, code) {
		a.tb.Fatalf("got the error %v, want one with the code %q", err, code)
	}
	return fault.From(err)
}

// Item returns a kind of item, which must exist.
func (a *Arena) Item(name string) *data.Item {
	a.tb.Helper()
	kind, err := a.Game.Items().Find(name)
	if err != nil {
		a.tb.Fatal(err)
	}
	return kind
}

// Give has the server give the bot items.
func (a *Arena) Give(name string, count int) {
	a.tb.Helper()
	for kind := a.Item(name); count > 0; count -= kind.StackSize {
		a.Player.Give(item.New(kind, min(count, kind.StackSize)))
	}
}

// Stand teleports the bot's feet into a block, and waits until it has the chunks around it.
func (a *Arena) Stand(pos geom.Pos) {
	a.tb.Helper()
	a.Player.Teleport(pos.Feet())
	a.Sync()
	a.Until(bot.TicksPerSecond*10, func() bool { return a.Player.ChunksPending() == 0 })
	a.Sync()
}

// ExpectCorrections lets the server correct bots in these ways, and requires that it does so in each.
func (a *Arena) ExpectCorrections(kinds ...practice.Kind) { a.expected = append(a.expected, kinds...) }

func (a *Arena) check() {
	const shown = 5
	unexpected := slices.DeleteFunc(slices.Clone(a.Server.Corrections()), func(c practice.Correction) bool { return slices.Contains(a.expected, c.Kind) })
	if len(unexpected) > 0 {
		a.tb.Errorf("the server made %d corrections, beginning with %v", len(unexpected), unexpected[:min(len(unexpected), shown)])
	}
	for _, kind := range a.expected {
		if a.Server.CorrectionCounts()[kind] == 0 {
			a.tb.Errorf("the server made no correction of the kind %s", kind)
		}
	}
	if err := a.Server.Err(); err != nil {
		a.tb.Errorf("the server failed: %v", err)
	}
	a.Server.Close()
}
