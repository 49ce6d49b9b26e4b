package trial

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/task"
)

// DefaultStatus is the usual address of the status endpoint.
const DefaultStatus = "127.0.0.1:3078"

// Status is status.json, and the answer of the endpoint.
type Status struct {
	Run     string         `json:"run"`
	Task    string         `json:"task"`
	Label   string         `json:"label"`
	Lab     bool           `json:"lab"`
	Planner evidence.Model `json:"planner"`
	Chooser evidence.Model `json:"chooser"`
	Assists []task.Assist  `json:"assists"`
	// URL is the endpoint's, while it answers.
	URL     string    `json:"url,omitempty"`
	Updated time.Time `json:"updated"`
	// Head is the hash of the latest event.
	Head string `json:"head"`

	Dimension string   `json:"dimension"`
	Position  geom.Pos `json:"position"`
	Health    float32  `json:"health"`
	Food      int      `json:"food"`
	Objective string   `json:"objective"`
	// Action is the ID of the one under way.
	Action     string   `json:"action,omitempty"`
	Milestones []string `json:"milestones,omitempty"`

	// Outcome has the Ending "running" until the run ends.
	evidence.Outcome
}

const running evidence.Ending = "running"

// board keeps the status. Its lock also puts the events of the loop and of the models into one order.
type board struct {
	mu     sync.Mutex
	status Status
	server *http.Server
}

func (b *board) start(c evidence.Config) {
	b.status = Status{
		Run: c.Name, Task: c.Task.Name, Label: c.Label(""), Lab: c.World.Lab, Planner: c.Planner, Chooser: c.Chooser, Assists: c.Assists,
		Outcome: evidence.Outcome{Ending: running},
	}
}

// follow shows where the player is now.
func (r *run) follow() {
	r.board.mu.Lock()
	defer r.board.mu.Unlock()
	s, b := &r.board.status, r.bot
	s.Dimension, s.Position, s.Health, s.Food, s.Tally = b.Dimension, b.Body.Pos.Block(), b.Self.Health, b.Self.Food, r.log.Tally()
}

// record adds an event to the evidence. It is for any goroutine.
func (r *run) record(payload evidence.Payload) {
	r.board.mu.Lock()
	defer r.board.mu.Unlock()
	e, s := r.log.Add(payload), &r.board.status
	s.Updated, s.Head, s.Tally = e.Time, e.Hash, r.log.Tally()
	worthSaving := true
	switch d := payload.(type) {
	case *evidence.Join:
		s.Label = r.config.Label(d.Brand)
	case *evidence.Plan:
		s.Objective = d.Objective
	case *evidence.Choice:
		s.Action = d.ID
	case *evidence.Result:
		s.Action, s.Milestones = "", d.Memory.Milestones
	case *evidence.End:
		s.Outcome, s.URL = d.Outcome, ""
	case *evidence.Request, *evidence.Reply, *evidence.Offer, *evidence.Reflex:
		worthSaving = false
	}
	if worthSaving {
		r.log.Put(evidence.StatusFile, s)
	}
	if r.means.Progress != nil {
		r.means.Progress(e, *s)
	}
}

// serve answers GET / with the status, at an address or on one of the ports after it.
func (b *board) serve(address string) error {
	if address == "" {
		return nil
	}
	listener, err := listenFrom(address)
	if err != nil {
		return fault.New(fault.BadArgument, "the status cannot be served on %s: %w", address, err).WithHint("give --status HOST:PORT, or --status off")
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		b.mu.Lock()
		status := b.status
		b.mu.Unlock()
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		_ = json.NewEncoder(w).Encode(status) // a reader who has left is no fault
	})
	b.status.URL, b.server = fmt.Sprintf("http://%s", listener.Addr()), &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	go b.server.Serve(listener) //nolint:errcheck // it ends with close
	return nil
}

func listenFrom(address string) (listener net.Listener, err error) {
	const ports = 100
	host, text, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	first, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return nil, fmt.Errorf("%q is no port", text)
	}
	if host == "" {
		host = "127.0.0.1"
	}
	for port := first; port < first+ports && listener == nil; port++ {
		listener, err = net.Listen("tcp", net.JoinHostPort(host, strconv.FormatUint(port, 10)))
	}
	return listener, err
}

func (b *board) close() {
	if b.server != nil {
		_ = b.server.Close() // nothing depends on its readers
	}
}
