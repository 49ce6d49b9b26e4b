package task

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
)

func write(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "mine.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheBuiltInTasksLoadAndSurviveBeingFrozen(t *testing.T) {
	if want := []string{"diamond", "dragon", "iron-pickaxe", "survive-night", "wooden-pickaxe"}; !slices.Equal(Names(), want) {
		t.Fatalf("got %v, want %v", Names(), want)
	}
	for _, name := range Names() {
		task, err := Load(name)
		if err != nil || task.Name != name || task.Allows(RouteKnowledge) != task.Win.Dragon {
			t.Fatalf("%s: %+v, %v", name, task, err)
		}
		frozen, _ := json.Marshal(task)
		if again, err := Load(write(t, string(frozen))); err != nil || !reflect.DeepEqual(again, task) {
			t.Errorf("%s came back as %+v, %v", frozen, again, err)
		}
	}
}

func TestAShortFileGetsTheDefaults(t *testing.T) {
	got, err := Load(write(t, `{"goal": "Bake.", "win": {"item": "minecraft:bread"}}`))
	want := &Task{"mine", "Bake.", Win{Item: "bread", Count: 1}, Limits{1800, 250, 60, 0}, []Assist{RouteKnowledge, SteppedClock, SeeThrough}, "survival", nil}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestABadTaskIsRefusedWithItsPlace(t *testing.T) {
	const start = `{"goal": "x", "win": {"night": true}, `
	for text, want := range map[string]string{
		`{"win": {"night": true}}`:                                   "goal is missing",
		`{"goal": "x", "win": {}}`:                                   "exactly one",
		`{"goal": "x", "win": {"item": "a", "dragon": true}}`:        "exactly one",
		`{"goal": "x", "win": {"night": true, "dragon": true}}`:      "exactly one",
		start + `"limits": {"choices": 0}}`:                          "limits.choices is out of range",
		start + `"limits": {"second": 9}}`:                           "did you mean seconds",
		start + `"assists": ["flight"]}`:                             "assists[0] is not an assist",
		start + `"assists": []}`:                                     "must include seeing_through_blocks",
		start + `"assists": ["seeing_through_blocks"], "route": {}}`: "needs the assist route_knowledge",
		start + `"route": {"seed": 1.5}}`:                            "route.seed must be a whole number",
		start + `"route": {"chests": [{"x": 1, "z": 2}]}}`:           "route.chests[0].y is missing",
	} {
		if _, err := Load(write(t, text)); err == nil || !strings.Contains(err.Error(), "mine.json:1: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	if _, err := Load("dragons"); !fault.Is(err, fault.NotFound) || !strings.Contains(fault.From(err).Hint, "dragon, ") {
		t.Errorf("got %v", err)
	}
}

func TestARouteKeepsEveryDigitOfItsSeed(t *testing.T) {
	const seed = 8398967436125155523
	if route := RouteFor(seed); route == nil || *route.EndPortal != geom.P(-1130, 34, 856) || RouteFor(seed+1) != nil {
		t.Errorf("got %+v", route)
	}
	route, err := LoadRoute(write(t, `{"seed": 8398967436125155523, "beds": [{"x": 1, "y": 2, "z": 3}]}`))
	if err != nil || route.Seed != seed || !slices.Equal(route.Beds, []geom.Pos{geom.P(1, 2, 3)}) {
		t.Errorf("got %+v, %v", route, err)
	}
}
