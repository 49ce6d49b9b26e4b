package tool

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/nearest"
)

const (
	maxArgumentBytes = 4 << 20
	// maxProblems is how many faults one answer lists: enough to mend a call in one go.
	maxProblems = 5
	// maxExactInteger is the largest whole number that every JSON reader keeps exact.
	maxExactInteger = 1<<53 - 1
)

// readArguments checks arguments against a schema and returns them in its spelling and types. It
// forgives what models often get wrong where only one meaning is possible.
func readArguments(name string, s *jsonschema.Schema, raw []byte) (map[string]any, error) {
	if len(raw) > maxArgumentBytes {
		return nil, fault.New(fault.BadArgument, "%s: the arguments are over %d MiB", name, maxArgumentBytes>>20).
			WithHint("split the work into several calls")
	}
	var value any
	if len(bytes.TrimSpace(raw)) > 0 {
		var ok bool
		if value, ok = parseJSON(raw); !ok {
			return nil, fault.New(fault.BadArgument, "%s: the arguments are not complete, valid JSON, so nothing was done", name).
				WithHint("call it again with one JSON object")
		}
	}
	if value == nil || value == "" {
		value = map[string]any{}
	}
	var r reader
	args, _ := r.read(s, "", value).(map[string]any)
	if len(r.problems) == 0 {
		return args, nil
	}
	var messages, hints []string
	for _, p := range r.problems {
		messages = append(messages, p.Message)
		if p.Hint != "" {
			hints = append(hints, p.Hint)
		}
	}
	return nil, fault.New(fault.BadArgument, "%s: %s", name, strings.Join(messages, "; ")).
		WithHint("%s", strings.Join(append(hints, "call it as "+name+"("+signature(s)+")"), " "))
}

func parseJSON(raw []byte) (value any, ok bool) {
	dec := json.NewDecoder(bytes.NewReader(raw))
	dec.UseNumber()
	ok = json.Valid(raw) && dec.Decode(&value) == nil
	return value, ok
}

// signature lists an object's fields, the optional ones with a question mark.
func signature(s *jsonschema.Schema) string {
	fields := slices.Clone(s.PropertyOrder)
	for i, name := range fields {
		if !slices.Contains(s.Required, name) {
			fields[i] += "?"
		}
	}
	return strings.Join(fields, ", ")
}

// reader walks a value beside its schema, and gathers what is wrong with it.
type reader struct{ problems []*fault.Error }

func (r *reader) full() bool { return len(r.problems) >= maxProblems }

func (r *reader) refuse(hint, format string, args ...any) {
	if !r.full() {
		r.problems = append(r.problems, fault.New(fault.BadArgument, format, args...).WithHint("%s", hint))
	}
}

func (r *reader) mismatch(path, want string, got any) {
	r.refuse("", "%s must be %s, not %s", cmp.Or(path, "the arguments"), want, show(got))
}

func (r *reader) read(s *jsonschema.Schema, path string, value any) any {
	// Models quote numbers and booleans, and encode lists and objects twice.
	if text, ok := value.(string); ok && s.Type != "string" && s.Type != "" {
		if s.Type == "boolean" {
			text = strings.ToLower(text)
		}
		if inner, ok := parseJSON([]byte(text)); ok {
			value = inner
		}
	}
	switch s.Type {
	case "object":
		return r.object(s, path, value)
	case "array":
		return r.list(s, path, value)
	case "string":
		return r.text(s, path, value)
	case "integer", "number":
		return r.number(s, path, value)
	case "boolean":
		if _, ok := value.(bool); !ok {
			r.mismatch(path, "true or false", value)
		}
	}
	return value
}

