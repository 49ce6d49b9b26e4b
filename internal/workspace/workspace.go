// Package workspace is the folder that a player's model may read from and write to.
package workspace

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/golem/golem/internal/fault"
)

const (
	ownFolder = ".golem"
	// adoptedFolder is Whale Craft's, which is used in place where it exists.
	adoptedFolder = ".whale-craft"
	outFolder     = ".out"
)

// Workspace is the absolute path of such a folder, which need not exist yet. No name that a model
// gives leads out of it, through ".." or a symbolic link.
type Workspace string

// Read returns a file of the workspace, if it has at most limit bytes.
func (w Workspace) Read(name string, limit int) ([]byte, error) {
	if inside, err := filepath.Rel(string(w), name); err == nil {
		name = inside
	}
	file, err := os.OpenInRoot(string(w), name)
	if err != nil {
		return nil, fault.New(fault.NotFound, "cannot read %q: %w", name, err).WithHint("name a file inside the workspace, %s", w)
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(content) > limit {
		return nil, fault.New(fault.BadArgument, "%q is over the limit of %d bytes", name, limit)
	}
	return content, err
}

// WriteOut saves something that a tool has made in the output folder, and returns its absolute path.
func (w Workspace) WriteOut(name string, content []byte) (string, error) {
	dir := filepath.Join(w.memory(), outFolder)
	if !filepath.IsLocal(name) {
		return "", fault.New(fault.BadArgument, "%q is not inside the output folder", name).WithHint("give a plain file name; it is saved in %s", dir)
	}
	if err := writeIn(dir, name, content); err != nil {
		return "", fmt.Errorf("save %s: %w", name, err)
	}
	return filepath.Join(dir, name), nil
}

func writeIn(dir, name string, content []byte) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	return root.WriteFile(name, content, 0o600)
}

func (w Workspace) memory() string {
	adopted := filepath.Join(string(w), adoptedFolder)
	if _, err := os.Stat(adopted); err == nil {
		return adopted
	}
	return filepath.Join(string(w), ownFolder)
}
