package configfile

import (
	"bytes"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"

	"github.com/tailscale/hujson"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/filelock"
)

// Patch is a JSON merge patch: its members replace those of an object, objects are merged, and nil removes.
type Patch = map[string]any

// Update changes a file that people and other processes change too. Under a file lock, it asks edit for a
// patch to the file as it is, and stores the outcome if check accepts that. A missing file counts as empty.
// Comments, and the spelling of keys, stay as they are.
func Update(path string, edit func(*File) (Patch, error), check func(*File) error) error {
	lock, err := filelock.Wait(filelock.In(filepath.Dir(path), filepath.Base(path)))
	if err != nil {
		return err
	}
	defer lock.Close()

	file, err := Read(path)
	if fault.Is(err, fault.NotFound) {
		file, err = Parse(path, []byte("{}"))
	}
	if err != nil {
		return err
	}
	patch, err := edit(file)
	if err != nil {
		return err
	}
	if file, err = file.Patched(patch); err != nil {
		return err
	}
	if err := check(file); err != nil {
		return err
	}
	return Replace(path, file.text)
}

// Patched returns the file as a patch would leave it.
func (f *File) Patched(patch Patch) (*File, error) {
	root := f.root.Clone()
	if err := merge(&root, patch, "\n"); err != nil {
		return nil, err
	}
	return Parse(f.path, root.Pack())
}

// Decode is [json.Unmarshal] for the node, which leaves the target alone if the node is absent.
func (n Node) Decode(target any) error {
	if !n.Present() {
		return nil
	}
	plain := n.value.Clone()
	plain.Standardize()
	return json.Unmarshal(plain.Pack(), target)
}

// merge patches an object whose closing brace stands after the given line break and indentation.
func merge(value *hujson.Value, patch Patch, margin string) error {
	object, ok := value.Value.(*hujson.Object)
	if !ok {
		object = &hujson.Object{}
		value.Value = object
	}
	inner := margin + "  "
	for _, name := range slices.Sorted(maps.Keys(patch)) {
		named := func(m hujson.ObjectMember) bool { return sameName(m.Name.Value.(hujson.Literal).String(), name) }
		if patch[name] == nil {
			object.Members = slices.DeleteFunc(object.Members, named)
			continue
		}
		i := slices.IndexFunc(object.Members, named)
		if i < 0 {
			// A comment after the last member stays on its line.
			before := append(bytes.TrimRight(object.AfterExtra, " \t\r\n"), inner...)
			i, object.AfterExtra = len(object.Members), []byte(margin)
			object.Members = append(object.Members, hujson.ObjectMember{
				Name: hujson.Value{BeforeExtra: before, Value: hujson.String(name)}, Value: hujson.Value{BeforeExtra: []byte(" ")},
			})
		}
		if err := set(&object.Members[i].Value, patch[name], inner); err != nil {
			return err
		}
	}
	return nil
}

func set(value *hujson.Value, to any, margin string) error {
	if patch, ok := to.(Patch); ok {
		return merge(value, patch, margin)
	}
	text, err := json.MarshalIndent(to, margin[1:], "  ")
	if err != nil {
		return err
	}
	parsed, err := hujson.Parse(text)
	value.Value = parsed.Value
	return err
}
