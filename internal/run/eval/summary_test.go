package eval

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/task"
)

// The interval is by definition the rates that a score test at 5% does not reject.
func TestTheIntervalEndsWhereTheScoreTestRejects(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, maxTrials).Draw(t, "trials")
		e := wilson(rapid.IntRange(0, n).Draw(t, "wins"), n)
		if e.Low < 0 || e.Low > e.Rate || e.Rate > e.High || e.High > 1 || e.Low == e.High {
			t.Fatalf("%+v", e)
		}
		for _, end := range []float64{e.Low, e.High} {
			if end < 1e-12 || end > 1-1e-12 {
				continue
			}
			z := math.Abs(e.Rate-end) / math.Sqrt(end*(1-end)/float64(n))
			if chance := math.Erfc(z / math.Sqrt2); math.Abs(chance-0.05) > 1e-6 {
				t.Fatalf("%+v: at %v the chance is %v", e, end, chance)
			}
		}
	})
}

func result(status Status, blame evidence.Blame, ms int64, calls int) Result {
	return Result{Model: "m", Task: "t", Status: status, Outcome: evidence.Outcome{Blame: blame, Tally: evidence.Tally{GameMS: ms, Chooser: evidence.Calls{Calls: calls}}}}
}

func TestARowTellsWhoFailedAndCountsOnlyWhatIsDecided(t *testing.T) {
	row := newRow("t", "m", []Result{
		result(Won, "", 9000, 1), result(Won, "", 1000, 2), result(Lost, evidence.OnModel, 50, 3), result(Lost, evidence.OnBody, 50, 6),
		result(Unfinished, evidence.OnProvider, 50, 99), result(Unfinished, evidence.OnServer, 50, 99), result(Refused, "", 0, 99), result(Unplayed, "", 0, 0),
	})
	if got := []int{row.Won, row.LostByModel, row.LostByBody, row.ProviderFailed, row.Other}; !slices.Equal(got, []int{2, 1, 1, 1, 3}) {
		t.Errorf("counts %v", got)
	}
	if row.Success.Rate != 0.5 || row.GameMS != 5000 || row.Calls != 3 {
		t.Errorf("%+v", row)
	}
}

func TestNotesSayWhatMakesTrialsUnlike(t *testing.T) {
	s := &Suite{Models: []Model{{Name: "m"}}, Tasks: []*task.Task{{Name: "t"}}, World: evidence.World{Kind: evidence.Practice}}
	a, b := result(Won, "", 1, 1), result(Won, "", 1, 1)
	a.Build, a.Players, a.Label = "v1", "x and y", evidence.Config{World: s.World}.Label("")
	b.Build, b.Players, b.Label = "v2", "x and z", "combat lab"
	want := []string{"The trials were played by different builds: v1, v2.", "m has stood for different models: x and y; x and z.", "t: combat lab."}
	if got := s.notes([]Result{a, b}); !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
	if got := s.notes([]Result{a, a}); len(got) > 0 {
		t.Errorf("%q", got)
	}
}
