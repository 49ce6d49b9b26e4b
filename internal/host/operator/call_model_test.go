package operator

import (
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/mind/policy"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/settings"
)

func askOther(mode string) llmtest.Step {
	return llmtest.Call(callModel, `{"model":"mock.other","prompt":"add 2 and 2","mode":"`+mode+`"}`)
}

func offered(m *llmtest.Model, name string) (description string) {
	for _, t := range lastRequest(m).Tools {
		if t.Name == name {
			return t.Description
		}
	}
	return ""
}

func TestAModelThatIsCalledReturnsItsAnswerUnderTheSamePolicy(t *testing.T) {
	r := newRig(t, keys{"agent.fixedUserPrompt": "No TNT."})
	r.write(policy.File, `{"chats": {"global": {"allow": ["tools.**"], "deny": ["tools.command.kill"]}}}`)
	r.main.Add(askOther("return"), llmtest.Say("It is 4."))
	r.other.Add(command("kill @a"), llmtest.Say("four"))
	r.start().types(alex, "chat sum", "alex", "@a [global] > call_model", "@a [global > mock.other] > execute_command", "@a [global] It is 4.")
	expectSent(t, r.other, "No TNT.", "add 2 and 2", "", "")
	expectIn(t, lastText(r.other), "not permitted")
	expectSent(t, r.main, "No TNT.", "[source:Alex] sum", "", "four")
	expectIn(t, offered(r.main, callModel), "mock.other: Good at sums")
	r.expectRan()
}

func TestAHandoffGivesAwayTheRestOfOneRun(t *testing.T) {
	r := newRig(t, nil)
	step := askOther("handoff")
	step.Calls = append(step.Calls, command("say too late").Calls...)
	r.main.Add(step, llmtest.Say("Me again."))
	r.other.Add(llmtest.Say("four"))
	if got := r.ask(prompt("sum"), ""); got != "four" {
		t.Errorf("the answer is %q", got)
	}
	expectSent(t, r.other, "[source:test] sum", "", "Handed over", "", "You are mock.other")
	expectIn(t, lastText(r.other), "add 2 and 2")
	r.expectRan()
	if got := r.ask(prompt("and now?"), ""); got != "Me again." {
		t.Errorf("the next answer is %q", got)
	}
}

func TestCallsBetweenModelsHaveADepth(t *testing.T) {
	for _, mode := range []string{"return", "handoff"} {
		for limit, want := range map[any]int{nil: 3, 1: 1, settings.Unlimited: 6} {
			r := newHome(t, keys{"agent.maxModelCallDepth": limit}).start()
			r.main.Add(askOther(mode), llmtest.Say("Done."))
			r.other.Add(slices.Concat(slices.Repeat([]llmtest.Step{askOther(mode)}, min(want, 5)), slices.Repeat([]llmtest.Step{llmtest.Say("Up.")}, 6))...)
			r.ask(prompt("go"), "")
			r.expectModelCalls(want, limit != settings.Unlimited)
		}
	}
}

func TestCallsBetweenModelsAreCountedForEachRun(t *testing.T) {
	for limit, want := range map[any]int{nil: 8, 2: 2, settings.Unlimited: 9} {
		r := newHome(t, keys{"agent.maxModelCallsPerRun": limit, "openai.maxToolIterations": 20}).start()
		for run := 1; run <= 2; run++ {
			r.main.Add(append(slices.Repeat([]llmtest.Step{askOther("return")}, min(want+1, 9)), llmtest.Say("Done."))...)
			r.other.Add(slices.Repeat([]llmtest.Step{llmtest.Say("four")}, want)...)
			r.ask(prompt("go"), "")
			r.expectModelCalls(run*want, limit != settings.Unlimited)
		}
	}
}

func (r *rig) expectModelCalls(want int, oneRefused bool) {
	r.t.Helper()
	const series = `tool="call_model",result=`
	if counts := r.counters.series[toolCalls]; counts[series+`"ok"`] != float64(want) || counts[series+`"model_call_limit"`] > 0 != oneRefused {
		r.t.Errorf("with %v the calls were %v, want %d", r.keys, counts, want)
	}
}

func TestEitherLimitAtZeroTakesTheToolAway(t *testing.T) {
	for _, key := range []string{"agent.maxModelCallDepth", "agent.maxModelCallsPerRun"} {
		r := newHome(t, keys{key: 0}).start()
		r.main.Add(askOther("return"), llmtest.Say("Alone."))
		if r.ask(prompt("go"), ""); offered(r.main, callModel) != "" || !strings.Contains(lastText(r.main), string(tool.UnknownTool)) {
			t.Errorf("with %s at 0 the call gave %s", key, lastText(r.main))
		}
	}
}

func TestACallerFromOutsideGetsTheAnswerOfAHandoff(t *testing.T) {
	r := newHome(t, nil).start()
	r.other.Add(llmtest.Say("four"))
	if got := r.callFromOutside(t.Context(), callModel, askOther("handoff").Calls[0].Arguments); got.Text != "four" || r.Chats()[0].Messages > 0 {
		t.Errorf("%+v", got)
	}
}
