package cli

import (
	"fmt"
	"strings"

	"github.com/golem/golem/internal/mind/policy"
	"github.com/golem/golem/internal/tools/operator"
)

type policyCmd struct {
	Explain explainCmd `cmd:"" help:"Name the rule of permissions.json that decides a command. Nothing is run."`
}

type explainCmd struct {
	JSON    bool     `help:"Print the decision as JSON."`
	Chat    string   `arg:"" help:"global, or a private chat as owner.alias."`
	Command []string `arg:"" help:"The command, best in quotes."`
}

func (c *explainCmd) Run(e *env) error {
	action, err := operator.CommandAction(strings.Join(c.Command, " "))
	if err != nil {
		return err
	}
	store, err := policy.Open(e.home, operator.Canonical)
	if err != nil {
		return err
	}
	e.warn(store.Warnings()...)
	decision := store.Decide(c.Chat, action)
	if c.JSON {
		return e.printJSON(struct {
			policy.Decision
			Warnings []string `json:"warnings,omitempty"`
		}{decision, store.Warnings()})
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s\n  %s\n", decision.Verdict, decision.Reason(), decision.Place)
	if !strings.EqualFold(c.Chat, decision.Policy) {
		fmt.Fprintf(&out, "  %s has no policy of its own, so that of %s applies\n", c.Chat, decision.Policy)
	}
	if len(decision.Findings) > 1 {
		out.WriteString("\nEach part:\n")
		for _, f := range decision.Findings {
			fmt.Fprintf(&out, "  %-7s  %s\n           %s\n", f.Verdict, f.Subject, f.Reason())
		}
	}
	_, err = fmt.Fprint(e.out, printable(out.String()))
	return err
}
