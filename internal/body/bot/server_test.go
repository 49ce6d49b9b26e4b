package bot_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/world"
)

// Before there was a configuration state, proxies sent a second JoinGame and then a Respawn.
func TestAProxyChangesServerWithoutConfiguration(t *testing.T) {
	p := playing(t, data.MustLoad("1.20.1"))
	walk := p.bot.Start("walk", walkTo(geom.P(14, 5, 14)))
	p.step(10)
	const newID = 99
	p.send(&proto.JoinGame{Entity: newID, Registries: p.registries, Arrival: arrival("overworld")}, &proto.Respawn{Arrival: arrival("overworld")})
	p.heard = nil
	p.step(20)
	if wantFailure(t, walk.Status().Err, bot.WorldChanged); p.bot.World.Len() > 0 || len(heard[*proto.Move](p)) > 0 {
		t.Errorf("the bot keeps %d chunks, and sent %v", p.bot.World.Len(), p.heard)
	}
	p.land()
	p.must(p.finish(p.bot.Start("walk again", walkTo(geom.P(-8, 5, 3)))))
	if commands := heard[*proto.PlayerCommand](p); len(commands) == 0 || commands[0].Entity != newID {
		t.Errorf("the bot sprints as %+v", commands)
	}
}

func TestPacksAreAnsweredAndUnknownChannelsIgnoredInPlay(t *testing.T) {
	datatest.Each(t, func(t *testing.T, game *data.Game) {
		p := playing(t, game)
		p.send(&proto.CustomPayload{Channel: "mod:sync", Data: []byte{0xff, 0xff}}, &proto.CustomPayload{Channel: "register", Data: []byte("a:b\x00c:d")},
			&proto.ResourcePack{URL: "pack.zip", Required: true})
		p.step(1)
		statuses := heard[*proto.ResourcePackStatus](p)
		if len(statuses) != 2 || statuses[1].Status != proto.PackLoaded || len(heard[*proto.CustomPayload](p)) > 0 || !p.bot.Ready() || len(p.bot.Skipped()) > 0 {
			t.Errorf("the bot sent %v and skipped %v", p.heard, p.bot.Skipped())
		}
	})
}

func TestTheTallestCustomDimensionIsPlayedIn(t *testing.T) {
	const minY, height, floor = -2032, 4064, 2000
	for _, version := range []string{"1.17.1", "1.20.1", data.Latest().Name} {
		t.Run(version, func(t *testing.T) {
			p := newPuppet(t, data.MustLoad(version))
			types := &p.registries[slices.IndexFunc(p.registries, func(r proto.Registry) bool { return r.Name == "dimension_type" })]
			types.Entries = append(types.Entries, proto.RegistryEntry{
				ID: len(types.Entries), Name: "mod:tall", Data: nbt.Compound{"min_y": nbt.Int(minY), "height": nbt.Int(height)},
			})
			p.login()
			p.configure()
			column := world.NewColumn(p.game, minY, height)
			for i := range 256 {
				column.SetState(i%16, floor, i/16, p.game.Blocks().MustParse("stone"))
			}
			p.send(&proto.JoinGame{Registries: p.registries, Arrival: proto.Arrival{World: "mod:sky", Dimension: proto.RegistryEntry{Name: "mod:tall"}}},
				&proto.Teleport{Placement: proto.Placement{Pos: geom.P(1, floor+1, 1).Feet()}}, &proto.Chunk{Sections: column.Wire(64)})
			p.step(3)
			p.must(p.finish(p.bot.Start("walk", walkTo(geom.P(12, floor+1, 9)))))
			if w := p.bot.World; p.bot.Dimension != "mod:sky" || w.MinY() != minY || w.Height() != height {
				t.Errorf("%s has %d blocks from y=%d", p.bot.Dimension, w.Height(), w.MinY())
			}
		})
	}
}

func TestTheBotSlowsDownWithTheServerButNeverSpeedsUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := playing(t, data.Latest())
		go p.bot.Run(t.Context()) //nolint:errcheck // it ends with the test
		for _, c := range []struct {
			rate            proto.TickRate
			ticks, dayTicks int
		}{
			{proto.TickRate{PerSecond: 5}, 5, 5},
			{proto.TickRate{PerSecond: 100}, 20, 20},
			{proto.TickRate{PerSecond: 5, Frozen: true}, 20, 0},
			{proto.TickRate{PerSecond: 1e-30}, 1, 1},
		} {
			p.send(&c.rate)
			var ticks, dayTicks int
			for range 2 { // the first second lets the packet arrive
				time.Sleep(time.Second)
				synctest.Wait()
				p.bot.Do(func() { ticks, dayTicks = p.bot.Ticks-ticks, int(p.bot.Clock.DayTime)-dayTicks })
			}
			if ticks != c.ticks || dayTicks != c.dayTicks {
				t.Errorf("at %+v a second has %d ticks, and the day goes on by %d", c.rate, ticks, dayTicks)
			}
		}
	})
}
