package command

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
)

// selectorLevel is the permission level that "@a" and its kin need.
const selectorLevel = 2

// Subject is what a selector can ask about an entity.
type Subject struct {
	// Name is what players read, and Type is such as "zombie".
	Name, Type string
	UUID       uuid.UUID
	Position   geom.Vec
	Box        geom.Box
	Rotation   geom.Rotation
	// Mode is a player's game mode, as an index of [GameModes].
	Mode int
	Dead bool
	// Self marks the entity that runs the command.
	Self bool
	// Data returns the entity as the data command shows it.
	Data func() nbt.Compound
}

func (s Subject) isPlayer() bool { return s.Type == "player" }

// Selector picks entities: a player's name, a UUID, or "@" with a letter and options.
type Selector struct {
	// Name is set when the selector is a bare name.
	Name string
	// Self means that it can choose only the entity that runs the command.
	Self bool

	playersOnly bool
	limit       int
	order       string
	// origin replaces the sender's position, and volume reaches out from there.
	origin, volume [3]*float64
	distance       span
	tests          []func(Subject) bool
}

// Local reports whether the selector gives a place or a distance, and so keeps to one dimension.
func (s *Selector) Local() bool {
	return s.distance != everything || s.origin != [3]*float64{} || s.volume != [3]*float64{}
}

// Select returns the indexes of the chosen subjects, for a sender at origin.
func (s *Selector) Select(subjects []Subject, origin geom.Vec, random *rand.Rand) []int {
	origin = override(origin, s.origin)
	var chosen []int
	for i, subject := range subjects {
		if s.admits(subject, origin) {
			chosen = append(chosen, i)
		}
	}
	nearer := func(a, b int) int {
		return cmp.Compare(subjects[a].Position.Dist(origin), subjects[b].Position.Dist(origin))
	}
	switch s.order {
	case "nearest":
		slices.SortStableFunc(chosen, nearer)
	case "furthest":
		slices.SortStableFunc(chosen, func(a, b int) int { return nearer(b, a) })
	case "random":
		random.Shuffle(len(chosen), func(a, b int) { chosen[a], chosen[b] = chosen[b], chosen[a] })
	}
	return chosen[:min(len(chosen), s.limit)]
}

func (s *Selector) admits(subject Subject, origin geom.Vec) bool {
	if s.Self && !subject.Self || s.playersOnly && !subject.isPlayer() || !s.distance.holds(subject.Position.Dist(origin)) {
		return false
	}
	if s.volume != [3]*float64{} {
		// The volume is counted in blocks, so it is at least one block large.
		box := geom.Box{Min: origin, Max: origin.Add(geom.V(1, 1, 1))}.Stretch(override(geom.Vec{}, s.volume))
		if !box.Intersects(subject.Box) {
			return false
		}
	}
	return !slices.ContainsFunc(s.tests, func(test func(Subject) bool) bool { return !test(subject) })
}

func override(v geom.Vec, with [3]*float64) geom.Vec {
	return geom.V(*cmp.Or(with[0], &v.X), *cmp.Or(with[1], &v.Y), *cmp.Or(with[2], &v.Z))
}

// Entities reads a [*Selector] of any number of entities.
func Entities(game *data.Game) Type { return entityType(game, false, false) }

// Entity reads a [*Selector] that cannot choose more than one entity.
func Entity(game *data.Game) Type { return entityType(game, true, false) }

// Players reads a [*Selector] of players. "@s" passes, whoever the sender is.
func Players(game *data.Game) Type { return entityType(game, false, true) }

func entityType(game *data.Game, single, playersOnly bool) Type {
	t := newType("entity", func(r *reader) *Selector {
		s := r.selector(game)
		// The game points at the start of the whole command for these two.
		if single && s.limit > 1 {
			r.failAt(0, "argument.entity.toomany")
		}
		if playersOnly && !s.playersOnly && !s.Self {
			r.failAt(0, "argument.player.entities")
		}
		return s
	})
	t.Single, t.PlayersOnly = single, playersOnly
	return t
}

// Profiles reads a [*Selector] of players, whose Name may be that of someone who is not online.
func Profiles(game *data.Game) Type {
	return newType("game_profile", func(r *reader) *Selector {
		if r.peek() != '@' {
			return named(r.while(func(c byte) bool { return c != ' ' }))
		}
		s := r.selector(game)
		if !s.playersOnly && !s.Self {
			r.fail("argument.player.entities")
		}
		return s
	})
}

func named(name string) *Selector {
	s := &Selector{Name: name, playersOnly: true, limit: 1, distance: everything}
	s.require(func(subject Subject) bool { return strings.EqualFold(subject.Name, name) })
	return s
}

func (s *Selector) require(test func(Subject) bool) { s.tests = append(s.tests, test) }

func (r *reader) selector(game *data.Game) *Selector {
	start := r.cursor
	s := &Selector{limit: 1, distance: everything}
	if !r.accept('@') {
		name := r.phrase()
		if id, err := uuid.Parse(name); err == nil && len(name) == len(id.String()) {
			s.require(func(subject Subject) bool { return subject.UUID == id })
			return s
		}
		if name == "" || len(name) > 16 {
			r.failAt(start, "argument.entity.invalid")
		}
		return named(name)
	}
	if r.level < selectorLevel {
		r.failAt(start, "argument.entity.selector.not_allowed")
	}
	alive := func(subject Subject) bool { return !subject.Dead }
	switch {
	case !r.more():
		r.fail("argument.entity.selector.missing")
	case r.accept('p'):
		s.playersOnly, s.order = true, "nearest"
	case r.accept('r'):
		s.playersOnly, s.order = true, "random"
	case r.accept('a'):
		s.playersOnly, s.limit = true, math.MaxInt
	case r.accept('s'):
		s.Self = true
	case r.accept('e'):
		s.limit = math.MaxInt
		s.require(alive)
	case game.Commands().NearestEntity && r.accept('n'):
		s.order = "nearest"
		s.require(alive)
	default:
		r.fail("argument.entity.selector.unknown", "@"+string([]rune(r.rest())[0]))
	}
	if r.accept('[') {
		r.options(game, s)
	}
	return s
}
