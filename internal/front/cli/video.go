package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/report"
	"github.com/golem/golem/internal/run/verify"
	"github.com/golem/golem/internal/run/video"
	"github.com/golem/golem/internal/settings"
)

type videoCmd struct {
	Dir    string `arg:"" name:"rundir" help:"A run's folder, such as runs/NAME."`
	Assets string `placeholder:"PATH" help:"A client jar or resource pack to take the textures from (default: assets.path in server-config.json)."`
	JSON   bool   `help:"Print the manifest as a JSON object, and no progress."`
}

func (c *videoCmd) Run(ctx context.Context, e *env) error {
	manifest, err := e.film(ctx, c.Dir, c.Assets, c.JSON)
	if err != nil {
		return err
	}
	if verdict, err := e.judge(c.Dir); err != nil {
		return err
	} else if !verdict.Sound {
		e.warn("this run does not pass every check; `golem verify` says which")
	}
	if c.JSON {
		err = e.printJSON(manifest)
	}
	if err == nil && manifest.CutOff != "" {
		return errShown
	}
	return err
}

// film makes a run's videos, and says where they are unless it is quiet.
func (e *env) film(ctx context.Context, dir, assets string, quiet bool) (*video.Manifest, error) {
	options := video.Options{Assets: assets}
	if assets == "" {
		server, err := settings.LoadServer(e.home)
		if options.Assets = server.AssetsPath; err != nil && !fault.Is(err, fault.NotFound) {
			e.warn("drawing without assets.path: " + err.Error())
		}
	}
	bar := e.newProgressBar()
	if !quiet {
		options.Progress = bar.show
	}
	manifest, err := video.Render(ctx, dir, options)
	if bar.end(); err != nil {
		return nil, err
	}
	if manifest.CutOff != "" {
		e.warn("the videos stop before the end: " + manifest.CutOff)
	}
	for _, name := range manifest.Files {
		if !quiet {
			fmt.Fprintf(e.out, "%s  %s\n", evidence.Clock(evidence.Millis(manifest.Frames)), filepath.Join(dir, name))
		}
	}
	return manifest, nil
}

// progressBar is redrawn in a terminal, and elsewhere gets a line for each tenth.
type progressBar struct {
	env      *env
	terminal bool
	start    time.Time
	step     int // the last one shown
}

func (e *env) newProgressBar() *progressBar {
	file, isFile := e.err.(*os.File)
	return &progressBar{env: e, terminal: isFile && term.IsTerminal(int(file.Fd())), start: time.Now()}
}

func (b *progressBar) show(done, total int) {
	const width = 24
	steps, format := 10, "%s\n"
	if b.terminal {
		steps, format = 500, "\r%-79s"
	}
	if done*steps/total == b.step {
		return
	}
	b.step = done * steps / total
	rate, filled := float64(done)/time.Since(b.start).Seconds(), width*done/total
	left := time.Duration(float64(total-done)/rate) * time.Second
	fmt.Fprintf(b.env.err, format, fmt.Sprintf("[%s%s] %3d%%  %d of %d frames, %.0f a second, %v left",
		strings.Repeat("#", filled), strings.Repeat("-", width-filled), 100*done/total, done, total, rate, left))
}

func (b *progressBar) end() {
	if b.terminal && b.step > 0 {
		fmt.Fprintln(b.env.err)
	}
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
