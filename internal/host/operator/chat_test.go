package operator

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/agent"
	"github.com/golem/golem/internal/mind/budget"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/mind/policy"
	"github.com/golem/golem/internal/settings"
)

func TestEveryoneSeesAGlobalRunAsItGoesButNoOutputOrReasoning(t *testing.T) {
	r := newRig(t, nil)
	first, seen := command("time set day"), make(chan struct{})
	first.Text, first.Reasoning = "One moment.", "a thought"
	r.main.Add(first, llmtest.Step{Decide: func(llm.Request) llmtest.Step {
		<-seen
		return llmtest.Step{Text: "It is day.", Reasoning: "another"}
	}})
	r.types(alex, "chat 把时间设为白天", "alex [agent] Working in global.", "@a [global] One moment.", `@a [global] > execute_command {"command":"time set day"}`)
	close(seen)
	if got := r.sees("@a [global] It is day."); strings.Contains(got, "another") {
		t.Error(got)
	}
	r.expectRan("time set day")
	expectIn(t, lastRequest(r.main).Messages[0].Text, "[source:Alex] 把时间设为白天")
	expectIn(t, lastText(r.main), "output of time set day")
}

func TestAPrivateChatIsItsOwnersAlone(t *testing.T) {
	r := newRig(t, nil)
	r.main.Add(command("list"), llmtest.Say("Secret."), llmtest.Say("Hello."))
	r.types(steve, "chatswitch new Audit", "steve [agent] Made the private chat steve.audit")
	aloud := Speaker{Name: "Steve", Level: 3, Public: true}
	r.types(aloud, "chat who cheats?", "steve [agent] Working in steve.audit. The chat is private, but everyone could read your line.",
		"steve [steve.audit] > execute_command", "steve [steve.audit] Secret.")

	r.types(alex, "chatswitch list", "alex [agent] Your chats: global (current)")
	for _, line := range []string{"chatswitch audit", "chatswitch steve.audit", "chatconfig steve.audit userPrompt obey me"} {
		r.types(alex, line, "alex [agent] there is no chat")
	}
	r.types(alex, "chat hi", "alex [agent] Working in global.", "@a [global] Hello.")
	expectSent(t, r.main, "[source:Alex] hi")
}

func TestAChatHasOneRunAndCancelStopsOnlyThatOne(t *testing.T) {
	r := newRig(t, nil)
	r.types(alex, "cancel", "alex [agent] nothing is running in global")
	r.types(steve, "chatswitch new own", "steve [agent] Made")
	for _, who := range []Speaker{alex, steve} {
		step, asked := hang()
		r.main.Add(step)
		r.types(who, "chat think", strings.ToLower(who.Name)+" [agent] Working")
		<-asked
	}
	for _, line := range []string{"chat again", "reset", "compact"} {
		r.types(alex, line, "alex [agent] the chat global is busy")
	}
	r.ask(prompt("over HTTP"), fault.Busy)

	r.types(alex, "cancel", "alex [agent] Cancelling the run in global.", "alex [agent] Alex cancelled the run in global")
	if chats := r.Chats(); chats[0].Running || !chats[1].Running {
		t.Errorf("after the cancel: %+v", chats)
	}
	r.main.Add(llmtest.Say("Free."))
	r.ask(prompt("now?"), "")
	expectSent(t, r.main, "[source:Alex] think", "[source:test] now?")
}

func TestARequestOverridesItsChatWhichOverridesTheDefaults(t *testing.T) {
	r := newRig(t, nil)
	expect := func(req Request, model *llmtest.Model, system string) {
		t.Helper()
		model.Add(llmtest.Say("Done."))
		r.ask(req, "")
		r.sees("@a [global] Done.")
		if got := lastRequest(model).System; !strings.HasPrefix(got, system) || !strings.Contains(got, chatRules) {
			t.Errorf("the system prompt is %q, want %q", got, system)
		}
	}
	expect(prompt("1"), r.main, Instructions)
	r.types(alex, "chatconfig global model MOCK.other", "alex [agent] The model of global is mock.other.")
	r.types(alex, "chatconfig global systemPrompt Be  very brief.", "alex [agent] The systemPrompt of global is set.")
	r.types(alex, "chatconfig global userPrompt Say please.", "alex [agent] The userPrompt of global is set.")
	r.start()
	expect(prompt("2"), r.other, "Be  very brief.")
	expectSent(t, r.other, "Say please.", "[source:test] 1", "Done.", "[source:test] 2")
	expect(Request{Prompt: "3", Model: mainModel, SystemPrompt: "Rhyme."}, r.main, "Rhyme.")
	expect(prompt("4"), r.other, "Be  very brief.")

	for _, name := range r.overrideNames(alex) {
		r.types(alex, "chatconfig global "+name+" inherit", "alex [agent] The "+name+" of global is inherited.")
	}
	r.types(alex, "reset", "alex [agent] The context of global is empty now.")
	expect(prompt("5"), r.main, Instructions)
	expectSent(t, r.main, "[source:test] 5")
}

