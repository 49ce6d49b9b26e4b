package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"github.com/golem/golem/internal/front/httpapi"
	"github.com/golem/golem/internal/front/mcp"
	"github.com/golem/golem/internal/front/web"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/host/operator"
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
	op, err := e.openOperator(ctx, operator.Config{})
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
