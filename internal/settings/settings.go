// Package settings reads the two settings files of a home: server-config.json, for the HTTP API and
// the calls to models, and config.json, for the player. Either may be absent.
package settings

import (
	"path/filepath"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
)

// open reads a file of the home, taking a missing one as empty.
func open(home, name string) (*configfile.File, error) {
	path := filepath.Join(home, name)
	file, err := configfile.Read(path)
	if fault.Is(err, fault.NotFound) {
		return empty(path), nil
	}
	return file, err
}

func empty(path string) *configfile.File {
	file, _ := configfile.Parse(path, []byte("{}")) // which parses
	return file
}
