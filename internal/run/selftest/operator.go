package selftest

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/workshop"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/server/console"
	"github.com/golem/golem/internal/tools/operator"
)

const (
	reason   = "Golem's selftest"
	kickTime = 10 * time.Second
)

// The operator's tools act, and the bot is the witness.
var (
	operatorChecks = []check{
		{"operator", "execute_command", (*scene).executeCommand},
		{"operator", "a reply and a whisper", (*scene).converse},
		{"operator", "get_player_state", (*scene).locatePlayer},
		{"operator", "the tools for blocks", (*scene).editBlock},
		{"operator", "the tools for entities", (*scene).editEntity},
	}
	partingChecks = []check{
		{"operator", "kick_player", (*scene).kick},
		{"operator", "ban_player and unban_player", (*scene).ban},
	}
)

type arguments = map[string]any

func placed(pos geom.Pos, more arguments) arguments {
	more["x"], more["y"], more["z"], more["dimension"] = pos.X, pos.Y, pos.Z, overworld
	return more
}

func (r *rig) callTool(ctx context.Context, name string, args arguments) tool.Outcome {
	encoded, _ := json.Marshal(args) // texts and numbers always encode
	gate := tool.NewGate(operator.NewGame(r, nil).Tools()...)
	return gate.Call(ctx, tool.Request{Caller: tool.Caller{Mode: tool.Operator, Door: tool.Agent}, Name: name, Arguments: encoded})
}

// use calls a tool that sends one command, and returns the output.
func (s *scene) use(name string, args arguments) string {
	var result struct{ Output string }
	s.useInto(&result, name, args)
	return result.Output
}

func (s *scene) useInto(result any, name string, args arguments) {
	if s.err != nil {
		return
	}
	if outcome := s.callTool(s.ctx, name, args); outcome.Failure != nil {
		s.fail(fault.New(outcome.Failure.Code, "%s failed: %.400s", name, outcome.Data))
	} else {
		s.fail(json.Unmarshal(outcome.Data, result))
	}
}

func (s *scene) expectText(what, got, want string) {
	if !strings.Contains(got, want) {
		s.fail(differs("%s gave %.200q, without %q", what, got, want))
	}
}

func (s *scene) expectHeard(text string) {
	s.await(fmt.Sprintf("%q in the player's chat", text), 5*second, func(b *bot.Bot) bool {
		return slices.ContainsFunc(b.Log.Since(0), func(e state.Event) bool { return strings.Contains(e.Text, text) })
	})
}

// executeCommand also sends what must fail, since RCON tells failure only by the wording.
func (s *scene) executeCommand() {
	s.expectText("list", s.use("execute_command", arguments{"command": within(overworld, "list")}), s.name)
	for _, wrong := range []string{"give " + s.name + " no_such_item", "data get entity @e[tag=" + mark + "_absent,limit=1]"} {
		if outcome := s.callTool(s.ctx, "execute_command", arguments{"command": within(overworld, wrong)}); outcome.Failure == nil || outcome.Failure.Code != operator.CommandFailed {
			s.fail(differs("`%s` was not seen to be turned down: %.300s", wrong, outcome.Data))
		}
	}
}

// converse goes both ways between the operator and a player, where no other player can read it.
func (s *scene) converse() {
	const reply, whisper = `A "reply", with \ and ü`, "a whisper of the selftest"
	s.fail(s.server.Tell(s.ctx, console.Message{Label: "[selftest] ", Text: reply}, s.name))
	s.expectHeard(reply)
	s.playWithout(func(t *bot.Task) error {
		_, err := skill.Command(t, "msg "+s.name+" "+whisper)
		return err
	}, state.Warning)
	s.expectHeard(whisper)
}

func (s *scene) locatePlayer() {
	view := geom.Rotation{Yaw: 45, Pitch: -30}
	s.room(overworld)
	feet := s.at(3, 0, -2)
	s.enter(feet, "survival")
	s.play(func(t *bot.Task) error { return skill.Face(t, view) })
	s.expect(func() error {
		var at console.PlayerState
		s.useInto(&at, "get_player_state", arguments{"player": s.name})
		turn := geom.V(float64(geom.WrapDegrees(at.Yaw-view.Yaw)), float64(at.Pitch-view.Pitch), 0)
		if at.Dimension != overworld || geom.V(at.X, at.Y, at.Z).Dist(feet.Feet()) > 0.01 || turn.Len() > 1 {
			return differs("the player is at %v with the view %+v, and the tool gives %+v", feet.Feet(), view, at)
		}
		return nil
	})
}

func (s *scene) editBlock() {
	s.room(overworld)
	s.enter(s.at(0, 0, 0), "survival")
	pos := s.at(2, 0, 0)
	s.use("set_block", placed(pos, arguments{"block": "barrel"}))
	// Each version reads one spelling of the count, and ignores the other.
	s.use("merge_block_data", placed(pos, arguments{"nbt": `{Items:[{Slot:0b,id:"minecraft:apple",Count:3b,count:3}]}`}))
	s.expectText("get_block_data", s.use("get_block_data", placed(pos, arguments{"path": "Items[0].id"})), "minecraft:apple")
	s.settle()
	s.play(func(t *bot.Task) error {
		_, err := new(workshop.Workshop).Take(t, pos, nil, workshop.All)
		return err
	})
	s.expectCarried("apple", 3)
}

func (s *scene) editEntity() {
	s.room(overworld)
	s.enter(s.at(0, 0, 0), "survival")
	pos, target := s.at(3, 0, 0), s.area().selector("limit=1,tag="+mark)
	s.use("summon_entity", placed(pos, arguments{"entity": "pig", "nbt": `{NoAI:1b,Tags:["` + mark + `"]}`}))
	var pig *state.Entity
	s.await("the pig to appear", 5*second, func(b *bot.Bot) bool {
		pig = b.Entities.Nearest(pos.Feet(), 1, func(e *state.Entity) bool { return e.Type.Name == "pig" })
		return pig != nil
	})
	s.use("merge_entity_data", arguments{"target": target, "nbt": "{Health:4.0f}"})
	s.await("the pig to show its new health", 5*second, func(*bot.Bot) bool {
		health, _ := pig.ShownHealth()
		return health == 4
	})
	s.expectText("get_entity_data", s.use("get_entity_data", arguments{"target": target, "path": "Health"}), "4.0f")
	s.use("kill_entity", arguments{"target": target})
	s.await("the pig to die", 5*second, func(*bot.Bot) bool { return pig.Gone })
}

func (s *scene) kick() {
	if s.use("kick_player", arguments{"player": s.name, "reasonInput": reason}); s.err != nil {
		return
	}
	select {
	case <-s.bot.Done():
		s.expectText("the kick", s.bot.Err().Error(), reason)
	case <-time.After(kickTime):
		s.fail(differs("the player is still on the server %v after the kick", kickTime))
	}
}

// ban takes the test's own player, who could join and so was not banned before.
func (s *scene) ban() {
	s.ctx = context.WithoutCancel(s.ctx)
	entry := s.name + " was banned"
	s.use("ban_player", arguments{"player": s.name, "reasonInput": reason})
	s.expectText("banlist", s.ask("banlist"), entry)
	lifting := &scene{rig: s.rig, ctx: s.ctx, dimension: overworld}
	lifting.use("unban_player", arguments{"player": s.name})
	if strings.Contains(lifting.ask("banlist"), entry) {
		lifting.fail(differs("%s is still banned", s.name))
	}
	if s.fail(lifting.err); lifting.err != nil {
		s.report.Undone = append(s.report.Undone, "pardon "+s.name)
	}
}
