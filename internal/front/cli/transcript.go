package cli

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/golem/golem/internal/mind/agent"
	"github.com/golem/golem/internal/mind/tool"
)

// asideWidth keeps a call or a result to about two lines of a terminal.
const asideWidth = 200

// transcript shows a turn: the model's words on standard output, and what it does on standard error.
type transcript struct {
	*env
	json bool
	// midLine is set while the model's text has not ended its line.
	midLine bool
	// stage is the last progress shown, without its numbers.
	stage string
}

func (t *transcript) event(e agent.Event) {
	if t.json {
		_ = t.printJSON(e) // a closed pipe ends the process by itself
		return
	}
	switch e.Kind {
	case agent.Text:
		fmt.Fprint(t.out, printable(e.Text))
		t.midLine = !strings.HasSuffix(e.Text, "\n")
	case agent.Reply:
		t.endLine()
	case agent.Call:
		t.stage = ""
		t.aside("> " + e.Call.Name + " " + e.Call.Arguments)
	case agent.Progress:
		t.progress(e.Progress.Message)
	case agent.Result:
		t.aside("  " + summary(*e.Outcome))
	case agent.Notice:
		t.aside("* " + e.Text)
	case agent.Warning:
		t.endLine()
		t.warn(e.Text)
	}
}

// progress shows each stage of a job once. What follows a colon is detail, which changes with every step.
func (t *transcript) progress(message string) {
	heading, _, _ := strings.Cut(message, ": ")
	if stage := strings.Join(strings.FieldsFunc(heading, unicode.IsDigit), ""); stage != t.stage {
		t.stage = stage
		t.aside("    " + heading)
	}
}

// aside writes one line beside the model's words.
func (t *transcript) aside(text string) {
	t.endLine()
	line, _, more := strings.Cut(printable(text), "\n")
	if short := fmt.Sprintf("%.*s", asideWidth, line); more || short != line {
		line = short + " …"
	}
	fmt.Fprintln(t.err, line)
}

func (t *transcript) endLine() {
	if t.midLine {
		fmt.Fprintln(t.out)
		t.midLine = false
	}
}

func summary(o tool.Outcome) string {
	if o.Failure != nil {
		return "failed: " + o.Text
	}
	return cmp.Or(o.Text, string(o.Data))
}
