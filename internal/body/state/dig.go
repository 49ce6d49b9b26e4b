package state

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// dropTicks is how long after a dig an item that appears in the block is taken to be its drop.
const dropTicks = 60

// Digging is the player's last dig. Its outcome is never predicted: the block stays until the server
// changes it or shows its drop.
type Digging struct {
	Pos  geom.Pos
	Face geom.Face
	// Active is set from the start of a dig to its end or abort.
	Active bool
	// Started is the tick at which the dig began.
	Started int
	// RestUntil is the tick before which the official client would not start on the next block.
	RestUntil int
	// Acknowledged is the last action whose outcome the server has sent, with Features.ActionSequences.
	Acknowledged int32

	dropUntil int  // the last tick at which a drop counts
	answered  bool // the server has sent the block since the last step of the dig
}

func (s *State) applySentDig(p *proto.Dig) {
	const restTicks = 5
	d := &s.Digging
	switch p.Action {
	case proto.StartDigging:
		d.Pos, d.Face, d.Started, d.Active, d.answered, d.dropUntil = p.Pos, p.Face, s.Ticks, true, false, 0
		if ticks, ok := s.DigTicks(s.World.State(p.Pos), *s.Inventory.Held(), s.Stance()); ok && ticks == 0 {
			d.Active, d.dropUntil = false, s.Ticks+dropTicks
		}
	case proto.FinishDigging:
		d.Active, d.answered, d.dropUntil, d.RestUntil = false, false, s.Ticks+dropTicks, s.Ticks+restTicks
	case proto.AbortDigging:
		d.Active, d.dropUntil = false, 0
	}
}

// noticeDrop serves the servers that tell everyone of a broken block but the one who broke it.
func (s *State) noticeDrop(at geom.Vec) {
	if d := &s.Digging; !d.answered && s.Ticks < d.dropUntil && at.Block() == d.Pos {
		s.setBlock(d.Pos, data.AirState)
	}
}
