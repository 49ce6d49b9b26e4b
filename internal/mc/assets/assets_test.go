package assets

import (
	"fmt"
	"testing"
	"testing/fstest"
)

func packOf(files map[string]string) *Pack {
	tree := fstest.MapFS{}
	for name, content := range files {
		tree["assets/minecraft/"+name+".json"] = &fstest.MapFile{Data: []byte(content)}
	}
	return &Pack{files: tree}
}

const (
	postStates = `{"multipart": [{"apply": [{"model": "block/post"}, {"model": "block/other"}]},
		{"when": {"north": "low|tall", "lit": false}, "apply": {"model": "minecraft:block/post", "y": 90}},
		{"when": {"OR": [{"north": "!low"}, {"AND": [{"north": "low"}, {"lit": "true"}]}]}, "apply": {"model": "block/post", "y": 180}}]}`
	shapeModel = `{"textures": {"up": "#all"}, "elements": [{"from": [0, 0, 0], "to": [16, 8, 16], "faces": {"up": {"texture": "#up"}}}]}`
)

func TestBlockChoosesModelsByItsProperties(t *testing.T) {
	p := packOf(map[string]string{
		"blockstates/wall":   postStates,
		"blockstates/lamp":   `{"variants": {"lit=false": {"model": "block/post"}, "lit=true,north=low": {"model": "block/post", "y": 270}}}`,
		"blockstates/ring":   `{"variants": {"": {"model": "block/ring"}}}`,
		"models/block/ring":  `{"parent": "block/ring"}`,
		"models/block/post":  `{"parent": "block/shape", "textures": {"all": "block/stone"}}`,
		"models/block/shape": shapeModel,
	})
	for state, want := range map[[3]string]string{
		{"wall", "low", "false"}: "[0 90]", {"wall", "tall", "false"}: "[0 90 180]", {"wall", "low", "true"}: "[0 180]",
		{"lamp", "low", "false"}: "[0]", {"lamp", "low", "true"}: "[270]", {"lamp", "none", "true"}: "[]", {"ring"}: "[]", {"absent"}: "[]",
	} {
		var turns []float64
		for _, e := range p.Block(state[0], func(name string) string { return map[string]string{"north": state[1], "lit": state[2]}[name] }) {
			if turns = append(turns, e.Turn.Y); e.Faces["up"].Texture != "block/stone" || e.To[1] != 8 {
				t.Errorf("%v has %+v", state, e)
			}
		}
		if got := fmt.Sprint(turns); got != want {
			t.Errorf("%v has the turns %s, want %s", state, got, want)
		}
	}
}

func FuzzBlock(f *testing.F) {
	f.Add(postStates, shapeModel)
	f.Add(`{"variants": {"": []}}`, `{"parent": "block/post", "textures": {"a": "#a"}, "elements": [{"faces": null}]}`)
	f.Fuzz(func(t *testing.T, states, model string) {
		p := packOf(map[string]string{"blockstates/post": states, "models/block/post": model})
		if n := len(p.Block("post", func(string) string { return "low" })); n > maxElements {
			t.Errorf("%d elements", n)
		}
		p.Layers("post")
	})
}
