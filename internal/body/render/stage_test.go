package render_test

import (
	"image"
	"slices"
	"testing"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/body/render"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
	"github.com/golem/golem/internal/sampledata/sampleworld"
)

// stage is a state that is set by hand, with no server.
type stage struct {
	*state.State
	sampleworld.Terrain
	game *data.Game
}

// onField puts the player at noon on four chunks of stone, at 0 10 0 and facing south.
func onField(game *data.Game) stage {
	s := newStage(game, sampleworld.Field(game))
	s.stand(geom.P(0, 10, 0).Feet(), 0, 0)
	return s
}

// inSample gives the player some gear, and terrain that the game made.
func inSample(tb testing.TB, name string) stage {
	game := data.MustLoad("1.21.4")
	s := newStage(game, sampleworld.Load(tb, name, game))
	registries, err := proto.DefaultRegistries(game)
	if err != nil {
		tb.Fatal(err)
	}
	s.Apply(&proto.RegistryData{Registries: registries})
	s.carry("iron_pickaxe", "oak_log", "cobblestone", "torch", "bread", "stone_sword", "crafting_table", "water_bucket", "red_bed")
	return s
}

func newStage(game *data.Game, terrain sampleworld.Terrain) stage {
	s := stage{state.New(game, "Golem", uuid.Nil), terrain, game}
	s.State.World, s.Dimension, s.Self.Placed, s.Clock.DayTime, s.Ticks = terrain.World, "overworld", true, 6000, 1
	return s
}

func (s stage) stand(feet geom.Vec, yaw, pitch float32) {
	s.ApplySent(&proto.Move{Pos: feet, Rotation: geom.Rotation{Yaw: yaw, Pitch: pitch}, Moved: true, Turned: true, OnGround: true})
}

// carry fills the hotbar, and then the rest of the inventory.
func (s stage) carry(names ...string) {
	for i, name := range names {
		s.Inventory.Slots[window.FromPlayerIndex(i)] = item.Of(s.game, name, min(s.game.Items().Named(name).StackSize, 1+i*11%40))
	}
}

func (s stage) summon(name string, feet geom.Vec, yaw float32) *state.Entity {
	id := int32(s.Entities.Len() + 1)
	s.Apply(&proto.SpawnEntity{Entity: id, Type: s.game.Entities().Named(name), Placement: proto.Placement{Pos: feet, Rotation: geom.Rotation{Yaw: yaw}}, HeadYaw: yaw})
	return s.Entities.Get(id)
}

// small is quick to draw, and its interface has one pixel to the unit.
var small = render.Options{Width: 480, Height: 270, Distance: 32}

func still(s *state.State) *render.Scene { return new(render.Camera).Shoot(s) }

// keep copies a picture, which its renderer would overwrite.
func keep(picture *image.RGBA) *image.RGBA {
	return &image.RGBA{Pix: slices.Clone(picture.Pix), Stride: picture.Stride, Rect: picture.Rect}
}

// changed returns the smallest rectangle that holds every difference.
func changed(a, b *image.RGBA) (area image.Rectangle) {
	for i := 0; i < len(a.Pix); i += 4 {
		if [4]byte(a.Pix[i:]) != [4]byte(b.Pix[i:]) {
			x, y := i%a.Stride/4, i/a.Stride
			area = area.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return area
}
