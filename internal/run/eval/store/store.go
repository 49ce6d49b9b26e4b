// Package store is what the machines of an evaluation share: a folder, or a bucket that speaks S3.
package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/golem/golem/internal/fault"
)

// MaxSize is the most bytes that are read under one key.
const MaxSize = 1 << 30

// Store keeps content under keys, which are paths with slashes. It prints as its place.
type Store interface {
	// Put replaces a key's content, which must not be empty, in one step.
	Put(ctx context.Context, key string, content []byte) error
	// Get returns a fault.NotFound for a key that was never put.
	Get(ctx context.Context, key string) ([]byte, error)
	// List returns the keys that are directly in a folder, in order.
	List(ctx context.Context, folder string) ([]string, error)
	fmt.Stringer
}

// Open takes s3://BUCKET/PREFIX, or the path of a folder. It touches neither.
func Open(place string) (Store, error) {
	if rest, ok := strings.CutPrefix(place, bucketScheme); ok {
		return openBucket(rest)
	} else if strings.Contains(place, "://") {
		return nil, fault.New(fault.BadArgument, "evidence is kept in a folder, or in %sBUCKET/PREFIX", bucketScheme).
			WithHint("for another service that speaks S3, set %s", endpointVariable)
	}
	return Folder(place), nil
}

// Folder is a store in the file system. Its files have the permissions of the umask, so that users can share it.
type Folder string

func (f Folder) String() string { return string(f) }

func (f Folder) path(key string) string { return filepath.Join(string(f), filepath.FromSlash(key)) }

// Put writes a hidden file, and renames it.
func (f Folder) Put(_ context.Context, key string, content []byte) error {
	dir := filepath.Dir(f.path(key))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(dir, "."+rand.Text()))
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return robustio.Rename(file.Name(), f.path(key))
}

// Get reads a file.
func (f Folder) Get(_ context.Context, key string) ([]byte, error) {
	file, err := os.Open(f.path(key))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fault.New(fault.NotFound, "%s has no %s", f, key)
	} else if err != nil {
		return nil, err
	}
	return readAll(file, key)
}

// List leaves out the files that are being written.
func (f Folder) List(_ context.Context, folder string) (keys []string, err error) {
	entries, err := os.ReadDir(f.path(folder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			keys = append(keys, path.Join(folder, entry.Name()))
		}
	}
	return keys, err
}

func readAll(body io.ReadCloser, key string) ([]byte, error) {
	defer body.Close()
	content, err := io.ReadAll(io.LimitReader(body, MaxSize+1))
	if len(content) > MaxSize {
		return nil, fmt.Errorf("%s has over %d bytes", key, MaxSize)
	}
	return content, err
}
