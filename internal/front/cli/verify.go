package cli

import (
	"fmt"
	"strings"

	"github.com/golem/golem/internal/run/verify"
)

type verifyCmd struct {
	Dir   string `arg:"" name:"rundir" help:"A run's folder, such as runs/NAME."`
	World string `placeholder:"DIR" help:"The saved world, whose own record of the fight must agree (default: the copy in the run's folder)."`
	JSON  bool   `help:"Print the report as a JSON object."`
}

func (c *verifyCmd) Run(e *env) error {
	report, err := verify.Dir(c.Dir, verify.Options{World: c.World})
	if err != nil {
		return err
	}
	if c.JSON {
		err = e.printJSON(report)
	} else {
		err = e.printReport(report)
	}
	if err == nil && !report.Won {
		return errShown
	}
	return err
}

func (e *env) printReport(report *verify.Report) error {
	var out strings.Builder
	for _, check := range report.Checks {
		fmt.Fprintf(&out, "  %-4s  %-21s  %s\n", shown(check.Result), check.Name, oneLine(check.Detail))
	}
	for _, line := range append(report.Disclosures, report.Verdict()) {
		fmt.Fprintln(&out, oneLine(line))
	}
	_, err := fmt.Fprint(e.out, out.String())
	return err
}

// oneLine keeps the text of a model, a server or a stranger's run from passing for further lines of ours.
func oneLine(text string) string { return strings.ReplaceAll(printable(text), "\n", " ") }
