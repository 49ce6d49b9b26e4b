package state_test

import (
	"math"
	"slices"
	"testing"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

func TestBossBarsFollowTheirPacketsAndAreBounded(t *testing.T) {
	s := joined(data.Latest())
	apply(s,
		&proto.BossBar{ID: alex, Action: proto.BossAdd, Title: text.Translate("entity.minecraft.ender_dragon"), Health: 1},
		&proto.BossBar{ID: alex, Action: proto.BossHealth, Health: 0.25},
		&proto.BossBar{ID: eve, Action: proto.BossAdd, Health: 7},
		&proto.BossBar{ID: eve, Action: proto.BossTitle, Title: text.Literal("Raid")},
		&proto.BossBar{ID: golem, Action: proto.BossHealth, Health: 0.5},
	)
	want := []state.Boss{{ID: alex, Title: "Ender Dragon", Health: 0.25}, {ID: eve, Title: "Raid", Health: 1}}
	if !slices.Equal(s.Bosses, want) {
		t.Errorf("the bars are %v, want %v", s.Bosses, want)
	}
	if s.Apply(&proto.BossBar{ID: alex, Action: proto.BossRemove}); !slices.Equal(s.Bosses, want[1:]) {
		t.Errorf("after a removal the bars are %v", s.Bosses)
	}
	for i := range byte(200) {
		s.Apply(&proto.BossBar{ID: uuid.UUID{i}, Action: proto.BossAdd})
	}
	if len(s.Bosses) != 64 {
		t.Errorf("%d bars are kept", len(s.Bosses))
	}
}

func TestAnAdvancementIsNewsOnlyWhenItIsCompleted(t *testing.T) {
	const id = "end/kill_dragon"
	added := []proto.Advancement{{
		ID: id, Display: &proto.AdvancementDisplay{Title: text.Literal("Free the End")}, Requirements: [][]string{{"bed", "sword"}, {"home"}},
	}}
	met := func(names ...string) []proto.AdvancementProgress {
		criteria := []proto.Criterion{{Name: "sword"}}
		for _, name := range names {
			criteria = append(criteria, proto.Criterion{Name: name, MetAt: new(int64(1))})
		}
		return []proto.AdvancementProgress{{ID: id, Criteria: criteria}}
	}
	s := joined(data.Latest())
	for i, row := range []struct {
		packet proto.Advancements
		done   bool
		event  string
	}{
		{proto.Advancements{Progress: met("bed", "home")}, false, ""},
		{proto.Advancements{Added: added, Progress: met("home")}, false, ""},
		{proto.Advancements{Progress: met("bed", "home")}, true, "advancement: made the advancement Free the End"},
		{proto.Advancements{Added: added, Progress: met("bed", "home")}, true, ""},
		{proto.Advancements{Removed: []string{id}}, false, ""},
		{proto.Advancements{Reset: true, Added: added, Progress: met("bed", "home")}, true, ""},
	} {
		if event := apply(s, &row.packet); event != row.event || s.Advancements.Done(id) != row.done {
			t.Errorf("packet %d gave %q, and done is %v", i, event, s.Advancements.Done(id))
		}
	}
}

func TestOnlyTheDragonsCloudsAreBreath(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		s := joined(game)
		show := func(e *state.Entity, name string, value any) {
			index, _ := e.Type.MetadataIndex(name)
			s.Apply(&proto.EntityMetadata{Entity: e.ID, Fields: []proto.Field{{Index: uint8(index), Value: value}}})
		}
		spawn(s, 2, "area_effect_cloud", geom.V(1, 5, 0))
		far, near := spawn(s, 3, "area_effect_cloud", geom.V(9, 5, 0)), spawn(s, 4, "area_effect_cloud", geom.V(4, 5, 0))
		show(far, "particle", proto.DragonBreath(game))
		show(near, "particle", proto.DragonBreath(game))
		show(far, "radius", float32(math.MaxFloat32))
		want := []state.Cloud{{Entity: 4, Center: near.Pos, Radius: 3}, {Entity: 3, Center: far.Pos, Radius: 32}}
		if got := s.Breath(); !slices.Equal(got, want) {
			t.Errorf("the clouds are %v, want %v", got, want)
		}
	})
}
