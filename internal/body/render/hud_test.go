package render_test

import (
	"image"
	"testing"

	"github.com/golem/golem/internal/body/render"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
)

func TestEachReadingChangesItsOwnPartOfThePicture(t *testing.T) {
	game, r := data.Latest(), render.New(small)
	put := func(slot int, name string) func(stage) {
		return func(s stage) { s.CurrentView().Set(slot, item.Of(game, name, 1)) }
	}
	for name, test := range map[string]struct {
		menu   string
		change func(stage)
		within image.Rectangle
	}{
		"half a heart":  {"", func(s stage) { s.Self.Health = 19 }, image.Rect(225, 230, 230, 239)},
		"a drumstick":   {"", func(s stage) { s.Self.Food = 18 }, image.Rect(250, 230, 259, 239)},
		"air":           {"", func(s stage) { s.Apply(airLeft(s, 30)) }, image.Rect(322, 220, 331, 229)},
		"armour":        {"", put(window.HeadSlot, "iron_helmet"), image.Rect(149, 220, 230, 229)},
		"experience":    {"", func(s stage) { s.Self.Experience.Progress = 0.5 }, image.Rect(149, 241, 240, 246)},
		"the last slot": {"", put(window.HotbarStart+8, "stone"), image.Rect(312, 250, 328, 266)},
		"the selection": {"", func(s stage) { s.Inventory.Selected = 1 }, image.Rect(149, 247, 191, 269)},
		"the hand":      {"", func(s stage) { s.ApplySent(&proto.Swing{}) }, image.Rect(240, 135, 480, 270)},
		"the boss":      {"", func(s stage) { s.Bosses[0].Health = 0.5 }, image.Rect(240, 13, 331, 18)},
		"cracks":        {"", digAhead, image.Rect(190, 130, 290, 245)},
		"own grid":      {"own", put(window.GridStart+3, "stick"), image.Rect(266, 88, 282, 104)},
		"a result":      {"crafting", put(window.ResultSlot, "stick"), image.Rect(276, 87, 292, 103)},
		"a chest":       {"generic_9x3", put(26, "stick"), image.Rect(304, 105, 320, 121)},
		"fuel":          {"furnace", put(window.FuelSlot, "coal"), image.Rect(208, 105, 224, 121)},
	} {
		s := onField(game)
		s.Bosses = []state.Boss{{Title: "Ender Dragon", Health: 1}}
		s.Put(geom.P(0, 10, 4), "dirt")
		if test.menu == "own" {
			s.ApplySent(&proto.Click{Slot: window.MainStart})
		} else if test.menu != "" {
			s.Apply(&proto.OpenWindow{Window: 1, Menu: test.menu})
		}
		before := keep(r.Draw(still(s.State)))
		test.change(s)
		if area := changed(before, r.Draw(still(s.State))); area.Empty() || !area.In(test.within) {
			t.Errorf("%s changed %v, want a part of %v", name, area, test.within)
		}
	}
}

func airLeft(s stage, ticks int32) *proto.EntityMetadata {
	index, _ := s.Self.Type.MetadataIndex("air_supply")
	return &proto.EntityMetadata{Entity: s.Self.ID, Fields: []proto.Field{{Index: uint8(index), Value: ticks}}}
}

func digAhead(s stage) {
	s.ApplySent(&proto.Dig{Action: proto.StartDigging, Pos: geom.P(0, 10, 4)})
	s.Digging.Started -= 8
}

func TestAWindowThatWasOpenForOneTickStaysInSight(t *testing.T) {
	s, r := onField(data.Latest()), render.New(small)
	var camera render.Camera
	s.Apply(&proto.OpenWindow{Window: 1, Menu: "generic_9x3"})
	frames := 0
	for range 20 {
		if r.Draw(camera.Shoot(s.State)).RGBAAt(300, 60).R == 0xc8 {
			frames++
		}
		s.Advance()
		s.ApplySent(&proto.CloseWindow{Window: 1})
	}
	if frames != 6 {
		t.Errorf("it was in %d frames", frames)
	}
}
