package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/golem/golem/internal/front/httpapi"
)

type callCmd struct {
	modeFlag  `embed:""`
	JSON      bool   `help:"Print text, data and error as one JSON object, not as a model reads them."`
	Tool      string `arg:"" help:"Its name, as golem tools lists it."`
	Arguments string `arg:"" optional:"" default:"{}" name:"json" help:"The arguments as a JSON object, or - to read them from standard input."`
}

func (c *callCmd) Run(ctx context.Context, e *env) (err error) {
	arguments := []byte(c.Arguments)
	if c.Arguments == "-" {
		if arguments, err = io.ReadAll(e.text()); err != nil {
			return err
		}
	}
	outcome, err := httpapi.Call(ctx, e.home, c.Mode, c.Tool, arguments)
	switch {
	case err != nil:
		return err
	case c.JSON:
		err = e.printJSON(outcome)
	default:
		_, err = fmt.Fprintln(e.out, printable(outcome.ForModel()))
	}
	if err == nil && outcome.Failure != nil {
		return errShown
	}
	return err
}
