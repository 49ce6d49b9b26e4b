package eval

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/budget"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/run/eval/store"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/runtest"
	"github.com/golem/golem/internal/run/trial"
	"github.com/golem/golem/internal/server/official/officialtest"
)

func TestMain(m *testing.M) {
	officialtest.BeJava()
	m.Run()
}

const digTask = `{"goal": "Dig.", "win": {"item": "dirt"}, "scenario": "flat", "limits": {"seconds": 5}}`

func write(t testing.TB, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// load reads a suite that has the task dig.json beside it.
func load(t testing.TB, text string) (*Suite, error) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "dig.json"), digTask)
	return Load(write(t, filepath.Join(dir, "suite.json"), text))
}

// digging is the mock chat model alone on so many seeds, since the baselines would only take time.
func digging(t *testing.T, seeds int) *Suite {
	t.Helper()
	if testing.Short() && seeds > 2 {
		t.Skip("plays many trials")
	}
	s, err := load(t, fmt.Sprintf(`{"models": [%q], "tasks": ["dig.json"], "seeds": {"from": 1, "to": %d}, "budget": {"usd": 1}}`, runtest.Chat, seeds))
	if err != nil {
		t.Fatal(err)
	}
	s.Models = s.Models[:1]
	return s
}

func options(t *testing.T, home string) Options {
	return Options{Dir: t.TempDir(), Means: trial.Means{Home: home, RetryPause: time.Nanosecond}, Parallel: 1}
}

func evaluate(ctx context.Context, t *testing.T, s *Suite, o Options) (*Results, error) {
	t.Helper()
	e, err := Open(ctx, s, o)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	return e.Run(ctx)
}

