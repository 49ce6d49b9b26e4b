package provider_test

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/mind/agent"
	"github.com/golem/golem/internal/mind/compact"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/models"
)

var picture = []tool.Image{{MIME: "image/png", Data: []byte{1, 2, 3}}}

func older(m *models.Model) { m.Upstream = llmtest.OlderModel }

func reasoning(level string) func(*models.Model) {
	return func(m *models.Model) { m.ReasoningLevel = level }
}

type lookArgs struct {
	Far bool `json:"far,omitempty"`
}

// turn asks a model that has one tool, look, and returns the history as it would be after a restart.
func turn(t *testing.T, model llm.Model, history []llm.Message) (restored []llm.Message) {
	t.Helper()
	look := tool.New(tool.Spec{Name: "look", Modes: []tool.Mode{tool.Player}}, func(context.Context, *tool.Call, lookArgs) (tool.Result, error) {
		return tool.Result{Text: "A field.", Images: picture}, nil
	})
	a := agent.Agent{Model: model, Gate: tool.NewGate(look), Caller: tool.Caller{Mode: tool.Player}, System: "Be brief."}
	ended, err := a.Run(t.Context(), append(history, llm.Message{Role: llm.User, Text: "go"}))
	if err != nil {
		t.Fatal(err)
	}
	if saved, err := json.MarshalIndent(ended.History, "", " "); err != nil || json.Unmarshal(saved, &restored) != nil {
		t.Fatalf("the history does not survive JSON: %v", err)
	}
	return restored
}

// rounds is so many replies that think and make two calls, and then an answer.
func rounds(n int) (steps []llmtest.Step) {
	for i := range n {
		calls := []llm.Call{{Name: "look", Arguments: "{}"}, {Name: "look", Arguments: `{"far": true}`}}
		steps = append(steps, llmtest.Step{Reasoning: fmt.Sprint("<thought> ", i), Calls: calls})
	}
	return append(steps, llmtest.Step{Reasoning: "enough", Text: "done"})
}

func lastRequest(server *llmtest.Server) llm.Request {
	all := server.Requests()
	return all[len(all)-1]
}

func thoughtsOfCalls(req llm.Request) (thoughts []string) {
	for _, m := range req.Messages {
		if len(m.Calls) > 0 && m.Reasoning != "" {
			thoughts = append(thoughts, m.Reasoning)
		}
	}
	return thoughts
}

func TestReasoningSurvivesRoundsARestartAndACompaction(t *testing.T) {
	eachKind(t, func(t *testing.T, kind models.Type) {
		server := llmtest.NewServerOf(t, kind, slices.Concat(rounds(3), rounds(0), []llmtest.Step{llmtest.Say("They looked.")}, rounds(1))...)
		restarted := func() llm.Model { return open(t, kind, server.URL, reasoning("high")) }
		history := turn(t, restarted(), turn(t, restarted(), nil))
		if got := thoughtsOfCalls(lastRequest(server)); !slices.Equal(got, []string{"<thought> 0", "<thought> 1", "<thought> 2"}) {
			t.Errorf("after a restart the provider got %q", got)
		}
		sent := server.Requests()
		for i, req := range sent[1:] {
			if before := sent[i]; req.System != before.System || !reflect.DeepEqual(req.Tools, before.Tools) || !reflect.DeepEqual(req.Messages[:len(before.Messages)], before.Messages) {
				t.Errorf("request %d does not extend the one before, so it cannot be cached", i+1)
			}
		}

		history, err := compact.Compact(t.Context(), restarted(), history, compact.Options{KeepRecent: 4})
		if err != nil || len(history[1].Calls) == 0 {
			t.Fatalf("got %+v, %v", history, err)
		}
		turn(t, restarted(), history)
		want := []string{"<thought> 2", "<thought> 0"}
		if kind == models.Anthropic {
			want = want[1:] // The signature was bound to the messages that the summary has replaced.
		}
		if got := thoughtsOfCalls(lastRequest(server)); !slices.Equal(got, want) {
			t.Errorf("after a compaction the provider got %q, want %q", got, want)
		}
	})
}

