package verify

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/golem/golem/internal/body/record"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/run/evidence"
)

const (
	// startTicks is ample for a server to send a newcomer's inventory.
	startTicks = 40
	// farTeleport, in blocks, is more than a server moves a player to correct them.
	farTeleport = 16
)

// conduct is what the packets show.
type conduct struct {
	witness evidence.Witness
	sighted []evidence.Sighting
	camera  camera
	// spans has one entry for each segment, and final is the state after the last.
	spans             []span
	final             *state.State
	frames, teleports int

	brands []string
	// The start lasts until the first act, or for startTicks. The player stood in startedIn, and held headStart.
	started              bool
	standing             int // ticks
	startedIn, headStart string
	// Each of these describes the first breach of its rule.
	otherMode, command, afterExit string
	// vigil is set while the player has been alive since dusk, and dawn once that lasted a night.
	vigil, dawn bool
}

// span is the ticks of a segment's first act, or 0, and of its last packet.
type span struct{ firstAct, last int }

func (c *conduct) replay(run *evidence.Run) error {
	for segment := 1; segment <= run.Last().Segment; segment++ {
		c.spans = append(c.spans, span{})
		c.camera.rest()
		final, err := run.Replay(segment, record.Listener{Packet: c.packet, Tick: c.tick})
		if err != nil {
			return err
		}
		c.final, c.spans[segment-1].last = final, final.Ticks
	}
	return nil
}

func (c *conduct) place(s *state.State) string {
	return fmt.Sprintf("at tick %d of segment %d", s.Ticks, len(c.spans))
}

func (c *conduct) packet(s *state.State, d proto.Direction, packet proto.Packet) {
	c.frames++
	c.camera.packet(s, d, packet)
	if d == proto.Clientbound {
		if !c.started {
			c.noteStart(s)
		}
		if _, moved := packet.(*proto.Teleport); moved {
			c.noteTeleport(s)
		}
		if s.Dimension != "" && s.Self.GameMode != proto.Survival && c.otherMode == "" {
			c.otherMode = fmt.Sprintf("%v mode %s", s.Self.GameMode, c.place(s))
		}
		return
	}
	if what := forbidden(packet); what != "" && c.command == "" {
		c.command = what + " " + c.place(s)
	}
	if !acts(packet) {
		return
	}
	span := &c.spans[len(c.spans)-1]
	c.started, span.firstAct = true, cmp.Or(span.firstAct, s.Ticks)
	if c.witness.Exit.Data != nil && c.afterExit == "" {
		c.afterExit = fmt.Sprintf("%T %s", packet, c.place(s))
	}
}

// noteStart follows the player while nothing that they hold can have been earned.
func (c *conduct) noteStart(s *state.State) {
	c.startedIn = cmp.Or(c.startedIn, s.Dimension)
	for _, stack := range s.Inventory.Slots {
		if !stack.Empty() && c.headStart == "" {
			c.headStart = stack.String()
		}
	}
}

// noteTeleport leaves out an arrival in a world, which the state does not log as one.
func (c *conduct) noteTeleport(s *state.State) {
	for _, e := range s.Log.Since(s.Log.Last() - 1) {
		if e.Kind == state.Teleport && e.Tick == s.Ticks && e.Amount > farTeleport {
			c.teleports++
		}
	}
}

// forbidden names a packet that no run sends. Chat counts, since plugins take commands by it.
func forbidden(packet proto.Packet) string {
	switch p := packet.(type) {
	case *proto.SendCommand:
		return fmt.Sprintf("the command %.80q", p.Command)
	case *proto.SendChat:
		return fmt.Sprintf("the message %.80q", p.Message)
	case *proto.CreativeSlot:
		return "an item from the creative menu"
	case *proto.Unhandled:
		return "the packet " + p.Name
	}
	return ""
}

// acts tells the packets that a player means from those that any client sends while it stands.
func acts(packet proto.Packet) bool {
	switch p := packet.(type) {
	case *proto.Dig:
		return p.Action != proto.AbortDigging && p.Action != proto.ReleaseItem
	case *proto.PlayerCommand:
		return p.Action == proto.StartSprinting || p.Action == proto.StartSneaking
	case *proto.UseOnBlock, *proto.UseItem, *proto.Interact, *proto.Click, *proto.Swing:
		return true
	}
	return forbidden(packet) != ""
}

func (c *conduct) tick(s *state.State) {
	for _, news := range c.witness.Tick(len(c.spans), s) {
		c.sighted = append(c.sighted, evidence.Sighting{Segment: len(c.spans), Tick: s.Ticks, Data: news})
	}
	if c.camera.endTick(s); c.camera.breach != "" && c.camera.breachAt == "" {
		c.camera.breachAt = c.place(s)
	}
	if !c.started && s.Self.Placed && s.OwnView().Loaded {
		c.standing++
		c.started = c.standing > startTicks
	}
	if brand := s.Server.Brand; brand != "" && !slices.Contains(c.brands, brand) && len(c.brands) < 8 {
		c.brands = append(c.brands, brand)
	}
	// Monsters appear from this time of day on.
	const dark = 13_000
	switch night := s.Clock.Night(); {
	case s.Self.Dead:
		c.vigil = false
	case !s.Self.Placed || s.Clock.DayTime == 0:
	case night && s.Clock.TimeOfDay() < dark:
		c.vigil = true
	case !night && c.vigil:
		c.dawn = true
	}
}
