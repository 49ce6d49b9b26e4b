// Package data holds the facts of each supported version of the game: ids, blocks and their shapes,
// items, entities, recipes, drops, tags and English text.
//
// Load returns a Game, whose tables are unpacked on first use and then shared by everyone. Nothing
// that this package returns may be changed. Names carry no "minecraft:" prefix, though look-ups accept
// one. The tables are written by the program in gen; docs/game-data.md says from what.
package data

//go:generate go run ./gen

import (
	"slices"
	"strings"
	"sync"

	"github.com/golem/golem/internal/fault"
)

// UnsupportedVersion is the code of a version or protocol number for which there are no tables.
const UnsupportedVersion fault.Code = "unsupported_version"

// Version is one release of the game.
type Version struct {
	Name     string
	Protocol int32
	// DataVersion is the number that the release writes into saved worlds.
	DataVersion int32
}

// Game is the facts of one version. It is immutable and safe for concurrent use.
type Game struct {
	Version
	Features Features

	tables *tables
	// These three are what a server can override.
	blocks  func() *Blocks
	tags    func() *Tags
	recipes func() *Recipes
}

// games has an entry for each release, with the main release of a protocol before its siblings.
var games = sync.OnceValue(func() []*Game {
	var all []*Game
	for _, siblings := range releases {
		shared := newTables(siblings[0].Name)
		for _, version := range siblings {
			all = append(all, &Game{
				Version: version, Features: featuresOf(version.Protocol), tables: shared,
				blocks: shared.blocks, tags: shared.tags, recipes: shared.recipes,
			})
		}
	}
	return all
})

// Versions names one release for each supported protocol, oldest first. Tests take theirs from datatest.
func Versions() []string {
	names := make([]string, len(releases))
	for i, siblings := range releases {
		names[i] = siblings[0].Name
	}
	return names
}

// Latest returns the newest supported version.
func Latest() *Game { return MustLoad(newest) }

// Load returns the release with the given name. Releases that share a protocol share their tables.
func Load(name string) (*Game, error) {
	typed := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(name)), "v")
	if i := slices.IndexFunc(games(), func(g *Game) bool { return g.Name == typed }); i >= 0 {
		return games()[i], nil
	}
	return nil, unsupported("version %.40q is not supported", name)
}

// MustLoad is Load for a name that is known to be supported.
func MustLoad(name string) *Game {
	game, err := Load(name)
	if err != nil {
		panic(err)
	}
	return game
}

// ForProtocol returns the version that speaks the given protocol.
func ForProtocol[N ~int | ~int32](protocol N) (*Game, error) {
	if i := slices.IndexFunc(games(), func(g *Game) bool { return N(g.Protocol) == protocol }); i >= 0 {
		return games()[i], nil
	}
	switch {
	case protocol < 0:
		return nil, unsupported("the server does not say which version it runs (protocol %d)", protocol)
	case protocol >= firstSnapshot:
		return nil, unsupported("protocol %d is that of a snapshot", protocol)
	case protocol > N(Latest().Protocol):
		return nil, fault.New(UnsupportedVersion, "protocol %d is newer than Golem's newest, %d", protocol, Latest().Protocol).WithHint(
			"Golem speaks %s: update Golem, or put ViaVersion and ViaBackwards on the server or its proxy and name %s as the version", span(), newest)
	}
	return nil, unsupported("protocol %d is not supported", protocol)
}

// firstSnapshot is the bit that sets a snapshot's protocol number apart from those of releases.
const firstSnapshot = 1 << 30

func span() string { return "every release from " + releases[0][0].Name + " to " + newest }

func unsupported(format string, args ...any) error {
	return fault.New(UnsupportedVersion, format, args...).WithHint(
		"Golem speaks %s: run the server on one of these, or name one as the version if the server translates (ViaVersion, a proxy)", span())
}

// Blocks returns the blocks and their states. A loop over many states should keep the result.
func (g *Game) Blocks() *Blocks { return g.blocks() }

// Items returns the kinds of item.
func (g *Game) Items() *Items { return g.tables.items() }

// Entities returns the kinds of entity.
func (g *Game) Entities() *Entities { return g.tables.entities() }

// Tags returns the named sets of blocks, items and fluids.
func (g *Game) Tags() *Tags { return g.tags() }

// Recipes returns what can be crafted and smelted.
func (g *Game) Recipes() *Recipes { return g.recipes() }

// Drops returns what blocks and mobs leave behind.
func (g *Game) Drops() *Drops { return g.tables.drops() }

// Translate returns the English text of a translation key, with its %s placeholders.
func (g *Game) Translate(key string) (string, bool) {
	text, ok := g.tables.english()[key]
	return text, ok
}
