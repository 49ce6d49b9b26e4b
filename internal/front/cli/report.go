package cli

import (
	"fmt"
	"path/filepath"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/report"
	"github.com/golem/golem/internal/run/verify"
)

type reportCmd struct {
	Dir string `arg:"" name:"rundir" help:"A run's folder, such as runs/NAME."`
}

func (c *reportCmd) Run(e *env) error {
	verdict, err := verify.Dir(c.Dir, verify.Options{})
	if err == nil {
		err = report.Write(c.Dir, verdict)
	}
	if err == nil {
		_, err = fmt.Fprintln(e.out, filepath.Join(c.Dir, report.File))
	}
	return err
}

// judge verifies a run and renews its page. The verdict stands even if the page cannot be written.
func (e *env) judge(dir string) (*verify.Report, error) {
	verdict, err := verify.Dir(dir, verify.Options{})
	if err != nil {
		return nil, err
	}
	if err := report.Write(dir, verdict); err != nil {
		e.warn(report.File + " was not written: " + fault.From(err).Line())
	}
	return verdict, nil
}
