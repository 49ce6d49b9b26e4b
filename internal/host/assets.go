package host

import (
	"github.com/golem/golem/internal/mc/assets"
	"github.com/golem/golem/internal/settings"
)

// assets opens the pack that assets.path names now. Pictures can do without one, so a fault is only logged.
func (h *Host) assets() (pack *assets.Pack) {
	server, err := settings.LoadServer(h.config.Home)
	if server.AssetsPath != "" {
		pack, err = assets.Open(server.AssetsPath)
	}
	if err != nil {
		h.config.Log.Warn("drawing without assets.path", "error", err)
	}
	return pack
}
