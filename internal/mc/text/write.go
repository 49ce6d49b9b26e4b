package text

import (
	"bytes"
	"encoding/json"
	"strconv"

	"github.com/golem/golem/internal/mc/nbt"
)

// NBT returns the component as a compound, or as a string where that says it all.
func (c Component) NBT(spelling Spelling) nbt.Value {
	if c.isBare() {
		return nbt.String(c.Text)
	}
	return c.compound(spelling)
}

// JSON returns the component as one line of JSON, always an object.
func (c Component) JSON(spelling Spelling) []byte {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)                        // commands have a limit of length
	_ = encoder.Encode(nbtToJSON(c.compound(spelling))) // strings, ints and truth values always encode
	return bytes.TrimSuffix(b.Bytes(), []byte("\n"))
}

// MarshalJSON lets a component be a field of a larger document, in the CamelCase spelling.
func (c Component) MarshalJSON() ([]byte, error) { return c.JSON(CamelCase), nil }

func nbtToJSON(v nbt.Value) any {
	switch v := v.(type) {
	case nbt.Byte:
		return v != 0
	case nbt.List:
		list := make([]any, len(v))
		for i, element := range v {
			list[i] = nbtToJSON(element)
		}
		return list
	case nbt.Compound:
		fields := make(map[string]any, len(v))
		for key, field := range v {
			fields[key] = nbtToJSON(field)
		}
		return fields
	}
	return v
}

func (c Component) compound(spelling Spelling) nbt.Compound {
	fields := nbt.Compound{}
	if c.Translate == "" {
		fields["text"] = nbt.String(c.Text)
	} else {
		setString(fields, "translate", c.Translate)
		setString(fields, "fallback", c.Fallback)
		setList(fields, "with", c.With, spelling)
	}
	setList(fields, "extra", c.Extra, spelling)
	setString(fields, "color", c.Color)
	setString(fields, "font", c.Font)
	setString(fields, "insertion", c.Insertion)
	for _, f := range c.flags() {
		if *f.flag != Inherit {
			fields[f.name] = nbt.Bool(*f.flag == On)
		}
	}
	if c.Click != nil {
		fields[spelling.pick("clickEvent", "click_event")] = c.Click.compound(spelling)
	}
	if c.Hover != nil {
		fields[spelling.pick("hoverEvent", "hover_event")] = c.Hover.compound(spelling)
	}
	return fields
}

func (s Spelling) pick(camelCase, snakeCase string) string {
	if s == SnakeCase {
		return snakeCase
	}
	return camelCase
}

func setString(fields nbt.Compound, key, s string) {
	if s != "" {
		fields[key] = nbt.String(s)
	}
}

// setList leaves out an empty list, which the game refuses, and writes only compounds, so that no
// list mixes types.
func setList(fields nbt.Compound, key string, parts []Component, spelling Spelling) {
	if len(parts) == 0 {
		return
	}
	list := make(nbt.List, len(parts))
	for i, part := range parts {
		list[i] = part.compound(spelling)
	}
	fields[key] = list
}

func (c *Click) compound(spelling Spelling) nbt.Compound {
	key := spelling.pick("value", clickField(c.Action))
	var value nbt.Value = nbt.String(c.Value)
	if page, err := strconv.ParseInt(c.Value, 10, 32); key == "page" && err == nil {
		value = nbt.Int(page)
	}
	return nbt.Compound{"action": nbt.String(c.Action), key: value}
}

func (h *Hover) compound(spelling Spelling) nbt.Compound {
	action := nbt.String(h.Action)
	details := nbt.Compound{}
	switch h.Action {
	case "show_item":
		details["id"], details["count"] = nbt.String(h.ID), nbt.Int(max(1, h.Count))
	case "show_entity":
		details[spelling.pick("type", "id")] = nbt.String(h.ID)
		if h.UUID != nil {
			details[spelling.pick("id", "uuid")] = h.UUID
		}
		if !h.Text.IsZero() {
			details["name"] = h.Text.NBT(spelling)
		}
	default:
		return nbt.Compound{"action": action, spelling.pick("contents", "value"): h.Text.NBT(spelling)}
	}
	if spelling == CamelCase {
		return nbt.Compound{"action": action, "contents": details}
	}
	details["action"] = action
	return details
}
