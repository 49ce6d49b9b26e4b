package host_test

import (
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/internal/server/practice/terrain"
)

// pipeWorld is a server that runs by the clock of a synctest bubble, and is reached over pipes.
type pipeWorld struct {
	*practice.Server
	conns chan net.Conn

	mu      sync.Mutex
	down    bool
	refused []time.Time
}

func newPipeWorld(t *testing.T) *pipeWorld {
	server, err := practice.New(practice.Config{Terrain: terrain.Flat(data.Latest()), NoMonsters: true, ViewDistance: 2})
	must(t, err)
	w := &pipeWorld{Server: server, conns: make(chan net.Conn)}
	go func() { _ = server.Serve(w) }()
	go server.Run(t.Context())
	t.Cleanup(func() { time.Sleep(time.Minute) }) // for the connections' last deadlines
	return w
}

func (w *pipeWorld) Accept() (net.Conn, error) {
	select {
	case conn := <-w.conns:
		return conn, nil
	case <-w.Done():
		return nil, net.ErrClosed
	}
}

func (*pipeWorld) Close() error { return nil }

func (*pipeWorld) Addr() net.Addr { return &net.TCPAddr{} }

func (w *pipeWorld) dial(context.Context, string, string) (net.Conn, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.down {
		w.refused = append(w.refused, time.Now())
		return nil, errors.New("connection refused")
	}
	near, far := net.Pipe()
	w.conns <- far
	return near, nil
}

// setDown returns when the dials that were refused came, counted from a moment.
func (w *pipeWorld) setDown(down bool, from time.Time) (refused []time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, at := range w.refused {
		refused = append(refused, at.Sub(from).Round(time.Second))
	}
	w.down = down
	return refused
}

func (w *pipeWorld) kick(reason text.Component) { w.Do(func() { w.Player("Golem").Kick(reason) }) }

func (w *pipeWorld) has(name string) (there bool) {
	w.Do(func() { there = w.Player(name) != nil })
	return there
}

// joined returns a stored conversation whose bot is in the world. Its model has answers to spare.
func (w *pipeWorld) joined(t *testing.T, home string, first ...llmtest.Step) (*host.Host, *host.Conversation, *llmtest.Model) {
	model := llmtest.NewModel(append(first, llmtest.Call("mc_connect", `{"address":"127.0.0.1:25565"}`))...)
	model.Add(slices.Repeat([]llmtest.Step{llmtest.Say("Very well.")}, 9)...)
	h := openHost(t, host.Config{Home: home, Dialer: proto.Dialer{DialContext: w.dial}}, model)
	talk, err := h.Start("", host.Choices{})
	must(t, err)
	if ask(t, talk, "join my world"); !w.has("Golem") {
		t.Fatalf("not joined: %+v", lastOf(model.Requests()[len(first)+1]))
	}
	return h, talk, model
}

func TestRejoiningBacksOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newPipeWorld(t)
		h, talk, model := w.joined(t, t.TempDir())
		lost := time.Now()
		w.setDown(true, lost)
		w.kick(text.Literal("Server closed"))
		time.Sleep(40 * time.Second)
		if tries := w.setDown(false, lost); !slices.Equal(tries, []time.Duration{5 * time.Second, 15 * time.Second, 35 * time.Second}) || !h.Rejoining(talk.Summary().ID) {
			t.Errorf("it tried after %v", tries)
		}
		time.Sleep(40 * time.Second)
		requests := model.Requests()[2:]
		if !w.has("Golem") || len(requests) != 2 || !hasAll(lastOf(requests[0]).Text, "[disconnect]", "Server closed") || !hasAll(lastOf(requests[1]).Text, "back on") {
			t.Errorf("on the server: %v, after %d calls", w.has("Golem"), len(requests))
		}
	})
}

func TestATransferIsFollowedAtOnceButNotInCircles(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newPipeWorld(t)
		_, _, model := w.joined(t, t.TempDir())
		transfer := func() (followed bool) {
			w.Do(func() { w.Player("Golem").Send(&proto.Transfer{Host: "127.0.0.1", Port: 25566}) })
			time.Sleep(2 * time.Second)
			return w.has("Golem")
		}
		if !transfer() || !hasAll(lastOf(model.Requests()[2]).Text, "on to 127.0.0.1:25566") {
			t.Fatalf("the model was told %+v", lastOf(model.Requests()[len(model.Requests())-1]))
		}
		followed := 1
		for followed < 20 && transfer() {
			followed++
		}
		if followed != 10 {
			t.Errorf("%d transfers in a row were followed", followed)
		}
	})
}

func TestRejoiningEnds(t *testing.T) {
	for name, c := range map[string]struct {
		reason text.Component
		halts  bool
		tries  int
	}{
		"after a second login": {reason: text.Literal("You logged in from another location")},
		"at a forced stop":     {reason: text.Literal("Server closed"), halts: true},
		"after ten tries":      {reason: text.Literal("Server closed"), tries: 10},
	} {
		synctest.Test(t, func(t *testing.T) {
			w := newPipeWorld(t)
			h, talk, model := w.joined(t, t.TempDir())
			w.setDown(true, time.Now())
			w.kick(c.reason)
			if time.Sleep(time.Second); c.halts {
				h.HaltAll()
			}
			w.Stop()
			time.Sleep(time.Hour)
			if tries := w.setDown(true, time.Now()); len(tries) != c.tries || h.Rejoining(talk.Summary().ID) || len(model.Requests()) > 4 {
				t.Errorf("%s: %d tries and %d calls", name, len(tries), len(model.Requests()))
			}
		})
	}
}

func TestAConversationSurvivesARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, home := newPipeWorld(t), t.TempDir()
		h, talk, _ := w.joined(t, home, llmtest.Call("mc_config", `{"patch":{"mentions":["buddy"]}}`))
		h.Close()
		broken := filepath.Join(home, "conversations", "broken.json")
		must(t, os.WriteFile(broken, []byte("{"), 0o600))

		model := llmtest.NewModel(llmtest.Say("Here."))
		h = openHost(t, host.Config{Home: home, Dialer: proto.Dialer{DialContext: w.dial}}, model)
		h.Resume()
		time.Sleep(10 * time.Second)
		if all := h.Conversations(); len(all) != 1 || all[0].ID != talk.Summary().ID || !w.has("Golem") || len(model.Requests()) != 0 {
			t.Fatalf("resumed %+v, with %d calls", all, len(model.Requests()))
		}
		w.Do(func() { w.Broadcast(text.Literal("<Alex> buddy?")) })
		time.Sleep(3 * time.Second)
		var read strings.Builder
		for _, m := range model.Requests()[0].Messages {
			read.WriteString(m.Text)
		}
		if left, _ := os.ReadFile(broken); !hasAll(read.String(), "join my world", "Very well.", "buddy?") || string(left) != "{" {
			t.Errorf("the model read %q", &read)
		}
	})
}
