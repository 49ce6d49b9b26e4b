package render_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/golem/golem/internal/body/render"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/world"
)

func brightness(c color.RGBA) int { return int(c.R) + int(c.G) + int(c.B) }

func TestBlocksLieWhereTheEyeWouldSeeThem(t *testing.T) {
	s, r := onField(data.Latest()), render.New(small)
	s.Fill(geom.P(3, 11, 6), geom.P(3, 11, 6), "red_wool") // east, which is on the left of one who faces south
	s.Fill(geom.P(-3, 14, 6), geom.P(-3, 14, 6), "lime_wool")
	picture := r.Draw(still(s.State))
	if c := picture.RGBAAt(140, 138); c.R < 2*c.G {
		t.Errorf("on the left is %v, not red", c)
	}
	if c := picture.RGBAAt(340, 40); c.G < 2*c.B {
		t.Errorf("on the upper right is %v, not green", c)
	}
}

func TestEachPlaceHasItsOwnAir(t *testing.T) {
	r := render.New(small)
	for name, test := range map[string]struct {
		change func(stage)
		fits   func(c color.RGBA) bool
	}{
		"noon":   {func(stage) {}, func(c color.RGBA) bool { return c.B > 220 && c.R < c.G }},
		"night":  {func(s stage) { s.Clock.DayTime = 18000 }, func(c color.RGBA) bool { return brightness(c) < 150 && c.B > c.R }},
		"rain":   {func(s stage) { s.Weather.Rain = 1 }, func(c color.RGBA) bool { return c.B < 170 && c.R > 110 }},
		"nether": {func(s stage) { s.Dimension = "the_nether" }, func(c color.RGBA) bool { return c.R > 2*c.B }},
		"end":    {func(s stage) { s.Dimension = "the_end" }, func(c color.RGBA) bool { return c.B > c.R && c.R > c.G }},
		"water":  {func(s stage) { s.Fill(geom.P(-16, 10, -16), geom.P(15, 30, 15), "water") }, func(c color.RGBA) bool { return c.B > 3*c.R }},
		"lava":   {func(s stage) { s.Fill(geom.P(-4, 10, -4), geom.P(4, 14, 4), "lava") }, func(c color.RGBA) bool { return c.R > 180 && c.B < 30 }},
		"buried": {func(s stage) { s.Put(geom.P(0, 11, 0), "sand") }, func(c color.RGBA) bool { return brightness(c) < 80 }},
	} {
		s := onField(data.Latest())
		test.change(s)
		if c := r.Draw(still(s.State)).RGBAAt(200, 130); !test.fits(c) {
			t.Errorf("%s: the horizon is %v", name, c)
		}
	}
}

func TestLightComesFromTheSkyAndFromTorches(t *testing.T) {
	s, r := onField(data.Latest()), render.New(small)
	s.Fill(geom.P(-4, 10, -4), geom.P(4, 14, 4), "white_wool")
	s.Fill(geom.P(-3, 10, -3), geom.P(3, 13, 3), "air")
	wall := func() color.RGBA { return r.Draw(still(s.State)).RGBAAt(220, 120) }
	shut := wall()
	s.Put(geom.P(-2, 14, 2), "glass")
	skylit := wall()
	s.Put(geom.P(-2, 14, 2), "stone")
	s.Put(geom.P(-1, 10, 2), "torch")
	torchlit := wall()
	if brightness(shut) < 100 || brightness(skylit) < 2*brightness(shut) || brightness(torchlit) < 2*brightness(shut) || torchlit.R < torchlit.B+20 {
		t.Errorf("the wall is %v when shut in, %v under a skylight and %v by a torch", shut, skylit, torchlit)
	}
}

func TestStillWaterHasNoFacesButItsSurface(t *testing.T) {
	s, r := onField(data.Latest()), render.New(small)
	s.Fill(geom.P(1, 3, 1), geom.P(8, 9, 5), "water")
	s.Put(geom.P(3, 7, 4), "stone")
	s.Put(geom.P(5, 3, 2), "oak_stairs[waterlogged=true]")
	r.Draw(still(s.State))
	if n := r.TranslucentFacets(); n != 8*5 {
		t.Errorf("a pond of 8 by 5 has %d faces", n)
	}
}

