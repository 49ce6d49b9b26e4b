package player

import (
	"context"
	"fmt"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mind/tool"
)

func connectTool(sessions Sessions) *tool.Tool {
	spec := forPlayers(tool.Spec{Name: "mc_connect", Description: "Join a Minecraft Java server, leaving any other."})
	return tool.New(spec, func(ctx context.Context, call *tool.Call, target Target) (result tool.Result, err error) {
		b, err := sessions.Connect(ctx, call.Caller.Session, target)
		if err != nil {
			return result, err
		}
		b.awaitSurroundings(ctx, call)
		b.Do(func() {
			result = b.status()
			result.Text = fmt.Sprintf("You are on %s as %s.", b.Address(), b.Self.Name)
		})
		return result, nil
	})
}

// awaitSurroundings gives the chunks around the player a moment to arrive, or a first look would show nothing.
func (b *Body) awaitSurroundings(ctx context.Context, call *tool.Call) {
	const near, patience = 16, 2 * bot.TicksPerSecond
	loaded := func() bool {
		feet := b.Body.Pos.Block()
		return !slices.ContainsFunc([][2]int{{-near, -near}, {-near, near}, {near, -near}, {near, near}}, func(corner [2]int) bool {
			return !b.World.Loaded(feet.Offset(corner[0], 0, corner[1]))
		})
	}
	var loading *bot.Job
	b.Do(func() {
		if !loaded() {
			loading = b.Beside(call.Tool.Name, func(t *bot.Task) error {
				_, err := t.Until(patience, loaded)
				return err
			})
		}
	})
	if loading != nil {
		b.await(ctx, call, loading)
	}
}

func disconnectTool(sessions Sessions) *tool.Tool {
	spec := forPlayers(tool.Spec{Name: "mc_disconnect", Description: "Leave the server."})
	return tool.New(spec, func(_ context.Context, call *tool.Call, _ noArgs) (tool.Result, error) {
		b := sessions.Disconnect(call.Caller.Session)
		if b == nil {
			return tool.Result{Text: "You were not on a server."}, nil
		}
		return tool.Result{Text: fmt.Sprintf("You have left %s.", b.Address())}, nil
	})
}

func sessionsTool(sessions Sessions) *tool.Tool {
	spec := forPlayers(tool.Spec{Name: "mc_sessions", ReadOnly: true, Description: "List this Golem's bots."})
	return tool.New(spec, func(_ context.Context, call *tool.Call, _ noArgs) (tool.Result, error) {
		return tool.Result{Data: map[string]any{"yours": call.Caller.Session, "sessions": sessions.List()}}, nil
	})
}