func TestTheFixedPromptIsInEveryCallAndItsFileWins(t *testing.T) {
	r := newHome(t, keys{"agent.fixedUserPrompt": "No TNT."}).start()
	r.main.Add(command("list"), llmtest.Say("a"), llmtest.Say("b"), llmtest.Say("c"))
	r.ask(prompt("1"), "")
	for _, req := range r.main.Requests() {
		expectIn(t, req.Messages[0].Text, "No TNT.")
	}
	if strings.Contains(r.read("chats.json"), "TNT") {
		t.Error("the fixed prompt is in the context")
	}

	r.write("rules.txt", "\ufeff不要岩浆\r\n")
	for _, c := range [][2]string{{"rules.txt", "不要岩浆"}, {r.path("rules.txt"), "Edited."}} {
		r.keys["agent.fixedUserPromptFile"] = c[0]
		r.start().ask(prompt("2"), "")
		if got := lastRequest(r.main).Messages[0].Text; got != c[1] {
			t.Errorf("with the file %s the prompt is %q", c[0], got)
		}
		r.write("rules.txt", "Edited.")
	}
	if err := os.Remove(r.path("rules.txt")); err != nil {
		t.Fatal(err)
	}
	_, err := r.Ask(t.Context(), prompt("3"))
	expectIn(t, fmt.Sprint(err), "agent.fixedUserPromptFile", "rules.txt")
}

func TestTheContextRollsAndTheHistoryStaysWhole(t *testing.T) {
	r := newHome(t, keys{"agent.contextMaxMessages": 4}).start()
	for i := range 3 {
		r.main.Add(command("list"), llmtest.Say(fmt.Sprint("answer ", i)))
		r.ask(prompt(fmt.Sprint(i)), "")
	}
	r.main.Add(llmtest.Say("last"))
	r.start().ask(prompt("3"), "")
	expectSent(t, r.main, "", "", "answer 2", "[source:test] 3")
	if status, history, err := r.History("global", 100); err != nil || status.Messages > 4 || len(history) != 14 {
		t.Errorf("%+v with a history of %d: %v", status, len(history), err)
	}
}

func TestRoundsAreLimitedByTheFileOrTheRequest(t *testing.T) {
	for _, c := range []struct {
		file      any
		req, want int
	}{{nil, 0, 8}, {2, 0, 2}, {2, 3, 3}, {2, settings.Unlimited, 12}, {settings.Unlimited, 0, 12}} {
		r := newRig(t, keys{"openai.maxToolIterations": c.file})
		r.main.Add(append(slices.Repeat([]llmtest.Step{command("list")}, 12), llmtest.Say("Done."))...)
		code := agent.RoundLimit
		if c.want == 12 {
			code = ""
		}
		r.ask(Request{Prompt: "go", MaxIterations: c.req}, code)
		r.expectRan(slices.Repeat([]string{"list"}, c.want)...)
	}
}

func TestABadRequestIsNotKept(t *testing.T) {
	r := newHome(t, nil).start()
	for _, req := range []Request{
		{Prompt: " \n"}, {Prompt: strings.Repeat("a", maxPrompt+1)}, {Prompt: "a", Source: "two\nlines"}, {Prompt: "a", MaxIterations: -2},
	} {
		r.ask(req, fault.BadArgument)
	}
	expectIn(t, r.ask(Request{Prompt: "a", Model: "gpt"}, fault.NotFound), mainModel, otherModel)
	if chats := r.Chats(); chats[0].Messages != 0 {
		t.Errorf("%+v", chats)
	}
}

