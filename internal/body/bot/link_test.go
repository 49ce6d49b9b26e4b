package bot_test

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/wire"
	"github.com/golem/golem/internal/mc/world"
)

// shove is 0.4 blocks a tick to the east and 0.1 down, for entity 7.
func shove(game *data.Game) []byte {
	if game.Protocol >= wire.V1_21_9 {
		return []byte{selfID, 0xc1, 0xcc, 0x7f, 0xfe, 0xe6, 0x66} // three 15-bit shares of a scale of 1
	}
	return []byte{selfID, 0x0c, 0x80, 0xfc, 0xe0, 0, 0} // in 8,000ths
}

func TestKnockbackMovesTheBodyAndTheWalkGoesOn(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		p := playing(t, game)
		p.sendBytes("entity_velocity", shove(game)...)
		p.step(20)
		const want = 0.4 / (1 - 0.6*0.91) // each tick on grass leaves that share of the speed
		if moved := p.bot.Body.Pos.Sub(spawn.Feet()); math.Abs(moved.X-want) > 0.01 || moved.Y != 0 || moved.Z != 0 {
			t.Errorf("the body moved by %v, want %.3f to the east", moved, want)
		}

		goal := geom.P(0, 5, 14)
		walk := p.bot.Start("walk", walkTo(goal))
		p.step(10)
		p.sendBytes("entity_velocity", shove(game)...)
		p.step(10)
		p.send(&proto.Explosion{Knockback: geom.V(-0.5, 0.4, 0)})
		p.must(p.finish(walk)) // the puppet refuses a coordinate that is not finite
		if moves := heard[*proto.Move](p); p.bot.Self.Pos.Block() != goal || len(moves) < 40 {
			t.Errorf("%d moves ended at %v", len(moves), p.bot.Self.Pos)
		}
	})
}

func TestAbsurdNumbersNeitherHangNorCorruptTheBody(t *testing.T) {
	p := playing(t, data.Latest())
	var absurd []proto.Attribute
	for _, name := range []string{"movement_speed", "gravity", "scale", "step_height", "jump_strength"} {
		overflow := []proto.Modifier{{ID: "a", Amount: 1e300, Operation: proto.MultiplyTotal}, {ID: "b", Amount: -1, Operation: proto.MultiplyTotal}}
		absurd = append(absurd, proto.Attribute{Name: name, Base: 1e300, Modifiers: overflow})
	}
	p.send(&proto.Attributes{Entity: selfID, Attributes: absurd}, &proto.Explosion{Knockback: geom.V(1e300, -1e300, 1e300)})
	p.bot.Start("walk", forever)
	p.step(20)
	p.send(&proto.Teleport{Placement: proto.Placement{Pos: geom.V(1e308, -1e308, 0), Rotation: geom.Rotation{Yaw: math.MaxFloat32}}})
	p.send(&proto.Teleport{Placement: proto.Placement{Rotation: geom.Rotation{Yaw: math.MaxFloat32}}, Relative: proto.RelativeYaw})
	p.step(20)
	if body := p.bot.Body; !body.Pos.Finite() || !body.Vel.Finite() || !body.Look.Direction().Finite() || p.bot.Err() != nil {
		t.Errorf("the body is at %v, moving by %v and facing %v: %v", body.Pos, body.Vel, body.Look, p.bot.Err())
	}
}

func TestABadPacketCostsOnlyItself(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		p := playing(t, game)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range 3 {
			p.sendBytes("explosion", 0x40, 0x10, 0)
			p.sendBytes("set_passengers", 9, 0x80, 0xa8, 0xd6, 0xb9, 0x07, 1) // two billion entries
			p.must(p.WriteFrame(proto.Frame{ID: 9999}))
			p.send(&proto.Chunk{Pos: geom.ChunkPos{X: 5}, Sections: world.Wire{Data: []byte{0, 1, 99}, Mask: []uint64{1}}})
		}
		p.send(&proto.KeepAlive{ID: 42})
		p.step(1)
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 1<<20 {
			t.Errorf("%d bytes were allocated", spent)
		}
		if answers := heard[*proto.KeepAlive](p); len(answers) != 1 || answers[0].ID != 42 {
			t.Errorf("the keep-alive was answered with %v", answers)
		}
		warnings := events(p.bot, state.Warning)
		for i, name := range []string{"explosion", "set_passengers", "0x270f", "map_chunk"} {
			if len(warnings) != 4 || !strings.Contains(warnings[i].Text, name) || p.bot.Skipped()[name] != 3 {
				t.Fatalf("want one warning of three %s, got %v and %v", name, warnings, p.bot.Skipped())
			}
		}
	})
}

