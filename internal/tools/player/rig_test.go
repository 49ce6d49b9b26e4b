package player_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mind/tool"
)

// rig is an arena whose bot has joined through mc_connect, and is driven through the gate.
type rig struct {
	*arena.Arena
	t    *testing.T
	home string
	host *host.Host
	// patience is the ticks after which a call is due, as one over MCP is after 25 seconds.
	patience int
}

// newRig takes the content of config.json, if any.
func newRig(t *testing.T, config arena.Config, settings ...string) *rig {
	t.Helper()
	r := &rig{Arena: arena.New(t, config), t: t, home: t.TempDir(), patience: 12_000}
	r.Bot.Close()
	r.Step(1)
	if err := os.WriteFile(filepath.Join(r.home, "config.json"), []byte(append(settings, "{}")[0]), 0o600); err != nil {
		t.Fatal(err)
	}
	var err error
	if r.host, err = host.New(host.Config{Home: r.home, Lockstep: r.Driver}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.host.Close)
	r.must("mc_connect", `{"address":"practice"}`)
	r.Bot, r.Player = r.host.Body("").Bot, r.Server.Player("Golem")
	return r
}

// call lets the bot hear of what the test has set up, makes the call, and lets the server hear the rest.
func (r *rig) call(name, arguments string) tool.Outcome {
	r.t.Helper()
	r.Sync()
	due := make(chan struct{})
	if b := r.host.Body(""); b != nil {
		left := r.patience
		defer b.Watch(func() {
			if left--; left == 0 {
				close(due)
			}
		})()
	}
	request := tool.Request{Caller: tool.Caller{Mode: tool.Player, Door: tool.Agent}, Name: name, Arguments: []byte(arguments), Interrupt: due}
	outcome := r.host.Gate.Call(r.t.Context(), request)
	r.t.Logf("%s %s\n%s", name, arguments, outcome.ForModel())
	r.Sync()
	return outcome
}

// must requires success, and that what the model reads holds each of the given texts.
func (r *rig) must(name, arguments string, wants ...string) tool.Outcome {
	r.t.Helper()
	outcome := r.call(name, arguments)
	if outcome.Failure != nil {
		r.t.Fatalf("%s failed: %s", name, outcome.Text)
	}
	r.expect(outcome, wants)
	return outcome
}

// fails is must for a call that has to fail with a code.
func (r *rig) fails(code fault.Code, name, arguments string, wants ...string) tool.Outcome {
	r.t.Helper()
	outcome := r.call(name, arguments)
	if outcome.Failure == nil || outcome.Failure.Code != code {
		r.t.Fatalf("%s did not fail with %s: %s", name, code, outcome.ForModel())
	}
	r.expect(outcome, wants)
	return outcome
}

func (r *rig) expect(outcome tool.Outcome, wants []string) {
	r.t.Helper()
	for _, want := range wants {
		if !strings.Contains(outcome.ForModel(), want) {
			r.t.Errorf("the answer lacks %s", want)
		}
	}
}

func decode[T any](t *testing.T, outcome tool.Outcome) (value T) {
	t.Helper()
	if err := json.Unmarshal(outcome.Data, &value); err != nil {
		t.Fatal(err)
	}
	return value
}
