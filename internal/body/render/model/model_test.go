package model

import (
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/render/art"
	"github.com/golem/golem/internal/mc/assets"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/picture"
)

func TestEveryBlockItemAndCreatureHasAShape(t *testing.T) {
	versions := data.Versions()
	if versions = []string{versions[0], versions[len(versions)-1]}; testing.Short() {
		versions = versions[:1]
	}
	for _, version := range versions {
		game := data.MustLoad(version)
		set := NewSet(game, nil)
		for _, kind := range game.Blocks().All() {
			unseen := art.Is(kind.Name, "air *_air water lava bubble_column barrier light structure_void moving_piston tripwire")
			// Vines and their like have no face until a property gives them one.
			if shown := len(set.Block(kind.Default).Faces)+len(set.Block(kind.First).Faces)+len(set.Block(kind.Last).Faces) > 0; shown == unseen {
				t.Errorf("%s: %s is shown: %t", version, kind.Name, shown)
			}
		}
		for _, kind := range game.Items().All() {
			if len(set.Item(kind).Faces) == 0 {
				t.Errorf("%s: the item %s has no faces", version, kind.Name)
			}
		}
		for _, kind := range game.Entities().All() {
			if len(set.Creature(kind)) == 0 {
				t.Errorf("%s: %s has no parts", version, kind.Name)
			}
		}
	}
}

func TestOnlyWholeSolidBlocksHideTheirNeighbours(t *testing.T) {
	game := data.Latest()
	set := NewSet(game, nil)
	for name, want := range map[string]bool{
		"stone": true, "grass_block": true, "oak_log[axis=x]": true, "soul_sand": true, "oak_slab[type=double]": true, "snow[layers=8]": true,
		"glass": false, "ice": false, "oak_leaves": false, "oak_slab": false, "oak_stairs": false, "chest": false, "water": false, "spawner": false,
	} {
		if got := set.Block(game.Blocks().MustParse(name)).Opaque; got != want {
			t.Errorf("%s is opaque: %t", name, got)
		}
	}
}

func TestAPackSuppliesWhatItHasAndNoMore(t *testing.T) {
	const magenta = 0xffff00ff
	strip := image.NewRGBA(image.Rect(0, 0, 48, 96)) // an animation, of a size that is no power of two
	draw.Draw(strip, image.Rect(0, 0, 48, 48), image.NewUniform(color.RGBA{R: 255, B: 255, A: 255}), image.Point{}, draw.Src)
	png, dir := string(picture.Encode(strip)), t.TempDir()
	for name, content := range map[string]string{
		"textures/block/oak_planks.png": png, "textures/item/apple.png": png, "textures/entity/zombie/zombie.png": png,
		"textures/block/stone.png":  "damaged",
		"blockstates/furnace.json":  `{"variants": {"facing=east": {"model": "block/plate", "y": 90}, "facing=north": {"model": "block/plate", "x": 90}}}`,
		"models/block/plate.json":   `{"textures": {"a": "block/oak_planks"}, "elements": [{"from": [0,0,0], "to": [16,16,1], "faces": {"north": {"texture": "#a"}}}]}`,
		"blockstates/dirt.json":     `{"variants": {"": {"model": "block/missing"}}}`,
		"models/block/missing.json": `{"elements": [{"from": [0,0,0], "to": [16,16,1], "faces": {"north": {"texture": "#nothing"}}}]}`,
	} {
		path := filepath.Join(dir, "assets/minecraft", name)
		_ = os.MkdirAll(filepath.Dir(path), 0o755)
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	pack, err := assets.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer pack.Close()
	game := data.Latest()
	set := NewSet(game, pack)
	block := func(state string) []Face { return set.Block(game.Blocks().MustParse(state)).Faces }
	packed := func(f Face) bool { return f.Texture.At(0, 0) == magenta && f.Texture.At(-1, -1) == magenta }
	for name, faces := range map[string][]Face{
		"stairs": block("oak_stairs"), "apple": set.Item(game.Items().Named("apple")).Faces, "zombie": set.Creature(game.Entities().Named("zombie"))[0].Faces,
	} {
		if !packed(faces[0]) {
			t.Errorf("the %s did not come from the pack", name)
		}
	}
	for state, side := range map[string]geom.Face{"furnace[facing=east]": geom.East, "furnace[facing=north]": geom.Down} {
		if faces := block(state); len(faces) != 1 || faces[0].Side != side || !faces[0].Flush {
			t.Errorf("%s has %+v, want one face on its %v", state, faces, side)
		}
	}
	for _, state := range []string{"stone", "dirt", "sand"} {
		if faces := block(state); len(faces) != 6 || slices.ContainsFunc(faces, packed) {
			t.Errorf("%s did not keep its own look", state)
		}
	}
}
