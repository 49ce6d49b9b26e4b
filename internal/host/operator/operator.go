// Package operator lets a model run a game server from plain language: in chats, in workflows, and through
// the tools alone.
//
// A door establishes who is speaking and passes the line to [Operator.Command]. The doors are public chat,
// whispers to a bot, and the gateway. Answers always go back over RCON.
package operator

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/operator/chats"
	"github.com/golem/golem/internal/host/setup"
	"github.com/golem/golem/internal/mind/audit"
	"github.com/golem/golem/internal/mind/budget"
	"github.com/golem/golem/internal/mind/compact"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/policy"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/mind/workflow"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/secret"
	"github.com/golem/golem/internal/server/console"
	"github.com/golem/golem/internal/server/gateway"
	"github.com/golem/golem/internal/settings"
	tools "github.com/golem/golem/internal/tools/operator"
)

// Config describes an operator.
type Config struct {
	Home string
	// Scratch is for a process that does not hold the home. Its chats start empty and are not kept, it keeps no
	// schedule, and from the game it takes only answers to its own approvals.
	Scratch bool
	// OpenModel returns the client of a model, with the timeout of those whose provider has none.
	OpenModel func(context.Context, *models.Model, time.Duration) (llm.Model, error)
	// Join returns a running bot on the game server, and how to be rid of it. It is needed only with server.address.
	Join func(ctx context.Context, address, account string) (b *bot.Bot, leave func(), err error)
	// Tools returns those that a model gets beside the game's, call_model and run_workflow. It may be nil.
	Tools func(*models.Model, settings.Server) []*tool.Tool
	// Held, which may be nil, hears of an approval when it is asked for and when it ends.
	Held func(policy.Approval)
	// Log may be nil.
	Log *slog.Logger
}

// Operator is safe for concurrent use.
type Operator struct {
	// Warnings are lines about the home's files, for the front end to show once.
	Warnings []string
	// Gateway is where players join through Golem, or nil.
	Gateway net.Addr

	config    Config
	settings  settings.Server
	console   *console.Console
	gateway   *gateway.Gateway
	game      *tools.Game
	policy    *policy.Store
	approvals *policy.Approvals
	chats     *chats.Store
	board     *workflow.Board
	budget    *budget.Budget
	audit     *audit.Log
	counters  counters
	// lastCatalog is the last good models.json.
	lastCatalog atomic.Pointer[models.Catalog]

	life       context.Context
	end        context.CancelCauseFunc
	background sync.WaitGroup

	mu sync.Mutex
	// running stops the run of each chat that has one.
	running map[string]context.CancelCauseFunc
	doors   map[string]Check
}

// Open writes the files that the home lacks, reads them all, and starts the doors and the schedules. It needs
// neither the game server nor a model to be there yet.
func Open(ctx context.Context, config Config) (*Operator, error) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	o := &Operator{
		config: config, board: workflow.NewBoard(), audit: audit.New(config.Home, config.Log),
		running: map[string]context.CancelCauseFunc{}, doors: map[string]Check{},
	}
	o.approvals = &policy.Approvals{Notify: o.announce}
	if _, err := setup.Generate(config.Home); err != nil {
		return nil, err
	}
	if err := o.readFiles(); err != nil {
		return nil, err
	}
	if err := o.linkServer(ctx); err != nil {
		return nil, err
	}
	o.budget = budget.New(config.Home, o.settings.Budget)
	o.life, o.end = context.WithCancelCause(context.WithoutCancel(ctx))
	if o.settings.Dir != "" {
		o.startDoor(logDoor, o.followLog)
	}
	if config.Scratch {
		return o, nil
	}
	if err := o.openGateway(ctx); err != nil {
		o.Close()
		return nil, err
	}
	if o.settings.Address != "" && o.settings.Account != "" {
		o.startDoor(botDoor, o.attend)
	}
	o.background.Go(func() { o.board.Keep(o.life, o.fire) })
	return o, nil
}

