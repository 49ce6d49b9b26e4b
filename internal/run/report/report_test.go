package report

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
	"github.com/go-shiori/dom"
	"golang.org/x/net/html"

	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/run/action"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/runtest"
	"github.com/golem/golem/internal/run/task"
	"github.com/golem/golem/internal/run/trial"
	"github.com/golem/golem/internal/run/verify"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func play(t *testing.T, override runtest.Override) (dir string, outcome evidence.Outcome) {
	dir = filepath.Join(t.TempDir(), "run")
	spec := trial.Spec{Dir: dir, World: evidence.World{Kind: evidence.Practice, Fast: true}, Task: &task.Task{
		Name: "dig", Goal: "Dig.", Win: task.Win{Item: "dirt", Count: 3}, Scenario: "flat",
		Limits: task.Limits{Seconds: 60, Choices: 9, PlannerCalls: 9}, Assists: []task.Assist{task.SeeThrough, task.SteppedClock},
	}}
	outcome, err := trial.Run(t.Context(), spec, trial.Means{Home: runtest.Home(t, override), RetryPause: 1})
	must(t, err)
	return dir, outcome
}

// read writes the report, and returns a search of it.
func read(t *testing.T, dir string) func(selector string) []*html.Node {
	verdict, err := verify.Dir(dir, verify.Options{})
	must(t, err)
	must(t, Write(dir, verdict))
	content, err := os.ReadFile(filepath.Join(dir, File))
	must(t, err)
	if strings.Contains(string(content), "ZgotmplZ") || strings.Contains(string(content), llmtest.APIKey) {
		t.Error("the page holds a refused value or a key")
	}
	page, err := html.Parse(strings.NewReader(string(content)))
	must(t, err)
	return func(selector string) []*html.Node { return cascadia.QueryAll(page, cascadia.MustCompile(selector)) }
}

func expectText(t *testing.T, nodes []*html.Node, want string) {
	t.Helper()
	if len(nodes) == 0 {
		t.Errorf("there is no place for %q", want)
	} else if got := dom.TextContent(nodes[0]); !strings.Contains(got, want) {
		t.Errorf("%q lacks %q", got, want)
	}
}

func TestAReportHoldsTheWholeRunAndNeedsNothingElse(t *testing.T) {
	const markup = `<script>alert(1)</script><img src=//localhost/x>`
	dir, outcome := play(t, func(role evidence.Role, right llmtest.Step) llmtest.Step {
		if role == evidence.Planner {
			return llmtest.Say(fmt.Sprintf(`{"objective": %q, "targets": {}, "waypoint": null}`, markup))
		}
		return right
	})
	find := read(t, dir)
	expectText(t, find("h1"), "Won in "+evidence.Clock(outcome.GameMS))
	expectText(t, find("header .label"), "practice world")
	expectText(t, find("h3"), markup)
	expectText(t, find("#checks table"), "turn limits")
	expectText(t, find("#cost tbody"), fmt.Sprintf("%d%d$%.4f", outcome.Planner.InputTokens, outcome.Planner.OutputTokens, outcome.Planner.USD))
	expectText(t, find(".options .chosen small"), "%")
	for _, selector := range []string{"article > details", ".options .chosen", ".lane.Actions a", "circle.choice"} {
		if got := len(find(selector)); got != outcome.Choices {
			t.Errorf("%d of %s for %d choices", got, selector, outcome.Choices)
		}
	}
	if len(find(".options li")) <= outcome.Choices || len(find("script, img, [src]")) > 0 {
		t.Error("the page lacks the other options, or loads something")
	}
	for _, link := range find("[href]") {
		if to := dom.GetAttribute(link, "href"); !strings.HasPrefix(to, "data:") && len(find(to)) != 1 {
			t.Errorf("%q leads nowhere on the page", to)
		}
	}
	_, encoded, _ := strings.Cut(dom.GetAttribute(find("image")[0], "href"), ",")
	ground, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	must(t, err)
	if r, g, _, _ := ground.At(5, 5).RGBA(); g <= r {
		t.Errorf("grass is %v on the map", ground.At(5, 5))
	}
}

func TestALostOrDamagedRunHasItsReport(t *testing.T) {
	dir, _ := play(t, func(role evidence.Role, right llmtest.Step) llmtest.Step {
		if role == evidence.Chooser {
			return llmtest.Say("a99")
		}
		return right
	})
	find := read(t, dir)
	expectText(t, find("h1"), "Not won: bad reply")
	expectText(t, find("details.failed"), "no action was chosen")

	must(t, os.Truncate(filepath.Join(dir, evidence.PacketsFile(1)), 9))
	find = read(t, dir)
	expectText(t, find("h1"), "Refused")
	expectText(t, find("#route"), "no route")
}

func TestAReportShowsEachCallWordForWord(t *testing.T) {
	dir, outcome := play(t, func(_ evidence.Role, right llmtest.Step) llmtest.Step {
		right.Reasoning = "Dirt is underfoot."
		return right
	})
	run, err := evidence.Read(dir)
	must(t, err)
	_, offer := evidence.Find[*evidence.Offer](run.Events)
	observation, err := json.Marshal(offer.Observation)
	must(t, err)
	find := read(t, dir)
	if got, want := len(find(".talk dl")), outcome.Planner.Calls+outcome.Chooser.Calls; got != want {
		t.Errorf("%d of %d calls", got, want)
	}
	expectText(t, find(".plan-facts .talk"), action.Briefing)
	expectText(t, find(".plan-facts .said"), "Dirt is underfoot.")
	lastCall := find(fmt.Sprintf("#decision-%d .talk", outcome.Choices))
	expectText(t, lastCall, string(observation))
	expectText(t, lastCall, offer.Actions[0].Description)
}

func TestAReportShowsTheRepliesThatWereNoPlan(t *testing.T) {
	dir, _ := play(t, func(evidence.Role, llmtest.Step) llmtest.Step { return llmtest.Say("First I would dig.") })
	find := read(t, dir)
	expectText(t, find("h3"), "No plan was made")
	expectText(t, find(".plan-facts .said"), "First I would dig.")
	expectText(t, find(".talk dl:last-child"), "it has no JSON object")
}

func TestTheAxisHasAFewRoundSteps(t *testing.T) {
	for total := int64(1); total < 1<<50; total *= 3 {
		if step := axisStep(total); step%1000 != 0 || total/step >= 8 {
			t.Errorf("%d ms in steps of %d", total, step)
		}
	}
}
