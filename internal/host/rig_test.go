package host_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/tools/player"
)

// rig is a host in a world with the player Alex. Its conversations take their turns as the test lets time pass.
type rig struct {
	*arena.Arena
	*host.Host
	t     *testing.T
	home  string
	model *llmtest.Model
	talks []*host.Conversation
}

func newRig(t *testing.T, config arena.Config, settings string) *rig {
	config.Bot.Name = "Alex"
	r := &rig{Arena: arena.New(t, config), t: t, home: t.TempDir(), model: llmtest.NewModel()}
	write(t, r.home, "config.json", settings)
	r.Host = openHost(t, host.Config{Home: r.home, Lockstep: r.Driver}, r.model)
	return r
}

func openHost(t *testing.T, config host.Config, model llm.Model) *host.Host {
	write(t, config.Home, models.FileName, models.Example)
	config.OpenModel = func(context.Context, *models.Model, time.Duration) (llm.Model, error) { return model, nil }
	h, err := host.New(config)
	must(t, err)
	t.Cleanup(h.Close)
	return h
}

func write(t *testing.T, dir, name, content string) {
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// companion starts a conversation whose session and bot have the given name.
func (r *rig) companion(name string) *host.Conversation {
	talk, err := r.Converse(name, nil, nil)
	must(r.t, err)
	_, err = talk.Join(r.t.Context(), player.Target{Address: "practice", Account: name})
	must(r.t, err)
	r.talks = append(r.talks, talk)
	return talk
}

func (r *rig) pass(span time.Duration) {
	r.t.Helper()
	for range span / bot.TickLength {
		r.Step(1)
		for _, talk := range r.talks {
			select {
			case <-talk.News():
				must(r.t, talk.Turn(r.t.Context(), ""))
			default:
			}
		}
	}
}

func says(b *bot.Bot, message string) {
	b.Do(func() {
		b.Beside("say", func(t *bot.Task) error {
			_, err := skill.Say(t, message)
			return err
		})
	})
}

// wakes requires that a deed leads to exactly one call of the model, for a notice with each of the texts.
func (r *rig) wakes(deed func(), wants ...string) {
	r.t.Helper()
	before := len(r.model.Requests())
	r.model.Add(llmtest.Say("Noted."))
	deed()
	r.pass(12 * time.Second)
	requests := r.model.Requests()[before:]
	if len(requests) != 1 {
		r.t.Fatalf("%d calls of the model, waiting for %q", len(requests), wants)
	}
	if last := lastOf(requests[0]); last.Role != llm.Notice || last.Source != "watchdog" || !hasAll(last.Text, wants...) {
		r.t.Errorf("woken by %+v, want %q", last, wants)
	}
}

func (r *rig) call(caller tool.Caller, name, arguments string) tool.Outcome {
	return r.Gate.Call(r.t.Context(), tool.Request{Caller: caller, Name: name, Arguments: []byte(arguments)})
}

func lastOf(req llm.Request) llm.Message { return req.Messages[len(req.Messages)-1] }

func hasAll(text string, wants ...string) bool {
	return !slices.ContainsFunc(wants, func(want string) bool { return !strings.Contains(text, want) })
}

// until follows a conversation until its summary satisfies a condition.
func until(t *testing.T, talk *host.Conversation, condition func(host.Summary) bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for event := range talk.Follow(ctx) {
		if event.Conversation != nil && condition(*event.Conversation) {
			return
		}
	}
	t.Fatalf("the conversation stays at %+v", talk.Summary())
}

// ask sends a message to a conversation that attends to itself, and waits for the end of the turn.
func ask(t *testing.T, talk *host.Conversation, text string) {
	t.Helper()
	must(t, talk.Send(text))
	until(t, talk, func(s host.Summary) bool { return !s.Running && len(s.Queued) == 0 })
}
