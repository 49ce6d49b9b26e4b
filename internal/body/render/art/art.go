// Package art supplies textures under the names that the game gives them. It paints its own from a few
// patterns and strokes, and takes those of a client jar or a resource pack in their place when it has one.
package art

import (
	"image"
	"strings"

	"golang.org/x/image/draw"

	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/assets"
)

// Color is 0xAARRGGBB. The tables here leave out the alpha of opaque colours.
type Color = raster.Color

// size is the side of every texture that is painted here.
const size = 16

// Library makes each texture once. It belongs to one goroutine.
type Library struct {
	pack     *assets.Pack
	textures map[string]*raster.Texture
}

// NewLibrary returns a library. The pack may be nil.
func NewLibrary(pack *assets.Pack) *Library {
	return &Library{pack: pack, textures: map[string]*raster.Texture{}}
}

// Block returns a texture such as "oak_log_top". Its own version takes the given colour if it knows no better.
// Grass, leaves and water are grey, as the game's are, to be tinted by the biome.
func (l *Library) Block(name string, otherwise Color) *raster.Texture {
	if t := l.Packed("block/" + name); t != nil {
		return t
	}
	return l.once("own block "+name, func() *raster.Texture { return raster.Paint(size, blockPattern(name, otherwise)) })
}

// Item returns the flat picture of an item, or nil for one that is best shown as its block.
func (l *Library) Item(name string, isBlock bool) *raster.Texture {
	return l.once("item "+name, func() *raster.Texture {
		if l.pack != nil {
			if t := l.flatten(l.pack.Sprite(name)); t != nil {
				return t
			}
		}
		if strokes := itemStrokes(name, isBlock); strokes != nil {
			return raster.Paint(size, outlined(strokes))
		}
		return nil
	})
}

// Packed returns a texture of the pack, such as "block/stone". It is nil if the pack lacks it or it is damaged.
func (l *Library) Packed(name string) *raster.Texture {
	if l.pack == nil {
		return nil
	}
	return l.once(name, func() *raster.Texture { return l.flatten([]string{name}) })
}

// flatten lays textures of the pack over each other.
func (l *Library) flatten(layers []string) *raster.Texture {
	var flat *image.NRGBA
	for _, name := range layers {
		layer, frame, err := l.pack.Texture(name)
		if err != nil {
			return nil
		}
		if flat == nil {
			flat = image.NewNRGBA(image.Rect(0, 0, min(frame.Dx(), raster.MaxTextureSize), min(frame.Dy(), raster.MaxTextureSize)))
		}
		draw.NearestNeighbor.Scale(flat, flat.Rect, layer, frame, draw.Over, nil)
	}
	if flat == nil {
		return nil
	}
	return raster.FromImage(flat, flat.Rect)
}

func (l *Library) once(key string, paint func() *raster.Texture) *raster.Texture {
	t, known := l.textures[key]
	if !known {
		t = paint()
		l.textures[key] = t
	}
	return t
}

// Is reports whether a name fits any of a list of patterns, such as "*_log *_stem".
func Is(name, patterns string) bool {
	for pattern := range strings.FieldsSeq(patterns) {
		if fits(name, pattern) {
			return true
		}
	}
	return false
}

// fits is path.Match for stars alone, which is much quicker.
func fits(name, pattern string) bool {
	head, tail, wild := strings.Cut(pattern, "*")
	if !wild {
		return name == pattern
	}
	name, ok := strings.CutPrefix(name, head)
	for ok && strings.Contains(tail, "*") {
		head, tail, _ = strings.Cut(tail, "*")
		_, name, ok = strings.Cut(name, head)
	}
	return ok && strings.HasSuffix(name, tail)
}

// Rules gives a value to the names that fit each list of patterns. The first that fits wins.
type Rules[T any] []struct {
	Patterns string
	Value    T
}

// Of returns the value for a name.
func (r Rules[T]) Of(name string, otherwise T) T {
	for _, rule := range r {
		if Is(name, rule.Patterns) {
			return rule.Value
		}
	}
	return otherwise
}
