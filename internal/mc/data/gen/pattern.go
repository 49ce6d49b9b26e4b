package main

import (
	"path"
	"strings"
)

// is reports whether a name fits a list of patterns such as "*_door *_gate !iron_*": it must fit one of
// the plain ones and none of those after an exclamation mark.
func is(name, patterns string) bool {
	found := false
	for pattern := range strings.FieldsSeq(patterns) {
		pattern, excluded := strings.CutPrefix(pattern, "!")
		fits := pattern == name
		if strings.Contains(pattern, "*") {
			fits, _ = path.Match(pattern, name)
		}
		if fits && excluded {
			return false
		}
		found = found || fits
	}
	return found
}

// rules gives a value to the names that fit each list of patterns. The first that fits wins.
type rules[T any] []struct {
	patterns string
	value    T
}

func (r rules[T]) of(name string, otherwise T) T {
	for _, rule := range r {
		if is(name, rule.patterns) {
			return rule.value
		}
	}
	return otherwise
}

// members returns the ids of the names that fit, given names indexed by id.
func members(names []string, patterns string) []int32 {
	var ids []int32
	for id, name := range names {
		if is(name, patterns) {
			ids = append(ids, int32(id))
		}
	}
	return ids
}

// Families of names that several tables use.
const (
	logs        = "*_log *_wood *crimson_stem *warped_stem *_hyphae"
	netherWood  = "*crimson_* *warped_*"
	burningLogs = "*_log *_wood"
	climbable   = "ladder vine scaffolding weeping_vines* twisting_vines* cave_vines*"
)

var woods = strings.Fields("oak spruce birch jungle acacia dark_oak pale_oak mangrove cherry bamboo crimson warped")

// wooden returns the patterns of the given things, such as "slab stairs", in every kind of wood.
func wooden(things string) string {
	var names []string
	for _, wood := range woods {
		for thing := range strings.FieldsSeq(things) {
			names = append(names, wood+"_"+thing)
		}
	}
	return strings.Join(names, " ")
}

var colours = strings.Fields("white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black")

// logsOf returns the patterns of what is sawn into one kind of planks.
func logsOf(wood string) string {
	if wood == "bamboo" {
		return "*bamboo_block"
	}
	return strings.ReplaceAll("@_log @_wood @_stem @_hyphae stripped_@_*", "@", wood)
}

func bare(name string) string { return strings.TrimPrefix(name, "minecraft:") }

// withoutPreviews ends a list of patterns. It leaves out what 1.19.3 and 1.19.4 hold of 1.20, which is in
// no tag or recipe unless a world has that experiment.
func (s *source) withoutPreviews() string {
	if !s.since("1.19.3") || s.since("1.20") {
		return ""
	}
	return " !*bamboo_* !*cherry_* !*torchflower* !suspicious_sand"
}
