package player

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/nearest"
)

// worldBorder is the furthest that a block can be from the origin.
const worldBorder = 30_000_000

// position is the optional coordinates of a call.
type position struct {
	X *int `json:"x,omitempty"`
	Y *int `json:"y,omitempty"`
	Z *int `json:"z,omitempty"`
}

func (p position) given() bool { return p.X != nil || p.Y != nil || p.Z != nil }

// pos needs all three coordinates.
func (p position) pos() (geom.Pos, error) {
	if p.X == nil || p.Y == nil || p.Z == nil {
		return geom.Pos{}, fault.New(fault.BadArgument, "this needs all of x, y and z").WithHint("mc_scan and mc_map give coordinates")
	}
	pos := geom.P(*p.X, *p.Y, *p.Z)
	if min(pos.X, pos.Y, pos.Z) < -worldBorder || max(pos.X, pos.Y, pos.Z) > worldBorder {
		return geom.Pos{}, fault.New(fault.BadArgument, "%v is outside the world, which ends at ±%d", pos, worldBorder)
	}
	return pos, nil
}

// findBlocks reads a name as a model means it: an ore is also its deepslate form, and a word that is no
// block, such as "log" or "beds", stands for all whose names end in it.
func findBlocks(game *data.Game, typed string) ([]*data.Block, error) {
	blocks := game.Blocks()
	block, err := blocks.Find(typed)
	if err == nil {
		if deep := blocks.Named("deepslate_" + block.Name); deep != nil && strings.HasSuffix(deep.Name, "_ore") {
			return []*data.Block{block, deep}, nil
		}
		return []*data.Block{block}, nil
	}
	word := "_" + strings.TrimLeft(data.Normalize(typed), "*_")
	family := slices.DeleteFunc(slices.Clone(blocks.All()), func(b *data.Block) bool {
		return !strings.HasSuffix(b.Name, word) && !strings.HasSuffix(b.Name+"s", word)
	})
	if len(family) == 0 {
		return nil, err
	}
	return family, nil
}

// findItems reads a word that is no item's name, such as "bed" or "logs", as all whose names end in it.
// Wood means logs, and food whatever makes a safe meal.
func findItems(game *data.Game, typed string) ([]*data.Item, error) {
	const meal = 5 // half drumsticks, as bread has
	word := data.Normalize(typed)
	kind, err := game.Items().Find(typed)
	if err == nil && kind.Name == word {
		return []*data.Item{kind}, nil
	}
	if word == "wood" {
		word = "log"
	}
	family := slices.DeleteFunc(slices.Clone(game.Items().All()), func(kind *data.Item) bool {
		if word == "food" {
			return kind.Food < meal || kind.Unsafe || kind.StackSize == 1
		}
		return !strings.HasSuffix(kind.Name, "_"+word) && !strings.HasSuffix(kind.Name+"s", "_"+word)
	})
	if len(family) > 0 && (err != nil || slices.Contains(family, kind) && len(family) > 2) {
		return family, nil
	} else if err != nil {
		return nil, err
	}
	return []*data.Item{kind}, nil
}

// findItem reads the name of one item, and answers that of a family with some of its members.
func findItem(game *data.Game, typed string) (*data.Item, error) {
	kinds, err := findItems(game, typed)
	if err != nil {
		return nil, err
	}
	if len(kinds) == 1 {
		return kinds[0], nil
	}
	var names []string
	for _, kind := range kinds[:min(len(kinds), 3)] {
		names = append(names, kind.Name)
	}
	return nil, fault.New(fault.NotFound, "%.60q could be any of %d items", typed, len(kinds)).
		WithHint("name one, such as %s; mc_obtain picks the easiest by itself", strings.Join(names, ", "))
}

// findCarried is findItem that takes a family, as in "give me the wood", for its one member that is carried.
func findCarried(b *bot.Bot, typed string) (*data.Item, error) {
	kinds, _ := findItems(b.Game, typed)
	var names []string
	for _, kind := range kinds {
		if b.Inventory.Count(kind) > 0 {
			names = append(names, kind.Name)
		}
	}
	switch len(names) {
	case 0:
		return findItem(b.Game, typed)
	case 1:
		return b.Game.Items().Named(names[0]), nil
	}
	return nil, fault.New(fault.BadArgument, "you carry %d kinds of %.60s", len(names), typed).WithHint("name one of %s", strings.Join(names, ", "))
}

// findEntity reads `who`: a player's name, an id from mc_entities, or a kind, of which the nearest counts.
func findEntity(b *bot.Bot, who string) (*state.Entity, error) {
	const look = "mc_entities lists those in view"
	if who == "" {
		return nil, fault.New(fault.BadArgument, "this needs who: a player's name, a kind of entity or an id").WithHint(look)
	}
	if e := b.PlayerEntity(who); e != nil {
		return e, nil
	}
	if p, online := b.Players.Named(who); online {
		if p.UUID == b.Self.UUID {
			return nil, fault.New(fault.BadArgument, "%s is you", p.Name).WithHint(look)
		}
		return nil, fault.New(fault.NotFound, "%s is online but out of view", p.Name).WithHint("ask for their coordinates with mc_say, and walk there")
	}
	if id, err := strconv.ParseInt(who, 10, 32); err == nil {
		if e := b.Entities.Get(int32(id)); e != nil {
			return e, nil
		}
		return nil, fault.New(fault.NotFound, "entity %d is no longer in view", id).WithHint(look)
	}
	if e := b.Entities.Nearest(b.Body.Pos, math.MaxInt32, func(e *state.Entity) bool { return isCalled(e, who) && !e.Died }); e != nil {
		return e, nil
	}
	var names []string
	for _, e := range b.Entities.Near(b.Body.Pos, math.MaxInt32) {
		if !slices.Contains(names, e.String()) {
			names = append(names, e.String())
		}
	}
	return nil, fault.New(fault.NotFound, "no %.40q is in view", who).WithHint("%s", nearest.Hint(fmt.Sprintf("%.40s", who), names, look))
}

// isCalled matches a player's name, a kind such as "cow" or "boat", or a category such as "hostile".
func isCalled(e *state.Entity, typed string) bool {
	name := data.Normalize(typed)
	return strings.EqualFold(e.Name, typed) || e.Type.Name == name || string(e.Type.Category) == name || name == "boat" && e.IsBoat()
}
