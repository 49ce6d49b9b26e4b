package trial

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/run/action"
	"github.com/golem/golem/internal/run/decide"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/runtest"
	"github.com/golem/golem/internal/settings"
)

// failing answers for one role with a step, so many times.
func failing(role evidence.Role, step llmtest.Step, times int32) runtest.Override {
	var given atomic.Int32
	return func(asked evidence.Role, right llmtest.Step) llmtest.Step {
		if asked == role && given.Add(1) <= times {
			return step
		}
		return right
	}
}

func editCatalog(t *testing.T, home, from, to string) {
	path := filepath.Join(home, models.FileName)
	content, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, bytes.ReplaceAll(content, []byte(from), []byte(to)), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFailingModelIsRecordedRetriedAndEndsTheRun(t *testing.T) {
	long(t)
	for name, c := range map[string]struct {
		role    evidence.Role
		chooser string
		step    llmtest.Step
		code    fault.Code
	}{
		"a choice that was not offered": {evidence.Chooser, runtest.Decisions, llmtest.Say("a99"), decide.BadReply},
		"a command for a choice":        {evidence.Chooser, runtest.Chat, llmtest.Say(`{"choice":"/give @s dirt"}`), decide.BadReply},
		"a malformed plan":              {evidence.Planner, "rules", llmtest.Say(`{"objective":`), decide.BadReply},
		"a target that is no item":      {evidence.Planner, "rules", llmtest.Say(`{"objective":"Go.","targets":{"ruby":1}}`), decide.BadReply},
		"no credit to choose":           {evidence.Chooser, runtest.Decisions, llmtest.Step{Status: 402, Text: "no credit on " + llmtest.APIKey}, llm.OutOfCredit},
		"no credit to plan":             {evidence.Planner, "rules", llmtest.Step{Status: 402, Text: "no credit on " + llmtest.APIKey}, llm.OutOfCredit},
		"a timeout":                     {evidence.Chooser, runtest.Decisions, llmtest.Step{Hang: true}, fault.Timeout},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			home := runtest.Home(t, failing(c.role, c.step, 100))
			if c.step.Hang {
				editCatalog(t, home, `"type": "decisions"`, `"type": "decisions", "timeoutMs": 1000`)
			}
			ending, blame := evidence.ProviderFailed, evidence.OnProvider
			if c.code == decide.BadReply {
				ending, blame = evidence.BadReply, evidence.OnModel
			}
			spec := digging(t, 1, runtest.Chat, c.chooser)
			got, run := ends(t, spec.Dir, ending, blame)(Run(t.Context(), spec, meansOf(home)))
			failures := slices.DeleteFunc(all[*evidence.Reply](run), func(r *evidence.Reply) bool { return r.Error == nil || r.Error.Code != c.code })
			if len(failures) != decide.Tries || got.Choices != 0 || got.Error.Code != c.code {
				t.Errorf("%d failures, and %+v: %v", len(failures), got.Tally, got.Error)
			}
			requireNoKey(t, spec.Dir)
		})
	}
}

func TestAModelIsToldWhatWasWrongAndMayMendIt(t *testing.T) {
	spec := digging(t, 1, runtest.Chat, "rules")
	home := runtest.Home(t, failing(evidence.Planner, llmtest.Say(`{"objective":"Go.","targets":{"drit":1}}`), 1))
	got, run := ends(t, spec.Dir, evidence.Won, "")(Run(t.Context(), spec, meansOf(home)))
	if second := all[*evidence.Request](run)[1]; got.Planner.Calls != 2 || got.Planner.Failed != 1 || second.Try != 2 || !strings.Contains(string(second.Body), "bad target") {
		t.Errorf("%+v, and then asked %s", got.Planner, second.Body)
	}
}

