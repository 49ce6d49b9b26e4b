package memory

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

const (
	// maxFiles bounds a walk of the tree.
	maxFiles = 20_000
	// shownLine is how many characters of a line a search returns.
	shownLine = 300
)

// File is one in the tree.
type File struct {
	Path  string `json:"path"`
	Bytes int64  `json:"bytes"`
}

// List returns the files that a model may read, by name, with those of OutDir and ExpressDir.
func (t Tree) List() (files []File, err error) {
	err = fs.WalkDir(os.DirFS(t.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".": // a folder that is missing or unreadable holds nothing
		case len(files) == maxFiles:
			return fs.SkipAll
		case reserved(strings.Split(name, "/")):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.Type().IsRegular():
			if info, err := entry.Info(); err == nil {
				files = append(files, File{name, info.Size()})
			}
		}
		return nil
	})
	return files, err
}

// IsMemory tells a memory from what tools have made or shared.
func (f File) IsMemory() bool { return !strings.HasPrefix(f.Path, ".") }

// Hit is a line that a search has found.
type Hit struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Search returns the first lines of the given files that match, and whether there are more.
func (t Tree) Search(ctx context.Context, files []File, limit int, match func(line string) bool) (hits []Hit, more bool, err error) {
	hits = []Hit{}
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return hits, true, err
		}
		if file.Bytes > MaxText {
			continue
		}
		_, text, _ := t.ReadText(file.Path) // a picture has no lines
		number := 0
		for line := range strings.Lines(text) {
			if number++; !match(strings.TrimRight(line, "\r\n")) {
				continue
			}
			if len(hits) == limit {
				return hits, true, nil
			}
			hits = append(hits, Hit{file.Path, number, fmt.Sprintf("%.*s", shownLine, strings.TrimSpace(line))})
		}
	}
	return hits, false, nil
}
