package data

import (
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/nearest"
)

// renames lists the names that one thing has had. A name that a version lacks resolves to the first
// of its group that the version has.
var renames = [][]string{
	{"short_grass", "grass"},
	{"dirt_path", "grass_path"},
	{"iron_chain", "chain"},
	{"turtle_scute", "scute"},
	{"cauldron", "water_cauldron", "lava_cauldron", "powder_snow_cauldron"},
	{"oak_boat", "boat"},
	{"oak_chest_boat", "chest_boat"},
	{"splash_potion", "potion"},
	{"zombified_piglin", "zombie_pigman"},
	{"oak_sign", "sign"},
	{"oak_wall_sign", "wall_sign"},
}

// Catalog is the blocks, items or entities of one version, by id and by name.
type Catalog[T any] struct {
	kind   string
	all    []*T
	byName map[string]*T
	naming func(*T) (name, display string)
}

func newCatalog[T any](kind string, values []T, naming func(*T) (name, display string)) Catalog[T] {
	c := Catalog[T]{kind, make([]*T, len(values)), make(map[string]*T, len(values)), naming}
	for id := range values {
		name, _ := naming(&values[id])
		c.all[id], c.byName[name] = &values[id], &values[id]
	}
	return c
}

// All returns every entry, indexed by id.
func (c *Catalog[T]) All() []*T { return c.all }

// ByID returns the entry with the given id, or nil.
func (c *Catalog[T]) ByID(id int32) *T {
	if id < 0 || int(id) >= len(c.all) {
		return nil
	}
	return c.all[id]
}

// Named returns the entry that has this name, or has it in another version, or else nil.
func (c *Catalog[T]) Named(name string) *T {
	name = bare(name)
	if found := c.byName[name]; found != nil {
		return found
	}
	for _, group := range renames {
		if !slices.Contains(group, name) {
			continue
		}
		for _, other := range group {
			if found := c.byName[other]; found != nil {
				return found
			}
		}
	}
	return nil
}

// Find looks up a name as people type it: "Iron Pickaxe", "minecraft:iron_pickaxe", or the name on
// screen ("Block of Iron"). A miss is a fault.NotFound whose hint has the nearest names.
func (c *Catalog[T]) Find(typed string) (*T, error) {
	wanted := Normalize(typed)
	if found := c.Named(wanted); found != nil {
		return found, nil
	}
	names := make([]string, len(c.all))
	for id, entry := range c.all {
		name, display := c.naming(entry)
		if Normalize(display) == wanted {
			return entry, nil
		}
		names[id] = name
	}
	return nil, fault.New(fault.NotFound, "no %s is called %.60q", c.kind, typed).
		WithHint("%s", nearest.Hint(wanted, names, "use the game's English name or id, as in its commands"))
}

// Normalize turns a name as typed into the form of an id: "Iron Pickaxe" becomes "iron_pickaxe".
func Normalize(typed string) string {
	spaced := strings.ReplaceAll(bare(strings.ToLower(strings.TrimSpace(typed))), "-", " ")
	return strings.Join(strings.Fields(spaced), "_")
}
