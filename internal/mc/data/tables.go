package data

import (
	"bytes"
	"embed"
	"encoding/gob"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/zstd"
)

// Each file is one gob value, compressed with zstd. The same table of the newest version is the
// dictionary of all others, which so hold little more than their differences.
//
//go:embed tables
var files embed.FS

var newest = releases[len(releases)-1][0].Name

// tables unpacks each of a version's tables when it is first asked for.
type tables struct {
	registries func() map[string]func() *Registry
	blocks     func() *Blocks
	items      func() *Items
	entities   func() *Entities
	tags       func() *Tags
	recipes    func() *Recipes
	drops      func() *Drops
	english    func() map[string]string
	login      func() []LoginRegistry

	// What a server sent last.
	lastTags    atomic.Pointer[tagged]
	lastRecipes atomic.Pointer[Recipes]
}

func newTables(version string) *tables {
	t := &tables{
		registries: lazy(version, "registries", newRegistries),
		blocks:     lazy(version, "blocks", newBlocks),
		items:      lazy(version, "items", newItems),
		entities:   lazy(version, "entities", newEntities),
		tags:       lazy(version, "tags", newTags),
		english:    lazy(version, "english", newEnglish),
		login:      lazy(version, "login", func(all []LoginRegistry) []LoginRegistry { return all }),
	}
	t.recipes = lazy(version, "recipes", newRecipes)
	t.drops = lazy(version, "drops", func(stored [2][][]Drop) *Drops {
		return &Drops{t.blocks(), stored[0], stored[1]}
	})
	return t
}

func lazy[Stored, T any](version, table string, build func(Stored) T) func() T {
	return sync.OnceValue(func() T {
		var stored Stored
		plain, err := unpack(version, table)
		if err == nil {
			err = gob.NewDecoder(bytes.NewReader(plain)).Decode(&stored)
		}
		if err != nil {
			// The files are part of the program, so no input leads here.
			panic(fmt.Sprintf("the %s table of %s is damaged; run go generate: %v", table, version, err))
		}
		return build(stored)
	})
}

func unpack(version, table string) ([]byte, error) {
	packed, err := files.ReadFile("tables/" + version + "/" + table + ".zst")
	if err != nil {
		return nil, err
	}
	options := []zstd.DOption{zstd.WithDecoderConcurrency(1)}
	if version != newest {
		dictionary, err := unpack(newest, table)
		if err != nil {
			return nil, err
		}
		options = append(options, zstd.WithDecoderDictRaw(0, dictionary))
	}
	decoder, err := zstd.NewReader(nil, options...)
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	return decoder.DecodeAll(packed, nil)
}

func newEnglish(pairs [][2]string) map[string]string {
	english := make(map[string]string, len(pairs))
	for _, pair := range pairs {
		english[pair[0]] = pair[1]
	}
	return english
}
