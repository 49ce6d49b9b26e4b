package cli

import (
	"context"

	"github.com/golem/golem/internal/front/mcp"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/tools/player"
)

type mcpCmd struct {
	modeFlag      `embed:""`
	workspaceFlag `embed:""`
}

func (c *mcpCmd) Run(ctx context.Context, e *env) error {
	if c.Mode == tool.Operator {
		return e.offerOperator(ctx)
	}
	h, err := e.openHost(host.Config{Workspace: c.Workspace})
	if err != nil {
		return err
	}
	defer h.Close()
	return mcp.Serve(ctx, playerMCP(h), e.in, e.out)
}

// unwakeable keeps a client's model from promising to listen, as the rules would have it.
const unwakeable = `
- Over MCP the watchdog cannot wake you: game chat reaches you only with a result. To take orders in the game, repeat mc_events with waitSec. Otherwise tell the user to write here.`

func playerMCP(h *host.Host) mcp.Config {
	return mcp.Config{Gate: h.Gate, Caller: tool.Caller{Mode: tool.Player}, Version: version(), Instructions: player.Instructions + unwakeable}
}
