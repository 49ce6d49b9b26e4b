package lookup

import (
	"archive/zip"
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/assets"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/settings"
)

var red, blue, none = color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 255}, color.NRGBA{}

// stripes is a texture two pixels wide, with a row of each colour.
func stripes(rows ...color.NRGBA) string {
	picture := image.NewNRGBA(image.Rect(0, 0, 2, len(rows)))
	for y, c := range rows {
		picture.Set(0, y, c)
		picture.Set(1, y, c)
	}
	var out bytes.Buffer
	_ = png.Encode(&out, picture)
	return out.String()
}

// packs returns the same files as a folder and as a jar.
func packs(t *testing.T, files map[string]string) (folder, jar string) {
	tree := fstest.MapFS{}
	for name, data := range files {
		tree["assets/"+name] = &fstest.MapFile{Data: []byte(data)}
	}
	folder, jar = t.TempDir(), filepath.Join(t.TempDir(), "client.jar")
	var zipped bytes.Buffer
	z := zip.NewWriter(&zipped)
	for _, err := range []error{os.CopyFS(folder, tree), z.AddFS(tree), z.Close(), os.WriteFile(jar, zipped.Bytes(), 0o600)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return folder, jar
}

func TestTextureIsFoundAsTheGameFindsIt(t *testing.T) {
	right, wrong := stripes(red, blue), stripes(blue, blue)
	folder, jar := packs(t, map[string]string{
		"minecraft/textures/item/apple.png":       right,
		"minecraft/textures/block/magma.png":      stripes(red, blue, none, none),
		"minecraft/models/item/magma_block.json":  `{"parent": "minecraft:block/magma_block"}`,
		"minecraft/models/block/magma_block.json": `{"parent": "block/cube", "textures": {"all": "#own", "own": {"sprite": "block/magma"}}}`,
		"minecraft/models/block/cube.json":        `{"textures": {"all": "block/wrong", "particle": "block/wrong"}}`,
		"minecraft/textures/block/wrong.png":      wrong,
		"minecraft/textures/block/oven_front.png": right,
		"minecraft/textures/item/cap.png":         stripes(red, none),
		"minecraft/models/item/flask.json":        `{"textures": {"layer0": "block/wrong", "layer1": "item/cap"}}`,
		"minecraft/items/bow.json":                `{"model": {"type": "condition", "on_true": {"model": "block/cube"}, "on_false": {"model": "item/flask"}}}`,
		"minecraft/items/spear.json":              `{"model": {"property": "minecraft:display_context", "cases": [{"model": {"model": "item/flask"}}], "fallback": {"model": "block/cube"}}}`,
		"gems/textures/item/ruby.png":             right,
		"minecraft/models/item/ring.json":         `{"parent": "item/ring", "textures": {"a": "#b", "b": "#a"}}`,
		"minecraft/models/item/chest.json":        `{"textures": {"particle": "block/wrong"}}`,
		"minecraft/models/item/stray.json":        `{"textures": {"layer0": "../../minecraft/textures/item/apple"}}`,
		"minecraft/textures/item/torn.png":        right[:40],
	})
	for _, path := range []string{folder, jar} {
		for _, item := range []string{"apple", " Minecraft:Apple", "magma block", "oven", "flask", "bow", "spear", "gems:ruby"} {
			o := call(t, textureTool(path), map[string]any{"item": item})
			if len(o.Images) != 1 {
				t.Fatalf("%s: %s", item, o.Text)
			}
			shown, err := png.Decode(bytes.NewReader(o.Images[0].Data))
			if err != nil || shown.Bounds().Size() != image.Pt(256, 256) {
				t.Fatalf("%s: %v", item, err)
			}
			if upper, lower := color.NRGBAModel.Convert(shown.At(255, 127)), color.NRGBAModel.Convert(shown.At(0, 255)); upper != red || lower != blue {
				t.Errorf("%s is %v over %v, from %s", item, upper, lower, o.Data)
			}
		}
		for item, want := range map[string]fault.Code{
			"pear": fault.NotFound, "ring": fault.NotFound, "chest": fault.NotFound, "stray": fault.NotFound,
			"../apple": fault.BadArgument, "": fault.BadArgument, "a:b:c": fault.BadArgument, "torn": fault.Failed,
		} {
			if o := call(t, textureTool(path), map[string]any{"item": item}); !failedWith(o, want) {
				t.Errorf("%q: %s, want %s", item, o.Text, want)
			}
		}
	}
}

func TestPathWithoutArtSaysWhatToSet(t *testing.T) {
	folder, serverJar := packs(t, map[string]string{"minecraft/lang/en_us.json": "{}"})
	for _, path := range []string{"", serverJar, folder, folder + "/missing", folder + "/assets/minecraft/lang/en_us.json"} {
		if o := call(t, textureTool(path), map[string]any{"item": "apple"}); !failedWith(o, assets.NoAssets) || !strings.Contains(o.Text, "assets.path") {
			t.Errorf("%q: %s", path, o.Text)
		}
	}
}

func TestTextureToolIsOnlyForAModelThatCanSee(t *testing.T) {
	for vision, want := range map[bool]string{false: "search_web fetch_url", true: "search_web fetch_url get_item_texture"} {
		var names []string
		for _, offered := range Tools(&models.Model{Vision: vision}, settings.Server{}) {
			names = append(names, offered.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("with vision %t: %s", vision, got)
		}
	}
}
