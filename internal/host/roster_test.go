package host_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mind/budget"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
)

// hang is a step that never ends, and closes the channel when it begins.
func hang() (llmtest.Step, <-chan struct{}) {
	begun := make(chan struct{})
	return llmtest.Step{Decide: func(llm.Request) llmtest.Step {
		close(begun)
		return llmtest.Step{Text: "Let me think", Hang: true}
	}}, begun
}

func TestForcedStopAndArchivingEndEverything(t *testing.T) {
	for name, stop := range map[string]func(*rig, *host.Conversation){
		"stop":    func(r *rig, talk *host.Conversation) { r.Halt(talk.Summary().ID) },
		"archive": func(r *rig, talk *host.Conversation) { must(t, talk.Change(host.Choices{Archived: new(true)})) },
		"delete":  func(r *rig, talk *host.Conversation) { must(t, talk.Delete()) },
	} {
		r := newRig(t, arena.Config{}, "{}")
		bystander := r.companion("Clay")
		r.talks = nil
		thinking, begun := hang()
		r.model.Add(llmtest.Call("mc_connect", `{"address":"practice"}`), llmtest.Call("mc_move", `{"mode":"follow","who":"Alex"}`), thinking)
		talk, err := r.Host.Start("", host.Choices{})
		must(t, err)
		must(t, talk.Send("follow Alex"))
		<-begun
		must(t, talk.Send("and then dig"))
		id := talk.Summary().ID
		job := r.Body(id).Job()

		stop(r, talk)
		says(r.Bot, "Golem?")
		r.pass(5 * time.Second)
		if s := talk.Summary(); s.Running || s.Queued != nil || s.Error != nil || !job.Ended() || r.Watching(id).Armed || r.Server.Player("Golem") != nil || len(r.model.Requests()) != 3 {
			t.Errorf("after %s: %+v, job %v, %+v, %d calls", name, s, job.Status().State, r.Watching(id), len(r.model.Requests()))
		}
		if bystander.Summary().Server == "" || fault.Is(talk.Send("hi"), fault.Denied) == (name == "stop") {
			t.Errorf("%s reached another conversation, or left this one in the wrong state", name)
		}
	}
}

func TestEachConversationHasItsAccountAndWorkspace(t *testing.T) {
	r := newRig(t, arena.Config{}, "{}")
	for _, account := range []string{"Clay", "Flint"} {
		dir := t.TempDir()
		talk, err := r.Host.Start(dir, host.Choices{Account: &account})
		must(t, err)
		r.model.Add(llmtest.Call("mc_connect", `{"address":"practice"}`), llmtest.Call("write", `{"path":"me.md","content":"`+account+`"}`), llmtest.Say("Hi."))
		ask(t, talk, "join")
		if note, err := os.ReadFile(filepath.Join(dir, ".golem", "me.md")); string(note) != account || r.Server.Player(account) == nil {
			t.Errorf("%s wrote %q, %v; sessions: %+v", account, note, err, r.List())
		}
	}
	if _, err := r.Host.Start(filepath.Join(r.home, "missing"), host.Choices{}); !fault.Is(err, fault.BadArgument) {
		t.Errorf("a workspace that does not exist: %v", err)
	}
}

func TestALateFollowerMissesNothing(t *testing.T) {
	r := newRig(t, arena.Config{}, "{}")
	thinking, _ := hang()
	r.model.Add(thinking)
	talk, err := r.Host.Start("", host.Choices{})
	must(t, err)
	early, streamed := talk.Follow(t.Context()), ""
	must(t, talk.Send("think"))
	for streamed != "Let me think" {
		if event := <-early; event.Kind == "text" {
			streamed += event.Text
		}
	}
	late := <-talk.Follow(t.Context())
	if late.Text != streamed || !late.Conversation.Running || late.Conversation.Title != "think" || late.Messages[len(late.Messages)-1].Text != "think" {
		t.Errorf("the snapshot is %+v", late)
	}
}

func TestALongConversationIsSummarisedAndBriefedAgain(t *testing.T) {
	r := newRig(t, arena.Config{}, `{"compactAtTokens": 4000}`)
	talk, err := r.Converse("chat", nil, nil)
	must(t, err)
	r.model.Add(slices.Repeat([]llmtest.Step{{Decide: func(req llm.Request) llmtest.Step {
		if len(req.Tools) == 0 {
			return llmtest.Say("They chatted.")
		}
		return llmtest.Say(strings.Repeat("word ", 200))
	}}}, 40)...)
	for range 16 {
		must(t, talk.Turn(t.Context(), "go on"))
	}
	count := func(messages []llm.Message, source string, role llm.Role) int {
		return len(slices.DeleteFunc(slices.Clone(messages), func(m llm.Message) bool { return m.Source != source || m.Role != role }))
	}
	requests := r.model.Requests()
	read, shown := requests[len(requests)-1].Messages, (<-talk.Follow(t.Context())).Messages
	if read[0].Text != "They chatted." || count(read, "RULES.md", llm.Notice) != 1 || count(read, "", llm.User) >= 16 || count(shown, "", llm.User) != 16 {
		t.Errorf("the model reads %d messages, from %+v on; people see %d requests", len(read), read[0], count(shown, "", llm.User))
	}
}

func TestTheDaysBudgetEndsATurnBeforeTheModelIsCalled(t *testing.T) {
	r := newRig(t, arena.Config{}, "{}")
	write(t, r.home, "server-config.json", `{"budget.day.tokens": 50000}`)
	talk, err := r.Host.Start("", host.Choices{})
	must(t, err)
	r.model.Add(llmtest.Step{Text: "Hello.", Usage: llm.Usage{Input: 49_000, Output: 10}})
	ask(t, talk, "hello")
	ask(t, talk, "again")
	today, _, err := r.Spending()
	if s := talk.Summary(); err != nil || today.Tokens != 49_010 || s.Error == nil || s.Error.Code != budget.Exceeded || len(r.model.Requests()) != 1 {
		t.Errorf("%+v, having spent %v, %v", s, today, err)
	}
}
