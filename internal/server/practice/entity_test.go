package practice

import (
	"math"
	"slices"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/proto"
)

// summonAt puts an entity so many blocks east and south of the origin, with any data merged into it.
func (r *rig) summonAt(kind string, east, south float64, snbt ...string) *Entity {
	r.t.Helper()
	e, err := r.Summon(kind, origin.Feet().Add(geom.V(east, 0, south)))
	if err != nil {
		r.t.Fatal(err)
	}
	for _, patch := range snbt {
		if err := e.MergeData(mustCompound(r.t, patch)); err != nil {
			r.t.Fatal(err)
		}
	}
	return e
}

func mustCompound(t testing.TB, snbt string) nbt.Compound {
	t.Helper()
	v, err := nbt.Parse(snbt)
	if err != nil {
		t.Fatal(err)
	}
	return v.(nbt.Compound)
}

func (r *rig) ofKind(kind string) []*Entity {
	return slices.DeleteFunc(r.Entities(), func(e *Entity) bool { return e.kind != r.game.Entities().Named(kind) })
}

// onFloor counts the dropped items of one name.
func (r *rig) onFloor(name string) (count int) {
	for _, e := range r.Entities() {
		if e.Stack().Name() == name {
			count += e.Stack().Count
		}
	}
	return count
}

// ticksUntil runs until a condition holds, and fails the test if it takes longer than the limit.
func (r *rig) ticksUntil(limit int, what string, condition func() bool) (ticks int) {
	r.t.Helper()
	for ; !condition(); ticks++ {
		if ticks == limit {
			r.t.Fatalf("%s did not happen within %d ticks", what, limit)
		}
		r.run(1)
	}
	return ticks
}

// shownField returns the last value of a field that a client has been sent since the last call.
func (c *puppet) shownField(e *Entity, name string) (value any) {
	for _, m := range received[*proto.EntityMetadata](c) {
		if v := m.Get(e.kind, name); m.Entity == e.id && v != nil {
			value = v
		}
	}
	return value
}

func expectAbout[F float32 | float64](t *testing.T, what string, got, want F) {
	t.Helper()
	if math.Abs(float64(got-want)) > 0.01 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestAClientFollowsAMobWithoutDrift(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		c, cow := r.join("Alex"), r.summonAt("cow", 3, 0)
		start := cow.pos
		r.run(600)
		r.ticksUntil(500, "a rest", func() bool { return cow.vel == geom.Vec{} && cow.sentPos == cow.pos })
		spawns := received[*proto.SpawnEntity](c)
		if len(spawns) != 1 || spawns[0].Type != cow.kind || spawns[0].UUID != cow.uuid {
			t.Fatalf("spawned %v", spawns)
		}
		believed := spawns[0].Pos
		for _, move := range received[*proto.EntityMove](c) {
			believed = believed.Add(move.Delta)
		}
		if cow.pos.Dist(start) < 1 || believed.Dist(cow.pos) > 1e-3 {
			t.Errorf("the cow went from %v to %v, and the client has it at %v", start, cow.pos, believed)
		}

		cow.MoveTo(r.Dimension, geom.V(-20, 5, 20), geom.Rotation{})
		r.run(3)
		if jumps := received[*proto.EntityPosition](c); len(jumps) != 1 || jumps[0].Pos.Dist(cow.pos) > 0.5 {
			t.Errorf("a long move was sent as %v", jumps)
		}
		cow.MoveTo(r.Dimension, geom.V(100, 5, 0), geom.Rotation{})
		r.run(1)
		if gone := received[*proto.RemoveEntities](c); len(gone) != 1 {
			t.Errorf("leaving the view was sent as %v", gone)
		}
	})
}

func TestEveryKindOfEntityCanBeSummonedSeenAndKilled(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		c := r.join("Alex")
		var all []*Entity
		for _, kind := range game.Entities().All() {
			if kind.Name != "player" {
				all = append(all, r.summonAt(kind.Name, 20, 20, `{CustomName:'"Bob"'}`))
			}
		}
		r.run(1)
		if seen := len(received[*proto.SpawnEntity](c)); seen < len(all)-2 { // a block lands and an arrow hits
			t.Errorf("saw %d of %d", seen, len(all))
		}
		for _, e := range all {
			e.Kill()
		}
		r.run(dyingTicks + 1)
		for _, e := range all {
			if !e.removed {
				t.Errorf("the %s is still there", e.kind.Name)
			}
		}
	})
}

