// Package host owns the bots of a process, their watchdogs and the conversations that drive them. Every
// front end reaches them through its gate.
//
// A session is the place of one bot. It outlasts connections, and is played either by a conversation or by
// a caller from outside. Locks are taken in this order: a bot, a conversation, the host, a session.
package host

import (
	"cmp"
	"context"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/golem/golem/internal/accounts"
	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/host/lockstep"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mind/audit"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/settings"
	"github.com/golem/golem/internal/tools/kit"
	"github.com/golem/golem/internal/tools/player"
)

// Config describes a host.
type Config struct {
	// Home has the settings, and the locks on accounts. It need not exist.
	Home string
	// Workspace is the folder for the files of tools, unless a conversation has its own. Empty means
	// workspace in the home.
	Workspace string
	// OpenModel returns the client of a model, with the timeout of those whose provider has none. Only
	// conversations that bring no model need it.
	OpenModel func(context.Context, *models.Model, time.Duration) (llm.Model, error)
	// Dialer reaches servers. The zero value uses TCP.
	Dialer proto.Dialer
	// Lockstep, if set, is the one world that bots join, whatever the address. Time then passes only while
	// a tool waits, and no account is locked, since no other process can be there.
	Lockstep *lockstep.Driver
	// Version is Golem's own, which the default rules follow.
	Version string
	// RenderSVG serves mc_kit_image.
	RenderSVG kit.Rasterizer
	// Log may be nil.
	Log *slog.Logger
}

// Host is safe for concurrent use.
type Host struct {
	Gate     *tool.Gate
	Accounts accounts.Store

	config   Config
	settings *settings.Live
	life     context.Context
	end      context.CancelFunc
	running  sync.WaitGroup

	mu       sync.Mutex
	sessions map[string]*session
	signIn   *SignIn
}

// New reads the home's settings and returns a host with no bots.
func New(config Config) (*Host, error) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	config.Workspace = cmp.Or(config.Workspace, filepath.Join(config.Home, "workspace"))
	live, err := settings.OpenLive(config.Home, config.Log)
	if err != nil {
		return nil, err
	}
	h := &Host{Accounts: accounts.Store{Home: config.Home}, settings: live, config: config, sessions: map[string]*session{}}
	h.life, h.end = context.WithCancel(context.Background())
	h.Gate = tool.NewGate(h.tools()...)
	h.Gate.Log, h.Gate.News, h.Gate.Rider = config.Log, h.interruption, h.rider
	h.Gate.Checks = append(h.Gate.Checks, h.checkOwners)
	h.Gate.Observers = append(h.Gate.Observers, audit.New(config.Home, config.Log).Observe, func(r tool.Record) {
		config.Log.Debug("tool call", "tool", r.Call.Tool.Name, "session", r.Call.Caller.Session, "took", r.Took, "text", r.Outcome.Text)
	})
	return h, nil
}

func (h *Host) tools() []*tool.Tool {
	return slices.Concat(
		player.Tools(h),
		kit.Kit{Memory: h.Memory, Settings: h.Settings, RenderSVG: h.config.RenderSVG}.Tools(),
		[]*tool.Tool{player.AccountsTool(h.Accounts)},
		[]*tool.Tool{player.AdminTool(h.settings)}, // so that a player who calls it hears why not
	)
}

// Settings returns config.json as it is now. The value must not be changed.
func (h *Host) Settings() *settings.Player { return h.settings.Player() }

// DefaultWorkspace is the folder of the sessions that have none of their own.
func (h *Host) DefaultWorkspace() string { return h.config.Workspace }

// Configure changes config.json.
func (h *Host) Configure(patch configfile.Patch) error { return h.settings.Patch(patch) }

// Close ends every turn and takes every bot off its server, and returns once they have left.
func (h *Host) Close() {
	h.locked(h.end)
	h.running.Wait()
}

// spawn runs a function that Close waits for, unless that has been called.
func (h *Host) spawn(f func()) (started bool) {
	h.locked(func() {
		if started = h.life.Err() == nil; started {
			h.running.Go(f)
		}
	})
	return started
}

func (h *Host) locked(f func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	f()
}
