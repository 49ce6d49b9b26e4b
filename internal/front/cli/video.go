package cli

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/evidence"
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
