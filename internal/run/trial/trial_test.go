package trial

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"math"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/runtest"
	"github.com/golem/golem/internal/run/task"
	"github.com/golem/golem/internal/run/verify"
)

// digging is a run of a few seconds, with one choice for each block.
func digging(t *testing.T, blocks int, planner, chooser string) Spec {
	return Spec{
		Dir: filepath.Join(t.TempDir(), "run"), Planner: planner, Chooser: chooser,
		World: evidence.World{Kind: evidence.Practice, Fast: true},
		Task: &task.Task{
			Name: "dig", Goal: "Dig dirt.", Win: task.Win{Item: "dirt", Count: blocks}, Scenario: "flat",
			Limits: task.Limits{Seconds: 120, Choices: 30, PlannerCalls: 10}, Assists: []task.Assist{task.SeeThrough, task.SteppedClock},
		},
	}
}

// long is for a test that plays many or long runs, and has no goroutine that the others lack.
func long(t *testing.T) {
	if testing.Short() {
		t.Skip("plays at length")
	}
}

func builtIn(t *testing.T, name string) *task.Task {
	loaded, err := task.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func meansOf(home string) Means { return Means{Home: home, RetryPause: time.Nanosecond} }

// ends returns a check that a run has the given ending, and that its evidence holds.
func ends(t *testing.T, dir string, want evidence.Ending, blame evidence.Blame) func(evidence.Outcome, error) (evidence.Outcome, *evidence.Run) {
	return func(outcome evidence.Outcome, err error) (evidence.Outcome, *evidence.Run) {
		t.Helper()
		if err != nil || outcome.Ending != want || outcome.Blame != blame {
			t.Fatalf("%s by the %s (%v), %v; want %s by the %s", outcome.Ending, outcome.Blame, outcome.Error, err, want, blame)
		}
		report, err := verify.Dir(dir, verify.Options{})
		if err != nil || !report.Sound || report.Won != (want == evidence.Won) || report.Tally != outcome.Tally {
			t.Fatalf("verified as %+v, %v", report, err)
		}
		run, _ := evidence.Read(dir)
		return outcome, run
	}
}

func all[P evidence.Payload](run *evidence.Run) (payloads []P) {
	for _, e := range run.Events {
		if p, ok := e.Data.(P); ok {
			payloads = append(payloads, p)
		}
	}
	return payloads
}

func stopAfter(t *testing.T, dir string, choices int) func(evidence.Event, Status) {
	return func(e evidence.Event, s Status) {
		if _, chosen := e.Data.(*evidence.Choice); chosen && s.Choices == choices {
			if err := os.WriteFile(filepath.Join(dir, evidence.StopFile), nil, 0o600); err != nil {
				t.Error(err)
			}
		}
	}
}

func requireNoKey(t *testing.T, dir string) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(dir, "*.*"))
	for _, path := range files {
		content, err := os.ReadFile(path)
		if filepath.Ext(path) == ".zst" {
			content, err = zstd.DecodeTo(nil, content)
		}
		if err != nil || bytes.Contains(content, []byte(llmtest.APIKey)) {
			t.Errorf("%s has the key, or %v", path, err)
		}
	}
}

func TestStrictMocksOfBothAPIsBeatTheDragon(t *testing.T) {
	long(t)
	spec := Spec{Dir: filepath.Join(t.TempDir(), "run"), Task: builtIn(t, "dragon"), World: evidence.World{Kind: evidence.Practice, Fast: true}}
	got, run := ends(t, spec.Dir, evidence.Won, "")(Run(t.Context(), spec, meansOf(runtest.Home(t, nil))))
	t.Logf("practice world: %s, %d choices, %d planner calls, %d deaths, %d tokens", evidence.Clock(got.GameMS), got.Choices, got.Planner.Calls, got.Deaths, got.Tokens())
	if got.Choices > recordChoices || got.Chooser.Calls != got.Choices || got.Planner.Calls > recordPlans || got.Planner.Calls != got.Plans || got.Plans < 2 {
		t.Errorf("the counts are %+v", got.Tally)
	}
	planner := (2*float64(got.Planner.InputTokens) + 10*float64(got.Planner.OutputTokens)) / 1e6
	if want := planner + llmtest.DecisionCost*float64(got.Choices); planner == 0 || math.Abs(got.USD()-want) > 1e-9 {
		t.Errorf("the cost is $%g, want $%g", got.USD(), want)
	}
	if c := run.Config; c.Planner.Upstream != "openai/gpt-6-astra" || c.Chooser.API != "decisions" || len(c.Assists) != 3 || c.Route.EndPortal == nil {
		t.Errorf("the configuration is %+v", c)
	}
	if _, err := os.Stat(filepath.Join(spec.Dir, evidence.VictoryFile)); err != nil {
		t.Error(err)
	}
	requireNoKey(t, spec.Dir)
}

