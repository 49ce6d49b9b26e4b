package operator

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/mind/policy"
	"github.com/golem/golem/internal/mind/workflow"
)

const someWorkflows = `{"workflows": [
  {"id": "audit", "description": "Looks for cheats", "prompt": "Look."},
  {"id": "own", "prompt": "Look.", "boundChatId": "steve.audit"},
  {"id": "strict", "prompt": "Look.", "boundChatId": "steve.audit", "model": "mock.main", "systemPrompt": "Be strict.", "userPrompt": "Be short."},
  {"id": "closed", "prompt": "Look.", "allowManual": false, "allowSessionCall": false, "schedules": [{"type": "interval", "intervalSeconds": 3600}]}]}`

func withWorkflows(t *testing.T) *rig {
	r := newRig(t, nil)
	r.write(workflow.FileName, someWorkflows)
	r.types(alex, "workflow reload", "alex [agent] Reloaded workflows.json.")
	return r
}

func callWorkflow(id string) llmtest.Step {
	return llmtest.Call(runWorkflow, `{"id":"`+id+`","input":"Eve"}`)
}

func TestAWorkflowRunByHandStartsEmptyAndLeavesNothing(t *testing.T) {
	r := withWorkflows(t)
	r.main.Add(llmtest.Say("Hello."), command("list"), llmtest.Say("All clear."))
	r.types(alex, "chat hi", "alex", "@a")
	before := r.read("chats.json") + r.read("chats/global.jsonl")
	r.types(alex, "workflow run audit only  Eve", "alex [agent] Running the workflow audit.", "@a [workflow audit] >", "@a [workflow audit] All clear.")
	expectSent(t, r.main, "[source:workflow:audit] Look.\n\nInput: only  Eve", "", "")
	if after := r.read("chats.json") + r.read("chats/global.jsonl"); after != before {
		t.Errorf("the chat became %s", after)
	}
	r.types(alex, "workflow run closed", "alex [agent] the workflow closed may not be run by hand")
	expectIn(t, r.types(alex, "workflow list", "alex"), "audit (global) Looks for cheats\n", "own (steve.audit)", "closed (global, every hour, next 2")
}

func TestAWorkflowThatIsCalledReadsACopyOfItsCallersContext(t *testing.T) {
	r := withWorkflows(t)
	r.main.Add(llmtest.Say("Hello."), callWorkflow("audit"), llmtest.Say("Eve flies."), llmtest.Say("Done."))
	r.types(steve, "chatswitch new own", "steve")
	r.types(steve, "chat hi", "steve", "steve")
	r.types(steve, "chat check", "steve", "steve [steve.own] > run_workflow", "steve [steve.own] Done.")
	if got := r.main.Requests()[2].Messages; len(got) != 4 || got[1].Text != "Hello." || !strings.HasSuffix(got[3].Text, "Look.\n\nInput: Eve") {
		t.Errorf("the workflow was sent %+v", got)
	}
	expectIn(t, lastText(r.main), "Eve flies.")
	if kept := r.read("chats/steve.own.jsonl"); strings.Contains(kept, "flies") || strings.Contains(kept, "Look.") {
		t.Errorf("the chat keeps %s", kept)
	}
	if listed := offered(r.main, runWorkflow); !strings.Contains(listed, "audit: Looks for cheats") || strings.Contains(listed, "closed") {
		t.Error(listed)
	}

	// What it does with a private context is as private.
	r.main.Add(callWorkflow("audit"), command("list"), llmtest.Say("Fine."), llmtest.Say("Done."))
	r.types(steve, "chat again", "steve", "steve", "steve [workflow audit] > execute_command", "steve [steve.own] Done.")
}

func TestWhichWorkflowsAModelMayCall(t *testing.T) {
	r := withWorkflows(t)
	r.write(policy.File, `{"chats": {"global": {"allow": ["tools.run_workflow.audit", "tools.run_workflow.closed"]}}}`)
	r.start()
	for id, want := range map[string]string{"own": "not permitted", "closed": "allowSessionCall"} {
		r.main.Add(callWorkflow(id), llmtest.Say("No."))
		r.ask(prompt("go"), "")
		expectIn(t, lastText(r.main), want)
	}
	r.main.Add(callWorkflow("audit"), llmtest.Say("Itself is busy."))
	if got := r.callFromOutside(t.Context(), runWorkflow, `{"id":"AUDIT"}`); got.Text != "Itself is busy." {
		t.Errorf("%+v", got)
	}
	expectIn(t, lastText(r.main), string(workflow.Busy))
}

