package eval

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/task"
	"github.com/golem/golem/internal/run/trial"
)

func TestASuiteHasTheBaselinesAndExactSeeds(t *testing.T) {
	s, err := load(t, `{
		"models": ["rules", "a", {"planner": "a", "chooser": "b"}], "tasks": ["dig.json", "diamond"],
		"seeds": [8398967436125155523, "-5"], "repeats": 2, "budget": {"tokens": 5000000000},
	}`)
	if err != nil {
		t.Fatal(err)
	}
	if want := slices.Concat([]Model{{"a", "a", "a"}, {"a+b", "a", "b"}}, baselines); !slices.Equal(s.Models, want) {
		t.Errorf("models %v", s.Models)
	}
	ids := map[string]bool{}
	for _, trial := range s.Trials() {
		ids[trial.ID()] = true
	}
	if !slices.Equal(s.Seeds, []int64{8398967436125155523, -5}) || !s.World.Fast || len(ids) != 4*2*2*2 {
		t.Errorf("%+v has %d trials", s, len(ids))
	}
}

func TestTheSampleNeedsNoModel(t *testing.T) {
	s, err := Load(Sample)
	if err != nil {
		t.Fatal(err)
	}
	e, err := Open(t.Context(), s, options(t, t.TempDir()))
	if err != nil {
		t.Fatal(err)
	}
	e.Close()
}

func TestAMistakeInASuiteIsNamedWithItsPlace(t *testing.T) {
	const rest = `"tasks": ["diamond"], "seeds": [1]`
	for text, want := range map[string]string{
		`"seeds": [1]`:                                        "tasks must name a task",
		`"tasks": ["diamond"]`:                                "seeds must name a seed",
		`"tasks": ["dimond"], "seeds": [1]`:                   "choose one of diamond",
		`"tasks": ["diamond", "diamond"], "seeds": [1]`:       `tasks[1] is a second task called "diamond"`,
		`"tasks": ["diamond"], "seeds": 5`:                    "seeds must be a list",
		`"tasks": ["diamond"], "seeds": [1, 1]`:               "seeds[1] is there twice",
		`"tasks": ["diamond"], "seeds": [1.5]`:                "seeds[0] must be a whole number",
		`"tasks": ["diamond"], "seeds": {"from": 2, "to": 1}`: "must run upwards",
		`"tasks": ["diamond"], "seeds": {"from": -9223372036854775808, "to": 9223372036854775807}`: "at most 10000 seeds",
		rest + `, "repeats": 5001`:                       "10002 trials",
		rest + `, "models": ["a"]`:                       "budget must be set",
		rest + `, "models": ["a"], "budget": {"usd": 0}`: "budget.usd",
		rest + `, "budget": {"dollars": 5}`:              "budget.dollars",
		rest + `, "model": ["a"]`:                        "model",
		rest + `, "models": [""]`:                        "models[0] names no model",
		rest + `, "models": ["a", "a"]`:                  "models[1] has the name of another",
		rest + `, "models": [{"planner": "a"}]`:          "models[0].chooser",
		rest + `, "models": ["a\tb"]`:                    "on one line",
		rest + `, "world": "joined"`:                     "must be practice or official",
		rest + `, "world": "official", "fast": true`:     "fast is only for the practice world",
		rest + `, "version": "1.7"`:                      "version cannot be used",
		rest + `, "models": [{"name": "rules", "planner": "rules", "chooser": "random"}]`: "of a baseline",
	} {
		if _, err := load(t, "{"+text+"}"); err == nil || !strings.Contains(fault.From(err).Line(), want) || !strings.Contains(err.Error(), "suite.json") {
			t.Errorf("%s: %v lacks %q", text, err, want)
		}
	}
}

func FuzzSuite(f *testing.F) {
	f.Add(sample)
	f.Add([]byte(`{"models": ["a"], "tasks": ["dragon"], "seeds": [-1], "repeats": 2, "world": "official", "budget": {"usd": 1}}`))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text []byte) {
		file, err := configfile.Parse("suite.json", text)
		if err != nil || bytes.ContainsAny(text, `\`) || bytes.Contains(text, []byte(`"/`)) || bytes.Contains(text, []byte("../")) { // no task from outside dir
			return
		}
		if s := readSuite(file.Root(), dir); file.Err() == nil && (len(s.Trials()) == 0 || len(s.Trials()) > maxTrials) {
			t.Errorf("%d trials", len(s.Trials()))
		}
	})
}

func TestAnyTrialNamesItsRunsAndKeepsItsIDOnTheWire(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := Order{Round: rapid.IntRange(1, 999).Draw(t, "round"), Trial: Trial{
			Model: Model{Name: rapid.String().Draw(t, "model")}, Task: &task.Task{Name: rapid.String().Draw(t, "task")},
			World: evidence.World{Seed: new(rapid.Int64().Draw(t, "seed"))},
		}}
		var received Order
		sent, _ := json.Marshal(o)
		if err := json.Unmarshal(sent, &received); err != nil {
			t.Fatal(err)
		}
		if name := received.newRunName(); trial.CheckName(name) != nil || trialOf(name) != o.ID() {
			t.Fatalf("%q is no run of %q", name, o.ID())
		}
	})
}

func TestAnArchiveStaysInItsFolderAndSize(t *testing.T) {
	for _, header := range []*zip.FileHeader{{Name: "../out"}, {Name: "large", UncompressedSize64: 1 << 40}} {
		var packed bytes.Buffer
		archive, runs := zip.NewWriter(&packed), t.TempDir()
		if _, err := archive.CreateRaw(header); err != nil || archive.Close() != nil {
			t.Fatal(err)
		}
		err := unpack(packed.Bytes(), filepath.Join(runs, "r"))
		if left, _ := os.ReadDir(runs); err == nil || !strings.Contains(err.Error(), header.Name) || len(left) > 0 {
			t.Errorf("%s: %v, leaving %v", header.Name, err, left)
		}
	}
}
