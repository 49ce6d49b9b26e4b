package player

import (
	"context"
	"fmt"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mind/tool"
)

const (
	// dangerRadius is about how far a zombie or a skeleton notices a player.
	dangerRadius = 16
	shownPlayers = 20
	// The ticks after sunrise between which it is night.
	dusk, dawn = 12_542, 23_460
)

type status struct {
	Connected  bool           `json:"connected"`
	Name       string         `json:"name"`
	Server     string         `json:"server"`
	Version    string         `json:"version"`
	GameMode   string         `json:"gameMode"`
	Dimension  string         `json:"dimension"`
	Biome      string         `json:"biome,omitempty"`
	At         geom.Pos       `json:"at"`
	Facing     string         `json:"facing"`
	StandingOn string         `json:"standingOn"`
	Riding     string         `json:"riding,omitempty"`
	Sleeping   bool           `json:"sleeping,omitempty"`
	Dead       bool           `json:"dead,omitempty"`
	Health     float64        `json:"health"`
	Food       int            `json:"food"`
	AirSeconds *float64       `json:"airSeconds,omitempty"`
	Effects    map[string]int `json:"effects,omitempty"`
	Holding    string         `json:"holding,omitempty"`
	Time       string         `json:"time"`
	Weather    string         `json:"weather"`
	Monsters   map[string]int `json:"monstersNear,omitempty"`
	Players    []string       `json:"otherPlayers,omitempty"`
	Job        *activity      `json:"job,omitempty"`
	Reflex     string         `json:"reflex,omitempty"`
	Unread     int            `json:"unreadEvents,omitempty"`
}

type activity struct {
	bot.JobName
	Progress string `json:"progress,omitempty"`
}

func statusTool(sessions Sessions) *tool.Tool {
	spec := forPlayers(tool.Spec{Name: "mc_status", ReadOnly: true, Description: "Your position, health and food (of 20), the time, nearby danger and the running job."})
	return tool.New(spec, func(_ context.Context, call *tool.Call, _ noArgs) (result tool.Result, _ error) {
		result = tool.Result{Text: "You are not on a server; join one with mc_connect.", Data: map[string]bool{"connected": false}}
		if b := sessions.Body(call.Caller.Session); b != nil {
			if err := b.inGame(); err != nil {
				result.Text = fault.From(err).Line()
			} else {
				b.Do(func() { result = b.status() })
			}
		}
		return result, nil
	})
}

func (b *Body) status() tool.Result {
	s := status{
		Connected: true, Name: b.Self.Name, Server: b.Address().String(), Version: b.Game.Name, GameMode: b.Self.GameMode.String(),
		Dimension: b.Dimension, Biome: b.BiomeAt(b.Body.Pos.Block()), At: b.Body.Pos.Block(), Facing: b.Body.Look.Facing().String(),
		StandingOn: b.BlockAt(b.Body.Pos.Sub(geom.V(0, 0.05, 0)).Block()).Name, Sleeping: b.Self.Sleeping(), Dead: b.Self.Dead,
		Health: tenths(b.Self.Health), Food: b.Self.Food, Effects: map[string]int{},
		Time: timeOfDay(&b.Clock), Weather: b.Weather.String(), Monsters: map[string]int{}, Unread: len(b.unread("")),
	}
	if b.Self.Vehicle != nil {
		s.Riding = b.Self.Vehicle.Type.Name
	}
	if air := b.Self.Air(); air < state.FullAir {
		s.AirSeconds = new(seconds(air))
	}
	for _, effect := range b.Self.Effects() {
		s.Effects[effect.Name] = effect.Level
	}
	if held := b.Inventory.Held(); !held.Empty() {
		s.Holding = held.Name()
	}
	for _, e := range b.Entities.Near(b.Body.Pos, dangerRadius) {
		if e.Type.Category == data.Hostile {
			s.Monsters[e.Type.Name]++
		}
	}
	for _, p := range b.Players.All() {
		// A plugin may fill the list with lines of text, which are no players.
		if p.UUID != b.Self.UUID && bot.CheckName(p.Name) == nil && len(s.Players) < shownPlayers {
			s.Players = append(s.Players, p.Name)
		}
	}
	if job := b.Job(); job != nil {
		s.Job = &activity{job.JobName, job.Status().Progress}
	}
	if reflex := b.Reflex(); reflex != nil {
		s.Reflex = reflex.Name
	}
	return tool.Result{Data: s}
}

// timeOfDay gives the hour, and how long it is in real time until the light changes.
func timeOfDay(c *state.Clock) string {
	const sunriseHour, hourTicks = 6, state.DayTicks / 24
	now := c.TimeOfDay()
	hour := fmt.Sprintf("%02d:%02d", (now/hourTicks+sunriseHour)%24, now%hourTicks*60/hourTicks)
	phase, next, at := "day", "night", dusk
	if c.Night() {
		phase, next, at = "night", "day", dawn
	}
	if c.Frozen {
		return fmt.Sprintf("%s, %s (the clock is stopped)", hour, phase)
	}
	return fmt.Sprintf("%s, %s; %s in %d s", hour, phase, next, (at-now+state.DayTicks)%state.DayTicks/bot.TicksPerSecond)
}
