package trial

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/run/evidence"
)

// taps shows a connection to several.
type taps []bot.Tap

func (r *run) taps() bot.Tap {
	if r.means.Tap == nil {
		return r.log
	}
	return taps{r.log, r.means.Tap}
}

func (all taps) Begin(game *data.Game, name string, id uuid.UUID) {
	for _, tap := range all {
		tap.Begin(game, name, id)
	}
}

func (all taps) Frame(tick int, d proto.Direction, s proto.State, f proto.Frame) {
	for _, tap := range all {
		tap.Frame(tick, d, s, f)
	}
}

// awaitAudience keeps the connection alive while Means.Await runs. A practice world stands still meanwhile,
// so that the wait does not change the run.
func (r *run) awaitAudience(ctx context.Context) error {
	if r.means.Await == nil {
		return nil
	}
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	done := make(chan error, 1)
	go func() { done <- r.means.Await(ctx) }()
	ticks := time.NewTicker(bot.TickLength)
	defer ticks.Stop()
	for r.config.World.Kind != evidence.Practice {
		select {
		case err := <-done:
			return err
		case <-ticks.C:
			if r.stage.step(ctx); r.bot.Err() != nil {
				giveUp()
				return cmp.Or(r.bot.Err(), <-done)
			}
		}
	}
	return <-done
}