func TestAChatModelMakesTheSameRunAsTheRulesThatItFollows(t *testing.T) {
	long(t)
	var marks []evidence.Mark
	for _, who := range []string{"rules", runtest.Chat} {
		spec := digging(t, 2, who, who)
		got, run := ends(t, spec.Dir, evidence.Won, "")(Run(t.Context(), spec, meansOf(runtest.Home(t, nil))))
		if marks = append(marks, run.Last().Packets); (got.Chooser.Calls == got.Choices) != (who == runtest.Chat) {
			t.Errorf("%s: %+v", who, got.Tally)
		}
		if _, err := os.Stat(filepath.Join(spec.Dir, evidence.VictoryFile)); err == nil {
			t.Error("victory.json was written without a dragon")
		}
	}
	if marks[0] != marks[1] {
		t.Errorf("the packets differ: %v", marks)
	}
}

func TestEachLimitEndsARun(t *testing.T) {
	long(t)
	spec := digging(t, 64, "", "random")
	spec.Task.Limits.Choices = 2
	if got, _ := ends(t, spec.Dir, evidence.OutOfChoices, evidence.OnModel)(Run(t.Context(), spec, meansOf(t.TempDir()))); got.Choices != 2 {
		t.Errorf("%d choices", got.Choices)
	}
	spec = digging(t, 64, "", "rules")
	spec.Task.Limits.Seconds = 1
	if got, run := ends(t, spec.Dir, evidence.OutOfTime, evidence.OnModel)(Run(t.Context(), spec, meansOf(t.TempDir()))); got.GameMS != 1000 || len(all[*evidence.Result](run)) != got.Choices {
		t.Errorf("%+v", got.Tally)
	}
	if _, err := Resume(t.Context(), spec.Dir, meansOf(t.TempDir())); !fault.Is(err, fault.BadArgument) {
		t.Errorf("a lost run was resumed: %v", err)
	}
}

func TestAnInterruptEndsARunCleanly(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	spec := digging(t, 2, "rules", runtest.Decisions)
	home := runtest.Home(t, func(evidence.Role, llmtest.Step) llmtest.Step {
		interrupt()
		return llmtest.Step{Hang: true}
	})
	if got, _ := ends(t, spec.Dir, evidence.Stopped, evidence.OnUser)(Run(ctx, spec, meansOf(home))); got.Chooser.Calls != 1 {
		t.Errorf("%+v", got.Tally)
	}
}

