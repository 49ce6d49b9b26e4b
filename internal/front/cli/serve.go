package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"path/filepath"

	"github.com/golem/golem/internal/front/httpapi"
	"github.com/golem/golem/internal/front/mcp"
	"github.com/golem/golem/internal/front/web"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/host/operator"
	"github.com/golem/golem/internal/mc/rcon"
	"github.com/golem/golem/internal/mind/policy"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/settings"
)

type serveCmd struct {
	Listen        string `placeholder:"ADDR" help:"Host and port (default: api.host and api.port, which are 127.0.0.1:8787)."`
	workspaceFlag `embed:""`
}

func (c *serveCmd) Run(ctx context.Context, e *env) error {
	lock, err := httpapi.Hold(e.home)
	if err != nil {
		return err
	}
	defer lock.Close()
	server, err := settings.LoadServer(e.home)
	if err != nil {
		return err
	}
	h, err := e.openHost(host.Config{Workspace: c.Workspace})
	if err != nil {
		return err
	}
	defer h.Close()
	op, err := e.openOperator(ctx, operator.Config{Held: func(a policy.Approval) {
		if a.State == policy.Pending {
			e.warn(fmt.Sprintf("held for approval as %s: %s; answer in the game or on the page", a.ID, oneLine(a.Action)))
		}
	}})
	if err != nil {
		return err
	}
	defer op.Close()
	h.Resume()
	config := httpapi.Config{
		Home: e.home, Listen: cmp.Or(c.Listen, server.Listen), Gate: h.Gate, Host: h, Operator: op, Page: web.Handler(), Version: version(),
		MCP: map[tool.Mode]http.Handler{
			tool.Player:   mcp.Handler(ctx, func() mcp.Config { return playerMCP(h) }),
			tool.Operator: mcp.Handler(ctx, func() mcp.Config { return operatorMCP(op) }),
		},
		Ready: func(url, link string) {
			fmt.Fprintf(e.out, "Serving %s on %s. Ctrl-C stops.\nThe page: %s\n", e.home, url, link)
			if op.Gateway != nil {
				fmt.Fprintf(e.out, "Players join at %s, and go on to %s.\n", op.Gateway, server.Gateway.Backend)
			}
			if server.RCONAddress != "" {
				e.tryOperator(ctx, op, server)
			}
		},
	}
	if server.BearerToken != nil {
		token, err := server.BearerToken.Resolve(ctx)
		if err != nil {
			return fmt.Errorf("%s: api.bearerToken: %w", settings.ServerFile, err)
		}
		config.BearerToken = token.Reveal()
		op.Hide(token)
	}
	return httpapi.Serve(ctx, config)
}

// tryOperator says at the start what would otherwise only show as silence in the game.
func (e *env) tryOperator(ctx context.Context, op *operator.Operator, server settings.Server) {
	checks := op.Health(ctx)
	if ctx.Err() != nil {
		return
	}
	switch failure := checks[operator.RCONPart].Failure; {
	case failure == nil:
		fmt.Fprintf(e.out, "The game server answers at %s. An op of level %d or more can type `%s help` there.\n",
			server.RCONAddress, server.CommandPermissionLevel, op.Prefix())
	case failure.Code == rcon.WrongPassword:
		e.warn(fmt.Sprintf("%s; correct server.rconPassword in %s, or have `golem init` copy it from server.properties, and start Golem again",
			failure.Message, filepath.Join(e.home, settings.ServerFile)))
	default:
		e.warn("the game server does not answer yet, and Golem will connect once it does: " + failure.Line())
	}
	if failure := checks[operator.ModelPart].Failure; failure != nil {
		e.warn("the operator has no model to ask: " + failure.Line())
	}
}
