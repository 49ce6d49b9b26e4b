package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/golem/golem/internal/excerpt"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/doctor"
	"github.com/golem/golem/internal/mind/llm/provider"
)

type doctorCmd struct {
	Address  string `arg:"" optional:"" help:"A game server to join for a moment (default: server.address)."`
	Account  string `placeholder:"NAME" help:"Who joins (default: server.account there, else the default account)."`
	Version  string `placeholder:"V" help:"The game's version, for a server that hides it."`
	NoModels bool   `help:"Call no model. Otherwise each gets two short requests."`
	JSON     bool   `help:"Print the findings as a JSON object."`
}

func (c *doctorCmd) Run(ctx context.Context, e *env) error {
	var (
		findings []doctor.Finding
		failing  []string
	)
	config := doctor.Config{Home: e.home, Address: c.Address, Account: c.Account, Version: c.Version, Ask: !c.NoModels, OpenModel: provider.Open}
	doctor.Examine(ctx, config, func(f doctor.Finding) {
		if findings = append(findings, f); f.Verdict == doctor.Fail {
			failing = append(failing, f.Stage)
		}
		if !c.JSON {
			e.printFinding(f)
		}
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if c.JSON {
		if err := e.printJSON(map[string]any{"ok": failing == nil, "findings": findings}); err != nil {
			return err
		}
	}
	if failing != nil {
		return fault.New(fault.Failed, "failed: %s", strings.Join(slices.Compact(failing), ", "))
	}
	return nil
}

func (e *env) printFinding(f doctor.Finding) {
	fmt.Fprintf(e.out, "%-4s  %-7s  %s\n", shown(f.Verdict), f.Stage, cell(f.Detail))
	for _, line := range [][2]string{{"change", f.Setting}, {"hint", f.Hint}} {
		if line[1] != "" {
			fmt.Fprintf(e.out, "%15s%s: %s\n", "", line[0], cell(line[1]))
		}
	}
}

// cell keeps what others wrote within its line of a table.
func cell(text string) string { return excerpt.Line(printable(text)) }
