package main

import (
	"encoding/json"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/golem/golem/internal/mc/data"
)

// dataSet is an installed minecraft-data.
type dataSet struct {
	dir      string
	paths    struct{ PC map[string]map[string]string }
	releases []release
}

type release struct {
	MinecraftVersion     string
	Version, DataVersion int
}

func (d *dataSet) readFile(path string, into any) {
	content, err := os.ReadFile(filepath.Join(d.dir, path))
	if err != nil {
		log.Fatalf("%v; run npm ci --ignore-scripts in interop", err)
	}
	if err := json.Unmarshal(content, into); err != nil {
		log.Fatalf("%s: %v", path, err)
	}
}

// read decodes one kind of file, such as "blocks", for a version.
func (d *dataSet) read(version, kind string, into any) {
	if d.paths.PC == nil {
		d.readFile("dataPaths.json", &d.paths)
	}
	folder, ok := d.paths.PC[version][kind]
	if !ok {
		log.Fatalf("minecraft-data has no %s for %s", kind, version)
	}
	d.readFile(filepath.Join(folder, kind+".json"), into)
}

func (d *dataSet) release(version string) release {
	if d.releases == nil {
		d.readFile("pc/common/protocolVersions.json", &d.releases)
	}
	i := slices.IndexFunc(d.releases, func(r release) bool { return r.MinecraftVersion == version })
	if i < 0 {
		log.Fatalf("minecraft-data knows no version %s", version)
	}
	return d.releases[i]
}

var fullRelease = regexp.MustCompile(`^[\d.]+$`)

// siblings returns a release, followed by the others that speak its protocol.
func (d *dataSet) siblings(version string) []release {
	all := []release{d.release(version)}
	for _, r := range d.releases {
		if r.Version == all[0].Version && r != all[0] && fullRelease.MatchString(r.MinecraftVersion) {
			all = append(all, r)
		}
	}
	return all
}

// source is one version of the data set.
type source struct {
	set      *dataSet
	version  string
	blocks   []rawBlock
	shapes   rawShapes
	items    []rawItem
	foods    []rawFood
	entities []rawEntity
	effects  []rawEntry
	login    []rawRegistry
	recipes  []data.Recipe

	blockNames, itemNames, entityNames []string
	itemIDs                            map[string]int32
}

type rawEntry struct {
	ID          int32
	Name        string
	DisplayName string
}

type rawBlock struct {
	rawEntry
	Hardness                             *float32
	Resistance                           float32
	MinStateID, MaxStateID, DefaultState int
	States                               []rawProperty
	Material                             string
	HarvestTools                         map[int32]bool
	EmitLight, FilterLight               uint8
}

type rawProperty struct {
	Name, Type string
	Count      int `json:"num_values"`
	Values     []string
}

type rawShapes struct {
	// Blocks has one shape number for a block, or a list with one for each of its states.
	Blocks map[string]any
	Shapes map[int][][6]float64
}

type rawItem struct {
	rawEntry
	StackSize, MaxDurability int
}

type rawFood struct {
	Name       string
	FoodPoints float32
	Saturation float32
}

type rawEntity struct {
	rawEntry
	Width, Height float32
	MetadataKeys  []string
}

func (d *dataSet) source(version string) *source {
	s := &source{set: d, version: version}
	s.read("blocks", &s.blocks)
	s.read("blockCollisionShapes", &s.shapes)
	s.read("items", &s.items)
	s.read("foods", &s.foods)
	s.read("entities", &s.entities)
	s.read("effects", &s.effects)
	s.login = s.readLogin(version)
	s.index()
	s.recipes = s.readRecipes()
	return s
}

func (s *source) index() {
	s.blockNames, s.itemNames, s.entityNames, s.itemIDs = nil, nil, nil, map[string]int32{}
	for _, entity := range s.entities {
		s.entityNames = append(s.entityNames, entity.Name)
	}
	for _, block := range s.blocks {
		s.blockNames = append(s.blockNames, block.Name)
	}
	for _, item := range s.items {
		s.itemNames = append(s.itemNames, item.Name)
		s.itemIDs[item.Name] = item.ID
	}
}

func (s *source) read(kind string, into any) { s.set.read(s.version, kind, into) }

// since reports whether this version is the given release or a later one.
func (s *source) since(version string) bool {
	return s.set.release(s.version).DataVersion >= s.set.release(version).DataVersion
}

func (s *source) hasItem(name string) bool {
	_, ok := s.itemIDs[name]
	return ok
}