func (o *Operator) readFiles() (err error) {
	home := o.config.Home
	if o.settings, err = settings.LoadServer(home); err != nil {
		return err
	}
	if _, err := o.fixedPrompt(); err != nil {
		return err
	}
	if catalog, err := o.catalog(); err == nil {
		o.Warnings = catalog.Warnings
	} else if !fault.Is(err, fault.NotFound) {
		return err
	}
	if o.policy, err = policy.Open(home, tools.Canonical); err != nil {
		return err
	}
	ofWorkflows, err := o.loadWorkflows()
	if err != nil {
		return err
	}
	results, err := workflow.Results(home)
	if err != nil {
		return err
	}
	o.board.Recall(results)
	var ofChats []string
	o.chats, ofChats, err = chats.Open(chats.Config{Home: home, Scratch: o.config.Scratch, Log: o.config.Log, Window: func(history []llm.Message) []llm.Message {
		return compact.Window(history, o.settings.ContextMaxMessages)
	}})
	o.Warnings = slices.Concat(o.settings.Warnings, o.Warnings, o.policy.Warnings(), ofWorkflows, ofChats)
	return err
}

func (o *Operator) linkServer(ctx context.Context) error {
	s := o.settings
	password, err := s.RCONPassword.Resolve(ctx)
	if err != nil {
		return fmt.Errorf("%s: server.rconPassword: %w", settings.ServerFile, err)
	}
	o.Hide(password)
	o.console = console.New(console.Config{
		Address: s.RCONAddress, Password: password.Reveal(), Timeout: s.CommandTimeout, Dir: s.Dir, TrustOfflineNames: s.TrustOfflineNames,
	})
	o.game = tools.NewGame(o.server(), s.ReasonTemplates)
	if s.RCONAddress == "" && (s.Dir != "" || s.Address != "") {
		o.Warnings = append(o.Warnings, "nothing can be answered in the game: "+errNoServer.Line())
	}
	if s.RCONAddress != "" && s.BearerToken == nil && !o.config.Scratch {
		o.Warnings = append(o.Warnings, "/v1/command, /v1/players and /v1/ai/run are off while api.bearerToken is "+settings.PlaceholderToken)
	}
	if err := o.findLog(); s.Dir != "" && err != nil {
		o.Warnings = append(o.Warnings, fault.From(err).Line())
	}
	if s.Dir == "" && s.Address != "" && s.Account != "" {
		o.Warnings = append(o.Warnings, "without server.dir there is no ops.json, so no whisper counts as an operator's")
	}
	return nil
}

// Hide keeps a secret out of the audit log.
func (o *Operator) Hide(value secret.Value) { o.audit.Hide(value) }

// Close stops the doors, the schedules and every run, and returns once they have ended.
func (o *Operator) Close() {
	o.end(fault.New(fault.Cancelled, "Golem is stopping"))
	o.background.Wait()
	_ = o.console.Close() // nothing waits on the connection any more
}

// Audit returns the latest entries of the audit log, up to a limit.
func (o *Operator) Audit(limit int) ([]json.RawMessage, error) { return o.audit.Tail(limit) }

// note audits what no tool has done.
func (o *Operator) note(action, sender, text string, err error) {
	o.audit.Write(audit.Entry{Caller: tool.Caller{Mode: tool.Operator, Sender: sender}, Action: action, Arguments: map[string]string{"text": text}, Err: err})
}

// catalog reads models.json as it is now, or else returns the last good one.
func (o *Operator) catalog() (*models.Catalog, error) {
	catalog, err := models.Load(o.config.Home)
	if err == nil {
		o.lastCatalog.Store(catalog)
	} else if catalog = o.lastCatalog.Load(); catalog != nil {
		o.config.Log.Warn("the last good "+models.FileName+" stays in force", "error", fault.From(err).Line())
		return catalog, nil
	}
	return catalog, err
}

func (o *Operator) findModel(key string) (*models.Model, error) {
	catalog, err := o.catalog()
	if err != nil {
		return nil, err
	}
	return catalog.Find(strings.TrimSpace(key))
}
