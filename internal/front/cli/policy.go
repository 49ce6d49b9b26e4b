package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/policy"
	"github.com/golem/golem/internal/tools/operator"
)

type policyCmd struct {
	Show    showCmd    `cmd:"" default:"withargs" help:"List the tools and the commands that a chat may use."`
	Explain explainCmd `cmd:"" help:"Name the rule of permissions.json that decides a command. Nothing is run."`
}

type showCmd struct {
	JSON bool   `help:"Print the lists as JSON."`
	Chat string `arg:"" optional:"" default:"global" help:"global, or a private chat as owner.alias."`
}

func (c *showCmd) Run(e *env) error {
	store, err := e.openPolicy(c.Chat)
	if err != nil {
		return err
	}
	survey := operator.SurveyOf(store, c.Chat)
	if c.JSON {
		return e.printJSON(survey)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "By chats.%s in %s:\n\nTools\n", survey.Policy, filepath.Join(e.home, policy.File))
	writeVerdicts(&out, survey.Tools)
	out.WriteString("\nCommands\n")
	survey.Commands[survey.OtherCommands] = append(survey.Commands[survey.OtherCommands], "(others)")
	writeVerdicts(&out, survey.Commands)
	fmt.Fprintf(&out, "\nconfirm waits for an op's approval. For a whole command, ask `golem policy explain %s COMMAND`.\n", c.Chat)
	_, err = fmt.Fprint(e.out, printable(out.String()))
	return err
}

func writeVerdicts(out io.Writer, names map[policy.Verdict][]string) {
	const width = 100
	for _, verdict := range []policy.Verdict{policy.Allow, policy.Confirm, policy.Deny, operator.Depends} {
		line := fmt.Sprintf("  %-8s", verdict)
		for _, name := range names[verdict] {
			if len(line)+len(name) >= width {
				fmt.Fprintln(out, line)
				line = fmt.Sprintf("  %-8s", "")
			}
			line += " " + name
		}
		if names[verdict] != nil {
			fmt.Fprintln(out, line)
		}
	}
}

// openPolicy refuses what is no chat's name, since it would silently get the answers of global.
func (e *env) openPolicy(chat string) (*policy.Store, error) {
	if !strings.EqualFold(chat, policy.Global) && !strings.Contains(chat, ".") {
		return nil, fault.New(fault.BadArgument, "%.64q is not a chat", chat).WithHint("name global, or a private one as owner.alias")
	}
	store, err := policy.Open(e.home, operator.Canonical)
	if err == nil {
		e.warn(store.Warnings()...)
	}
	return store, err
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
	store, err := e.openPolicy(c.Chat)
	if err != nil {
		return err
	}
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
