package scoreboard

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/golem/golem/internal/run/eval"
)

var (
	//go:embed page.html.tmpl
	layout string
	//go:embed page.css
	style string
)

// page is what the layout is given. It needs no script and no network.
type page struct {
	*eval.Results
	Style    template.CSS
	Spending string
	Sections []section
}

// section is the rows of one task, with the ends of its plots' axes.
type section struct {
	Task       string
	Pooled     bool
	Rows       []eval.Row
	LongestMS  int64
	MostTokens float64
}

func writePage(w io.Writer, results *eval.Results) error {
	p := page{Results: results, Style: template.CSS(style), Spending: Spending(results)}
	for _, row := range results.Rows {
		if len(p.Sections) == 0 || p.Sections[len(p.Sections)-1].Task != row.Task {
			p.Sections = append(p.Sections, section{Task: row.Task, Pooled: row.Task == eval.AllTasks})
		}
		p.Sections[len(p.Sections)-1].add(row)
	}
	if last := len(p.Sections) - 1; last > 0 { // the pooled rows come first
		p.Sections = slices.Concat(p.Sections[last:], p.Sections[:last])
	}
	t, err := template.New(PageFile).Funcs(template.FuncMap{
		"success": success, "clock": clock, "dollars": dollars, "means": means, "why": why, "percent": percent,
		"ofTime":   func(ms, end int64) string { return percent(float64(ms) / float64(end)) },
		"ofTokens": func(tokens, end float64) string { return percent(tokens / max(end, 1)) },
		"half":     func(ms int64) int64 { return ms / 2 },
		"words":    func(name any) string { return strings.ReplaceAll(fmt.Sprint(name), "_", " ") },
	}).Parse(layout)
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}

func (s *section) add(row eval.Row) {
	const minute = 60_000
	s.Rows, s.MostTokens = append(s.Rows, row), max(s.MostTokens, row.Tokens)
	for _, r := range row.Results {
		s.LongestMS = max(s.LongestMS, minute, (r.GameMS+minute-1)/minute*minute)
	}
}

func percent(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }
