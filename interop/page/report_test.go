//go:build interop

package page_test

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/golem/golem/internal/run/runtest"
)

func (s suite) report(t *testing.T) {
	runs := t.TempDir()
	run := exec.CommandContext(t.Context(), s.golem, "--home", runtest.Home(t, nil), "run", "r", "--task", "wooden-pickaxe", "--practice", "--fast", "--status", "off", "--out", runs)
	if out, err := run.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for name, context := range map[string]options{"report": nil, "report-phone": {"viewport": options{"width": 380, "height": 760}, "colorScheme": "dark"}} {
		p := open(t, s.browser, "file://"+filepath.ToSlash(filepath.Join(runs, "r", "report.html")), context)
		p.see("h1:has-text('Won in')", "text=practice world", "svg image")
		p.miss(".options")
		p.click(".lane.Actions a >> nth=0")
		p.see(".options .chosen")
		p.look(name)
	}
}
