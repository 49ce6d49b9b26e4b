package operator

import (
	"context"
	"strings"

	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/server/console"
)

const (
	executeCommand = "execute_command"
	getPlayerState = "get_player_state"
)

type commandArgs struct {
	Command string `json:"command" jsonschema:"one command, without the slash"`
}

type playerArgs struct {
	Player string `json:"player" jsonschema:"a player's name"`
}

func (g *Game) addBasics() {
	add(g, tool.Spec{
		Name: executeCommand,
		Description: "Run a server command as the console, and read its output. The console has no body: it stands at the " +
			"overworld's spawn, so use `execute at NAME run …` for anything near a player.",
		Destructive: true,
	}, func(_ tool.Caller, args commandArgs) (order, error) {
		return order{command: strings.TrimSpace(args.Command)}, nil
	})

	describe(g, getPlayerState, func(_ tool.Caller, args playerArgs) (order, error) {
		return order{command: "data get entity " + args.Player + " Pos"}, console.CheckName(args.Player)
	})
	g.tools = append(g.tools, tool.New(tool.Spec{
		Name:        getPlayerState,
		Description: "Get an online player's dimension, position and facing.",
		Modes:       operatorMode,
		ReadOnly:    true,
	}, func(ctx context.Context, _ *tool.Call, args playerArgs) (tool.Result, error) {
		state, err := g.console.PlayerState(ctx, args.Player)
		if err != nil {
			return tool.Result{}, err
		}
		return tool.Result{Data: state}, nil
	}))
}