func TestAModelThatSaidNothingIsNotSentAnEmptyTurn(t *testing.T) {
	spec := digging(t, 1, runtest.Chat, "rules")
	home := runtest.Home(t, failing(evidence.Planner, llmtest.Step{Reasoning: "Hm."}, 1))
	_, run := ends(t, spec.Dir, evidence.Won, "")(Run(t.Context(), spec, meansOf(home)))
	if second := decide.Passages(all[*evidence.Request](run)[1]); len(second) != 4 || second[2].Text == "" {
		t.Errorf("asked again with %q", second[2:])
	}
}

func TestARunKeepsItsModelsReasoningLevel(t *testing.T) {
	spec, home := digging(t, 1, runtest.Chat, "rules"), runtest.Home(t, failing(evidence.Planner, llmtest.Step{Status: 402}, decide.Tries))
	ends(t, spec.Dir, evidence.ProviderFailed, evidence.OnProvider)(Run(t.Context(), spec, meansOf(home)))
	editCatalog(t, home, `"low"`, `"high"`)
	if _, err := Resume(t.Context(), spec.Dir, meansOf(home)); err == nil || !strings.Contains(err.Error(), "(reasoning: low) when the run began") {
		t.Errorf("resumed with more reasoning: %v", err)
	}
}

func TestARunGoesOnOnceThereIsCreditOrBudgetAgain(t *testing.T) {
	long(t)
	spec := digging(t, 3, "rules", runtest.Decisions)
	home := runtest.Home(t, failing(evidence.Chooser, llmtest.Step{Status: 402}, decide.Tries))
	ends(t, spec.Dir, evidence.ProviderFailed, evidence.OnProvider)(Run(t.Context(), spec, meansOf(home)))

	editCatalog(t, home, "jev-1.13", "jev-1.14")
	if _, err := Resume(t.Context(), spec.Dir, meansOf(home)); err == nil || !strings.Contains(err.Error(), "jev-1.14") {
		t.Errorf("resumed with another model: %v", err)
	}
	editCatalog(t, home, "jev-1.14", "jev-1.13")

	limits := filepath.Join(home, settings.ServerFile)
	if err := os.WriteFile(limits, []byte(`{"budget.run.tokens": 450}`), 0o600); err != nil {
		t.Fatal(err)
	}
	first, _ := ends(t, spec.Dir, evidence.OverBudget, evidence.OnUser)(Resume(t.Context(), spec.Dir, meansOf(home)))
	again, _ := ends(t, spec.Dir, evidence.OverBudget, evidence.OnUser)(Resume(t.Context(), spec.Dir, meansOf(home)))
	if first.Choices == 0 || again.Chooser != first.Chooser {
		t.Errorf("the budget did not carry over from %+v to %+v", first.Tally, again.Tally)
	}
	if err := os.Remove(limits); err != nil {
		t.Fatal(err)
	}
	if got, _ := ends(t, spec.Dir, evidence.Won, "")(Resume(t.Context(), spec.Dir, meansOf(home))); got.Resumptions != 3 {
		t.Errorf("%+v", got.Tally)
	}
}

// slow is the rules, with the pace of a model.
type slow struct{ pause time.Duration }

func (s slow) Plan(ctx context.Context, seen decide.Situation, check func(action.Plan) error) (action.Plan, error) {
	select {
	case <-time.After(s.pause):
	case <-ctx.Done():
	}
	return decide.Rules{}.Plan(ctx, seen, check)
}

func (s slow) Choose(ctx context.Context, seen decide.Situation, offered []action.Action) (int, error) {
	time.Sleep(s.pause)
	return decide.Rules{}.Choose(ctx, seen, offered)
}

// staged plays a run on a simulated clock. Before it starts, set may change it, and the world.
func staged(t *testing.T, spec Spec, set func(*run, practiceStage)) (got evidence.Outcome, played *evidence.Run) {
	synctest.Test(t, func(t *testing.T) {
		r, err := prepare(t.Context(), spec, meansOf(t.TempDir()))
		if err == nil {
			err = r.openStage(t.Context(), nil)
		}
		if err == nil {
			r.log, err = evidence.Create(r.dir, r.config)
		}
		if err == nil {
			err = r.join(t.Context())
		}
		if err == nil {
			set(r, r.stage.(practiceStage))
			got, err = r.play(t.Context(), "the run begins")
		}
		if err != nil {
			t.Fatal(err)
		}
	})
	return ends(t, spec.Dir, got.Ending, got.Blame)(got, nil)
}

