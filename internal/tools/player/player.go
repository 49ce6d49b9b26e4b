// Package player is the tools with which a model plays.
//
// Most tools are a function from a [Body] and the arguments to a deed: an answer, or work for the bot.
// That function runs between two ticks and only checks and looks, so a mistaken call cancels nothing.
// The work then runs as a job, whose answer gains the changed blocks and items by itself.
package player

import (
	"context"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/assets"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mind/memory"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/mind/watch"
	"github.com/golem/golem/internal/settings"
)

// Instructions tell a model how the tools fit together.
const Instructions = `You are a player on a Minecraft Java Edition server. Your body is a bot that you drive with the mc_ tools.
- Ask for goals, not steps: mc_obtain gathers, crafts and smelts all that an item needs, and mc_move finds its own way.
- Coordinates are whole blocks: x east, y up, z south. Your position is the block of your feet, so the ground is at y-1.
- The body does one job at a time, and a new one cancels the old. Long work answers with state "running": wait with mc_job.
- Eating, air, armour, self-defence and respawning are reflexes and need no call.
- Only results are true. If one fails, read its hint; never claim what no result has confirmed.
- mc_kit_memory has your notes of earlier days. Look there before you ask again for an address, a place or a name.
- Players hear only mc_say. Leave their builds and chests alone unless they ask.`

// NotConnected is the code of a call that needs a bot in a game.
const NotConnected fault.Code = "not_connected"

// Sessions owns the bots, one for each session.
type Sessions interface {
	// Connect gives the session a bot that stands in a world, in place of any that it had.
	Connect(ctx context.Context, session string, target Target) (*Body, error)
	// Body returns the session's last bot, which may have left the game, or nil.
	Body(session string) *Body
	// Disconnect takes the session off its server for good, and returns the bot if one was there.
	Disconnect(session string) *Body
	// List describes the sessions, by name.
	List() []Session
	// Watchdog returns that of the session, which outlasts its bots.
	Watchdog(session string) (*watch.Dog, error)
	// ConfigureWatchdog changes its settings, after undoing all earlier changes if reset is set.
	ConfigureWatchdog(session string, patch configfile.Patch, reset bool) (watch.Config, error)
}

// Session is one entry of [Sessions.List].
type Session struct {
	Session   string `json:"session"`
	Connected bool   `json:"connected"`
	Name      string `json:"name,omitempty"`
	Server    string `json:"server,omitempty"`
	// Conversation says that Golem's own agent plays it.
	Conversation bool `json:"conversation"`
}

// Target is a server and the account that joins it.
type Target struct {
	Address string `json:"address" max:"300" jsonschema:"host[:port]"`
	Account string `json:"account,omitempty" jsonschema:"a saved one, or an offline name"`
	Version string `json:"version,omitempty" max:"32" jsonschema:"detected when absent"`
}

// Body is a bot with what its tools need.
type Body struct {
	*bot.Bot
	Settings func() *settings.Player
	Memory   func() memory.Tree
	// Assets opens the user's textures, or returns nil. The caller closes them.
	Assets func() *assets.Pack
	// StepWorld is set in lockstep, where ticks pass only while a call waits. It lets one pass.
	StepWorld func(context.Context) error
	// Read hears, on any goroutine, of each event that a tool shows.
	Read func(watch.Event)

	// The rest belongs to the bot's goroutine.

	lastJob *bot.Job
	// unawaited is the job that was left running, until its end has been told.
	unawaited *bot.Job
	// arrivingUntil is the tick until which a move is part of a respawn or a change of world.
	arrivingUntil int
	trail         []geom.Pos
	// builds can be undone, the last first.
	builds []*pastBuild
	hut    *begunHut
	// eventsRead is the last event of each kind that mc_events has handed over.
	eventsRead map[state.Kind]int
}

// actions are the tools that work on a body in the game, and so can be the steps of a sequence.
var actions = []action{
	inventoryAction, scanAction, entitiesAction, mapAction, capabilitiesAction,
	sayAction, commandAction, moveAction, actAction, digAction, obtainAction,
	craftAction, smeltAction, containerAction, giveAction, buildAction,
}

// Tools returns every tool, in the order in which a model sees them.
func Tools(sessions Sessions) []*tool.Tool {
	tools := []*tool.Tool{connectTool(sessions), disconnectTool(sessions), statusTool(sessions), eventsTool(sessions)}
	for _, a := range actions {
		tools = append(tools, a.tool(sessions))
	}
	return append(tools, sequenceTool(sessions), jobTool(sessions), stopTool(sessions),
		watchTool(sessions), configTool(sessions), sessionsTool(sessions), diagTool(sessions))
}

// newTool makes a tool that needs the session's bot, whether or not that is still in the game.
func newTool[A any](sessions Sessions, spec tool.Spec, run func(context.Context, *tool.Call, *Body, A) (tool.Result, error)) *tool.Tool {
	return tool.New(forPlayers(spec), func(ctx context.Context, call *tool.Call, args A) (tool.Result, error) {
		b := sessions.Body(call.Caller.Session)
		if b == nil {
			return tool.Result{}, fault.New(NotConnected, "you are not on a server").WithHint("join one with mc_connect")
		}
		return run(ctx, call, b, args)
	})
}

func forPlayers(spec tool.Spec) tool.Spec {
	spec.Modes = []tool.Mode{tool.Player}
	return spec
}

// inGame fails once the connection has ended.
func (b *Body) inGame() error {
	if err := b.Err(); err != nil {
		return fault.New(NotConnected, "you are no longer on the server: %w", err).WithHint("join again with mc_connect")
	}
	return nil
}

// noArgs is the arguments of a tool that takes none.
type noArgs struct{}
