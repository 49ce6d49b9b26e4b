package tool

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// Manual describes the tool and its own arguments for a person, in Markdown that also reads as plain text.
func (d Definition) Manual() string {
	var out strings.Builder
	fmt.Fprintf(&out, "## %s\n\n%s\n", d.Name, d.Description)
	if len(d.own.Properties) > 0 {
		out.WriteByte('\n')
	}
	writeProperties(&out, d.own, "")
	return out.String()
}

func writeProperties(out *strings.Builder, object *jsonschema.Schema, indent string) {
	for _, name := range object.PropertyOrder {
		s := object.Properties[name]
		facts := []string{cmp.Or(s.Type, "any")}
		if s.Enum != nil {
			facts[0] = strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Enum), "[]"), " ", " | ")
		}
		switch {
		case s.Minimum != nil && s.Maximum != nil:
			facts = append(facts, fmt.Sprintf("%.0f to %.0f", *s.Minimum, *s.Maximum))
		case s.MaxItems != nil:
			facts = append(facts, fmt.Sprintf("at most %d", *s.MaxItems))
		}
		if s.Default != nil {
			facts = append(facts, "default "+strings.Trim(string(s.Default), `"`))
		} else if slices.Contains(object.Required, name) {
			facts = append(facts, "required")
		}
		line := fmt.Sprintf("%s- `%s` (%s): %s", indent, name, strings.Join(facts, ", "), s.Description)
		fmt.Fprintln(out, strings.TrimSuffix(line, ": "))
		writeProperties(out, cmp.Or(s.Items, s), indent+"  ")
	}
}
