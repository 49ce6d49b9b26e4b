// Package host owns the bots of a process and the conversations that drive them. Every front end
// reaches them through its gate.
package host

import (
	"cmp"
	"context"
	"log/slog"
	"path/filepath"
	"sync"

	"github.com/golem/golem/internal/host/lockstep"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/settings"
	"github.com/golem/golem/internal/tools/player"
)

// Config describes a host.
type Config struct {
	// Home has the settings, and the locks on accounts. It need not exist.
	Home string
	// Workspace is the folder for the files of tools. Empty means workspace in the home.
	Workspace string
	// Dialer reaches servers. The zero value uses TCP.
	Dialer proto.Dialer
	// Lockstep, if set, is the one world that bots join, whatever the address. Time then passes only while
	// a tool waits, and no account is locked, since no other process can be there.
	Lockstep *lockstep.Driver
	// Log may be nil.
	Log *slog.Logger
}

// Host is safe for concurrent use.
type Host struct {
	Gate     *tool.Gate
	Settings settings.Player

	config  Config
	life    context.Context
	end     context.CancelFunc
	running sync.WaitGroup

	mu       sync.Mutex
	sessions map[string]*session
}

// New reads the home's settings and returns a host with no bots.
func New(config Config) (*Host, error) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	config.Workspace = cmp.Or(config.Workspace, filepath.Join(config.Home, "workspace"))
	loaded, err := settings.LoadPlayer(config.Home)
	if err != nil {
		return nil, err
	}
	h := &Host{Settings: loaded, config: config, sessions: map[string]*session{}}
	h.life, h.end = context.WithCancel(context.Background())
	h.Gate = tool.NewGate(player.Tools(h)...)
	h.Gate.Log = config.Log
	h.Gate.Observers = append(h.Gate.Observers, func(r tool.Record) {
		config.Log.Debug("tool call", "tool", r.Call.Tool.Name, "session", r.Call.Caller.Session, "took", r.Took, "text", r.Outcome.Text)
	})
	return h, nil
}

// Close takes every bot off its server, and returns once they have left.
func (h *Host) Close() {
	h.locked(h.end)
	h.running.Wait()
}

func (h *Host) locked(f func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	f()
}
