package lookup

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/settings"
)

// NoAssets means that assets.path does not name a client jar or a resource pack.
const NoAssets fault.Code = "no_assets"

const (
	maxAssetBytes = 16 << 20
	// maxLinks bounds a chain of parents or of references, which a broken pack may close into a ring.
	maxLinks = 16
	// maxLayers is the game's own limit.
	maxLayers = 5
)

// faces are the textures of a block's model, the most telling first.
var faces = []string{"front", "all", "side", "texture", "cross", "wall", "top", "particle"}

// pack is a client jar or a resource pack, zipped or not.
type pack struct {
	fs.FS
	io.Closer
}

func openPack(path string) (pack, error) {
	const hint = "an admin can set it in " + settings.ServerFile + " to a client jar, such as .minecraft/versions/1.21.8/1.21.8.jar, or to a resource pack"
	if path == "" {
		return pack{}, fault.New(NoAssets, "assets.path is not set, and Golem carries none of the game's art").WithHint(hint)
	}
	var p pack
	if root, err := os.OpenRoot(path); err == nil {
		p = pack{root.FS(), root}
	} else if archive, err := zip.OpenReader(path); err == nil {
		p = pack{archive, archive}
	} else {
		return pack{}, fault.New(NoAssets, "assets.path: %w", err).WithHint(hint)
	}
	if textures, _ := fs.Glob(p.FS, "assets/*/textures"); textures == nil {
		p.Close()
		return pack{}, fault.New(NoAssets, "assets.path holds no textures, as a server's jar does not").WithHint(hint)
	}
	return p, nil
}

// asset returns the file of a name such as minecraft:item/apple.
func asset(name, folder, extension string) string {
	namespace, path := split(name)
	return "assets/" + namespace + "/" + folder + "/" + path + extension
}

func split(name string) (namespace, path string) {
	if namespace, path, ok := strings.Cut(name, ":"); ok {
		return namespace, path
	}
	return "minecraft", name
}

func (p pack) read(file string) ([]byte, error) {
	f, err := p.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxAssetBytes+1))
	if len(data) > maxAssetBytes {
		return nil, fmt.Errorf("the file is over %d MiB", maxAssetBytes>>20)
	}
	return data, err
}

func (p pack) decode(file string, v any) bool {
	data, err := p.read(file)
	return err == nil && json.Unmarshal(data, v) == nil
}

// layers returns the textures that show an item, the lowest first. A resource pack often has no models, so
// the last resort is a texture with the item's own name.
func (p pack) layers(id string) []string {
	namespace, path := split(id)
	asItem, asBlock := namespace+":item/"+path, namespace+":block/"+path
	var definition any
	p.decode(asset(id, "items", ".json"), &definition)
	for _, layers := range [][]string{
		p.modelLayers(usualModel(definition)), p.modelLayers(asItem), {asItem}, p.modelLayers(asBlock), {asBlock}, {asBlock + "_front"}, {asBlock + "_side"},
	} {
		if layers = slices.DeleteFunc(layers, p.lacks); len(layers) > 0 {
			return layers
		}
	}
	return nil
}

func (p pack) lacks(texture string) bool {
	_, err := fs.Stat(p.FS, asset(texture, "textures", ".png"))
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

func (p pack) modelLayers(model string) (layers []string) {
	textures := p.textures(model)
	resolve := func(key string) string {
		name := textures[key]
		for i := 0; i < maxLinks && strings.HasPrefix(name, "#"); i++ {
			name = textures[name[1:]]
		}
		return name
	}
	for i := range maxLayers {
		if name := resolve(fmt.Sprint("layer", i)); name != "" {
			layers = append(layers, name)
		}
	}
	if layers != nil {
		return layers
	}
	for _, key := range slices.Concat(faces, slices.Sorted(maps.Keys(textures))) {
		// A model with nothing but particles, such as a chest's, is drawn by the game's code.
		if name := resolve(key); name != "" && (key != "particle" || len(textures) > 1) {
			return []string{name}
		}
	}
	return nil
}

// textures returns those of a model and of its parents.
func (p pack) textures(model string) map[string]string {
	textures := map[string]string{}
	for range maxLinks {
		var m struct {
			Parent   string
			Textures map[string]any
		}
		if !p.decode(asset(model, "models", ".json"), &m) {
			break
		}
		for key, value := range m.Textures {
			if detailed, ok := value.(map[string]any); ok {
				value = detailed["sprite"]
			}
			if textures[key] == "" {
				textures[key], _ = value.(string)
			}
		}
		model = m.Parent
	}
	return textures
}
