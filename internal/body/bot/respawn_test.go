package bot_test

import (
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
)

func TestBothSidesHoldTheSameSlotAfterADeathAPortalOrCrossedChoices(t *testing.T) {
	a := arena.New(t, arena.Config{Latency: 4})
	choose := func(slot int) bot.Work {
		return func(t *bot.Task) error { return inventory.HoldSlot(t, window.HotbarStart+slot) }
	}
	for _, c := range []struct {
		name  string
		upset func()
		want  int
	}{
		{"a death", a.Player.Kill, 0},
		{"crossed choices", func() {
			a.Bot.Start("choose", choose(5))
			a.Player.Inventory().Selected = 7
			a.Player.Send(&proto.HeldSlot{Slot: 7})
		}, 7},
		{"a portal", func() { a.Player.TeleportTo(a.Server.Nether(), geom.V(0.5, 128, 0.5), geom.Rotation{}) }, 3},
	} {
		a.Must(5, choose(3))
		c.upset()
		a.Step(30)
		if ours, theirs := a.Bot.Inventory.Selected, a.Player.Inventory().Selected; ours != c.want || theirs != c.want {
			t.Errorf("after %s the bot holds slot %d and the server %d, want %d", c.name, ours, theirs, c.want)
		}
	}
}

func TestASneakOrASprintIsEndedInTheNextDimension(t *testing.T) {
	for stop, keys := range map[proto.PlayerAction]bot.Keys{proto.StopSneaking: {Sneak: true}, proto.StopSprinting: {Forward: true, Sprint: true}} {
		p := playing(t, data.MustLoad("1.21.4"))
		p.bot.Keys = keys
		p.step(2)
		p.heard = nil
		p.send(&proto.Respawn{Arrival: arrival("elsewhere"), KeepMetadata: true},
			&proto.Teleport{ID: 2, Placement: proto.Placement{Pos: spawn.Feet()}}, &proto.Chunk{Sections: p.flat})
		p.step(2)
		commands, inputs := heard[*proto.PlayerCommand](p), heard[*proto.Input](p)
		if len(commands) != 1 || commands[0].Action != stop || len(inputs) != 1 || *inputs[0] != (proto.Input{}) {
			t.Errorf("with %+v the bot sent %s", keys, pattern(p))
		}
	}
}

func TestAViewThatATeleportTurnedAwayIsReportedAgain(t *testing.T) {
	p, east := playing(t, data.Latest()), geom.Rotation{Yaw: -90}
	face := func(t *bot.Task) error { return skill.Face(t, east) }
	p.must(p.finish(p.bot.Start("face", face)))
	p.send(&proto.Teleport{ID: 2, Placement: proto.Placement{Pos: spawn.Feet()}})
	p.heard = nil
	p.must(p.finish(p.bot.Start("face again", face)))
	if !slices.ContainsFunc(heard[*proto.Move](p), func(m *proto.Move) bool { return m.Turned && m.Rotation == east }) {
		t.Errorf("the bot sent %s", pattern(p))
	}
}

func TestAQuestionThatAProxyLostDoesNotBlockTheInventory(t *testing.T) {
	p := playing(t, data.Latest())
	p.bot.Start("tidy", inventory.Tidy)
	p.step(1)
	p.send(&proto.StartConfiguration{})
	p.step(1)
	p.configure()
	p.enter(selfID)
	job := p.bot.Start("tidy again", inventory.Tidy)
	p.step(1)
	p.send(&proto.Statistics{})
	p.must(p.finish(job))
}
