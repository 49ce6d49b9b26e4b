package state

import (
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// Gestures is what the player has been seen to do, going by the packets that it sent.
type Gestures struct {
	// SwungAt and ClickedAt are the ticks of the last swing of an arm and the last click in a window, or 0.
	SwungAt, ClickedAt int
	// ClickedIn is the id of that window.
	ClickedIn int
	// SelectedAt is the tick of the last choice of a hotbar slot, or 0.
	SelectedAt int
	Sneaking   bool
}

// Blast is an explosion.
type Blast struct {
	Center geom.Vec
	Tick   int
}

func (s *State) noteGesture(packet proto.Packet) {
	switch g := &s.Gestures; p := packet.(type) {
	case *proto.Swing:
		g.SwungAt = s.Ticks
	case *proto.Click:
		g.ClickedAt, g.ClickedIn = s.Ticks, p.Window
	case *proto.SelectSlot:
		g.SelectedAt = s.Ticks
	case *proto.Input:
		g.Sneaking = p.Sneak
	case *proto.PlayerCommand:
		if p.Action == proto.StartSneaking || p.Action == proto.StopSneaking {
			g.Sneaking = p.Action == proto.StartSneaking
		}
	}
}

func (s *State) noteBlast(center geom.Vec) {
	const kept = 16
	s.Blasts = append(s.Blasts[max(len(s.Blasts)+1-kept, 0):], Blast{withinBox(center, worldLimit), s.Ticks})
}