func TestAnUnknownComponentMakesOnlyItsWindowUncertain(t *testing.T) {
	p := playing(t, data.Latest())
	sword := item.Of(p.game, "iron_sword", 1).WithEnchantment("sharpness", 3).WithCustomName(text.Literal("Edge"))
	contents := &proto.WindowContents{Window: 1, Slots: make([]item.Stack, 63)}
	contents.Slots[0] = sword
	p.send(
		&proto.SpawnEntity{Entity: 50, Type: p.game.Entities().Named("zombie")},
		&proto.Equipment{Entity: 50, Items: []proto.Equipped{{Slot: proto.SlotMainHand, Stack: sword}}},
		&proto.OpenWindow{Window: 1, Menu: "generic_9x3"}, contents,
	)
	p.step(1)
	chest := p.bot.Windows.Open
	if held := p.bot.Entities.Get(50).Equipment(proto.SlotMainHand); !held.Equal(sword) || !chest.Get(0).Equal(sword) || chest.Uncertain {
		t.Fatalf("the zombie holds %v, and the chest %v", held, chest.Get(0))
	}

	// Window 1, revision 2, slot 1: one of item 1, with one component added, of type 2,000.
	for range 2 {
		p.sendBytes("set_slot", 1, 2, 0, 1, 1, 1, 1, 0, 0xd0, 0x0f, 0xaa)
	}
	p.step(1)
	if !chest.Uncertain || p.bot.OwnView().Uncertain || len(events(p.bot, state.Warning)) != 1 || !p.bot.Ready() {
		t.Errorf("the chest is uncertain: %v; warnings: %v", chest.Uncertain, events(p.bot, state.Warning))
	}
	p.send(contents)
	if p.step(1); chest.Uncertain {
		t.Error("fresh contents left the chest uncertain")
	}
}

// pattern names the packets that the bot has sent, and forgets them.
func pattern(p *puppet) string {
	var names []string
	for _, packet := range p.heard {
		name := strings.TrimPrefix(fmt.Sprintf("%T", packet), "*proto.")
		if move, ok := packet.(*proto.Move); ok {
			name = map[[2]bool]string{{false, false}: "ground", {true, false}: "position", {false, true}: "look", {true, true}: "both"}[[2]bool{move.Moved, move.Turned}]
		}
		names = append(names, name)
	}
	p.heard = nil
	return strings.Join(names, " ")
}

func TestMovesAreReportedAsTheOfficialClientDoes(t *testing.T) {
	for version, want := range map[string]struct{ end, sprint, sneak string }{
		"1.16.5": {"", "PlayerCommand position", "PlayerCommand PlayerCommand position"},
		"1.21.4": {" TickEnd", "Input PlayerCommand position", "PlayerCommand Input PlayerCommand position"},
		"26.1":   {" TickEnd", "Input PlayerCommand position", "Input PlayerCommand position"},
	} {
		p := playing(t, data.MustLoad(version))
		if p.step(60); len(heard[*proto.Move](p)) != 3 {
			t.Errorf("%s: standing for three seconds sent %s", version, pattern(p))
		}
		p.heard = nil
		for _, tick := range []struct {
			act  func()
			want string
		}{
			{func() { p.bot.Aim(geom.Rotation{Yaw: 90}) }, "look"},
			{func() { p.bot.Keys = bot.Keys{Forward: true, Sprint: true} }, want.sprint},
			{func() { p.bot.Aim(geom.Rotation{Yaw: 80}) }, "both"},
			{func() { p.bot.Keys = bot.Keys{Sneak: true} }, want.sneak},
			{func() { p.send(&proto.Teleport{ID: 2, Placement: proto.Placement{Pos: geom.V(3, 5, 3)}}) }, "TeleportConfirm both both"},
		} {
			tick.act()
			p.step(1)
			if got := pattern(p); got != tick.want+want.end {
				t.Errorf("%s: sent %q, want %q", version, got, tick.want+want.end)
			}
		}
	}
}
