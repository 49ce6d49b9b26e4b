package nbt

import (
	"cmp"
	"maps"
	"slices"
)

// Equal reports whether two values have the same types and contents. NaN equals NaN.
func Equal(a, b Value) bool {
	switch a := a.(type) {
	case Float:
		b, ok := b.(Float)
		return ok && cmp.Compare(a, b) == 0
	case Double:
		b, ok := b.(Double)
		return ok && cmp.Compare(a, b) == 0
	case ByteArray:
		b, ok := b.(ByteArray)
		return ok && slices.Equal(a, b)
	case IntArray:
		b, ok := b.(IntArray)
		return ok && slices.Equal(a, b)
	case LongArray:
		b, ok := b.(LongArray)
		return ok && slices.Equal(a, b)
	case List:
		b, ok := b.(List)
		return ok && slices.EqualFunc(a, b, Equal)
	case Compound:
		b, ok := b.(Compound)
		return ok && maps.EqualFunc(a, b, Equal)
	}
	return a == b
}

// Matches reports whether v holds all that the pattern holds, as in a selector's nbt= or a path's
// filter: further fields and the order of lists are ignored, and an empty list matches only itself.
func Matches(pattern, v Value) bool {
	switch pattern := pattern.(type) {
	case Compound:
		fields, ok := v.(Compound)
		for key, wanted := range pattern {
			ok = ok && Matches(wanted, fields[key])
		}
		return ok
	case List:
		list, ok := v.(List)
		if len(pattern) == 0 {
			return ok && len(list) == 0
		}
		for _, wanted := range pattern {
			ok = ok && slices.ContainsFunc(list, func(e Value) bool { return Matches(wanted, e) })
		}
		return ok
	}
	return Equal(pattern, v)
}

// Merge returns base with the patch laid over it, as `data merge` does: compounds merge field by
// field and all else is replaced. Neither argument changes; the result shares parts with both.
func Merge(base, patch Compound) Compound {
	merged := make(Compound, len(base)+len(patch))
	maps.Copy(merged, base)
	for key, v := range patch {
		if inner, ok := v.(Compound); ok {
			v = Merge(base.Compound(key), inner)
		}
		merged[key] = v
	}
	return merged
}
