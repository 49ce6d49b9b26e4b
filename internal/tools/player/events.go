package player

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mind/tool"
)

type eventsArgs struct {
	Limit   int        `json:"limit" min:"1" max:"200" default:"20"`
	Kind    state.Kind `json:"kind,omitempty" enum:"chat,whisper,system,title,join,leave,hurt,death,respawn,teleport,world_change,pickup,broke,reflex,warning"`
	Peek    bool       `json:"peek,omitempty" jsonschema:"leave them unread"`
	WaitSec int        `json:"waitSec,omitempty" min:"0" max:"1200" jsonschema:"if there are none, wait up to this long for one"`
}

type event struct {
	SecondsAgo float64    `json:"secondsAgo"`
	Kind       state.Kind `json:"kind"`
	From       string     `json:"from,omitempty"`
	Claimed    string     `json:"unverifiedSender,omitempty"`
	Text       string     `json:"text"`
	At         *geom.Pos  `json:"at,omitempty"`
}

func eventsTool(sessions Sessions) *tool.Tool {
	spec := tool.Spec{Name: "mc_events", ReadOnly: true, Description: "Read what is new, oldest first: chat, damage, deaths, reflexes. Also lets time pass."}
	return newTool(sessions, spec, func(ctx context.Context, call *tool.Call, b *Body, args eventsArgs) (result tool.Result, _ error) {
		var listening *bot.Job
		b.Do(func() {
			if args.WaitSec > 0 && len(b.unread(args.Kind)) == 0 {
				listening = b.Beside(spec.Name, func(t *bot.Task) error {
					_, err := t.Until(args.WaitSec*bot.TicksPerSecond, func() bool {
						return slices.ContainsFunc(t.Events(), func(e state.Event) bool { return wanted(e, args.Kind) })
					})
					return err
				})
			}
		})
		waited := 0
		if listening != nil {
			b.await(ctx, call, listening)
			listening.Cancel()
			waited = listening.Status().Ticks
		}
		b.Do(func() { result = b.readEvents(args, waited) })
		if !result.Untrusted { // there were none
			return result, b.inGame()
		}
		return result, nil
	})
}

// wanted leaves out the bot's own words, and its pickups unless they are asked for: jobs report those.
func wanted(e state.Event, kind state.Kind) bool {
	return e.Kind == kind || kind == "" && e.Kind != state.Echo && e.Kind != state.Pickup
}

func (b *Body) unread(kind state.Kind) (events []state.Event) {
	for _, e := range b.Log.Since(0) {
		if wanted(e, kind) && e.Seq > b.eventsRead[e.Kind] {
			events = append(events, e)
		}
	}
	return events
}

func (b *Body) readEvents(args eventsArgs, waited int) tool.Result {
	if b.eventsRead == nil {
		b.eventsRead = map[state.Kind]int{}
	}
	unread := b.unread(args.Kind)
	report := struct {
		Events []event `json:"events"`
		More   int     `json:"more,omitempty"`
		Time   string  `json:"time"`
	}{[]event{}, max(0, len(unread)-args.Limit), timeOfDay(&b.Clock)}
	for _, e := range unread[:len(unread)-report.More] {
		shown := event{SecondsAgo: seconds(b.Ticks - e.Tick), Kind: e.Kind, From: e.Name, Claimed: e.Claimed, Text: cmp.Or(e.Text, string(e.Kind))}
		if e.Kind == state.Death || e.Kind == state.Teleport || e.Kind == state.Respawn {
			shown.At = &e.Pos
		}
		report.Events = append(report.Events, shown)
		if noticed, ok := b.notice(e); ok {
			b.Read(noticed)
		}
		if !args.Peek {
			b.eventsRead[e.Kind] = e.Seq
		}
	}
	result := tool.Result{Data: report, Untrusted: len(unread) > 0}
	if len(unread) == 0 {
		result.Text = "Nothing new."
		if waited > 0 {
			result.Text = fmt.Sprintf("Nothing new in %s.", bot.Seconds(waited))
		}
	}
	return result
}
