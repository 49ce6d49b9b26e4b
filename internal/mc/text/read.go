package text

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/golem/golem/internal/mc/nbt"
)

// maxJSON is the longest component that a packet may carry: 262,144 characters of up to 3 bytes.
const maxJSON = 3 << 18

// FromJSON reads a component from a JSON string, list or object.
func FromJSON(b []byte) (Component, error) {
	if len(b) > maxJSON {
		return Component{}, fmt.Errorf("text component: %d bytes of JSON are more than %d", len(b), maxJSON)
	}
	var tree any
	if err := json.Unmarshal(b, &tree); err != nil {
		return Component{}, fmt.Errorf("text component: %w", err)
	}
	v, ok := jsonToNBT(tree, 0)
	if !ok {
		return Component{}, fmt.Errorf("text component: nested more than %d deep", nbt.MaxDepth)
	}
	return FromNBT(v), nil
}

// UnmarshalJSON lets a component be a field of a larger document, such as a server's status.
func (c *Component) UnmarshalJSON(b []byte) (err error) {
	*c, err = FromJSON(b)
	return err
}

// jsonToNBT turns numbers and truth values into the strings that they would be shown as. It fails
// only on nesting that is too deep.
func jsonToNBT(tree any, depth int) (v nbt.Value, ok bool) {
	if depth > nbt.MaxDepth {
		return nil, false
	}
	switch tree := tree.(type) {
	case string:
		return nbt.String(tree), true
	case bool:
		return nbt.String(strconv.FormatBool(tree)), true
	case float64:
		return nbt.String(strconv.FormatFloat(tree, 'f', -1, 64)), true
	case []any:
		list := make(nbt.List, len(tree))
		for i, element := range tree {
			if list[i], ok = jsonToNBT(element, depth+1); !ok {
				return nil, false
			}
		}
		return list, true
	case map[string]any:
		fields := make(nbt.Compound, len(tree))
		for key, field := range tree {
			if fields[key], ok = jsonToNBT(field, depth+1); !ok {
				return nil, false
			}
		}
		return fields, true
	}
	return nil, true
}

// FromNBT reads a component from a string, list or compound. It cannot fail: what it does not
// understand is left out, so that an odd field never costs a whole message.
func FromNBT(v nbt.Value) Component {
	if fields, ok := v.(nbt.Compound); ok {
		return fromCompound(fields)
	}
	// The first element of a list is the parent of the others.
	if parts := components(v); len(parts) > 0 {
		first := parts[0]
		first.Extra = append(first.Extra, parts[1:]...)
		return first
	}
	return Literal(scalar(v))
}

// components reads a list, or the array that a list of numbers is sent as.
func components(v nbt.Value) []Component {
	list, _ := nbt.AsList(v)
	if len(list) == 0 {
		return nil
	}
	parts := make([]Component, len(list))
	for i, element := range list {
		parts[i] = FromNBT(element)
	}
	return parts
}

func scalar(v nbt.Value) string {
	switch v := v.(type) {
	case nbt.String:
		return string(v)
	case nbt.Byte, nbt.Short, nbt.Int, nbt.Long:
		return fmt.Sprint(v)
	case nbt.Float, nbt.Double:
		suffixed := nbt.Format(v)
		return suffixed[:len(suffixed)-1]
	}
	return ""
}

func fromCompound(fields nbt.Compound) Component {
	c := Component{Extra: components(fields["extra"]), Style: readStyle(fields)}
	switch {
	case fields.Has("text"):
		c.Text = scalar(fields["text"])
	case fields.String("translate") != "":
		c.Translate, c.Fallback = fields.String("translate"), fields.String("fallback")
		c.With = components(fields["with"])
	default:
		c.Text = cmp.Or(fields.String("keybind"), fields.String("selector"), scalar(fields.Compound("score")["value"]))
	}
	return c
}

func readStyle(fields nbt.Compound) Style {
	s := Style{Color: fields.String("color"), Font: fields.String("font"), Insertion: fields.String("insertion")}
	for _, f := range s.flags() {
		switch {
		case fields.Bool(f.name) || fields.String(f.name) == "true":
			*f.flag = On
		case fields.Has(f.name):
			*f.flag = Off
		}
	}
	if event := either(fields, "click_event", "clickEvent"); event != nil {
		action := event.String("action")
		s.Click = &Click{action, cmp.Or(scalar(event[clickField(action)]), scalar(event["value"]))}
	}
	if event := either(fields, "hover_event", "hoverEvent"); event != nil {
		s.Hover = readHover(event)
	}
	return s
}

func either(fields nbt.Compound, key, otherKey string) nbt.Compound {
	if fields.Has(key) {
		return fields.Compound(key)
	}
	return fields.Compound(otherKey)
}

// readHover finds the details under "contents" in the CamelCase spelling, and beside the action in
// the other.
func readHover(event nbt.Compound) *Hover {
	h := &Hover{Action: event.String("action")}
	details, textKey, typeKey, uuidKey := event, "value", "id", "uuid"
	if event.Has("contents") {
		details, textKey, typeKey, uuidKey = event.Compound("contents"), "contents", "type", "id"
	}
	switch h.Action {
	case "show_item":
		h.ID = cmp.Or(details.String("id"), event.String("contents"))
		count, _ := strconv.ParseInt(scalar(details["count"]), 10, 32)
		h.Count = max(1, int(count))
	case "show_entity":
		h.ID, h.UUID, h.Text = details.String(typeKey), readUUID(details[uuidKey]), FromNBT(details["name"])
	default:
		h.Text = FromNBT(event[textKey])
	}
	return h
}

func readUUID(v nbt.Value) nbt.Value {
	if s, ok := v.(nbt.String); ok {
		return s
	}
	list, _ := nbt.AsList(v)
	if len(list) != 4 {
		return nil
	}
	ints := make(nbt.IntArray, len(list))
	for i, element := range list {
		n, _ := strconv.ParseInt(scalar(element), 10, 32)
		ints[i] = int32(n)
	}
	return ints
}
