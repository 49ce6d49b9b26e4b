package player

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/mind/watch"
)

const (
	// pushBlocks is the furthest that a server's correction moves a player. More is a teleport.
	pushBlocks = 3
	// arrivalTicks is how long after a respawn a move is part of it.
	arrivalTicks = 2 * bot.TicksPerSecond
	shownEntries = 30
)

type watchArgs struct {
	Action string `json:"action" enum:"status,arm,disarm,log" default:"status"`
}

func watchTool(sessions Sessions) *tool.Tool {
	spec := forPlayers(tool.Spec{Name: "mc_watch", Description: "The watchdog, which tells you of chat, damage and the like. Joining arms it."})
	return tool.New(spec, func(_ context.Context, call *tool.Call, args watchArgs) (tool.Result, error) {
		dog, err := sessions.Watchdog(call.Caller.Session)
		if err != nil {
			return tool.Result{}, err
		}
		switch args.Action {
		case "log":
			log := dog.Log(shownEntries)
			if b := sessions.Body(call.Caller.Session); b != nil {
				for _, entry := range log {
					b.Read(entry.Event)
				}
			}
			return tool.Result{Data: map[string]any{"log": log}, Untrusted: true}, nil
		case "arm":
			dog.Arm()
		case "disarm":
			dog.Disarm()
		}
		return tool.Result{Data: dog.Status()}, nil
	})
}

type configArgs struct {
	Patch map[string]json.RawMessage `json:"patch,omitempty"`
	Reset bool                       `json:"reset,omitempty"`
}

func configTool(sessions Sessions) *tool.Tool {
	spec := forPlayers(tool.Spec{Name: "mc_config", Description: "Show or patch your watchdog's settings, such as mentions (regexes that call you)."})
	return tool.New(spec, func(_ context.Context, call *tool.Call, args configArgs) (tool.Result, error) {
		patch := configfile.Patch{}
		for key, value := range args.Patch {
			if err := setPath(patch, key, value); err != nil {
				return tool.Result{}, err
			}
		}
		config, err := sessions.ConfigureWatchdog(call.Caller.Session, patch, args.Reset)
		if err != nil {
			return tool.Result{}, err
		}
		return tool.Result{Data: config}, nil
	})
}

// setPath puts a value into a patch, under a key that may have dots.
func setPath(patch configfile.Patch, key string, value json.RawMessage) error {
	var decoded any
	if err := json.Unmarshal(value, &decoded); err != nil {
		return fault.New(fault.BadArgument, "%.64q needs a value", key)
	}
	names := strings.SplitN(key, ".", 4) // no setting lies deeper
	for _, name := range names[:len(names)-1] {
		inner, ok := patch[name].(configfile.Patch)
		if !ok {
			inner = configfile.Patch{}
			patch[name] = inner
		}
		patch = inner
	}
	patch[names[len(names)-1]] = decoded
	return nil
}

// Sense tells a watchdog of this tick's events, and extends the trail. It belongs in a watcher of the bot.
func (b *Body) Sense(dog *watch.Dog) {
	for _, e := range b.Events() {
		switch e.Kind {
		case state.Echo:
			dog.Spoke()
		case state.Respawn, state.WorldChange:
			b.arrivingUntil, b.trail = b.Ticks+arrivalTicks, nil
		}
		if noticed, ok := b.notice(e); ok {
			dog.Hear(noticed)
		}
	}
	for _, packet := range b.Received() {
		if push, ok := packet.(*proto.EntityVelocity); ok && push.Entity == b.Self.ID {
			dog.Hear(watch.Event{Kind: watch.Push, Text: "knocked back"})
		}
	}
	b.extendTrail()
}

var watchedKinds = map[state.Kind]watch.Kind{
	state.Chat: watch.Chat, state.Whisper: watch.Chat, state.System: watch.Chat, state.Hurt: watch.Damage, state.Death: watch.Death,
	state.Teleport: watch.Teleport, state.WorldChange: watch.Teleport, state.Pickup: watch.Pickup, state.Join: watch.Join, state.Leave: watch.Leave,
}

// notice puts an event into the watchdog's terms, if it has any for it.
func (b *Body) notice(e state.Event) (noticed watch.Event, ok bool) {
	noticed = watch.Event{Kind: watchedKinds[e.Kind], Text: e.Text, ID: e.Seq}
	switch {
	case noticed.Kind == "" || e.Kind == state.System && e.Claimed == "":
		return noticed, false
	case e.Kind == state.Teleport && (e.Amount <= pushBlocks || e.Tick < b.arrivingUntil):
		noticed.Kind = watch.Push
	case e.Kind == state.Death:
		noticed.Text += " at " + e.Pos.String()
	case noticed.Kind == watch.Chat:
		b.describeSpeaker(&noticed, e)
	}
	return noticed, true
}

func (b *Body) describeSpeaker(noticed *watch.Event, e state.Event) {
	name := cmp.Or(e.Name, e.Claimed)
	if bot.CheckName(name) != nil { // a server may put any text into the player list
		name = "someone"
	}
	noticed.Speaker, noticed.Verified, noticed.Distance = name, name == e.Name, -1
	noticed.Whisper = e.Kind == state.Whisper || e.Kind == state.System && strings.HasPrefix(e.Text, name+" whispers to you")
	noticed.Owner = e.Kind != state.System && slices.ContainsFunc(b.Settings().Owners, func(owner string) bool {
		return strings.EqualFold(owner, e.Name) || strings.EqualFold(owner, e.Sender.String())
	})
	if speaker := b.PlayerEntity(name); speaker != nil {
		noticed.Distance = speaker.Pos.Dist(b.Body.Pos)
	}
}
