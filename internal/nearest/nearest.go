// Package nearest finds the names that someone who mistyped one probably meant.
package nearest

import (
	"cmp"
	"slices"
	"strings"
)

// maxTyped is the length in bytes past which text is no attempt at a name.
const maxTyped = 128

// Names returns up to limit candidates that resemble typed, the closest first. Letter case is ignored.
func Names(typed string, candidates []string, limit int) []string {
	if typed == "" || len(typed) > maxTyped {
		return nil
	}
	type match struct {
		name string
		cost int
	}
	typed = strings.ToLower(typed)
	var matches []match
	for _, name := range candidates {
		if cost, ok := resemblance(typed, strings.ToLower(name)); ok {
			matches = append(matches, match{name, cost})
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.cost, b.cost) })
	var names []string
	for _, m := range matches[:min(limit, len(matches))] {
		names = append(names, m.name)
	}
	return names
}

// Hint asks "did you mean a, b or c?", or returns otherwise when no candidate is close.
func Hint(typed string, candidates []string, otherwise string) string {
	names := Names(typed, candidates, 3)
	switch last := len(names) - 1; last {
	case -1:
		return otherwise
	case 0:
		return "did you mean " + names[0] + "?"
	default:
		return "did you mean " + strings.Join(names[:last], ", ") + " or " + names[last] + "?"
	}
}

// resemblance ranks slips of the finger first, then names that hold every typed word (in any order,
// or cut short), then looser likenesses.
func resemblance(typed, name string) (cost int, ok bool) {
	const rank = 2 * maxTyped
	edits := distance(typed, name)
	typedWords, nameWords := words(typed), words(name)
	shared := 0
	for _, word := range typedWords {
		if slices.ContainsFunc(nameWords, func(other string) bool { return alike(word, other) }) {
			shared++
		}
	}
	switch {
	case edits <= 1:
		return edits, true
	case shared > 0 && shared == len(typedWords):
		return rank + edits, true
	case edits <= (len(typed)+1)/3:
		return 2*rank + edits, true
	case shared > 0 && 2*shared >= len(typedWords):
		return 3*rank + edits, true
	}
	return 0, false
}

func words(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("_-./: ", r) })
}

func alike(typed, word string) bool {
	return typed == word || len(typed) >= 3 && strings.HasPrefix(word, typed) || len(typed) >= 4 && distance(typed, word) <= 1
}

// distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	before, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		before, above, row = above, row, before
		row[0] = i + 1
		for j := range len(b) {
			replace := above[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, above[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], before[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
