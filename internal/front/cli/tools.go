package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/host/operator"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/nearest"
)

type toolsCmd struct {
	modeFlag `embed:""`
	JSON     bool   `help:"Print the definitions with their JSON schemas."`
	Name     string `arg:"" optional:"" help:"Show only this tool."`
}

func (c *toolsCmd) list(ctx context.Context, e *env) ([]tool.Definition, error) {
	caller := tool.Caller{Mode: c.Mode, Door: tool.HTTP}
	if c.Mode == tool.Operator {
		op, err := e.openOperator(ctx, operator.Config{Scratch: true})
		if err != nil {
			return nil, err
		}
		defer op.Close()
		return op.Gate().List(caller), nil
	}
	h, err := e.openHost(host.Config{})
	if err != nil {
		return nil, err
	}
	defer h.Close()
	return h.Gate.List(caller), nil
}

func (c *toolsCmd) Run(ctx context.Context, e *env) error {
	tools, err := c.list(ctx, e)
	if err != nil {
		return err
	}
	if c.Name != "" {
		var names []string
		for _, t := range tools {
			names = append(names, t.Name)
		}
		i := slices.Index(names, strings.ToLower(c.Name))
		if i < 0 {
			return fault.New(tool.UnknownTool, "there is no tool %q", c.Name).WithHint("%s", nearest.Hint(c.Name, names, "`golem tools` lists them"))
		}
		tools = tools[i : i+1]
	}
	if c.JSON {
		return e.printJSON(map[string]any{"tools": tools})
	}
	for _, t := range tools {
		fmt.Fprintln(e.out, t.Manual())
	}
	if c.Mode == tool.Player {
		_, err = fmt.Fprintln(e.out, "Each tool also takes `session`, a name that picks one of several bots.")
	}
	return err
}