func TestPlayersSeeEachOthersGearAndStance(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		alex, steve := r.join("Alex"), r.join("Steve")
		if a, s := received[*proto.SpawnEntity](alex), received[*proto.SpawnEntity](steve); len(a) != 1 || len(s) != 1 || a[0].UUID != steve.uuid {
			t.Fatalf("Alex saw %v, and Steve %v", a, s)
		}
		received[*proto.Equipment](alex)
		steve.hold("iron_sword", 1)
		steve.crouch(true)
		steve.do(&proto.Swing{})
		if gear := received[*proto.Equipment](alex); len(gear) != 1 || gear[0].Items[0].Stack.Name() != "iron_sword" {
			t.Errorf("the sword was shown as %v", gear)
		}
		if pose, swings := alex.shownField(&steve.Entity, "pose"), received[*proto.Animation](alex); pose != proto.Pose("crouching") || len(swings) != 1 {
			t.Errorf("the pose is %v, after %d swings", pose, len(swings))
		}
		steve.session.Close()
		r.run(2)
		if gone := received[*proto.RemoveEntities](alex); len(gone) != 1 {
			t.Errorf("leaving was sent as %v", gone)
		}
	})
}

func TestSummonRefusesWhatCannotBe(t *testing.T) {
	r := newRig(t, Config{})
	for _, bad := range []struct {
		kind string
		pos  geom.Vec
		code fault.Code
	}{
		{"zombei", geom.Vec{}, fault.NotFound}, {"player", geom.Vec{}, fault.BadArgument},
		{"cow", geom.V(math.NaN(), 0, 0), fault.BadArgument}, {"cow", geom.V(0, 1e18, 0), fault.BadArgument},
	} {
		if _, err := r.Summon(bad.kind, bad.pos); !fault.Is(err, bad.code) {
			t.Errorf("%s at %v: %v", bad.kind, bad.pos, err)
		}
	}
}

func TestEntityDataReadsAndMerges(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		c := r.join("Alex")
		name := choose(game.Features.SavedTextIsNBT, `"Dolly"`, `'{"text":"Dolly"}'`)
		const patch = `{Health:3f,Sheared:1b,NoAI:1b,Tags:["a","b"],Pos:[2d,9d,2d],Invulnerable:1b}`
		sheep := r.summonAt("sheep", 1, 1, patch, `{CustomName:`+name+`}`)
		r.run(20)
		if got := sheep.Data(); !nbt.Matches(mustCompound(t, patch), got) || r.English(sheep.DisplayName()) != "Dolly" || sheep.Hurt(1) {
			t.Errorf("the sheep is %s", nbt.Format(got))
		}
		if before := sheep.Data(); sheep.MergeData(before) != nil || !nbt.Equal(before, sheep.Data()) {
			t.Errorf("its own data changed it from %s to %s", nbt.Format(before), nbt.Format(sheep.Data()))
		}
		if err := sheep.MergeData(mustCompound(t, `{Pos:[1e30d,0d,0d]}`)); !fault.Is(err, fault.BadArgument) {
			t.Errorf("a position outside the world: %v", err)
		}

		c.hold("bread", 3)
		want := `{foodLevel:20,Health:20f,Inventory:[{Slot:0b,id:"minecraft:bread",` + choose(game.Features.ItemComponents, "count:3", "Count:3b") + `}]}`
		if !nbt.Matches(mustCompound(t, want), c.Data()) || !fault.Is(c.MergeData(nil), fault.Denied) {
			t.Errorf("the player is %s", nbt.Format(c.Data()))
		}
	})
}

func FuzzMergeData(f *testing.F) {
	for _, seed := range []string{`{Motion:[9d,-9d,1e9d],Fire:-5s,Air:-900}`, `{Item:{id:"nope",count:900},Health:-1f}`,
		`{Owner:[I;1,2,3,4],Rotation:["x"],Tags:3,BlockState:{Name:"air"},CustomName:{}}`, `{Pos:[0d,-2e7d,0d]}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, snbt string) {
		v, _ := nbt.Parse(snbt)
		patch, ok := v.(nbt.Compound)
		if !ok {
			return
		}
		r := newRig(t, Config{})
		r.join("Alex")
		for _, kind := range []string{"wolf", "zombie", "item", "falling_block", "arrow", "oak_boat"} {
			e := r.summonAt(kind, 3, 3)
			_ = e.MergeData(patch) // a refusal is as good as a change
			if r.run(3); !e.pos.Finite() {
				t.Errorf("the %s is at %v", kind, e.pos)
			}
		}
	})
}
