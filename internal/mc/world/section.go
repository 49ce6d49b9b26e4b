package world

import (
	"fmt"
	"slices"

	"github.com/golem/golem/internal/mc/data"
)

// SectionVolume is the number of blocks in a section.
const SectionVolume = 16 * 16 * 16

// A section's palette is indexed by 4 to 8 bits. Past that, the cells are the states themselves.
const (
	minBlockBits = 4
	maxBlockBits = 8
)

// Section is a cube of 16 blocks a side, in palette form. It cannot be changed from outside this
// package, so any number of columns may hold the same one.
type Section struct {
	cells   packed
	palette []data.State // nil if the cells are states; may list states that are no longer used
	owner   owner        // the column that may write in place
	// The wire form starts with these counts.
	nonAir, fluids int16
}

var emptySection = &Section{cells: allZero, palette: []data.State{data.AirState}}

// Index returns the place of a block in its section: x runs fastest, then z, then y. It takes
// coordinates in the world or in the section alike.
func Index(x, y, z int) int { return y&15<<8 | z&15<<4 | x&15 }

// NewSection packs the given states, which are in the order of Index and must exist in the game.
func NewSection(game *data.Game, states *[SectionVolume]data.State) *Section {
	s := &Section{}
	s.pack(game, states)
	if err := s.survey(game); err != nil {
		panic("world: NewSection: " + err.Error())
	}
	return s
}

// State returns a block, by coordinates in the world or in the section.
func (s *Section) State(x, y, z int) data.State { return s.at(uint32(Index(x, y, z))) }

// Empty reports whether the section holds only air.
func (s *Section) Empty() bool { return s.nonAir == 0 }

// Dry reports whether the section holds neither water nor lava.
func (s *Section) Dry() bool { return s.fluids == 0 }

// MayHold reports whether the palette allows a state of the set. If not, the section has none.
func (s *Section) MayHold(set StateSet) bool {
	return s.palette == nil || slices.ContainsFunc(s.palette, set.Has)
}

func (s *Section) at(i uint32) data.State {
	n := s.cells.get(i)
	if s.palette == nil {
		return data.State(n)
	}
	return s.palette[n]
}

// stack fills a slice with the blocks from an index upwards, which must all lie in the section.
func (s *Section) stack(index uint32, states []data.State) {
	const layer = 16 * 16
	if longs, palette := s.cells.longs, s.palette; s.cells.bits == minBlockBits && palette != nil {
		// At this width, the usual one, a layer is a whole number of longs.
		long, shift := index/16, index%16*minBlockBits
		for i := range states {
			states[i], long = palette[longs[long]>>shift&15], long+layer/16
		}
		return
	}
	for i := range states {
		states[i], index = s.at(index), index+layer
	}
}

// pack chooses the smallest form that holds the states.
func (s *Section) pack(game *data.Game, states *[SectionVolume]data.State) {
	var indexes [SectionVolume]uint8
	var palette []data.State
	index := 0
	for i, state := range states {
		if i == 0 || state != states[i-1] {
			if index = slices.Index(palette, state); index < 0 {
				index, palette = len(palette), append(palette, state)
			}
		}
		if len(palette) > 1<<maxBlockBits {
			s.packDirect(game, states)
			return
		}
		indexes[i] = uint8(index)
	}
	s.palette, s.cells = palette, allZero
	if len(palette) > 1 {
		s.cells = newPacked(SectionVolume, max(minBlockBits, widthFor(len(palette))))
		for i, index := range &indexes {
			s.cells.set(uint32(i), uint16(index))
		}
	}
}

func (s *Section) packDirect(game *data.Game, states *[SectionVolume]data.State) {
	s.palette, s.cells = nil, newPacked(SectionVolume, widthFor(game.Blocks().StateCount()))
	for i, state := range states {
		s.cells.set(uint32(i), uint16(state))
	}
}

// survey takes the counts, and checks every cell so that no later read can go out of range.
func (s *Section) survey(game *data.Game) error {
	tally := func(state data.State, times int16) error {
		if int(state) >= game.Blocks().StateCount() {
			return fmt.Errorf("block state %d is not among the %d of this version", state, game.Blocks().StateCount())
		}
		s.count(game, state, times)
		return nil
	}
	if s.palette == nil {
		for i := range uint32(SectionVolume) {
			if err := tally(s.at(i), 1); err != nil {
				return err
			}
		}
		return nil
	}
	var uses [1 << maxBlockBits]int16
	for i := range uint32(SectionVolume) {
		uses[uint8(s.cells.get(i))]++
	}
	for index, times := range &uses {
		if index < len(s.palette) {
			if err := tally(s.palette[index], times); err != nil {
				return err
			}
		} else if times > 0 {
			return fmt.Errorf("index %d is outside a palette of %d", index, len(s.palette))
		}
	}
	return nil
}

func (s *Section) count(game *data.Game, state data.State, times int16) {
	flags := game.Blocks().Flags(state)
	if !flags.Has(data.Air) {
		s.nonAir += times
	}
	if flags.Has(data.Water | data.Lava) {
		s.fluids += times
	}
}

func (s *Section) copyFor(o owner) *Section {
	copied := *s
	copied.owner, copied.palette, copied.cells.longs = o, slices.Clone(s.palette), slices.Clone(s.cells.longs)
	return &copied
}

// set writes in place.
func (s *Section) set(game *data.Game, i uint32, state data.State) {
	s.count(game, s.at(i), -1)
	s.count(game, state, 1)
	switch index := slices.Index(s.palette, state); {
	case s.palette == nil && uint16(state) <= s.cells.mask:
		s.cells.set(i, uint16(state))
	case index >= 0:
		s.cells.set(i, uint16(index))
	case s.palette != nil && len(s.palette) <= int(s.cells.mask):
		s.cells.set(i, uint16(len(s.palette)))
		s.palette = append(s.palette, state)
	default:
		states := s.states()
		states[i] = state
		s.pack(game, &states)
	}
}

func (s *Section) states() (states [SectionVolume]data.State) {
	for i := range states {
		states[i] = s.at(uint32(i))
	}
	return states
}
