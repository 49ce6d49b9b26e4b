package assets

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	// maxLinks bounds a chain of parents or of references, which a broken pack may close into a ring.
	maxLinks = 16
	// maxElements bounds the boxes of one block, and maxParts the models that it is put together from.
	maxElements, maxParts = 256, 64
)

// Element is one box of a model, in sixteenths of a block.
type Element struct {
	From, To [3]float64
	Rotation struct {
		Origin  [3]float64
		Axis    string
		Angle   float64
		Rescale bool
	}
	// Shade is false for a box that is lit alike from all sides.
	Shade *bool
	// Faces has keys such as "up" and "north".
	Faces map[string]Face
	// Turn is how the block's state turns the whole model.
	Turn Turn `json:"-"`
}

// Face is one side of an Element.
type Face struct {
	// Texture is a name such as "block/stone".
	Texture string
	// UV is the left, top, right and bottom in the texture, or nil to follow from the box.
	UV *[4]float64
	// Rotation turns the texture clockwise, in degrees.
	Rotation int
	// TintIndex is set if the face takes a colour, as grass does.
	TintIndex *int
}

// Turn is in degrees clockwise, about X and then about Y.
type Turn struct {
	X, Y float64
	// UVLock keeps the textures as they would lie on a box that was not turned.
	UVLock bool
}

// Block returns the boxes of a block whose properties have the given values. There are none if the pack has
// no model for it, or if the game draws it in code, as it does chests, beds and fluids.
func (p *Pack) Block(name string, property func(name string) string) (elements []Element) {
	var file struct {
		Variants  map[string]json.RawMessage
		Multipart []struct {
			When  map[string]any
			Apply json.RawMessage
		}
	}
	p.decode(asset(name, "blockstates", ".json"), &file)
	var parts []json.RawMessage
	for _, key := range slices.Sorted(maps.Keys(file.Variants)) {
		if parts == nil && holds(conditionOf(key), property) {
			parts = append(parts, file.Variants[key])
		}
	}
	for _, part := range file.Multipart {
		if len(parts) < maxParts && holds(part.When, property) {
			parts = append(parts, part.Apply)
		}
	}
	for _, part := range parts {
		elements = append(elements, p.elements(part)...)
	}
	return elements[:min(len(elements), maxElements)]
}

// conditionOf reads a variant's key, such as "facing=east,half=top".
func conditionOf(key string) map[string]any {
	condition := map[string]any{}
	for pair := range strings.SplitSeq(key, ",") {
		if name, value, ok := strings.Cut(pair, "="); ok {
			condition[name] = value
		}
	}
	return condition
}

func holds(condition map[string]any, property func(string) string) bool {
	met := func(term any) bool {
		inner, _ := term.(map[string]any)
		return holds(inner, property)
	}
	for name, want := range condition {
		var ok bool
		switch terms, _ := want.([]any); name {
		case "OR":
			ok = slices.ContainsFunc(terms, met)
		case "AND":
			ok = !slices.ContainsFunc(terms, func(term any) bool { return !met(term) })
		default:
			values, negated := strings.CutPrefix(fmt.Sprint(want), "!")
			ok = slices.Contains(strings.Split(values, "|"), property(name)) != negated
		}
		if !ok {
			return false
		}
	}
	return true
}

// elements takes the first of the models among which the game would choose at random.
func (p *Pack) elements(choices json.RawMessage) []Element {
	var several []json.RawMessage
	if json.Unmarshal(choices, &several) == nil && len(several) > 0 {
		choices = several[0]
	}
	var chosen struct {
		Model string
		Turn
	}
	if json.Unmarshal(choices, &chosen) != nil {
		return nil
	}
	m := p.model(chosen.Model)
	for i, e := range m.elements {
		m.elements[i].Turn = chosen.Turn
		for side, face := range e.Faces {
			face.Texture = m.texture(strings.TrimPrefix(face.Texture, "#"))
			e.Faces[side] = face
		}
	}
	return m.elements
}

// model is a model's file together with those of its parents.
type model struct {
	textures map[string]string
	elements []Element
}

func (p *Pack) model(name string) model {
	m := model{textures: map[string]string{}}
	for range maxLinks {
		var file struct {
			Parent   string
			Textures map[string]any
			Elements []Element
		}
		if !p.decode(asset(name, "models", ".json"), &file) {
			break
		}
		for key, value := range file.Textures {
			if detailed, ok := value.(map[string]any); ok {
				value = detailed["sprite"]
			}
			if m.textures[key] == "" {
				m.textures[key], _ = value.(string)
			}
		}
		if m.elements == nil {
			m.elements = file.Elements
		}
		name = file.Parent
	}
	return m
}

func (m model) texture(key string) string {
	name := m.textures[key]
	for i := 0; i < maxLinks && strings.HasPrefix(name, "#"); i++ {
		name = m.textures[name[1:]]
	}
	return name
}
