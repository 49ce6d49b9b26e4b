// Package memory is what a player's model keeps between conversations: a tree of documents and pictures in
// its workspace, with an index that the model maintains and rules that only the user can see and change.
package memory

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/filelock"
)

// The folders of a tree that are not memories.
const (
	// OutDir has what tools make.
	OutDir = ".out"
	// ExpressDir has what may be shared.
	ExpressDir = ".express"
)

// IndexFile is the document that a conversation begins with.
const IndexFile = "README.md"

// The limits on a file, in bytes.
const (
	MaxText = 1 << 20
	MaxFile = 32 << 20
)

const (
	ownFolder = ".golem"
	// adoptedFolder is Whale Craft's, which is used in place where it exists.
	adoptedFolder = ".whale-craft"
	lockFile      = ".lock"
)

// Tree is a memory folder, which need not exist yet. Its methods take names as a model gives them, and
// refuse any that leads out of it or to the rules. They are safe among goroutines and processes.
type Tree struct {
	// Dir and Workspace are absolute.
	Dir, Workspace string
	// Home holds Golem's secrets, and is out of bounds even if it lies in the workspace.
	Home string
}

// In returns the tree of a workspace, or the one in dir if that is not empty.
func In(workspace, dir, home string) Tree {
	if dir == "" {
		dir = filepath.Join(workspace, adoptedFolder)
		if _, err := os.Stat(dir); err != nil {
			dir = filepath.Join(workspace, ownFolder)
		}
	}
	return Tree{Dir: dir, Workspace: workspace, Home: home}
}

// Path returns the absolute path of a name that a method has returned.
func (t Tree) Path(name string) string { return filepath.Join(t.Dir, filepath.FromSlash(name)) }

// within runs work on a checked name.
func (t Tree) within(given string, work func(root *os.Root, name string) error) (name string, err error) {
	if name, err = t.clean(given); err != nil {
		return "", err
	}
	root, err := t.open()
	if err != nil {
		return "", err
	}
	defer root.Close()
	if err = t.checkOnDisk(root, name); err == nil {
		err = work(root, name)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = t.missing(name)
	}
	return name, err
}

func (t Tree) open() (*os.Root, error) {
	if err := os.MkdirAll(t.Dir, 0o700); err != nil {
		return nil, err
	}
	return os.OpenRoot(t.Dir)
}

// Read returns a file and its name in the tree.
func (t Tree) Read(given string) (name string, content []byte, err error) {
	name, err = t.within(given, func(root *os.Root, name string) error {
		content, err = readFile(root, name, MaxFile)
		return err
	})
	return name, content, err
}

// ReadText returns a document as UTF-8.
func (t Tree) ReadText(given string) (name, text string, err error) {
	name, err = t.within(given, func(root *os.Root, name string) error {
		text, err = readText(root, name)
		return err
	})
	return name, text, err
}

// Write replaces a file, whole or not at all, and returns its name in the tree.
func (t Tree) Write(given string, content []byte) (name string, err error) {
	return t.within(given, func(root *os.Root, name string) error {
		return t.locked(func() error { return writeFile(root, name, content) })
	})
}

// WritePNG is Write for a picture that a tool has made. It goes into OutDir, unless its name is in ExpressDir.
func (t Tree) WritePNG(given string, content []byte) (name string, err error) {
	if name, err = t.clean(given); err != nil {
		return "", err
	}
	if top := topFolder(name); top != OutDir && top != ExpressDir {
		name = path.Join(OutDir, name)
	}
	if !strings.EqualFold(path.Ext(name), ".png") {
		name += ".png"
	}
	return t.Write(name, content)
}

// Change rewrites a document with no other writer in between. One that does not exist reads as empty.
func (t Tree) Change(given string, change func(text string) (string, error)) (name string, err error) {
	return t.within(given, func(root *os.Root, name string) error {
		return t.locked(func() error {
			text, err := readText(root, name)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
			if text, err = change(text); err != nil {
				return err
			}
			if len(text) > MaxText {
				return tooLarge(name, MaxText)
			}
			return writeFile(root, name, []byte(text))
		})
	})
}

// Delete removes a file or an empty folder.
func (t Tree) Delete(given string) (name string, err error) {
	return t.within(given, func(root *os.Root, name string) error {
		if inside, _ := fs.ReadDir(root.FS(), name); len(inside) > 0 {
			return fault.New(fault.BadArgument, "%s is a folder with %d entries", name, len(inside)).WithHint("delete them one by one")
		}
		return t.locked(func() error { return root.Remove(name) })
	})
}

func (t Tree) locked(work func() error) error {
	lock, err := filelock.Wait(t.Path(lockFile))
	if err != nil {
		return err
	}
	defer lock.Close()
	return work()
}

func readFile(root *os.Root, name string, limit int) ([]byte, error) {
	info, err := root.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fault.New(fault.BadArgument, "%s is not a file", name).WithHint("list it, if it is a folder")
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(content) > limit {
		return nil, tooLarge(name, limit)
	}
	return content, err
}

func readText(root *os.Root, name string) (string, error) {
	content, err := readFile(root, name, MaxText)
	if err != nil {
		return "", err
	}
	content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil || !isText(content) {
		return "", fault.New(NotText, "%s is not UTF-8 text", name).WithHint("if it is a document, the user can save it as UTF-8")
	}
	return string(content), nil
}

func writeFile(root *os.Root, name string, content []byte) error {
	if len(content) > MaxFile {
		return tooLarge(name, MaxFile)
	}
	if name == OutDir || name == ExpressDir {
		return fault.New(fault.BadArgument, "%s is a folder", name).WithHint("name a file in it")
	}
	if err := root.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	temp := ".new-" + rand.Text()
	file, err := root.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = root.Rename(temp, name)
	}
	if err != nil {
		_ = root.Remove(temp)
		return fmt.Errorf("save %s: %w", name, err)
	}
	return nil
}

func tooLarge(name string, limit int) error {
	return fault.New(fault.BadArgument, "%s is over the limit of %d MiB", name, limit>>20).WithHint("split it")
}
