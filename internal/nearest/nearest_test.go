package nearest

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var names = []string{"iron_axe", "iron_pickaxe", "stone_pickaxe", "iron_ingot", "oak_log", "oak_planks", "diamond", "crafting_table"}

func TestTheIntendedNameComesFirst(t *testing.T) {
	for typed, want := range map[string]string{
		"iron_pikaxe": "iron_pickaxe", "daimond": "diamond", "DIAMONDS": "diamond", "pickaxe_iron": "iron_pickaxe",
		"iron_pick": "iron_pickaxe", "planks": "oak_planks", "craftingtable": "crafting_table",
	} {
		if got := Names(typed, names, 3); len(got) == 0 || got[0] != want {
			t.Errorf("%s: got %v, want %s first", typed, got, want)
		}
	}
}

func TestHintListsUpToThreeNamesOrFallsBack(t *testing.T) {
	for typed, want := range map[string]string{
		"daimond":                   "did you mean diamond?",
		"pickaxe":                   "did you mean iron_pickaxe or stone_pickaxe?",
		"iron":                      "did you mean iron_axe, iron_ingot or iron_pickaxe?",
		"zzzzzz":                    "none",
		"":                          "none",
		strings.Repeat("iron_", 99): "none",
	} {
		if got := Hint(typed, names, "none"); got != want {
			t.Errorf("%.20s: got %q, want %q", typed, got, want)
		}
	}
}

func TestOneSlipOfTheFingerIsForgiven(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom(names).Draw(t, "name")
		i := rapid.IntRange(0, len(name)-2).Draw(t, "place")
		typed := rapid.SampledFrom([]string{
			name[:i] + name[i+1:], name[:i] + "q" + name[i:], name[:i] + "q" + name[i+1:], name[:i] + name[i+1:i+2] + name[i:i+1] + name[i+2:],
		}).Draw(t, "typed")
		if got := Names(typed, names, 1); !slices.Equal(got, []string{name}) {
			t.Fatalf("got %v", got)
		}
	})
}
