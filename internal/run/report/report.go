// Package report writes a run as one page, report.html: its verdict, route, timeline, decisions, cost and checks.
//
// The page needs no other file, no network and no script. All that a model or a server wrote is escaped.
package report

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"path/filepath"
	"slices"
	"strings"

	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/verify"
	"github.com/golem/golem/internal/run/video"
)

// File is the report's name in a run's folder.
const File = "report.html"

var (
	//go:embed report.html.tmpl
	layout string
	//go:embed report.css
	style string
)

// page is what the layout is given.
type page struct {
	Style   template.CSS
	Config  evidence.Config
	Verdict *verify.Report
	Ending  *evidence.Outcome
	// Video is the name of the one to link to, or "".
	Video    string
	Maps     []routeMap
	Timeline timeline
	Chapters []*chapter
	Bills    []bill
}

// bill is one model's line of the cost.
type bill struct {
	Role  evidence.Role
	Model evidence.Model
	evidence.Calls
}

// Write replaces the report of the run in a folder, which has been verified with the given result.
func Write(dir string, verdict *verify.Report) error {
	run, err := evidence.Read(dir)
	if err != nil {
		return err
	}
	tally := run.Tally()
	p := page{
		Style: template.CSS(style), Config: run.Config, Verdict: verdict, Ending: run.Outcome(), Chapters: chapters(run),
		Bills: []bill{{evidence.Planner, run.Config.Planner, tally.Planner}, {evidence.Chooser, run.Config.Chooser, tally.Chooser}},
	}
	if markers, _ := video.Check(run); slices.ContainsFunc(markers, func(m video.Marker) bool { return m.File == video.BannerFile }) {
		p.Video = video.BannerFile
	}
	route := follow(run)
	p.Timeline = newTimeline(run, p.Chapters, route.stays)
	if p.Maps, err = route.maps(run, p.Chapters); err != nil {
		return err
	}
	t, err := template.New(File).Funcs(template.FuncMap{"clock": evidence.Clock, "words": words, "percent": percent}).Parse(layout)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := t.Execute(&out, p); err != nil {
		return err
	}
	return evidence.Replace(filepath.Join(dir, File), out.Bytes())
}

func words(name any) string { return strings.ReplaceAll(fmt.Sprint(name), "_", " ") }

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
