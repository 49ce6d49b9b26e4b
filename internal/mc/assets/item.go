package assets

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// maxLayers is the game's own limit.
const maxLayers = 5

// faces are the textures of a block's model, the most telling first.
var faces = []string{"front", "all", "side", "texture", "cross", "wall", "top", "particle"}

// Layers returns the textures that show an item, the lowest first. A resource pack often has no models, so
// the last resort is a texture with the item's own name.
func (p *Pack) Layers(id string) []string {
	namespace, path := split(id)
	asItem, asBlock := namespace+":item/"+path, namespace+":block/"+path
	for _, layers := range [][]string{
		p.model(p.definedModel(id)).shown(), p.model(asItem).shown(), {asItem}, p.model(asBlock).shown(), {asBlock}, {asBlock + "_front"}, {asBlock + "_side"},
	} {
		if layers = slices.DeleteFunc(layers, p.lacks); len(layers) > 0 {
			return layers
		}
	}
	return nil
}

// Sprite returns the layers of an item that the game draws flat, and nil for one that it draws as a solid.
func (p *Pack) Sprite(id string) []string {
	namespace, path := split(id)
	asItem := namespace + ":item/" + path
	for _, layers := range [][]string{p.model(p.definedModel(id)).layers(), p.model(asItem).layers(), {asItem}} {
		if layers = slices.DeleteFunc(layers, p.lacks); len(layers) > 0 {
			return layers
		}
	}
	return nil
}

func (p *Pack) definedModel(id string) string {
	var definition any
	p.decode(asset(id, "items", ".json"), &definition)
	return usualModel(definition)
}

func (p *Pack) lacks(texture string) bool {
	_, err := fs.Stat(p.files, asset(texture, "textures", ".png"))
	return err != nil
}

// usualModel follows an item's definition to the model that it has in an inventory, when nothing is special.
func usualModel(node any) string {
	switch n := node.(type) {
	case string:
		return n
	case []any:
		if len(n) > 0 {
			return usualModel(n[0])
		}
	case map[string]any:
		keys := []string{"base", "model", "on_false", "fallback", "cases", "entries", "models"}
		if property, _ := n["property"].(string); strings.HasSuffix(property, "display_context") {
			keys = []string{"cases"} // Its fallback is the model in a hand.
		}
		for _, key := range keys {
			if model := usualModel(n[key]); model != "" {
				return model
			}
		}
	}
	return ""
}

func (m model) layers() (layers []string) {
	for i := range maxLayers {
		if name := m.texture(fmt.Sprint("layer", i)); name != "" {
			layers = append(layers, name)
		}
	}
	return layers
}

// shown returns the model's layers, or else the most telling of its faces.
func (m model) shown() []string {
	if layers := m.layers(); layers != nil {
		return layers
	}
	for _, key := range slices.Concat(faces, slices.Sorted(maps.Keys(m.textures))) {
		// A model with nothing but particles, such as a chest's, is drawn by the game's code.
		if name := m.texture(key); name != "" && (key != "particle" || len(m.textures) > 1) {
			return []string{name}
		}
	}
	return nil
}
