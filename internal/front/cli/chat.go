package cli

import (
	"context"
	"strings"

	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/tools/player"
)

type chatCmd struct {
	modeFlag      `embed:""`
	workspaceFlag `embed:""`
	Join          string   `placeholder:"ADDRESS" help:"Join this server first."`
	Account       string   `placeholder:"NAME" help:"The account, or an offline name, with --join (default: the default account)."`
	Version       string   `placeholder:"V" help:"The server's version, with --join (default: detected)."`
	Model         string   `placeholder:"NAME" help:"A key of models.json (default: its defaultModelKey)."`
	JSON          bool     `help:"Print each event of a turn as a line of JSON."`
	Prompt        []string `arg:"" optional:"" help:"One request. Without it, each line of standard input is one."`
}

func (c *chatCmd) Run(ctx context.Context, e *env) error {
	if c.Mode == tool.Operator {
		return c.operate(ctx, e)
	}
	h, err := e.openHost(host.Config{Workspace: c.Workspace})
	if err != nil {
		return err
	}
	defer h.Close()
	show := &transcript{env: e, json: c.JSON}
	conversation, err := e.homeConversation(ctx, h, "", c.Model, show)
	if err != nil {
		return err
	}
	if c.Join != "" {
		joined, err := conversation.Join(ctx, player.Target{Address: c.Join, Account: c.Account, Version: c.Version})
		if err != nil {
			return err
		}
		show.aside(joined.Text)
	}
	if strings.TrimSpace(strings.Join(c.Prompt, "")) == "" {
		return e.converse(ctx, conversation, show)
	}
	defer show.endLine()
	return conversation.Turn(ctx, strings.Join(c.Prompt, " "))
}

// homeConversation starts one with a model of the home, which must be usable.
func (e *env) homeConversation(ctx context.Context, h *host.Host, session, key string, show *transcript) (*host.Conversation, error) {
	if err := h.CheckModel(ctx, key); err != nil {
		return nil, err
	}
	if catalog, err := models.Load(e.home); err == nil {
		e.warn(catalog.Warnings...)
	}
	conversation, err := h.Converse(session, nil, show.event)
	if err != nil {
		return nil, err
	}
	return conversation, conversation.Change(host.Choices{Model: &key})
}