func TestKeptMeshesLookTheSameAsFreshOnes(t *testing.T) {
	tiny := render.Options{Width: 96, Height: 54, Distance: 32}
	s, kept, random := onField(data.Latest()), render.New(tiny), rand.New(rand.NewPCG(1, 2))
	s.stand(geom.V(-14, 20, -14), -45, 25)
	blocks := []string{"stone", "stone", "air", "water", "glowstone", "oak_leaves", "glass", "lava"}
	for step := range 40 {
		kept.Draw(still(s.State))
		corner := geom.P(random.IntN(24)-12, 5+random.IntN(55), random.IntN(24)-12)
		s.Fill(corner, corner.Offset(random.IntN(8), random.IntN(2), random.IntN(8)), blocks[random.IntN(len(blocks))])
		if step == 30 {
			s.Unload(geom.ChunkPos{})
		}
		scene := still(s.State)
		if area := changed(kept.Draw(scene), render.New(tiny).Draw(scene)); !area.Empty() {
			t.Fatalf("after change %d, at %v, the pixels in %v are stale", step, corner, area)
		}
	}
}

func TestASceneStaysAsItWasTaken(t *testing.T) {
	s := onField(data.Latest())
	s.carry("bread")
	cow := s.summon("cow", geom.V(0, 10, 4), 0)
	scene := still(s.State)
	before := render.New(small).Draw(scene)
	s.Fill(geom.P(-2, 10, 2), geom.P(2, 12, 2), "stone")
	s.carry("apple")
	cow.Pos.X++
	if area := changed(before, render.New(small).Draw(scene)); !area.Empty() {
		t.Errorf("%v changed with the state", area)
	}
}

func TestALongWalkKeepsOnlyWhatIsNear(t *testing.T) {
	s, r := onField(data.Latest()), render.New(render.Options{Width: 32, Height: 18, Distance: 16})
	for x := range int32(100) {
		s.SetColumn(geom.ChunkPos{X: x + 1}, world.NewColumn(s.game, 0, 64))
		s.stand(geom.V(16*float64(x), 10, 0), -90, 0)
		r.Draw(still(s.State))
	}
	if n := r.ColumnsKept(); n > 5 {
		t.Errorf("%d columns are kept", n)
	}
}

func TestEveryKindOfEntityThatHasABodyShows(t *testing.T) {
	r := render.New(render.Options{Width: 160, Height: 90, Distance: 32})
	s := onField(data.Latest())
	empty := keep(r.Draw(still(s.State)))
	bodiless := map[string]bool{"fishing_bobber": true, "llama_spit": true, "shulker_bullet": true, "wither_skull": true, "breeze_wind_charge": true}
	for _, kind := range s.game.Entities().All() {
		e := s.summon(kind.Name, geom.V(0.5, 11, 2+2*float64(kind.Width)), 150)
		if shows := !changed(empty, r.Draw(still(s.State))).Empty(); !shows && kind.Category != data.Object && !bodiless[kind.Name] {
			t.Errorf("%s does not show", kind.Name)
		}
		s.Apply(&proto.RemoveEntities{Entities: []int32{e.ID}})
	}
}

func TestNonsenseFromAServerIsDrawnWithoutHarm(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {7, 90}, {160, 90}} {
		r := render.New(render.Options{Width: size.X, Height: size.Y})
		for _, v := range []float64{math.NaN(), math.Inf(1), -1e30, 1e9} {
			s := onField(data.Latest())
			odd := float32(v)
			s.Self.Health, s.Self.Food, s.Self.Experience.Progress, s.Weather.Rain, s.Clock.DayTime = odd, int(v), odd, odd, int64(v)
			for _, name := range []string{"ender_dragon", "player", "falling_block", "item", "area_effect_cloud", "arrow"} {
				e := s.summon(name, geom.V(0, 10, 5), odd)
				e.Data, e.Velocity, e.Name = int32(v), geom.V(v, v, v), "\xff\x00世界"
			}
			s.Apply(&proto.Explosion{Center: geom.V(v, v, v)})
			s.Apply(&proto.OpenWindow{Window: 1, Menu: "merchant"})
			s.Apply(&proto.WindowContents{Window: 1, Slots: make([]item.Stack, 500)})
			r.Draw(still(s.State))
			s.stand(geom.V(0, 3e7, 0), odd, odd)
			if got := r.Draw(still(s.State)).Rect.Size(); got != size {
				t.Errorf("the picture is %v, want %v", got, size)
			}
		}
	}
}
