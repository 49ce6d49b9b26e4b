// Package home finds the folder that holds Golem's configuration and state.
package home

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/golem/golem/internal/fault"
)

// Variable names the home in the environment.
const Variable = "GOLEM_HOME"

const choose = "name a folder with --home or " + Variable

// Find returns the home as an absolute path: the value of --home if there is one, else GOLEM_HOME,
// else golem in the user's configuration folder. The folder need not exist, and is not created.
func Find(flag string) (string, error) {
	dir := cmp.Or(flag, os.Getenv(Variable))
	if dir == "" {
		config, err := os.UserConfigDir()
		if err != nil {
			return "", fault.New(fault.NotFound, "no home folder: %w", err).WithHint(choose)
		}
		dir = filepath.Join(config, "golem")
	}
	dir, err := Resolve(".", dir)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return "", fault.New(fault.BadArgument, "the home %s is a file", dir).WithHint(choose)
	}
	return dir, nil
}

// Resolve makes a path from a configuration file absolute, taking a relative one from base. It
// expands a leading ~, since no shell does so in such a file or in an MCP client's settings.
func Resolve(base, path string) (string, error) {
	if rest, ok := strings.CutPrefix(path, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		user, err := os.UserHomeDir()
		if err != nil {
			return "", fault.New(fault.NotFound, "%s: %w", path, err).WithHint("write the path in full")
		}
		path = user + rest
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	return filepath.Abs(path)
}
