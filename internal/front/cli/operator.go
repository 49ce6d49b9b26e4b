package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/front/mcp"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/host/operator"
	"github.com/golem/golem/internal/mind/llm/provider"
	"github.com/golem/golem/internal/mind/policy"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/settings"
	"github.com/golem/golem/internal/tools/operator/lookup"
	"github.com/golem/golem/internal/tools/player"
)

// terminalSender is who asks in golem chat.
const terminalSender = "[terminal]"

// openOperator returns the home's operator, which the caller closes.
func (e *env) openOperator(ctx context.Context, config operator.Config) (*operator.Operator, error) {
	config.Home, config.Log, config.OpenModel, config.Join = e.home, e.log, provider.Open, e.joinToListen
	players, err := settings.OpenLive(e.home, e.log)
	if err != nil {
		return nil, err
	}
	config.Tools = func(model *models.Model, s settings.Server) []*tool.Tool {
		return append(lookup.Tools(model, s), player.AdminTool(players))
	}
	op, err := operator.Open(ctx, config)
	if err == nil {
		e.warn(op.Warnings...)
	}
	return op, err
}

// joinToListen gives the bot that hears whispers a host of its own, so that no player's tool can read them.
func (e *env) joinToListen(ctx context.Context, address, account string) (*bot.Bot, func(), error) {
	h, err := host.New(host.Config{Home: e.home, Log: e.log})
	if err != nil {
		return nil, nil, err
	}
	body, err := h.Connect(ctx, "operator", player.Target{Address: address, Account: account})
	if err != nil {
		h.Close()
		return nil, nil, err
	}
	return body.Bot, h.Close, nil
}

func (e *env) offerOperator(ctx context.Context) error {
	op, err := e.openOperator(ctx, operator.Config{Scratch: true})
	if err != nil {
		return err
	}
	defer op.Close()
	return mcp.Serve(ctx, operatorMCP(op), e.in, e.out)
}

func operatorMCP(op *operator.Operator) mcp.Config {
	return mcp.Config{Gate: op.Gate(), Caller: tool.Caller{Mode: tool.Operator}, Version: version(), Instructions: operator.Instructions}
}

// operate is golem chat in operator mode.
func (c *chatCmd) operate(ctx context.Context, e *env) error {
	if c.Join != "" {
		return fault.New(fault.BadArgument, "the operator joins no server").WithHint("name its server with `golem init --server-dir DIR`")
	}
	op, err := e.openOperator(ctx, operator.Config{Scratch: true, Held: func(a policy.Approval) {
		if a.State == policy.Pending {
			e.warn(fmt.Sprintf("held for approval: %s; type `approve %s` or `reject %[2]s`", a.Action, a.ID))
		}
	}})
	if err != nil {
		return err
	}
	defer op.Close()
	show := &transcript{env: e, json: c.JSON}
	console := consoleTalk{op, operator.Request{Source: terminalSender, Model: c.Model, Observe: show.event}}
	requests := console.takeAnswers(ctx, e)
	if prompt := strings.TrimSpace(strings.Join(c.Prompt, " ")); prompt != "" {
		go func() {
			for range requests { // only answers count beside one request
			}
		}()
		defer show.endLine()
		return console.Turn(ctx, prompt)
	}
	return e.converseOn(ctx, requests, console, show)
}

// consoleTalk is the operator as a [partner].
type consoleTalk struct {
	op      *operator.Operator
	request operator.Request
}

func (c consoleTalk) Turn(ctx context.Context, prompt string) error {
	c.request.Prompt = prompt
	_, err := c.op.Ask(ctx, c.request)
	return err
}

func (consoleTalk) News() <-chan struct{} { return nil }

func (consoleTalk) Stop() {}

// takeAnswers answers approvals from standard input, even in mid-turn, and passes on every other line.
func (c consoleTalk) takeAnswers(ctx context.Context, e *env) <-chan string {
	requests := make(chan string)
	go func() {
		defer close(requests)
		for line := range e.readLines(ctx) {
			if words := strings.Fields(strings.ToLower(line)); len(words) == 2 && (words[0] == "approve" || words[0] == "reject") {
				if _, err := c.op.Answer(words[1], words[0] == "approve", terminalSender); err != nil {
					e.warn(fault.From(err).Line())
				}
				continue
			}
			select {
			case requests <- line:
			case <-ctx.Done():
			}
		}
	}()
	return requests
}
