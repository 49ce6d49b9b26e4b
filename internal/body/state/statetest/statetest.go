// Package statetest lets tests compare what two bots, or a bot and its replay, know.
package statetest

import (
	"fmt"
	"hash/crc32"
	"math"
	"strings"

	"github.com/golem/golem/internal/body/state"
)

// Describe writes out a state as lines of text, with a checksum for its blocks. It leaves out what passes
// no wire: the body's speed, what reflexes note, and the ticks since the last packet.
func Describe(s *state.State) string {
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	entity := func(e *state.Entity) {
		line("entity %d %v %v at %v %v %v facing %v holding %v effects %v", e.ID, e.UUID, e, e.Pos.X, e.Pos.Y, e.Pos.Z, e.Rotation, e.Item(), e.Effects())
	}
	line("%s on %+v in %s, %v", s.Game.Name, s.Server, s.Dimension, s.Weather)
	line("health %v food %d mode %d %+v %+v", s.Self.Health, s.Self.Food, s.Self.GameMode, s.Self.Abilities, s.Self.Experience)
	entity(&s.Self.Entity)
	for _, e := range s.Entities.Near(s.Self.Pos, math.Inf(1)) {
		entity(e)
	}
	line("players %v", s.Players.All())
	line("selected %d, cursor %v, window %d", s.Inventory.Selected, s.Inventory.Cursor, s.Windows.OpenID())
	for slot, stack := range s.Inventory.Slots {
		if !stack.Empty() {
			line("slot %d: %v", slot, stack)
		}
	}
	blocks := crc32.NewIEEE()
	for _, pos := range s.World.Chunks() {
		const anyBiomes = 1 << 16
		fmt.Fprint(blocks, pos)
		blocks.Write(s.World.Column(pos).Wire(anyBiomes).Data)
	}
	line("%d chunks, checksum %08x; skipped %v", s.World.Len(), blocks.Sum32(), s.Skipped())
	for _, e := range s.Log.Since(0) {
		if e.Kind != state.Reflex {
			line("tick %d %s %s: %s", e.Tick, e.Kind, e.Name, e.Text)
		}
	}
	return b.String()
}
