package player

import (
	"context"
	"fmt"

	"github.com/golem/golem/internal/mind/tool"
)

func connectTool(sessions Sessions) *tool.Tool {
	spec := forPlayers(tool.Spec{Name: "mc_connect", Description: "Join a Minecraft Java server, leaving any other."})
	return tool.New(spec, func(ctx context.Context, call *tool.Call, target Target) (result tool.Result, err error) {
		b, err := sessions.Connect(ctx, call.Caller.Session, target)
		if err != nil {
			return result, err
		}
		b.Do(func() {
			result = b.status()
			result.Text = fmt.Sprintf("You are on %s as %s.", b.Address(), b.Self.Name)
		})
		return result, nil
	})
}

func disconnectTool(sessions Sessions) *tool.Tool {
	spec := forPlayers(tool.Spec{Name: "mc_disconnect", Description: "Leave the server."})
	return tool.New(spec, func(_ context.Context, call *tool.Call, _ noArgs) (tool.Result, error) {
		b := sessions.Body(call.Caller.Session)
		if b == nil || b.Err() != nil {
			return tool.Result{Text: "You were not on a server."}, nil
		}
		b.Close()
		return tool.Result{Text: fmt.Sprintf("You have left %s.", b.Address())}, nil
	})
}