func TestAMistakeIsRefusedAndLeavesNothing(t *testing.T) {
	home := runtest.Home(t, func(evidence.Role, llmtest.Step) llmtest.Step {
		t.Error("a model was called")
		return llmtest.Step{}
	})
	closed, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	closed.Close()
	nowhere := evidence.World{Kind: evidence.Joined, Address: closed.Addr().String()}
	for want, mistake := range map[string]func(*Spec){
		"cannot name a run":          func(s *Spec) { s.Dir = filepath.Join(filepath.Dir(s.Dir), "my run") },
		"has no world":               func(s *Spec) { s.World.Kind = "" },
		"clock can be stepped":       func(s *Spec) { s.World.Kind = evidence.Official },
		`no scenario "moon"`:         func(s *Spec) { s.World.Scenario = "moon" },
		"1.7.10":                     func(s *Spec) { s.World.Version = "1.7.10" },
		"dirtt":                      func(s *Spec) { s.Task.Win.Item = "dirtt" },
		"the assist stepped_clock":   func(s *Spec) { s.Task.Assists = s.Task.Assists[:1] },
		"the assist route_knowledge": func(s *Spec) { s.Route = &task.Route{EndPortal: &geom.Pos{}} },
		"for the seed 7, not 1":      func(s *Spec) { s.Route = &task.Route{Seed: 7} },
		"active End portal":          func(s *Spec) { s.Task, s.World = builtIn(t, "dragon"), nowhere },
		"26.1 makes another world": func(s *Spec) {
			s.Task, s.World = builtIn(t, "dragon"), evidence.World{Kind: evidence.Official, Version: "26.1"}
		},
		`no model "gpt"`: func(s *Spec) { s.Chooser = "gpt" },
		"cannot plan":    func(s *Spec) { s.Planner = runtest.Decisions },
		nowhere.Address:  func(s *Spec) { s.World = nowhere },
	} {
		spec := digging(t, 1, "", "")
		mistake(&spec)
		_, err := Run(t.Context(), spec, meansOf(home))
		if left, _ := os.ReadDir(filepath.Dir(spec.Dir)); err == nil || !strings.Contains(err.Error(), want) || len(left) > 0 {
			t.Errorf("got %v and %v, want %q", err, left, want)
		}
	}
}

func TestAnExistingFolderIsNeverOverwritten(t *testing.T) {
	spec := digging(t, 1, "", "rules")
	if err := os.Mkdir(spec.Dir, 0o700); err != nil {
		t.Fatal(err)
	}
	_, err := Run(t.Context(), spec, meansOf(t.TempDir()))
	if left, gone := os.ReadDir(spec.Dir); !fault.Is(err, evidence.Exists) || gone != nil || len(left) > 0 {
		t.Errorf("got %v, and left %v, %v", err, left, gone)
	}
	if _, err := Resume(t.Context(), spec.Dir, meansOf(t.TempDir())); !fault.Is(err, fault.NotFound) {
		t.Errorf("resumed an empty folder: %v", err)
	}
}

func TestTheStatusIsServedOnTheNextFreePort(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	spec := digging(t, 1, "rules", runtest.Decisions)
	var saved, served Status
	means := meansOf(runtest.Home(t, func(_ evidence.Role, right llmtest.Step) llmtest.Step {
		if _, err := evidence.ReadJSON(filepath.Join(spec.Dir, evidence.StatusFile), &saved); err != nil {
			t.Error(err)
		}
		if res, err := http.Get(saved.URL); err == nil {
			defer res.Body.Close()
			body, _ := io.ReadAll(res.Body)
			_ = json.Unmarshal(body, &served) // which is checked below
		}
		return right
	}))
	means.Status = taken.Addr().String()
	_, run := ends(t, spec.Dir, evidence.Won, "")(Run(t.Context(), spec, means))
	if served.Ending != running || served.Objective == "" || served.Health != 20 || !strings.Contains(served.Label, "practice") || strings.HasSuffix(served.URL, means.Status) {
		t.Errorf("served %+v", served)
	}
	var last Status
	if _, err := evidence.ReadJSON(filepath.Join(spec.Dir, evidence.StatusFile), &last); err != nil || last.Ending != evidence.Won || last.Head != run.Last().Hash || last.URL != "" {
		t.Errorf("the last status is %+v, %v", last, err)
	}
}

// expectShared holds the world's record to the permissions of the other evidence, whatever the umask is.
func expectShared(t *testing.T, dir string) {
	t.Helper()
	for name, like := range map[string]string{evidence.WorldDir: ".", filepath.Join(evidence.WorldDir, "level.dat"): evidence.EventsFile} {
		got, err := os.Stat(filepath.Join(dir, name))
		if want, _ := os.Stat(filepath.Join(dir, like)); err != nil || got.Mode() != want.Mode() {
			t.Errorf("%s is not as open as %s: %v", name, like, err)
		}
	}
}

func TestWhoeverMayReadTheEventsMayReadTheWorldsRecord(t *testing.T) {
	spec := digging(t, 1, "", "rules")
	ends(t, spec.Dir, evidence.Won, "")(Run(t.Context(), spec, meansOf(t.TempDir())))
	expectShared(t, spec.Dir)
}
