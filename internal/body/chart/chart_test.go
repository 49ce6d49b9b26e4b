package chart

import (
	"image/color"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// meadow is one chunk west of x=0, with grass at y=3.
func meadow(blocks map[geom.Pos]string) *world.World {
	game := data.Latest()
	w := world.New(game, 0, 32)
	w.SetColumn(geom.ChunkPos{X: -1}, world.NewColumn(game, 0, 32))
	for i := range 256 {
		w.SetState(geom.P(-16+i%16, 3, i/16), game.Blocks().MustParse("grass_block"))
	}
	for pos, block := range blocks {
		w.SetState(pos, game.Blocks().MustParse(block))
	}
	return w
}

func TestCharsPutEachBlockAtItsCoordinates(t *testing.T) {
	feet := geom.P(-2, 4, 5)
	w := meadow(map[geom.Pos]string{
		geom.P(-4, 4, 3): "oak_log", geom.P(-4, 5, 3): "oak_log", geom.P(-2, 8, 5): "oak_leaves",
		geom.P(-1, 3, 4): "water", geom.P(-3, 4, 6): "chest", geom.P(-2, 4, 4): "poppy",
		geom.P(-2, 3, 7): "air", geom.P(-2, 1, 7): "lava",
	})
	got := Chart{World: w, Feet: feet, Radius: 2, Marks: []Mark{{geom.P(-4, 4, 7), Monster}, {geom.P(-5, 4, 7), Player}, {feet, Self}}}.Chars()
	const want = `North is up. Rows are z; each grid runs from x=-4 to x=0, 1 block(s) a character.
    3 T...? 2000?
    4 ...~? 0000?
    5 ..@.? 0000?
    6 .a..? 0100?
    7 X.!.? 00b0?
Left: T log, . grass_block, ? not loaded, ~ water, a chest, ! lava, X monster, @ you
Right: where feet would stand. 0 is your y=4, 1-9 higher, a-i 1-9 lower (9 and i: or more).`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestUnderARoofTheRoomIsShown(t *testing.T) {
	feet := geom.P(-8, 4, 8)
	w := meadow(map[geom.Pos]string{geom.P(-8, 6, 8): "stone", geom.P(-8, 6, 7): "stone", geom.P(-7, 5, 8): "stone"})
	got := Chart{World: w, Feet: feet, Radius: 1, Marks: []Mark{{geom.P(-9, 20, 8), Monster}, {feet, Self}}}.Chars()
	if !strings.Contains(got, "cut at y=5") || !strings.Contains(got, "7 ... 000\n    8 .@# 002\n") {
		t.Error(got)
	}
}

func TestWideChartsStaySmall(t *testing.T) {
	got := Chart{World: meadow(nil), Feet: geom.P(-8, 4, 8), Radius: 128}.Chars()
	if len(got) > 2800 || !strings.Contains(got, "x=-136 to x=120, 8 block(s)") {
		t.Errorf("%d bytes:\n%s", len(got), got)
	}
}

func TestPictureShowsBlocksWhereTheyAre(t *testing.T) {
	feet := geom.P(-2, 4, 5)
	img := Chart{World: meadow(map[geom.Pos]string{geom.P(-3, 3, 6): "water"}), Feet: feet, Radius: 2, Marks: []Mark{{feet, Self}}}.Picture()
	at := func(x, z int) color.RGBA {
		scale := img.Bounds().Dx() / 5
		return img.RGBAAt((x+4)*scale+scale/2, (z-3)*scale+scale/2)
	}
	if c := at(-3, 6); c.B <= c.G || c.B <= c.R {
		t.Errorf("water is %v", c)
	}
	if c := at(-1, 6); c.G <= c.B || c.G <= c.R {
		t.Errorf("grass is %v", c)
	}
	if self, unloaded := at(-2, 5), at(0, 6); self != (color.RGBA{255, 255, 255, 255}) || unloaded.G > 40 {
		t.Errorf("the player is %v and the unloaded chunk %v", self, unloaded)
	}
}
