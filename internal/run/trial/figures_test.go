package trial

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golem/golem/internal/body/dragon"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/verify"
	"github.com/golem/golem/internal/server/practice"
)

var (
	seeds     = flag.Int("seeds", 0, "on how many seeds the rules play the dragon")
	firstSeed = flag.Int64("first", 1, "the first of those seeds")
	keep      = flag.String("keep", "", "a folder in which to leave those runs")
)

// The run that the route is modelled on.
const (
	recordTime                 = 8*time.Minute + 43*time.Second
	recordChoices, recordPlans = 131, 35
)

// stages are the milestones that end the parts of a run, but for the last.
var stages = []string{"entered_nether", "left_nether", "entered_end"}

// attempt is a verified run, with what only the practice world knows of it.
type attempt struct {
	evidence.Outcome
	reached map[string]int64 // game milliseconds, by milestone
	hits    []practice.DragonHit
	// misses holds the distance from the estimated head to the true one in each tick, by the dragon's phase.
	misses map[string][]float64
}

func (a *attempt) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s in %s, %d choices, %d plans, %d deaths", a.Ending, evidence.Clock(a.GameMS), a.Choices, a.Plans, a.Deaths)
	for _, stage := range stages {
		if at, ok := a.reached[stage]; ok {
			fmt.Fprintf(&text, ", %s %s", stage, evidence.Clock(at))
		}
	}
	text.WriteString("; each bed took:")
	for _, hit := range a.hits {
		fmt.Fprintf(&text, " %.0f", hit.Damage)
	}
	return text.String()
}

// observe keeps an estimate like the player's own, which only listens and so leaves the run as it is.
func (a *attempt) observe(r *run) {
	tracker, server := dragon.Track(r.bot), r.stage.(practiceStage).server
	r.bot.Watch(func() {
		fight := server.Fight()
		if a.hits = fight.Hits; tracker.Dragon() != nil && !tracker.Slain() {
			phase := fight.Phase.String()
			a.misses[phase] = append(a.misses[phase], fight.Head.Dist(tracker.Head()))
		}
	})
}

// attemptDragon is `golem run --task dragon --practice --fast`.
func attemptDragon(t *testing.T, chooser, version string, seed int64) *attempt {
	spec := Spec{
		Dir: filepath.Join(cmp.Or(*keep, t.TempDir()), fmt.Sprintf("%s-%s-%d", chooser, version, seed)), Task: builtIn(t, "dragon"), Chooser: chooser,
		World: evidence.World{Kind: evidence.Practice, Fast: true, Version: version, Seed: &seed},
	}
	r, err := prepare(t.Context(), spec, meansOf(t.TempDir()))
	if err != nil {
		t.Fatal(err)
	}
	a := &attempt{reached: map[string]int64{}, misses: map[string][]float64{}}
	r.means.Progress = func(e evidence.Event, _ Status) {
		switch d := e.Data.(type) {
		case *evidence.Join:
			a.observe(r)
		case *evidence.Result:
			for _, milestone := range d.Milestones {
				a.reached[milestone] = e.GameMS
			}
		}
	}
	if a.Outcome, err = r.begin(t.Context()); err != nil {
		t.Fatal(err)
	}
	if report, err := verify.Dir(spec.Dir, verify.Options{}); err != nil || !report.Sound || report.Won != (a.Ending == evidence.Won) {
		t.Errorf("verified as %+v, %v", report, err)
	}
	t.Logf("%s, %s, seed %d: %v", chooser, version, seed, a)
	return a
}

// quantile interpolates between the two nearest values.
func quantile(values []float64, share float64) float64 {
	sorted, place := slices.Sorted(slices.Values(values)), share*float64(len(values)-1)
	below := int(place)
	return sorted[below] + (place-float64(below))*(sorted[min(below+1, len(sorted)-1)]-sorted[below])
}

func TestTheDragonsFigures(t *testing.T) {
	if *seeds == 0 {
		t.Skip("plays many whole runs; set -seeds")
	}
	t.Run("rules", func(t *testing.T) {
		var all []*attempt
		for i := range int64(*seeds) {
			all = append(all, attemptDragon(t, "rules", DefaultVersion, *firstSeed+i))
		}
		judgeRuns(t, all)
		judgeFights(t, all)
	})
	t.Run("26.1", func(t *testing.T) {
		if attemptDragon(t, "rules", "26.1", *firstSeed).Ending != evidence.Won {
			t.Error("want a victory")
		}
	})
	t.Run("random", func(t *testing.T) {
		for i := range int64(min(*seeds, 2)) {
			if attemptDragon(t, "random", DefaultVersion, *firstSeed+i).Ending == evidence.Won {
				t.Error("won by chance")
			}
		}
	})
}

func judgeRuns(t *testing.T, all []*attempt) {
	var wins, deathless, thrifty int
	series := map[string][]float64{}
	add := func(name string, value float64) { series[name] = append(series[name], value) }
	for _, a := range all {
		if a.Ending != evidence.Won {
			add("seconds", float64(builtIn(t, "dragon").Limits.Seconds)) // a quick loss must not help the median
			continue
		}
		if wins++; a.Deaths == 0 {
			deathless++
		}
		if a.Choices <= recordChoices && a.Plans <= recordPlans {
			thrifty++
		}
		add("seconds", float64(a.GameMS)/1000)
		add("choices", float64(a.Choices))
		add("plans", float64(a.Plans))
		var since int64
		for _, stage := range stages {
			if at, ok := a.reached[stage]; ok {
				add("seconds to "+stage, float64(at-since)/1000)
				since = at
			}
		}
		add("seconds to won", float64(a.GameMS-since)/1000)
	}
	t.Logf("practice world: %d of %d won, %d without a death, %d within %d choices and %d plans", wins, len(all), deathless, thrifty, recordChoices, recordPlans)
	for _, name := range slices.Sorted(maps.Keys(series)) {
		t.Logf("%-26s median %5.1f, from %.1f to %.1f", name, quantile(series[name], 0.5), slices.Min(series[name]), slices.Max(series[name]))
	}
	if wins*10 < len(all)*9 || deathless*10 < len(all)*8 || quantile(series["seconds"], 0.5) >= recordTime.Seconds() {
		t.Errorf("want nine wins in ten, eight without a death, and a median under %v", recordTime)
	}
}

func judgeFights(t *testing.T, all []*attempt) {
	var damage []float64
	beds, misses := map[int]int{}, map[string][]float64{}
	for _, a := range all {
		for phase, distances := range a.misses {
			misses[phase] = append(misses[phase], distances...)
		}
		if a.Ending == evidence.Won {
			beds[len(a.hits)]++
			for _, hit := range a.hits[:len(a.hits)-1] { // the last takes only what is left
				damage = append(damage, float64(hit.Damage))
			}
		}
	}
	if len(damage) == 0 {
		t.Fatal("no fight was won")
	}
	t.Logf("wins by beds that hit: %v; %d beds before the last: median damage %.1f, from %.1f to %.1f",
		beds, len(damage), quantile(damage, 0.5), slices.Min(damage), slices.Max(damage))
	for _, phase := range slices.Sorted(maps.Keys(misses)) {
		m := misses[phase]
		t.Logf("head while %-12s %6d ticks: median error %.2f, 95%% within %.2f, worst %.2f", phase, len(m), quantile(m, 0.5), quantile(m, 0.95), slices.Max(m))
	}
}
