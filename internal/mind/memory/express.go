package memory

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
)

// ExpressRoute is followed by a tree's id and the name of a file in its ExpressDir.
const ExpressRoute = "/api/whale-craft/express/"

const (
	// idFile travels with the folder, so that links outlast a rename.
	idFile = ".workspace-id"
	// registryDir, in the home, has one file for each id, which says where its tree is.
	registryDir     = "workspaces"
	registryVersion = 1
)

type registration struct {
	Version int    `json:"version"`
	Dir     string `json:"dir"`
}

// Register returns the tree's id, and notes in the home where the tree now is. A copy gets an id of its own.
func (t Tree) Register() (id uuid.UUID, err error) {
	err = t.exclusively(func(root *os.Root) error {
		id = t.id()
		known, found := Registered(t.Home, id)
		if found && known.Dir == t.Dir {
			return nil
		}
		if found || id == uuid.Nil {
			id = uuid.New()
			if err := writeFile(root, idFile, []byte(id.String()+"\n")); err != nil {
				return err
			}
		}
		entry, _ := json.Marshal(registration{registryVersion, t.Dir}) // a number and a string always encode
		return configfile.Replace(registryFile(t.Home, id), entry)
	})
	return id, err
}

// Registered finds the tree that has an id.
func Registered(home string, id uuid.UUID) (Tree, bool) {
	var entry registration
	content, err := os.ReadFile(registryFile(home, id))
	if err != nil || json.Unmarshal(content, &entry) != nil {
		return Tree{}, false
	}
	t := Tree{Dir: entry.Dir, Home: home}
	return t, t.id() == id
}

func registryFile(home string, id uuid.UUID) string {
	return filepath.Join(home, registryDir, id.String()+".json")
}

func (t Tree) id() uuid.UUID {
	content, _ := os.ReadFile(t.Path(idFile))
	id, _ := uuid.Parse(strings.TrimSpace(string(content))) // anything else is no id
	return id
}

// OpenShared opens a file by its name in ExpressDir, which must be in the tree's own form.
func (t Tree) OpenShared(name string) (file *os.File, info fs.FileInfo, err error) {
	full := ExpressDir + "/" + name
	_, err = t.within(full, func(root *os.Root, cleaned string) (err error) {
		switch info, err = root.Stat(cleaned); {
		case err != nil || cleaned != full || info.IsDir():
			return NotShared(name)
		case info.Size() > MaxFile:
			return tooLarge(name, MaxFile)
		}
		file, err = root.Open(cleaned)
		return err
	})
	return file, info, err
}

// NotShared is the failure for a name that is no file in ExpressDir.
func NotShared(name string) error {
	return fault.New(fault.NotFound, "%.200s is not a file in %s", name, ExpressDir).
		WithHint("copy it there with mc_kit_memory put, or draw it there with out")
}

// ClearShared empties ExpressDir.
func (t Tree) ClearShared() error {
	return t.exclusively(func(root *os.Root) error {
		if err := root.RemoveAll(ExpressDir); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return root.Mkdir(ExpressDir, 0o700)
	})
}
