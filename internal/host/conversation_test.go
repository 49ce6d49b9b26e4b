package host_test

import (
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/tools/player"
)

func TestJobThatEndsAfterItsTurnWakesTheModel(t *testing.T) {
	a := arena.New(t, arena.Config{Bot: bot.Config{Name: "Alex"}})
	h, err := host.New(host.Config{Home: t.TempDir(), Lockstep: a.Driver})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close()
	model := llmtest.NewModel(llmtest.Call("mc_move", `{"mode":"follow","who":"Alex"}`), llmtest.Say("Following."), llmtest.Say("Lost them."))
	c, err := h.Converse("chat", model, nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := c.Join(t.Context(), player.Target{Address: "practice", Account: "Golem"}); err != nil {
		t.Fatal(err)
	}
	if err := c.Turn(t.Context(), "follow Alex"); err != nil {
		t.Fatal(err)
	}
	a.Step(200)
	select {
	case <-c.News():
		t.Fatal("there is news while the job goes on")
	default:
	}

	job := h.Body("chat").Job()
	a.Bot.Close()
	if err := a.Driver.Finish(t.Context(), job); err == nil {
		t.Fatal("following someone who has left succeeded")
	}
	a.Step(1)
	if err := c.Turn(t.Context(), ""); err != nil {
		t.Fatal(err)
	}
	messages := model.Requests()[2].Messages
	if last := messages[len(messages)-1]; last.Role != llm.Notice || !strings.Contains(last.Text, "Job 1 (mc_move) has ended") {
		t.Errorf("the model was woken by %+v", last)
	}
}
