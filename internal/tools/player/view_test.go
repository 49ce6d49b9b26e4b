package player_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/picture"
	"github.com/golem/golem/internal/settings"
)

func TestViewShowsWhatIsAheadInTheUsersTextures(t *testing.T) {
	r := newRig(t, arena.Config{})
	r.World.Fill(geom.P(3, 5, -3), geom.P(3, 9, 3), "red_wool")
	r.must("mc_act", `{"mode":"look","x":3,"y":6,"z":0}`)
	expect := func(want string) {
		t.Helper()
		outcome := r.must("mc_map", `{"format":"view"}`, "facing east", "view.png")
		view, err := png.Decode(bytes.NewReader(outcome.Images[0].Data))
		if err != nil {
			t.Fatal(err)
		}
		red, _, blue, _ := view.At(440, 230).RGBA()
		if !map[string]bool{"red": red > 2*blue, "blue": blue > 2*red}[want] {
			t.Errorf("the wall is %v, not %s", view.At(440, 230), want)
		}
	}
	write := func(name string, content []byte) {
		path := filepath.Join(r.home, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o755)
		if err := os.WriteFile(path, content, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write(settings.ServerFile, []byte(`{"assets.path": "pack"}`))
	expect("red") // the pack is missing
	dyed := image.NewRGBA(image.Rect(0, 0, 1, 1))
	dyed.Set(0, 0, color.RGBA{B: 255, A: 255})
	write("pack/assets/minecraft/textures/block/red_wool.png", picture.Encode(dyed))
	expect("blue")
}