func finish(t *testing.T, s *Suite, o Options) *Results {
	t.Helper()
	results, err := evaluate(t.Context(), t, s, o)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func expectVerdicts(t *testing.T, results *Results, want ...string) {
	t.Helper()
	var got []string
	for _, r := range results.Trials {
		got = append(got, r.Verdict())
	}
	if !slices.Equal(got, want) {
		t.Fatalf("verdicts %v, want %v: %+v", got, want, results.Trials)
	}
}

// counting is a home whose models answer rightly, each time for 1,000 tokens.
func counting(t *testing.T, calls *atomic.Int32) string {
	return runtest.Home(t, func(_ evidence.Role, right llmtest.Step) llmtest.Step {
		calls.Add(1)
		right.Usage = llm.Usage{Input: 900, Output: 100}
		return right
	})
}

func TestAModelsFailureCountsAndAProvidersIsPlayedAgain(t *testing.T) {
	var done atomic.Int32
	s, o := digging(t, 3), options(t, runtest.Home(t, func(_ evidence.Role, right llmtest.Step) llmtest.Step {
		switch done.Load() {
		case 1:
			return llmtest.Say("I would rather not.")
		case 2:
			return llmtest.Step{Status: http.StatusPaymentRequired, Text: "no credit"}
		}
		return right
	}))
	o.Progress = func(Result) { done.Add(1) }
	first := finish(t, s, o)
	expectVerdicts(t, first, "won", "model", "provider")
	if row := first.Rows[0]; row.Success.Rate != 0.5 || row.ProviderFailed != 1 || row.LostByModel != 1 || first.Complete() {
		t.Errorf("%+v", row)
	}
	second := finish(t, s, o)
	expectVerdicts(t, second, "won", "model", "won")
	for i, r := range second.Trials {
		if kept := r.Head == first.Trials[i].Head; kept != (i < 2) || r.Runs != 1+i/2 {
			t.Errorf("trial %d: kept %v, in %d runs", i, kept, r.Runs)
		}
		if _, err := os.Stat(filepath.Join(o.Dir, r.Report)); err != nil || r.Report == "" {
			t.Errorf("trial %d has the report %q: %v", i, r.Report, err)
		}
	}
	if !second.Complete() || !strings.Contains(strings.Join(second.Notes, ""), "begun again, in a fresh world: 1 of 3") {
		t.Errorf("notes %q", second.Notes)
	}
}

func TestOneBudgetHoldsOverTrialsAndSittings(t *testing.T) {
	var calls atomic.Int32
	s, o := digging(t, 3), options(t, counting(t, &calls))
	s.Models, s.Budget = append(s.Models, baselines[0]), budget.Spend{Tokens: 3200}
	for range 2 {
		results, err := evaluate(t.Context(), t, s, o)
		if !fault.Is(err, budget.Exceeded) || calls.Load() != 3 || results.Spent.Tokens != 3000 {
			t.Fatalf("%v after %d calls and %v", err, calls.Load(), results.Spent)
		}
		expectVerdicts(t, results, "won", "won", "user", "won", "unplayed", "won")
	}
	s.Budget.Tokens = 10_000
	results := finish(t, s, o)
	if row := results.Rows[0]; !results.Complete() || results.Spent.Tokens != 7000 || row.Tokens != 2000 || row.Calls != 2 || row.USD < 0.00559 || row.USD > 0.00561 {
		t.Errorf("spent %v: %+v", results.Spent, row)
	}
}

func TestAnInterruptedAndAKilledRunLeaveTheSameRows(t *testing.T) {
	var calls atomic.Int32
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	s, o := digging(t, 2), options(t, runtest.Home(t, func(_ evidence.Role, right llmtest.Step) llmtest.Step {
		if calls.Add(1) == 4 {
			interrupt()
			right.Hang = true
		}
		return right
	}))
	cut, err := evaluate(ctx, t, s, o)
	if expectVerdicts(t, cut, "won", "user"); err == nil {
		t.Error("the interruption is no error")
	}
	// One kill comes in the middle of a line, and another before the first.
	events := filepath.Join(o.Dir, cut.Trials[1].Evidence, evidence.EventsFile)
	info, _ := os.Stat(events)
	if err := os.Truncate(events, info.Size()-20); err != nil {
		t.Fatal(err)
	} else if err := os.Mkdir(filepath.Join(o.Dir, runsDir, cut.Trials[1].ID+".002.killed"), 0o700); err != nil {
		t.Fatal(err)
	}
	resumed, straight := finish(t, s, o), finish(t, s, options(t, o.Means.Home))
	expectSameRows(t, resumed, straight)
	if resumed.Trials[0].Head != cut.Trials[0].Head {
		t.Error("a decided trial was played again")
	}
}

func expectSameRows(t *testing.T, a, b *Results) {
	t.Helper()
	for i := range a.Rows {
		a.Rows[i].Results, b.Rows[i].Results = nil, nil
	}
	if !a.Complete() || !reflect.DeepEqual(a.Rows, b.Rows) {
		t.Errorf("rows differ:\n%+v\n%+v", a.Rows, b.Rows)
	}
}

func TestChangedEvidenceIsRefusedAndNotPlayedAgain(t *testing.T) {
	s, o := digging(t, 3), options(t, runtest.Home(t, nil))
	trials := finish(t, s, o).Trials
	in := func(i int, name string) string { return filepath.Join(o.Dir, trials[i].Evidence, name) }
	if err := os.RemoveAll(in(2, "")); err != nil {
		t.Fatal(err)
	} else if err := os.CopyFS(in(2, ""), os.DirFS(in(1, ""))); err != nil {
		t.Fatal(err)
	}
	events, _ := os.ReadFile(in(0, evidence.EventsFile))
	write(t, in(0, evidence.EventsFile), strings.Replace(string(events), "dirt", "gold", 1))
	write(t, in(1, evidence.PacketsFile(1)), "")
	results := finish(t, s, o)
	expectVerdicts(t, results, "refused", "refused", "refused")
	if results.Rows[0].Success != nil || results.Complete() {
		t.Errorf("%+v", results.Rows[0])
	}
}

func TestMistakesAreNamedBeforeAnyCall(t *testing.T) {
	var calls atomic.Int32
	home := counting(t, &calls)
	catalog, _ := os.ReadFile(filepath.Join(home, models.FileName))
	edited := func(old, replacement string) string {
		return filepath.Dir(write(t, filepath.Join(t.TempDir(), models.FileName), strings.Replace(string(catalog), old, replacement, 1)))
	}
	strict := write(t, filepath.Join(t.TempDir(), "strict.json"), `{"goal": "Dig.", "win": {"item": "dirt"}, "assists": ["seeing_through_blocks"]}`)
	typo := write(t, filepath.Join(t.TempDir(), "typo.json"), `{"goal": "Dig.", "win": {"item": "dirtt"}}`)
	for _, c := range []struct{ home, model, task, more, want string }{
		{home, "chat.astro", "diamond", "", "the model chat.astro cannot be played"},
		{home, runtest.Decisions, "diamond", "", `cannot plan; pair it with another`},
		{edited(`, "price": {"input": 2, "output": 10}`, ""), "rules", "diamond", "", "has no price"},
		{edited(llmtest.APIKey, "env:GOLEM_TEST_UNSET_KEY"), "rules", "diamond", "", "GOLEM_TEST_UNSET_KEY"},
		{home, "rules", strict, "", `does not allow the assist stepped_clock; change the task`},
		{home, "rules", typo, "", "dirtt"},
		{home, "rules", "dragon", `, "world": "official"`, "the task dragon with the seed 1 cannot be played"},
		{home, "rules", "diamond", `, "world": "official"`, "--accept-eula"},
	} {
		s, err := load(t, fmt.Sprintf(`{"models": [%q, %q], "tasks": ["dig.json", %q], "seeds": [1], "budget": {"usd": 1}%s}`, runtest.Chat, c.model, c.task, c.more))
		if err != nil {
			t.Fatal(err)
		}
		o := options(t, c.home)
		o.Means.Order = officialtest.NewMirror(t).Order("", "")
		o.Means.Order.AcceptEULA = false
		if _, err := Open(t.Context(), s, o); err == nil || !strings.Contains(fault.From(err).Line(), c.want) {
			t.Errorf("%v lacks %q", err, c.want)
		}
		if left, _ := os.ReadDir(o.Dir); len(left) > 0 {
			t.Errorf("%q has left %v", c.want, left)
		}
	}
	if calls.Load() > 0 {
		t.Errorf("%d calls were made", calls.Load())
	}
}

func TestAFolderServesOneEvaluationAtATime(t *testing.T) {
	s, o := digging(t, 1), options(t, runtest.Home(t, nil))
	first, err := Open(t.Context(), s, o)
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	if _, err := Open(t.Context(), s, o); !fault.Is(err, fault.Busy) {
		t.Errorf("got %v", err)
	}
}

func TestEachOfficialTrialHasAWorldOfItsOwn(t *testing.T) {
	if testing.Short() {
		t.Skip("plays in real time")
	}
	t.Parallel()
	s, err := load(t, `{"tasks": ["dig.json"], "seeds": [7], "world": "official"}`)
	if err != nil {
		t.Fatal(err)
	}
	s.Tasks[0].Limits.Seconds = 1
	o := options(t, t.TempDir())
	o.Parallel, o.Means.Order, o.Means.Launch = 2, officialtest.NewMirror(t).Order(t.TempDir(), ""), officialtest.Launch(t)
	results := finish(t, s, o)
	// The stand-in is the practice world, which must never pass for the official server.
	expectVerdicts(t, results, "refused", "refused")
	for _, r := range results.Trials {
		if _, err := os.Stat(filepath.Join(o.Means.Order.Dir, filepath.Base(r.Evidence), "level.dat")); err != nil || !strings.HasPrefix(r.Error.Message, "server:") {
			t.Errorf("%v; %v", err, r.Error)
		}
	}
}

// crew is a cluster whose workers take turns.
type crew struct {
	Cluster
	workers []*Worker
	turn    atomic.Int32
	// answer, if set, replaces that of the workers.
	answer string
}

func newCrew(home string, shared store.Store, size int) *crew {
	c := &crew{}
	for range size {
		c.workers = append(c.workers, &Worker{Means: trial.Means{Home: home}, Store: shared, Say: func(string) {}})
	}
	return c
}

func (c *crew) Check(ctx context.Context, o Order) error { return c.workers[0].Check(ctx, o) }

func (c *crew) Play(ctx context.Context, o Order) (string, error) {
	if c.answer != "" {
		return c.answer, nil
	}
	delivery, err := c.workers[int(c.turn.Add(1))%len(c.workers)].Deliver(ctx, o)
	return delivery.Run, err
}

func TestWorkersShareTheBudgetAndBringTheirEvidence(t *testing.T) {
	var calls atomic.Int32
	s, o := digging(t, 2), options(t, t.TempDir())
	s.Budget, o.Store = budget.Spend{Tokens: 3200}, store.Folder(t.TempDir())
	o.Cluster = newCrew(counting(t, &calls), o.Store, 2)
	results, err := evaluate(t.Context(), t, s, o)
	if expectVerdicts(t, results, "won", "user"); !fault.Is(err, budget.Exceeded) || calls.Load() != 3 || results.Spent.Tokens != 3000 {
		t.Errorf("%v after %d calls and %v", err, calls.Load(), results.Spent)
	}
	o.Cluster = nil
	if _, err := Open(t.Context(), s, o); err == nil || !strings.Contains(err.Error(), "kept its spending elsewhere") {
		t.Errorf("going on without the account: %v", err)
	}
}

func TestAClusterThatIsSetUpWronglyIsNamed(t *testing.T) {
	s, o := digging(t, 2), options(t, t.TempDir())
	home := runtest.Home(t, nil)
	o.Store, o.Cluster = store.Folder(t.TempDir()), newCrew(home, store.Folder(t.TempDir()), 1)
	if _, err := Open(t.Context(), s, o); err == nil || !strings.Contains(fault.From(err).Line(), "the same folder or bucket") {
		t.Errorf("another store: %v", err)
	}
	c := newCrew(home, o.Store, 1)
	c.answer, o.Cluster = "../elsewhere", c
	results, err := evaluate(t.Context(), t, s, o)
	if expectVerdicts(t, results, "unplayed", "unplayed"); err == nil || !strings.Contains(err.Error(), "../elsewhere") {
		t.Errorf("a strange answer: %v", err)
	}
	for _, order := range []Order{{}, {Eval: "../x", Trial: s.Trials()[0]}} {
		if _, err := c.workers[0].Deliver(t.Context(), order); !fault.Is(err, fault.BadArgument) {
			t.Errorf("%+v: %v", order, err)
		}
	}
}

func TestTheLedgerLosesNoChargeAndRefusesWithoutItsStore(t *testing.T) {
	shared, entry := store.Folder(t.TempDir()), &models.Model{}
	if err := putJSON(t.Context(), shared, "e/"+budgetKey, budget.Spend{Tokens: 100}); err != nil {
		t.Fatal(err)
	}
	ledgers := []*ledger{newLedger(shared, "e"), newLedger(shared, "e"), newLedger(shared, "e")}
	var charges sync.WaitGroup
	for i := range 12 {
		charges.Go(func() { ledgers[i%2].Charge(budget.Spend{Tokens: 8}) })
	}
	charges.Wait()
	l := ledgers[2]
	for next, fits := range map[int]bool{4: true, 5: false} {
		if err := l.Admit(entry, budget.Spend{Tokens: next}); (err == nil) != fits {
			t.Errorf("%d more tokens: %v", next, err)
		}
	}
	l.store = store.Folder(write(t, filepath.Join(t.TempDir(), "file"), ""))
	l.Charge(budget.Spend{Tokens: 1})
	if err := l.Admit(entry, budget.Spend{}); !fault.Is(err, budget.Exceeded) {
		t.Errorf("without the store: %v", err)
	}
	l.store = shared
	if err := l.Admit(entry, budget.Spend{}); err != nil {
		t.Fatal(err)
	} else if spent, _ := ledgers[0].spent(t.Context()); spent.Tokens != 97 {
		t.Errorf("spent %v", spent)
	}
}