func TestInRealTimeTheGameWaitsForNobodyAndTheChooserOnlyForTheFirstPlan(t *testing.T) {
	spec := digging(t, 6, "", "rules")
	spec.World.Fast = false
	got, played := staged(t, spec, func(r *run, _ practiceStage) {
		r.planner, r.chooser = slow{4 * time.Second}, slow{500 * time.Millisecond}
		r.config.Planner.Upstream, r.config.Chooser.Upstream = "slow", "slow"
		r.means.Progress = func(e evidence.Event, s Status) {
			if _, done := e.Data.(*evidence.Result); done && s.Choices == 1 {
				r.stale = "a milestone"
			}
		}
	})
	var order strings.Builder
	for i, e := range played.Events {
		switch e.Data.(type) {
		case *evidence.Plan:
			order.WriteString("P")
		case *evidence.Choice:
			order.WriteString("c")
			if before := played.Events[i-1]; e.GameMS-before.GameMS < 500 {
				t.Errorf("the game stood still from %d to %d ms", before.GameMS, e.GameMS)
			}
		}
	}
	if got.Ending != evidence.Won || !strings.HasPrefix(order.String(), "Pcc") || got.Plans != 2 || played.Events[2].GameMS < 4000 {
		t.Errorf("%s after %s, with the first plan at %d ms", got.Ending, &order, played.Events[2].GameMS)
	}
}

// picking always takes the action of one ID.
type picking string

func (id picking) Choose(_ context.Context, _ decide.Situation, offered []action.Action) (int, error) {
	return slices.IndexFunc(offered, func(a action.Action) bool { return a.ID == string(id) }), nil
}

func TestActionsThatKeepFailingAreTheBodysFaultAndEachBringsANewPlan(t *testing.T) {
	long(t)
	got, played := staged(t, digging(t, 1, "", "rules"), func(r *run, world practiceStage) {
		feet := r.bot.Body.Pos.Block()
		world.server.Overworld().Fill(feet.Offset(-1, -1, -1), feet.Offset(1, 2, 1), "bedrock")
		world.server.Overworld().Fill(feet, feet.Up(), "air")
		r.chooser = picking("explore")
	})
	if got.Ending != evidence.Stuck || got.Blame != evidence.OnBody || got.FailedActions != patience || got.Plans != patience || all[*evidence.Plan](played)[1].Reason != "explore failed" {
		t.Errorf("%+v: %v", got, got.Error)
	}
}

func TestThePlannerIsNotCalledBeyondItsLimit(t *testing.T) {
	long(t)
	spec := digging(t, 1, runtest.Chat, "rules")
	spec.Task, spec.World.Seed = builtIn(t, "wooden-pickaxe"), new(int64(1))
	spec.Task.Limits.PlannerCalls = 1
	got, run := ends(t, spec.Dir, evidence.Won, "")(Run(t.Context(), spec, meansOf(runtest.Home(t, nil))))
	if results := all[*evidence.Result](run); got.Planner.Calls != 1 || len(results[len(results)-2].Memory.Milestones) == 0 {
		t.Errorf("%+v", got.Tally)
	}
}

func TestDeathsAreCountedAndForgivenUpToTheLimit(t *testing.T) {
	long(t)
	spec := digging(t, 64, "", "rules")
	spec.Task.Limits.Deaths = 1
	got, played := staged(t, spec, func(r *run, world practiceStage) {
		r.bot.Watch(func() {
			if r.bot.Ticks%50 == 0 {
				world.server.Player("Golem").Kill()
			}
		})
	})
	if deaths := all[*evidence.Death](played); got.Ending != evidence.TooManyDeaths || got.Deaths != 2 || deaths[0].Message == "" {
		t.Errorf("%+v", got)
	}
}
