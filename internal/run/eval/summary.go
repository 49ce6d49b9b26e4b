package eval

import (
	"context"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mind/budget"
	"github.com/golem/golem/internal/run/evidence"
)

// AllTasks is the Task of the rows that pool a model's trials.
const AllTasks = "all"

// Results is all that is known of an evaluation.
type Results struct {
	Suite string `json:"suite"`
	// Label says where the trials were played, as every report of them must.
	Label   string       `json:"label"`
	Version string       `json:"version"`
	Budget  budget.Spend `json:"budget"`
	// Spent includes the runs that do not count.
	Spent budget.Spend `json:"spent"`
	// Rows has each task's models, and then those of AllTasks if there are several tasks.
	Rows []Row `json:"rows"`
	// Notes are what a reader must know to trust the rows.
	Notes  []string `json:"notes"`
	Trials []Result `json:"trials"`
}

// Complete reports whether every trial is won or lost.
func (r *Results) Complete() bool {
	return !slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Decided() < row.Trials })
}

// Row is one model on one task.
type Row struct {
	Task   string `json:"task"`
	Model  string `json:"model"`
	Trials int    `json:"trials"`

	Won         int `json:"won"`
	LostByModel int `json:"lostByModel"`
	LostByBody  int `json:"lostByBody"`
	// ProviderFailed and Other, which is the rest of the trials, say nothing of the model and are not decided.
	ProviderFailed int `json:"providerFailed"`
	Other          int `json:"other"`

	// Success is the share of the decided trials that were won, or nil if there are none.
	Success *Estimate `json:"success"`
	// GameMS is the median of the wins, or 0.
	GameMS int64 `json:"medianGameMs"`
	// Calls, Tokens and USD are means of the decided trials.
	Calls    float64 `json:"meanCalls"`
	Tokens   float64 `json:"meanTokens"`
	USD      float64 `json:"meanUsd"`
	Unpriced bool    `json:"unpriced"`

	Results []Result `json:"-"`
}

// Decided returns the number of trials that were won or lost.
func (r Row) Decided() int { return r.Won + r.LostByModel + r.LostByBody }

// Estimate is a share with its 95% confidence interval.
type Estimate struct {
	Rate float64 `json:"rate"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// wilson is the score interval, which unlike the normal one holds for few trials and at 0% and 100%.
func wilson(wins, trials int) *Estimate {
	const z = 1.959963984540054
	n, rate := float64(trials), float64(wins)/float64(trials)
	middle, half := rate+z*z/(2*n), z*math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n))
	scale := 1 + z*z/n
	return &Estimate{rate, min(max((middle-half)/scale, 0), rate), max(min((middle+half)/scale, 1), rate)}
}

func newRow(task, model string, results []Result) Row {
	row := Row{Task: task, Model: model, Trials: len(results), Results: results}
	var times []int64
	for _, r := range results {
		switch {
		case r.Status == Won:
			row.Won++
			times = append(times, r.GameMS)
		case r.Status == Lost && r.Blame == evidence.OnBody:
			row.LostByBody++
		case r.Status == Lost:
			row.LostByModel++
		case r.Blame == evidence.OnProvider:
			row.ProviderFailed++
			continue
		default:
			row.Other++
			continue
		}
		row.Calls, row.Tokens, row.USD = row.Calls+float64(r.Calls()), row.Tokens+float64(r.Tokens()), row.USD+r.USD()
		row.Unpriced = row.Unpriced || r.Unpriced()
	}
	if n := float64(row.Decided()); n > 0 {
		row.Success, row.Calls, row.Tokens, row.USD = wilson(row.Won, row.Decided()), row.Calls/n, row.Tokens/n, row.USD/n
	}
	// Over several tasks, the median would favour a model that wins only the short ones.
	if slices.Sort(times); len(times) > 0 && task != AllTasks {
		row.GameMS = (times[(len(times)-1)/2] + times[len(times)/2]) / 2
	}
	return row
}

func (s *Suite) rows(results []Result) (rows []Row) {
	groups := map[[2]string][]Result{}
	for _, r := range results {
		for _, key := range [][2]string{{r.Task, r.Model}, {AllTasks, r.Model}} {
			groups[key] = append(groups[key], r)
		}
	}
	add := func(task string) {
		for _, m := range s.Models {
			rows = append(rows, newRow(task, m.Name, groups[[2]string{task, m.Name}]))
		}
	}
	for _, t := range s.Tasks {
		add(t.Name)
	}
	if len(s.Tasks) > 1 {
		add(AllTasks)
	}
	return rows
}

// sumUp fails only for the store, and then lacks only the spending and the runs that were lost.
func (e *Eval) sumUp(ctx context.Context, results []Result) (*Results, error) {
	s := e.suite
	summary := &Results{Suite: s.Name, Label: evidence.Config{World: s.World}.Label(""), Version: s.World.Version, Budget: s.Budget, Trials: results}
	if s.World.Fast {
		summary.Label += "; the clock waits for a model"
	}
	begun, err := e.Store.List(ctx, path.Join(e.id, begunKeys))
	if err == nil {
		summary.Spent, err = newLedger(e.Store, e.id).spent(ctx)
	}
	runs := map[string]int{}
	for _, key := range begun {
		runs[trialOf(path.Base(key))]++
	}
	for i, r := range results {
		results[i].Runs = runs[r.ID]
	}
	summary.Rows, summary.Notes = s.rows(results), s.notes(results)
	return summary, err
}

func (s *Suite) notes(results []Result) []string {
	var (
		notes    = []string{}
		statuses = map[Status]int{}
		again    int
	)
	for _, r := range results {
		if statuses[r.Status]++; r.Runs > 1 {
			again++
		}
	}
	count := func(n int, what string) {
		if n > 0 {
			notes = append(notes, fmt.Sprintf("%s: %d of %d.", what, n, len(results)))
		}
	}
	count(statuses[Unfinished]+statuses[Unplayed], "Trials that are not decided, and are played if the command is repeated")
	count(statuses[Refused], "Trials that do not count, since their evidence fails verification")
	count(again, "Trials that were cut short and begun again, in a fresh world")
	// distinct returns what the decided trials have, but for "".
	distinct := func(of func(Result) string) []string {
		seen := map[string]bool{}
		for _, r := range results {
			if (r.Status == Won || r.Status == Lost) && of(r) != "" {
				seen[of(r)] = true
			}
		}
		return slices.Sorted(maps.Keys(seen))
	}
	if builds := distinct(func(r Result) string { return r.Build }); len(builds) > 1 {
		notes = append(notes, "The trials were played by different builds: "+strings.Join(builds, ", ")+".")
	}
	for _, m := range s.Models {
		if players := distinct(func(r Result) string { return only(r.Model == m.Name, r.Players) }); len(players) > 1 {
			notes = append(notes, m.Name+" has stood for different models: "+strings.Join(players, "; ")+".")
		}
	}
	usual := evidence.Config{World: s.World}.Label("")
	return append(notes, distinct(func(r Result) string { return only(r.Label != usual, r.Task+": "+r.Label+".") })...)
}

func only(wanted bool, text string) string {
	if wanted {
		return text
	}
	return ""
}
