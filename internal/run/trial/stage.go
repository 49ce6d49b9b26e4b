package trial

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/golem/golem/internal/accounts"
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/host/lockstep"
	"github.com/golem/golem/internal/mc/anvil"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/task"
	"github.com/golem/golem/internal/server/official"
	"github.com/golem/golem/internal/server/practice"
)

// stage is the world of a run.
type stage interface {
	// join returns once the player has their inventory and the land around them.
	join(ctx context.Context, config bot.Config) (*bot.Bot, error)
	// step is one tick of the bot, and of a world that has no clock of its own.
	step(ctx context.Context)
	// close ends a world that Golem runs, and puts its record of the fight into a folder, unless that is "".
	close(recordDir string) error
}

// openStage makes the world, or brings it back to where the past of a resumed run has left it.
func (r *run) openStage(ctx context.Context, past *evidence.Run) (err error) {
	switch r.config.World.Kind {
	case evidence.Practice:
		r.stage, err = r.openPractice(ctx, past)
	case evidence.Official:
		r.stage, err = r.openOfficial(ctx, past != nil)
	default:
		r.stage, err = r.openJoined(ctx)
	}
	return err
}

// practiceStage is in lockstep even in real time, so that the bot's packets alone decide what becomes of it.
type practiceStage struct {
	server *practice.Server
	driver *lockstep.Driver
}

func (r *run) openPractice(ctx context.Context, past *evidence.Run) (stage, error) {
	w := r.config.World
	game, err := data.Load(w.Version)
	if err != nil {
		return nil, err
	}
	server, err := practice.New(practice.Config{Game: game, Seed: *cmp.Or(w.Seed, new(int64)), Scenario: w.Scenario})
	if err != nil {
		return nil, err
	}
	if past != nil {
		err = rebuild(ctx, server, past)
	} else if r.config.Route == nil && surveys(&r.config.Task, w) {
		r.config.Route = &task.Route{Seed: *w.Seed, Version: w.Version, EndPortal: new(server.Landmarks().EndPortal)}
	}
	if err != nil {
		server.Close()
		return nil, err
	}
	return practiceStage{server, lockstep.New(server)}, nil
}

func (s practiceStage) join(ctx context.Context, config bot.Config) (*bot.Bot, error) {
	return s.driver.Join(ctx, config, 0)
}

func (s practiceStage) step(ctx context.Context) {
	_ = s.driver.Step(ctx) // which fails only with ctx
}

func (s practiceStage) close(recordDir string) error {
	defer s.server.Close()
	if recordDir == "" {
		return nil
	}
	return s.server.Save(recordDir)
}

// remoteStage is a server in another process.
type remoteStage struct {
	address, version string
	who              bot.Config
	bot              *bot.Bot
	// server is set if Golem has started it, and else release, which frees the account.
	server  *official.Server
	release func()
}

func (r *run) openJoined(ctx context.Context) (stage, error) {
	w := r.config.World
	address, err := proto.Dialer{}.Locate(ctx, w.Address)
	if err != nil {
		return nil, err
	}
	who, err := accounts.Store{Home: r.means.Home}.Identify(ctx, w.Account)
	if err != nil {
		return nil, err
	}
	release, err := host.Reserve(r.means.Home, address, who.Name, "run "+r.config.Name)
	return &remoteStage{address: w.Address, version: w.Version, who: who, release: release}, err
}

func (r *run) openOfficial(ctx context.Context, resumed bool) (stage, error) {
	w, order, launch := r.config.World, r.means.Order, r.means.Launch
	order.Version, order.Dir = w.Version, cmp.Or(order.Dir, official.DirIn(r.means.Home, w.Version))
	launch.Level, launch.Continue, launch.Seed, launch.Difficulty = r.config.Name, resumed, *cmp.Or(w.Seed, new(int64)), ""
	if r.config.Task.Win.Night {
		launch.Difficulty = "normal" // since a peaceful night is no task
	}
	installed, err := official.Install(ctx, order)
	if err != nil {
		return nil, err
	}
	server, err := installed.Start(ctx, launch)
	if err != nil {
		return nil, err
	}
	return &remoteStage{address: server.Address, version: w.Version, server: server}, nil
}

func (s *remoteStage) join(ctx context.Context, config bot.Config) (*bot.Bot, error) {
	// A server does not say when it has sent the last chunk in view.
	const lullTicks, mostTicks = 10, 30 * bot.TicksPerSecond
	config.Name, config.Account = s.who.Name, s.who.Account
	b, err := bot.Connect(ctx, proto.Dialer{}, s.address, s.version, config)
	if err != nil {
		return nil, err
	}
	ticks := time.NewTicker(bot.TickLength)
	defer ticks.Stop()
	for lull, waited := 0, 0; lull < lullTicks && waited < mostTicks && err == nil; waited++ {
		chunks := b.World.Len()
		<-ticks.C
		if b.Step(); b.World.Len() == chunks && b.OwnView().Loaded {
			lull++
		} else {
			lull = 0
		}
		err = cmp.Or(ctx.Err(), b.Err())
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	s.bot = b
	return b, nil
}

func (s *remoteStage) step(context.Context) { s.bot.Step() }

func (s *remoteStage) close(recordDir string) error {
	if s.server == nil {
		s.release()
		return nil
	}
	if err := s.server.Stop(); err != nil || recordDir == "" {
		return err
	}
	for _, name := range anvil.FightFiles {
		content, err := os.ReadFile(filepath.Join(s.server.World, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		copied := filepath.Join(recordDir, name)
		if err = cmp.Or(err, os.MkdirAll(filepath.Dir(copied), 0o755)); err == nil {
			err = evidence.Replace(copied, content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
