package action

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/internal/run/task"
)

// The dimensions.
const (
	overworld = "overworld"
	nether    = "the_nether"
	end       = "the_end"
)

const (
	// sightRadius is how far away blocks are looked for, among the loaded chunks.
	sightRadius = 160
	// mostListed is how many things of one kind are told of, the nearest first.
	mostListed = 4
	// alertRadius is how near a monster is told of.
	alertRadius = 16
)

// Observation is what the models are told. It holds no text that another player could have written.
type Observation struct {
	Goal      string         `json:"goal"`
	Win       task.Win       `json:"win"`
	Dimension string         `json:"dimension"`
	Position  geom.Pos       `json:"position"`
	Health    float32        `json:"health"`
	Food      int            `json:"food"`
	Peaceful  bool           `json:"peaceful"`
	Night     bool           `json:"night"`
	Sheltered bool           `json:"sheltered,omitempty"`
	Inventory map[string]int `json:"inventory"`

	Monsters []Place `json:"monsters,omitempty"`
	Drops    []Place `json:"drops,omitempty"`
	// Chests are those that have not been looted.
	Chests []Place `json:"chests,omitempty"`
	Beds   []Place `json:"beds,omitempty"`
	Landmarks
	Dragon *Dragon `json:"dragon,omitempty"`

	Milestones []string  `json:"milestones,omitempty"`
	Recent     []Outcome `json:"recent,omitempty"`
	// Failures counts those of each action since it last succeeded.
	Failures map[string]int `json:"failures,omitempty"`
}

// Place is where something is, and how many blocks away on the level.
type Place struct {
	Name string `json:"name,omitempty"`
	geom.Pos
	Distance int `json:"distance"`
}

func place(b *bot.Bot, name string, pos geom.Pos) Place {
	return Place{name, pos, int(math.Round(pos.Feet().Sub(b.Body.Pos).Flat().Len()))}
}

// Observe returns the present situation.
func (p *Player) Observe(t *bot.Task) Observation {
	o := Observation{
		Goal: p.task.Goal, Win: p.task.Win, Dimension: t.Dimension, Position: t.Body.Pos.Block(), Health: t.Self.Health, Food: t.Self.Food,
		Peaceful: t.Server.Difficulty == 0, Night: t.Dimension == overworld && t.Clock.Night(), Sheltered: sheltered(t.Bot), Inventory: carried(t.Bot),
		Milestones: slices.Clone(p.memory.Milestones), Recent: slices.Clone(p.memory.Recent), Failures: maps.Clone(p.memory.Failures),
	}
	for _, e := range monsters(t.Bot) {
		o.Monsters = append(o.Monsters, place(t.Bot, e.Type.Name, e.Pos.Block()))
	}
	for _, e := range drops(t.Bot) {
		o.Drops = append(o.Drops, place(t.Bot, e.Item().Name(), e.Pos.Block()))
	}
	if t.Dimension == overworld {
		o.Chests = p.find(world.StatesOf(t.Game.Blocks().Named("chest")), p.route.Chests)
		o.Beds = p.find(bedHeads(t.Game), p.route.Beds)
	}
	if p.task.Win.Dragon {
		o.Landmarks, o.Dragon = p.landmarks(o.Beds), p.sightDragon()
	}
	return o
}

func nearest(b *bot.Bot, radius float64, wanted func(*state.Entity) bool) []*state.Entity {
	found := slices.DeleteFunc(b.Entities.Near(b.Body.Pos, radius), func(e *state.Entity) bool { return !wanted(e) })
	return found[:min(len(found), mostListed)]
}

func monsters(b *bot.Bot) []*state.Entity {
	return nearest(b, alertRadius, func(e *state.Entity) bool {
		return e.Type.Category == data.Hostile && !e.Died && !e.IsDragon()
	})
}

func drops(b *bot.Bot) []*state.Entity {
	return nearest(b, dropRadius, func(e *state.Entity) bool { return e.Type.Name == "item" && !e.Item().Empty() })
}

func bedHeads(game *data.Game) world.StateSet {
	blocks := game.Blocks()
	return world.StatesWhere(game, func(s data.State) bool { return blocks.Is(s, data.Bed) && blocks.Get(s, "part") == "head" })
}

// find returns the nearest blocks of a kind that are not spent: those near the surface, and those of a survey.
func (p *Player) find(states world.StateSet, surveyed []geom.Pos) (found []Place) {
	// A deeper chest is in a dungeon or a mineshaft, and a roof is no higher than this.
	const shallow = 10
	b := p.bot
	add := func(pos geom.Pos) {
		if !slices.Contains(p.memory.Spent, pos) {
			found = append(found, place(b, "", pos))
		}
	}
	for pos := range b.World.Nearest(b.Body.Pos.Block(), sightRadius, states) {
		if top, _ := b.World.Highest(pos.X, pos.Z, nil); top-pos.Y <= shallow || slices.Contains(surveyed, pos) {
			add(pos)
		}
		if len(found) == mostListed {
			break
		}
	}
	for _, pos := range surveyed {
		if !b.World.Loaded(pos) {
			add(pos)
		}
	}
	slices.SortStableFunc(found, byDistance)
	return found[:min(len(found), mostListed)]
}

func byDistance(a, b Place) int { return cmp.Compare(a.Distance, b.Distance) }