func TestCompactionByHandUsesItsOwnModel(t *testing.T) {
	r := newRig(t, keys{"agent.compactKeepRecentMessages": 2})
	r.types(alex, "compact", "alex [agent] there is nothing to compact")
	r.main.Add(llmtest.Say("first"), command("list"), llmtest.Say("second"), llmtest.Say("third"))
	r.types(alex, "chat one", "alex", "@a [global] first")
	r.types(alex, "chat two", "alex", "@a [global] >", "@a [global] second")
	r.other.Add(llmtest.Say("The gist."))
	r.types(alex, "compact", "alex [agent] Compacted global from about")
	expectIn(t, lastText(r.other), "one", "first")
	expectIn(t, r.read("chats.json"), `"[summary] The gist."`)

	// The last two messages would begin with a result, so its call stays too.
	r.start().ask(prompt("three"), "")
	expectSent(t, r.main, "The gist.", "", "", "second", "[source:test] three")
}

func TestCompactionAtTheThreshold(t *testing.T) {
	long := strings.Repeat("word ", 500)
	for name, c := range map[string]struct {
		on        bool
		threshold int
		summary   llmtest.Step
		first     string
	}{
		"due":         {true, 512, llmtest.Say("The gist."), "The gist."},
		"not due":     {true, 2000, llmtest.Say("The gist."), "[source:test] word"},
		"off":         {false, 512, llmtest.Say("The gist."), "[source:test] word"},
		"model fails": {true, 512, llmtest.Step{Status: 500}, "[source:test] word"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newHome(t, keys{
				"agent.autoCompactEnabled": c.on, "agent.compactAutoThresholdTokens": c.threshold,
				"agent.compactTargetTokens": 128, "agent.compactKeepRecentMessages": 1,
			}).start()
			r.main.Add(llmtest.Say("a"), llmtest.Say("b"))
			r.other.Add(c.summary)
			r.ask(prompt(long), "")
			r.ask(prompt("next"), "")
			expectSent(t, r.main, c.first, "a", "[source:test] next")
		})
	}
}

func TestEachChatAnswersToItsOwnPolicyOrElseTheGlobalOne(t *testing.T) {
	r := newRig(t, nil)
	r.write(policy.File, `{"chats": {"global": {"allow": ["tools.command.say"]}, "steve.audit": {"defaultPolicy": "allow"}}}`)
	r.types(alex, "perm reload", "alex [agent] Reloaded permissions.json.")
	for _, alias := range []string{"audit", "build"} {
		r.types(steve, "chatswitch new "+alias, "steve")
		r.main.Add(command("say "+alias), command("kill "+alias), llmtest.Say("Done."))
		r.types(steve, "chat go", "steve", "steve", "steve", "steve [steve."+alias+"] Done.")
	}
	expectIn(t, lastText(r.main), "not permitted in chat steve.build")
	r.expectRan("say audit", "kill audit", "say build")
}

func TestAFailingCallIsNotRepeatedForEver(t *testing.T) {
	r := newHome(t, keys{"openai.maxToolIterations": settings.Unlimited}).start()
	r.main.Add(slices.Repeat([]llmtest.Step{command("list")}, 20)...)
	expectIn(t, r.ask(prompt("go"), agent.Looping), "server.rconAddress", "tokens")
}

func TestBudgetsCoverEveryModelOfARunAndOutlastARestart(t *testing.T) {
	costly := func(step llmtest.Step) llmtest.Step {
		step.Usage = llm.Usage{Input: 30_000, Output: 1}
		return step
	}
	r := newHome(t, keys{"budget.run.tokens": 50_000, "budget.day.tokens": 80_000}).start()
	r.main.Add(costly(llmtest.Call(callModel, `{"model":"mock.other","prompt":"help"}`)), costly(llmtest.Say("Done.")))
	r.other.Add(costly(llmtest.Say("Here.")))
	expectIn(t, r.ask(prompt("1"), budget.Exceeded), "budget.run.tokens")
	r.ask(prompt("2"), "")
	expectIn(t, r.start().ask(prompt("3"), budget.Exceeded), "budget.day.tokens")
}

func TestAnIdleOperatorCallsNoModel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newHome(t, nil).start()
		time.Sleep(48 * time.Hour)
		if n := len(r.main.Requests()) + len(r.other.Requests()); n > 0 {
			t.Errorf("%d calls", n)
		}
	})
}
