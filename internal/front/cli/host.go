package cli

import (
	"log/slog"

	"github.com/golem/golem/internal/home"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/mind/llm/provider"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/picture/svg"
)

type modeFlag struct {
	Mode tool.Mode `enum:"player,operator" default:"player" placeholder:"player|operator" help:"Which tools there are (default: ${default})."`
}

type workspaceFlag struct {
	Workspace string `placeholder:"DIR" help:"Folder for the tools' files, such as maps and schematics (default: workspace in the home)."`
}

// openHost returns a host on the home, which the caller closes.
func (e *env) openHost(config host.Config) (h *host.Host, err error) {
	config.Home, config.Version, config.OpenModel, config.RenderSVG = e.home, version(), provider.Open, svg.Render
	config.Log = slog.New(slog.NewMultiHandler(e.log.Handler(), slog.NewTextHandler(home.LogOf(e.home), nil)))
	if config.Workspace != "" {
		if config.Workspace, err = home.Resolve(".", config.Workspace); err != nil {
			return nil, err
		}
	}
	if h, err = host.New(config); err == nil {
		e.warn(h.Settings().Warnings...)
	}
	return h, err
}
