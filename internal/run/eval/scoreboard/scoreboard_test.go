package scoreboard

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/eval"
	"github.com/golem/golem/internal/run/evidence"
)

// saying has the text wherever a model, a provider or a suite has a say.
func saying(text string) *eval.Results {
	trials := []eval.Result{{
		Model: text, Task: text, Seed: -5, Status: eval.Lost, Players: text, Objective: text, Evidence: "runs/r", Report: "runs/r/report.html",
		Outcome: evidence.Outcome{Ending: evidence.BadReply, Blame: evidence.OnModel, Error: &fault.Error{Message: text}, Tally: evidence.Tally{GameMS: 30_000}},
	}}
	return &eval.Results{Suite: text, Notes: []string{text}, Trials: trials, Rows: []eval.Row{
		{Task: text, Model: text, Trials: 1, LostByModel: 1, Success: &eval.Estimate{High: 0.79}, Tokens: 1200, USD: 0.0125, Results: trials},
		{Task: text, Model: "unplayed", Trials: 1, Other: 1},
	}}
}

func TestNoTextBecomesAFormula(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"=", "+", "-", "@", "＝", "1", "SUM(A1)", " ", "\t", "\r", "\n", "\u00a0", "\ufeff", ";", ",", `"`, "'"})
	rapid.Check(t, func(t *rapid.T) {
		results := saying(strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), ""))
		results.Trials[0].Seed = 5
		var summary, trials strings.Builder
		if writeSummary(&summary, results) != nil || writeTrials(&trials, results) != nil {
			t.Fatal("not written")
		}
		for _, text := range []string{summary.String(), trials.String()} {
			records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
			if err != nil {
				t.Fatal(err)
			}
			cells := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(";\t\r\n", r) })
			for _, record := range records {
				cells = append(cells, record...)
			}
			for _, cell := range cells {
				if bare := strings.TrimLeftFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || r == '"' || r == '\ufeff' }); strings.IndexAny(bare, "=+-@＝") == 0 {
					t.Fatalf("%q in %q", cell, text)
				}
			}
		}
	})
}

func TestTheFilesKeepTextAsTextAndNumbersAsNumbers(t *testing.T) {
	const text = `=1+1</title><script>alert(1)</script>`
	dir := t.TempDir()
	if err := Write(dir, saying(text)); err != nil {
		t.Fatal(err)
	}
	read := func(name string) string {
		content, _ := os.ReadFile(filepath.Join(dir, name))
		return string(content)
	}
	for name, wants := range map[string][]string{
		SummaryFile: {",1,0,1,0,0,0,0,0,0.79,,0,1200,0.0125,false,", "unplayed,1,0,0,0,0,1,,,,,,,,false,"},
		TrialsFile:  {"\n'" + text + ",", ",-5,0,lost,bad_reply,model,30,"},
		PageFile:    {"&lt;script&gt;", `<a href="runs/r/report.html"><circle class="model" cx="50.00%"`, `x1="0.00%" x2="79.00%"`, `href="runs/r/events.jsonl"`},
	} {
		for _, want := range wants {
			if !strings.Contains(read(name), want) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
	}
	if page := read(PageFile); strings.Contains(page, "<script") || strings.Contains(page, "ZgotmplZ") {
		t.Errorf("the page has a script, or a value that was dropped:\n%s", page)
	}
	var back eval.Results
	if err := json.Unmarshal([]byte(read(JSONFile)), &back); err != nil || back.Trials[0].Objective != text || back.Rows[1].Success != nil {
		t.Errorf("%v: %+v", err, back)
	}
}
