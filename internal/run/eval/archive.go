package eval

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/golem/golem/internal/run/eval/store"
)

// A run travels as one archive, so that it is either in the store or not.
func runKey(eval, run string) string { return path.Join(eval, runKeys, run+".zip") }

func pack(dir string) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	if err := archive.AddFS(os.DirFS(dir)); err != nil {
		return nil, err
	}
	err := archive.Close()
	return packed.Bytes(), err
}

// unpack makes a new folder, which appears whole or not at all.
func unpack(packed []byte, dir string) error {
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return err
	}
	room := uint64(store.MaxSize)
	for _, file := range archive.File { // none of which can be read beyond the size that it declares
		if file.UncompressedSize64 > room || !filepath.IsLocal(file.Name) {
			return fmt.Errorf("%.80q is too large, or outside the run's folder", file.Name)
		}
		room -= file.UncompressedSize64
	}
	partial := filepath.Join(filepath.Dir(dir), ".partial-"+randomID())
	defer os.RemoveAll(partial)
	if err := os.CopyFS(partial, archive); err != nil {
		return err
	}
	return robustio.Rename(partial, dir)
}
