// Package setup writes the files that a home lacks, and fills them in from the game server's folder. It
// never replaces a file that it cannot read, or a value that someone has chosen and that can work.
package setup

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/mind/workflow"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/settings"
)

// Generate writes whichever of server-config.json, models.json and workflows.json is missing, and names
// those. permissions.json and chats.json are written by those who open them.
func Generate(home string) (written []string, err error) {
	for _, file := range []struct{ name, content string }{
		{settings.ServerFile, settings.ServerDefaults}, {models.FileName, models.Starter}, {workflow.FileName, workflow.Example},
	} {
		path := filepath.Join(home, file.name)
		if !missing(path) {
			continue
		}
		if err := configfile.Replace(path, []byte(file.content)); err != nil {
			return written, err
		}
		written = append(written, file.name)
	}
	return written, nil
}

func missing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