func (r *reader) object(s *jsonschema.Schema, path string, value any) any {
	given, ok := value.(map[string]any)
	if !ok {
		r.mismatch(path, "an object", value)
		return nil
	}
	if path != "" {
		path += "."
	}
	fields := make(map[string]any, len(given))
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if r.full() {
			break
		}
		if s.AdditionalProperties != nil {
			fields[key] = r.read(s.AdditionalProperties, path+clip(key), given[key])
			continue
		}
		name, known := spelling(key, s.PropertyOrder)
		_, twice := fields[name]
		switch {
		case absent(s.Properties[name], given[key]):
		case !known:
			r.refuse(nearest.Hint(clip(key), s.PropertyOrder, ""), "there is no argument %q", path+clip(key))
		case twice:
			r.refuse("", "%s is given twice", path+name)
		default:
			fields[name] = r.read(s.Properties[name], path+name, given[key])
		}
	}
	for _, name := range s.PropertyOrder {
		switch _, present := fields[name]; {
		case present:
		case s.Properties[name].Default != nil:
			fields[name] = s.Properties[name].Default
		case slices.Contains(s.Required, name):
			r.refuse("", "%s is required", path+name)
		}
	}
	return fields
}

// absent reports whether a value is a model's way of leaving a field out: null, or an empty string
// where free text is not expected. The schema is nil for an unknown field.
func absent(s *jsonschema.Schema, value any) bool {
	return value == nil || value == "" && s != nil && s.Type != "" && (s.Type != "string" || s.Enum != nil)
}

func (r *reader) list(s *jsonschema.Schema, path string, value any) any {
	items, ok := value.([]any)
	if !ok {
		r.mismatch(path, "a list", value)
		return nil
	}
	if !within(len(items), s.MinItems, s.MaxItems) {
		r.refuse("", "%s must have %s items, not %d", path, bounds(s.MinItems, s.MaxItems), len(items))
		return nil
	}
	for i := 0; i < len(items) && !r.full(); i++ {
		items[i] = r.read(s.Items, fmt.Sprintf("%s[%d]", path, i), items[i])
	}
	return items
}

func (r *reader) text(s *jsonschema.Schema, path string, value any) any {
	if number, ok := value.(json.Number); ok {
		value = number.String()
	}
	text, ok := value.(string)
	if !ok {
		r.mismatch(path, "a string", value)
		return nil
	}
	if s.Enum != nil {
		choices := make([]string, len(s.Enum))
		for i, choice := range s.Enum {
			choices[i] = fmt.Sprint(choice)
		}
		if text, ok = spelling(text, choices); !ok {
			r.mismatch(path, "one of "+strings.Join(choices, ", "), value)
		}
	}
	if n := utf8.RuneCountInString(text); !within(n, s.MinLength, s.MaxLength) {
		r.refuse("", "%s must have %s characters, not %d", path, bounds(s.MinLength, s.MaxLength), n)
	}
	return text
}

func (r *reader) number(s *jsonschema.Schema, path string, value any) any {
	literal, _ := value.(json.Number)
	n, err := literal.Float64()
	switch whole := s.Type == "integer"; {
	case whole && (err != nil || n != math.Trunc(n)):
		r.mismatch(path, "a whole number", value)
	case err != nil:
		r.mismatch(path, "a number", value)
	case !within(n, s.Minimum, s.Maximum):
		r.mismatch(path, bounds(s.Minimum, s.Maximum), value)
	case whole && math.Abs(n) > maxExactInteger:
		r.refuse("", "%s is too large", path)
	case whole:
		return int64(n)
	}
	return n
}

func within[N int | float64](n N, low, high *N) bool {
	return (low == nil || n >= *low) && (high == nil || n <= *high)
}

func bounds[N int | float64](low, high *N) string {
	format := func(n *N) string { return strconv.FormatFloat(float64(*n), 'f', -1, 64) }
	switch {
	case low == nil:
		return "at most " + format(high)
	case high == nil:
		return "at least " + format(low)
	}
	return "from " + format(low) + " to " + format(high)
}

// show names a refused value briefly.
func show(value any) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case string:
		return strconv.Quote(clip(v))
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	}
	return clip(fmt.Sprint(value))
}