func TestConversationMovesBetweenProvidersAndModels(t *testing.T) {
	var history []llm.Message
	for _, kind := range []models.Type{models.Gemini, models.Anthropic, models.OpenAI, models.Anthropic, models.Gemini, models.OpenAI} {
		steps := slices.Concat(rounds(1), rounds(1))
		for i, step := range steps {
			for j := range step.Calls {
				step.Calls[j].ID = fmt.Sprintf("id_%d_%d_%d", len(history), i, j)
			}
		}
		server := llmtest.NewServerOf(t, kind, steps...)
		account := func(m *models.Model) { m.Provider.Alias = fmt.Sprint("p", len(history)) }
		first, second := open(t, kind, server.URL, account), open(t, kind, server.URL, account, older)
		history = turn(t, second, turn(t, first, history))
		if got, want := len(lastRequest(server).Messages), len(history)-1; got < want {
			t.Errorf("%s was sent %d of %d messages", kind, got, want)
		}
	}
}

func TestAnyPairedHistoryIsAccepted(t *testing.T) {
	texts := rapid.SampledFrom([]string{"", " ", "hi", "</notice>"})
	calls := rapid.Custom(func(t *rapid.T) llm.Call {
		return llm.Call{
			ID:        rapid.SampledFrom([]string{"a", "call_1", "functions.look:0"}).Draw(t, "id"),
			Name:      rapid.SampledFrom([]string{"", "look"}).Draw(t, "name"),
			Arguments: rapid.SampledFrom([]string{"", "{}", `{"x":`, "[1]", "null"}).Draw(t, "arguments"),
		}
	})
	entries := rapid.Custom(func(t *rapid.T) []llm.Message {
		m := llm.Message{Role: rapid.SampledFrom([]llm.Role{llm.User, llm.Notice, llm.Assistant}).Draw(t, "role"), Text: texts.Draw(t, "text")}
		images := picture[:rapid.IntRange(0, 1).Draw(t, "images")]
		if m.Role != llm.Assistant {
			m.Images = images
			return []llm.Message{m}
		}
		m.Calls = rapid.SliceOfNDistinct(calls, 0, 2, func(c llm.Call) string { return c.ID }).Draw(t, "calls")
		entry := []llm.Message{m}
		for _, call := range slices.Backward(m.Calls) {
			entry = append(entry, llm.Message{Role: llm.Tool, CallID: call.ID, Text: texts.Draw(t, "result"), Images: images})
		}
		return entry
	})
	eachKind(t, func(t *testing.T, kind models.Type) {
		server := llmtest.NewServerOf(t, kind)
		server.Tolerate()
		m := open(t, kind, server.URL)
		rapid.Check(t, func(r *rapid.T) {
			history := slices.Concat(rapid.SliceOfN(entries, 1, 5).Draw(r, "history")...)
			server.Add(llmtest.Say("hi"))
			if _, err := m.Complete(t.Context(), llm.Request{Messages: history}, nil); err != nil {
				r.Fatal(err)
			}
		})
	})
}

func TestImagesReachOnlyAModelThatCanSee(t *testing.T) {
	eachKind(t, func(t *testing.T, kind models.Type) {
		for vision, want := range map[bool]int{true: 2, false: 0} {
			server := llmtest.NewServerOf(t, kind, llmtest.Call("look", "{}"), llmtest.Say("done"))
			turn(t, open(t, kind, server.URL, func(m *models.Model) { m.Vision = vision }), []llm.Message{{Role: llm.User, Images: picture}})
			var images []tool.Image
			for _, m := range lastRequest(server).Messages {
				images = append(images, m.Images...)
			}
			told := strings.Contains(string(server.Exchanges()[1].Body), "enableVision is off")
			if len(images) != want || told == vision || vision && !reflect.DeepEqual(images[1:], picture) {
				t.Errorf("with vision %t the model got %v", vision, images)
			}
		}
	})
}