func TestAWorkflowTakesItsChatsSettingsPolicyAndAudience(t *testing.T) {
	r := withWorkflows(t)
	r.write(policy.File, `{"chats": {"global": {"allow": ["tools.**"]}, "steve.audit": {}}}`)
	for _, line := range []string{"perm reload", "chatswitch new audit", "chatconfig audit model mock.other", "chatconfig audit systemPrompt Be kind.", "chatconfig audit userPrompt Be long."} {
		r.types(steve, line, "steve")
	}
	r.other.Add(command("list"), llmtest.Say("Denied."))
	r.types(alex, "workflow run own", "alex", "steve [workflow own] >", "alex [workflow own] >", "steve [workflow own] Denied.", "alex [workflow own] Denied.")
	expectIn(t, lastRequest(r.other).System, "Be kind.")
	expectSent(t, r.other, "Be long.", "[source:workflow:own]", "", "")
	r.expectRan()

	r.main.Add(llmtest.Say("Fine."))
	r.types(steve, "workflow run strict", "steve", "steve [workflow strict] Fine.")
	expectIn(t, lastRequest(r.main).System, "Be strict.")
	expectSent(t, r.main, "Be short.", "[source:workflow:strict]")
}

func TestARunningWorkflowIsBusyButItsChatAndOthersAreNot(t *testing.T) {
	r := withWorkflows(t)
	step, asked := hang()
	r.main.Add(step, llmtest.Say("Hello."), llmtest.Say("Fine."))
	r.types(alex, "workflow run audit", "alex")
	<-asked
	r.types(alex, "workflow reload", "alex")
	r.types(steve, "workflow run audit", "steve [agent] WORKFLOW_BUSY")
	r.types(steve, "chat hi", "steve", "@a [global] Hello.")
	r.types(steve, "workflow run own", "steve", "steve [workflow own] Fine.")

	beside := newHome(t, nil)
	if beside.home = r.home; beside.open(Config{Scratch: true}) != nil {
		t.Fatal("a second process cannot open the home")
	}
	if _, err := beside.RunWorkflow(t.Context(), "audit", "", "test"); !fault.Is(err, workflow.Busy) {
		t.Errorf("in a second process: %v", err)
	}

	r.Command(alex, "workflow cancel audit")
	both := []string{r.sees("alex"), r.sees("alex")}
	expectIn(t, strings.Join(both, "\n"), "Cancelled the workflow audit.", "the workflow audit was cancelled")
	if status := r.Workflows()[0]; status.Running || status.Last.OK {
		t.Errorf("%+v", status)
	}
}

func TestAResultCanBeReadLaterByThoseWhoCouldHaveSeenIt(t *testing.T) {
	r := withWorkflows(t)
	r.main.Add(llmtest.Say("All clear."), llmtest.Say("Eve flies."), callWorkflow("audit"), llmtest.Say("Of a context."), llmtest.Say("Done."))
	r.types(alex, "workflow run audit", "alex", "@a")
	r.types(steve, "workflow run own", "steve", "steve")
	r.types(steve, "chat go", "steve", "@a", "@a [global] Done.")
	r.types(steve, "workflow run strict", "steve", "steve [agent]") // the model has no more to say

	r.start()
	expectIn(t, r.types(steve, "workflow last AUDIT", "steve [agent] audit ran at 2"), "answered:\nAll clear.")
	expectIn(t, r.types(steve, "workflow last own", "steve"), "Eve flies.")
	r.types(alex, "workflow last own", "alex [agent] there is no result")
	expectIn(t, r.types(steve, "workflow last strict", "steve"), "failed:")
	expectIn(t, r.types(alex, "workflow list", "alex"), "own (steve.audit)", "strict (steve.audit, its last run failed)")
	expectIn(t, r.read("audit.jsonl"), `"sender":"Steve","action":"workflow ended","arguments":{"text":"strict"},"ok":false`)
}

func TestSchedulesRunWithAnEmptyContextInTheServerAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newHome(t, nil)
		r.write(workflow.FileName, someWorkflows)
		r.main.Add(slices.Repeat([]llmtest.Step{llmtest.Say("Fine.")}, 9)...)
		r.start().ask(prompt("hi"), "")
		time.Sleep(2*time.Hour + time.Minute)
		expectSent(t, r.main, "[source:workflow:closed] Look.")
		if last := r.Workflows()[3].Last; last == nil || last.Trigger != workflow.Scheduled || last.Text != "Fine." {
			t.Errorf("the last run is %+v", last)
		}
		if err := r.open(Config{Scratch: true}); err != nil {
			t.Fatal(err)
		}
		if time.Sleep(2 * time.Hour); len(r.main.Requests()) != 3 {
			t.Errorf("%d requests", len(r.main.Requests()))
		}
	})
}
