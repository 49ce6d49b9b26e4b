package command

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
)

// options reads what follows a selector's "[".
func (r *reader) options(game *data.Game, s *Selector) {
	// settled holds the options that cannot be given again. Those that exclude may repeat.
	settled := map[string]bool{"type": s.playersOnly, "limit": s.Self, "sort": s.Self}
	for r.skipSpace(); r.more() && r.peek() != ']'; r.skipSpace() {
		start := r.cursor
		name := r.phrase()
		option, known := selectorOptions[name]
		switch {
		case !known:
			r.failAt(start, "argument.entity.options.unknown", name)
		case option.read == nil || settled[name]:
			r.failAt(start, "argument.entity.options.inapplicable", name)
		}
		if r.skipSpace(); !r.accept('=') {
			r.failAt(start, "argument.entity.options.valueless", name)
			return
		}
		r.skipSpace()
		negated := option.negatable && r.accept('!')
		r.skipSpace()
		if test := option.read(r, game, s, negated); test != nil {
			s.require(func(subject Subject) bool { return test(subject) != negated })
		}
		settled[name] = !negated && !option.repeats
		if r.skipSpace(); !r.accept(',') {
			break
		}
	}
	if !r.accept(']') {
		r.fail("argument.entity.options.unterminated")
	}
}

type test = func(Subject) bool

// selectorOption reads an option's value. It changes the selector, or returns a test of a subject.
type selectorOption struct {
	negatable, repeats bool
	read               func(r *reader, game *data.Game, s *Selector, negated bool) test
}

var selectorOptions = map[string]selectorOption{
	"x": axis(0, false), "y": axis(1, false), "z": axis(2, false),
	"dx": axis(0, true), "dy": axis(1, true), "dz": axis(2, true),
	"x_rotation": angle(func(view geom.Rotation) float32 { return view.Pitch }),
	"y_rotation": angle(func(view geom.Rotation) float32 { return view.Yaw }),
	"distance":   {read: readDistance},
	"limit":      {read: readLimit},
	"sort":       {read: readSort},
	"name":       {read: readName, negatable: true},
	"type":       {read: readType, negatable: true},
	"gamemode":   {read: readMode, negatable: true},
	"tag":        {read: readTag, negatable: true, repeats: true},
	"nbt":        {read: readData, negatable: true, repeats: true},
	// These ask about things that a Subject does not have.
	"level": {}, "team": {}, "scores": {}, "advancements": {}, "predicate": {},
}

func axis(i int, ofVolume bool) selectorOption {
	return selectorOption{read: func(r *reader, _ *data.Game, s *Selector, _ bool) test {
		if ofVolume {
			s.volume[i] = new(r.double())
		} else {
			s.origin[i] = new(r.double())
		}
		return nil
	}}
}

// angle reads a range of degrees, which may wrap around: 170..-170 is the twenty around north.
func angle(of func(geom.Rotation) float32) selectorOption {
	return selectorOption{read: func(r *reader, _ *data.Game, _ *Selector, _ bool) test {
		bounds := r.span(span{0, 359})
		low, high := geom.WrapDegrees(float32(bounds.low)), geom.WrapDegrees(float32(bounds.high))
		return func(subject Subject) bool {
			degrees := geom.WrapDegrees(of(subject.Rotation))
			if low > high {
				return degrees >= low || degrees <= high
			}
			return degrees >= low && degrees <= high
		}
	}}
}

func readDistance(r *reader, _ *data.Game, s *Selector, _ bool) test {
	start := r.cursor
	s.distance = r.span(everything)
	if s.distance.low < 0 || s.distance.high < 0 {
		r.failAt(start, "argument.entity.options.distance.negative")
	} else if s.distance.low > s.distance.high {
		r.failAt(start, "argument.range.swapped")
	}
	return nil
}

func readLimit(r *reader, _ *data.Game, s *Selector, _ bool) test {
	start := r.cursor
	if s.limit = r.integer(); s.limit < 1 {
		r.failAt(start, "argument.entity.options.limit.toosmall")
	}
	return nil
}

func readSort(r *reader, _ *data.Game, s *Selector, _ bool) test {
	start := r.cursor
	if s.order = r.word(); !slices.Contains([]string{"nearest", "furthest", "random", "arbitrary"}, s.order) {
		r.failAt(start, "argument.entity.options.sort.irreversible", s.order)
	}
	return nil
}

func readName(r *reader, _ *data.Game, _ *Selector, _ bool) test {
	name := r.phrase()
	return func(subject Subject) bool { return subject.Name == name }
}

func readType(r *reader, game *data.Game, s *Selector, negated bool) test {
	start := r.cursor
	id := r.identifier()
	kind := game.Entities().Named(id)
	if kind == nil {
		r.failAt(start, "argument.entity.options.type.invalid", qualify(id))
		return nil
	}
	s.playersOnly = s.playersOnly || kind.Name == "player" && !negated
	return func(subject Subject) bool { return subject.Type == kind.Name }
}

func readMode(r *reader, _ *data.Game, s *Selector, _ bool) test {
	start := r.cursor
	name := r.word()
	mode := slices.Index(GameModes, name)
	if mode < 0 {
		r.failAt(start, "argument.entity.options.mode.invalid", name)
	}
	s.playersOnly = true
	return func(subject Subject) bool { return subject.Mode == mode }
}

// readTag takes the empty tag to mean an entity with none.
func readTag(r *reader, _ *data.Game, _ *Selector, _ bool) test {
	tag := r.word()
	return func(subject Subject) bool {
		tags := subject.Data().List("Tags")
		return tag == "" && len(tags) == 0 || slices.Contains(tags, nbt.Value(nbt.String(tag)))
	}
}

func readData(r *reader, _ *data.Game, _ *Selector, _ bool) test {
	pattern := r.compound()
	return func(subject Subject) bool { return nbt.Matches(pattern, subject.Data()) }
}

// span is a range such as "3", "..5" or "1.5..2", with both ends included.
type span struct{ low, high float64 }

var everything = span{0, math.Inf(1)}

func (s span) holds(n float64) bool { return s.low <= n && n <= s.high }

// span reads a range. An end that is left out keeps its value from open.
func (r *reader) span(open span) span {
	start := r.cursor
	low, high, both := strings.Cut(r.while(isNumber), "..")
	if !both {
		high = low
	}
	if low+high == "" {
		r.failAt(start, "argument.range.empty")
	}
	end := func(digits string, fallback float64) float64 {
		if digits == "" {
			return fallback
		}
		n, err := strconv.ParseFloat(digits, 64)
		if err != nil {
			r.failAt(start, "parsing.double.invalid", digits)
		}
		return n
	}
	return span{end(low, open.low), end(high, open.high)}
}
