package data

import (
	"cmp"
	"slices"
)

// Tag is a named set of the entries of a registry.
type Tag struct {
	// Registry is such as "block", "item" or "fluid", and Name such as "logs".
	Registry, Name string
	IDs            []int32
}

func (t Tag) equal(other Tag) bool {
	return t.Registry == other.Registry && t.Name == other.Name && slices.Equal(t.IDs, other.IDs)
}

// Tags is the tags of one version or server.
type Tags struct {
	all    []Tag
	byName map[[2]string][]int32
}

// newTags takes tags whose ids are in ascending order.
func newTags(all []Tag) *Tags {
	slices.SortFunc(all, func(a, b Tag) int { return cmp.Or(cmp.Compare(a.Registry, b.Registry), cmp.Compare(a.Name, b.Name)) })
	t := &Tags{all, make(map[[2]string][]int32, len(all))}
	for _, tag := range all {
		t.byName[[2]string{tag.Registry, tag.Name}] = tag.IDs
	}
	return t
}

// All returns every tag, ordered by registry and then by name.
func (t *Tags) All() []Tag { return t.all }

// IDs returns the members of a tag in ascending order, and whether there is such a tag.
func (t *Tags) IDs(registry, name string) ([]int32, bool) {
	ids, ok := t.byName[[2]string{bare(registry), bare(name)}]
	return ids, ok
}

// Has reports whether an id belongs to a tag.
func (t *Tags) Has(registry, name string, id int32) bool {
	ids, _ := t.IDs(registry, name)
	_, found := slices.BinarySearch(ids, id)
	return found
}
