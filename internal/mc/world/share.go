package world

import (
	"encoding/binary"
	"hash/maphash"
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/golem/golem/internal/mc/data"
)

// Bots on one server are sent the same sections. This table lets them hold one copy between them,
// for as long as any of them does, and spares all but the first the decoding.
var shared = struct {
	sync.Mutex
	seed     maphash.Seed
	sections map[sectionKey]weak.Pointer[Section]
}{seed: maphash.MakeSeed(), sections: map[sectionKey]weak.Pointer[Section]{}}

type sectionKey struct {
	game *data.Game
	hash uint64
}

// shareSection returns the section that a container describes.
func shareSection(game *data.Game, c container) (*Section, error) {
	key := sectionKey{game, maphash.Bytes(shared.seed, c.raw)}
	shared.Lock()
	s := shared.sections[key].Value()
	shared.Unlock()
	if s != nil && c.describes(s) {
		return s, nil
	}

	s = &Section{cells: c.cells(SectionVolume)}
	if c.palette != nil {
		s.palette = make([]data.State, len(c.palette))
		for i, id := range c.palette {
			s.palette[i] = data.State(id)
		}
	}
	if err := s.survey(game); err != nil {
		return nil, err
	}
	shared.Lock()
	shared.sections[key] = weak.Make(s)
	shared.Unlock()
	runtime.AddCleanup(s, forgetSection, key)
	return s, nil
}

func forgetSection(key sectionKey) {
	shared.Lock()
	defer shared.Unlock()
	if shared.sections[key].Value() == nil { // or else a newer section has taken the key
		delete(shared.sections, key)
	}
}

// describes guards against two sections with one hash.
func (c container) describes(s *Section) bool {
	sameState := func(id uint16, state data.State) bool { return id == uint16(state) }
	if c.width != int(s.cells.bits) || !slices.EqualFunc(c.palette, s.palette, sameState) {
		return false
	}
	for i := range len(c.longs) / 8 {
		if binary.BigEndian.Uint64(c.longs[8*i:]) != s.cells.longs[i] {
			return false
		}
	}
	return true
}