func TestCutOffCallIsNotRunAndDoesNotSpoilTheHistory(t *testing.T) {
	eachKind(t, func(t *testing.T, kind models.Type) {
		cut := llmtest.Step{Reasoning: "hm", Calls: []llm.Call{{Name: "look", Arguments: `{"far": tr`}}, Stop: llm.Length}
		history := turn(t, open(t, kind, llmtest.NewServerOf(t, kind, cut, llmtest.Say("done")).URL), nil)
		if slices.ContainsFunc(history, func(m llm.Message) bool { return m.Role == llm.Tool && !m.Failed }) {
			t.Errorf("the call ran: %+v", history)
		}
	})
}

func TestReasoningLevelIsSentAsTheModelTakesIt(t *testing.T) {
	for _, c := range []struct {
		kind     models.Type
		upstream string
		want     string
		refused  int
	}{
		{models.OpenAI, "m", `"reasoning_effort":"medium"`, 0},
		{models.Anthropic, "m", `"effort":"medium"`, 0},
		{models.Anthropic, llmtest.OlderModel, `"budget_tokens":8192`, 1},
		{models.Gemini, "m", `"thinkingLevel":"MEDIUM"`, 0},
		{models.Gemini, llmtest.OlderModel, `"thinkingBudget":8192`, 1},
	} {
		server := llmtest.NewServerOf(t, c.kind, rounds(2)...)
		server.Tolerate()
		turn(t, open(t, c.kind, server.URL, reasoning("medium"), func(m *models.Model) { m.Upstream = c.upstream }), nil)
		if seen := server.Exchanges(); len(seen) != 3+c.refused || !strings.Contains(string(seen[len(seen)-1].Body), c.want) {
			t.Errorf("%s %s: %d requests, the last %s", c.kind, c.upstream, len(seen), seen[len(seen)-1].Body)
		}
	}
}

func TestThinkingBudgetWaitsForRoundsThatBeganWithoutIt(t *testing.T) {
	server := llmtest.NewServerOf(t, models.Anthropic, llmtest.Say("one"), llmtest.Say("two"), llmtest.Say("three"))
	server.Tolerate()
	m := open(t, models.Anthropic, server.URL, older, reasoning("low"))
	complete(t, m, hello)
	handedOver := []llm.Message{hello.Messages[0], {Role: llm.Assistant, Calls: []llm.Call{{ID: "a", Name: "look"}}}, {Role: llm.Tool, CallID: "a"}}
	answer := complete(t, m, llm.Request{Messages: handedOver}).Message
	complete(t, m, llm.Request{Messages: append(handedOver, answer, hello.Messages[0])})
	var budgets []bool
	for _, e := range server.Exchanges()[1:] {
		budgets = append(budgets, strings.Contains(string(e.Body), "budget_tokens"))
	}
	if !slices.Equal(budgets, []bool{true, false, true}) {
		t.Errorf("budgets sent: %v", budgets)
	}
}

func TestSignatureThatIsNoLongerTakenIsLeftOut(t *testing.T) {
	for _, kind := range kinds[1:] {
		history := turn(t, open(t, kind, llmtest.NewServerOf(t, kind, rounds(1)...).URL), nil)
		server := llmtest.NewServerOf(t, kind, llmtest.Say("done")) // It takes only its own signatures.
		server.Tolerate()
		turn(t, open(t, kind, server.URL), history)
		if n, thoughts := len(server.Exchanges()), thoughtsOfCalls(lastRequest(server)); n != 2 || thoughts != nil {
			t.Errorf("%s: %d requests, the last with %q", kind, n, thoughts)
		}
	}
}

func TestAnthropicIsAskedToCacheTheInstructionsAndTheConversation(t *testing.T) {
	server := llmtest.NewServerOf(t, models.Anthropic, rounds(2)...)
	turn(t, open(t, models.Anthropic, server.URL), nil)
	type block struct {
		Cache struct{ Type string } `json:"cache_control"`
	}
	for _, e := range server.Exchanges() {
		var body struct {
			System   []block
			Messages []struct{ Content []block }
		}
		if err := json.Unmarshal(e.Body, &body); err != nil {
			t.Fatal(err)
		}
		last := body.Messages[len(body.Messages)-1].Content
		if body.System[0].Cache.Type != "ephemeral" || last[len(last)-1].Cache.Type != "ephemeral" {
			t.Errorf("a mark is missing: %s", e.Body)
		}
	}
}
