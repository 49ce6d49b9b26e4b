package tool

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

const sessionArgument = "session"

var sessionSchema = &jsonschema.Schema{Type: "string", Description: "which bot", MaxLength: new(64)}

// deriveSchema panics on a type or tag that makes no schema, which is a mistake in the program.
func deriveSchema(t reflect.Type) *jsonschema.Schema {
	anyValue := map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[json.RawMessage](): {}}
	s, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: anyValue})
	if err == nil {
		err = refine(s, t)
	}
	if err != nil {
		panic(fmt.Sprintf("tool: arguments %v: %v", t, err))
	}
	return s
}

// refine adds what the tags say, and drops what would cost tokens in every request or what some
// providers refuse: "null" among the types, and additionalProperties. The gate enforces both anyway.
func refine(s *jsonschema.Schema, t reflect.Type) error {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if len(s.Types) > 0 {
		s.Type, s.Types = s.Types[len(s.Types)-1], nil
	}
	switch {
	case s.Type == "":
		// An empty schema is written as true, which MCP's TypeScript client refuses for an argument.
		s.Description = cmp.Or(s.Description, "any value")
	case s.Type == "array":
		return refine(s.Items, t.Elem())
	case s.Type == "object" && t.Kind() == reflect.Map:
		return refine(s.AdditionalProperties, t.Elem())
	case s.Type == "object":
		return refineStruct(s, t)
	}
	return nil
}

func refineStruct(s *jsonschema.Schema, t reflect.Type) error {
	s.AdditionalProperties = nil
	if s.Properties == nil {
		s.Properties = map[string]*jsonschema.Schema{} // OpenAI refuses an object without them.
	}
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		name = cmp.Or(name, field.Name)
		property := s.Properties[name]
		if property == nil || field.Anonymous {
			continue
		}
		if err := cmp.Or(refine(property, field.Type), applyTags(property, field.Tag)); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if property.Default != nil {
			s.Required = slices.DeleteFunc(s.Required, func(required string) bool { return required == name })
		}
	}
	return nil
}

func applyTags(s *jsonschema.Schema, tag reflect.StructTag) error {
	if choices, ok := tag.Lookup("enum"); ok {
		target := cmp.Or(s.Items, s)
		for choice := range strings.SplitSeq(choices, ",") {
			target.Enum = append(target.Enum, choice)
		}
	}
	if err := cmp.Or(
		applyBound(s.Type, tag.Get("min"), &s.Minimum, &s.MinLength, &s.MinItems),
		applyBound(s.Type, tag.Get("max"), &s.Maximum, &s.MaxLength, &s.MaxItems),
	); err != nil {
		return err
	}
	text, ok := tag.Lookup("default")
	if !ok {
		return nil
	}
	var r reader
	value := r.read(s, "the default", text)
	if len(r.problems) > 0 {
		return r.problems[0]
	}
	var err error
	s.Default, err = json.Marshal(value)
	return err
}

func applyBound(kind, text string, number **float64, length, items **int) error {
	if text == "" {
		return nil
	}
	bound, err := strconv.ParseFloat(text, 64)
	switch kind {
	case "string":
		*length = new(int(bound))
	case "array":
		*items = new(int(bound))
	default:
		*number = &bound
	}
	return err
}

func withSession(s *jsonschema.Schema) *jsonschema.Schema {
	extended := *s
	extended.Properties = maps.Clone(s.Properties)
	extended.Properties[sessionArgument] = sessionSchema
	extended.PropertyOrder = append(slices.Clip(s.PropertyOrder), sessionArgument)
	return &extended
}
