package configfile

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/nearest"
)

// maxWarnings bounds the list of unknown fields, which is long only for the wrong file.
const maxWarnings = 20

// Node is a place in a file. It may be absent, which null also counts as.
type Node struct {
	file   *File
	path   string
	value  *hujson.Value
	offset int // of the value or, if there is none, of the object that lacks it
}

// Present reports whether the file gives a value here.
func (n Node) Present() bool { return n.value != nil && n.value.Value.Kind() != 'n' }

// Required refuses the node if it is absent, with a hint on what to put there.
func (n Node) Required(hint string) Node {
	if !n.Present() {
		n.Refuse(hint, "is missing")
	}
	return n
}

// Refuse records a fault here, unless the file already has one. The message continues the field's
// name, as in "must not be empty".
func (n Node) Refuse(hint, format string, args ...any) {
	if n.file.err == nil {
		n.file.err = fault.New(Invalid, "%s %s", n.Place(), fmt.Sprintf(format, args...)).WithHint("%s", hint)
	}
}

// Place names the file, the line and the field, as a message about them starts.
func (n Node) Place() string {
	return fmt.Sprintf("%s:%d: %s", n.file.path, n.file.line(n.offset), cmp.Or(n.path, "the file"))
}

func (n Node) child(name string, value *hujson.Value) Node {
	quoted := strconv.Quote(fmt.Sprintf("%.64s", name)) // A message stays one short line.
	child := Node{file: n.file, path: quoted[1 : len(quoted)-1], value: value, offset: n.offset}
	if n.path != "" {
		child.path = n.path + "." + child.path
	}
	if value != nil {
		child.offset = value.StartOffset
	}
	return child
}

// Members yields the entries of an object whose names the user chooses, in the file's order.
func (n Node) Members() iter.Seq2[string, Node] {
	return func(yield func(string, Node) bool) {
		if !n.Present() {
			return
		}
		object, ok := n.value.Value.(*hujson.Object)
		if !ok {
			n.Refuse("write it as { … }", "must be an object")
			return
		}
		for i := range object.Members {
			name := object.Members[i].Name.Value.(hujson.Literal).String()
			if !yield(name, n.child(name, &object.Members[i].Value)) {
				return
			}
		}
	}
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func sameName(a, b string) bool {
	return strings.EqualFold(separators.Replace(a), separators.Replace(b))
}

// Field returns an object's member, whatever its letter case: api_key and APIKey are both apiKey.
func (n Node) Field(name string) Node {
	if n.file.asked[n.value] == nil {
		n.file.objects = append(n.file.objects, n)
	}
	n.file.asked[n.value] = append(n.file.asked[n.value], name)
	field := n.child(name, nil)
	for key, member := range n.Members() {
		if !sameName(key, name) {
			continue
		}
		if field.value != nil {
			member.Refuse("keep one of them", "is also given on line %d", n.file.line(field.offset))
			break
		}
		field = member
	}
	return field
}

// Items returns the elements of a list.
func (n Node) Items() []Node {
	if !n.Present() {
		return nil
	}
	list, ok := n.value.Value.(*hujson.Array)
	if !ok {
		n.Refuse("write it as [ … ]", "must be a list")
		return nil
	}
	items := make([]Node, len(list.Elements))
	for i := range items {
		element := &list.Elements[i]
		items[i] = Node{file: n.file, path: fmt.Sprintf("%s[%d]", n.path, i), value: element, offset: element.StartOffset}
	}
	return items
}

// scalar returns the text of a string, number or boolean, and "" for anything else.
func (n Node) scalar() string {
	literal, _ := n.value.Value.(hujson.Literal)
	if literal == nil {
		return ""
	}
	return strings.TrimSpace(literal.String())
}

// Text returns a string without the spaces around it, or a number as it was written.
func (n Node) Text(fallback string) string {
	if !n.Present() {
		return fallback
	}
	if kind := n.value.Value.Kind(); kind != '"' && kind != '0' {
		n.Refuse("write it in double quotes", "must be text")
		return fallback
	}
	return n.scalar()
}

// Optional is [Node.Text] for a field whose absence means something else than the empty text.
func (n Node) Optional() *string {
	if !n.Present() {
		return nil
	}
	return new(n.Text(""))
}

// Bool returns true or false, which may be quoted.
func (n Node) Bool(fallback bool) bool {
	if !n.Present() {
		return fallback
	}
	value, err := strconv.ParseBool(n.scalar())
	if err != nil {
		n.Refuse("write true or false", "must be a boolean")
	}
	return value
}

// Float returns a number from low to high, which may be quoted.
func (n Node) Float(fallback, low, high float64) float64 {
	if !n.Present() {
		return fallback
	}
	hint := fmt.Sprintf("use a number from %s to %s", plain(low), plain(high))
	switch value, err := strconv.ParseFloat(n.scalar(), 64); {
	case err != nil || math.IsNaN(value):
		n.Refuse(hint, "must be a number")
	case value < low || value > high:
		n.Refuse(hint, "is out of range at %.20s", n.scalar())
	default:
		return value
	}
	return fallback
}

// Int returns a whole number from low to high.
func (n Node) Int(fallback, low, high int) int {
	value := n.Float(float64(fallback), float64(low), float64(high))
	if value != math.Trunc(value) {
		n.Refuse("leave out the fraction", "must be a whole number")
	}
	return int(value)
}

func plain(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// Warnings lists the fields that no loader asked for, one line each. They are not faults, since a
// file may serve a newer Golem too. Names that start with _, $ or // are people's own notes.
func (f *File) Warnings() []string {
	var warnings []string
	for _, object := range f.objects {
		known := f.asked[object.value]
		for key, member := range object.Members() {
			if strings.IndexAny(key, "_$/") == 0 || slices.ContainsFunc(known, func(name string) bool { return sameName(key, name) }) {
				continue
			}
			warning := member.Place() + " is not a known field and is ignored"
			if near := nearest.Names(fmt.Sprintf("%.64s", key), known, 1); len(near) > 0 {
				warning += "; did you mean " + near[0] + "?"
			}
			if warnings = append(warnings, warning); len(warnings) == maxWarnings {
				return warnings
			}
		}
	}
	return warnings
}
