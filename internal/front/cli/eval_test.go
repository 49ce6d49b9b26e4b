package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/golem/golem/internal/run/eval"
)

func TestAnEvaluationPrintsItsTableAndIsNotPlayedTwice(t *testing.T) {
	inRunFolder(t)
	home := t.TempDir()
	for name, content := range map[string]string{
		"brief.json": `{"goal": "Dig.", "win": {"item": "dirt"}, "scenario": "flat", "limits": {"seconds": 4}}`,
		"s.json":     `{"tasks": ["brief.json"], "seeds": [1]}`,
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	golem(t, home, "", "eval", "missing.json").oneLine(t, "golem eval sample")
	golem(t, home, "", "eval", "s.json", "--evidence", "shared").oneLine(t, "both --temporal and --evidence")
	golem(t, home, "", "worker").oneLine(t, "both --temporal and --evidence")
	if o := golem(t, home, "", "eval", "s.json", "--check"); o.status != 0 || !strings.Contains(o.out, "2 trials") || o.err != "" {
		t.Errorf("%+v", o)
	}
	o := golem(t, home, "", "eval", "s.json")
	if !regexp.MustCompile(`practice world(?s:.*)brief +rules +1/1 +100% \(21-100\)`).MatchString(o.out) || !strings.Contains(o.err, "[2/2]") || o.status != 0 {
		t.Errorf("%+v", o)
	}
	var results eval.Results
	if o := golem(t, home, "", "eval", "s.json", "--json"); o.status != 0 || o.err != "" || json.Unmarshal([]byte(o.out), &results) != nil || results.Trials[0].Runs != 1 {
		t.Fatalf("%+v", o)
	}
	if o := golem(t, home, "", "verify", filepath.Join("evals", "s", results.Trials[0].Evidence)); o.status != 0 {
		t.Errorf("%+v", o)
	}
}

func TestTheBarGivesWayOnlyToAFailure(t *testing.T) {
	var screen strings.Builder
	p := &progress{out: &screen, terminal: true, total: 4}
	p.start()
	p.add(eval.Result{Status: eval.Won, Recalled: true})
	p.add(eval.Result{Model: "m", Task: "t", Status: eval.Unfinished})
	p.add(eval.Result{Status: eval.Lost})
	p.stop()
	if got := screen.String(); !strings.Contains(got, "██████████████████░░░░░░ 3/4, 1 won") || strings.Count(got, "\n") != 1 || !strings.Contains(got, "\r[2/4] m, t, seed 0: unfinished\n") {
		t.Errorf("%q", got)
	}
}
