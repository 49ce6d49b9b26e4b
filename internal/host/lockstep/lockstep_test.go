package lockstep_test

import (
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

func TestServerSeesTheWalk(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := arena.New(t, arena.Config{Game: game})
		from := a.Player.Pos()
		a.Must(101, func(t *bot.Task) error {
			t.Keys = bot.Keys{Forward: true}
			return t.Wait(100)
		})
		const walkingSpeed = 4.317 // blocks a second
		if walked := a.Player.Pos().Dist(from); walked < 5*walkingSpeed-0.3 || walked > 5*walkingSpeed+0.1 {
			t.Errorf("walked %.2f blocks in 5 s", walked)
		}
	})
}

func TestLatencyLengthensTheRoundTrip(t *testing.T) {
	for _, latency := range []int{0, 1, 4, 7} {
		a := arena.New(t, arena.Config{Latency: latency})
		status := a.Must(20, func(t *bot.Task) error {
			if err := t.Send(&proto.ClientCommand{Action: proto.RequestStatistics}); err != nil {
				return err
			}
			_, err := t.Until(20, func() bool {
				return slices.ContainsFunc(t.Received(), func(p proto.Packet) bool { _, ok := p.(*proto.Statistics); return ok })
			})
			return err
		})
		if status.Ticks != 1+latency {
			t.Errorf("with a latency of %d the answer took %d ticks", latency, status.Ticks)
		}
	}
}
