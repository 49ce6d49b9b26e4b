package mirror

import (
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

// relay turns the bot's connection into what viewers are sent. The mirror's goroutine owns it.
type relay struct {
	*state.State
	// codec has seen the server's registries, so it writes all packets of play.
	codec   *proto.Codec
	viewers []*viewer
	memory
	// onWatch is called whenever a viewer has come to stand in the world.
	onWatch func()
	// refusal is why nobody may watch any more, or "".
	refusal string

	windowsStale bool
	crack        proto.BlockCrack
}

func newRelay(game *data.Game, name string, id uuid.UUID, onWatch func()) *relay {
	r := &relay{State: state.New(game, name, id), codec: proto.NewCodec(game), onWatch: onWatch, crack: noCrack}
	if r.codec.SetState(proto.Play); game.Features.Configuration {
		r.codec.SetState(proto.Configuration)
	}
	return r
}

// ready reports whether there is a world to bring a viewer into.
func (r *relay) ready() bool { return r.Dimension != "" && r.Self.Placed }

func (r *relay) follow(f tapped) {
	if r.Ticks < f.tick {
		r.flush()
	}
	for r.Ticks < f.tick {
		r.Advance()
	}
	configuring := r.codec.State(f.direction) == proto.Configuration
	name := r.codec.Name(f.direction, f.Frame)
	packet, err := r.codec.Decode(f.direction, f.Frame)
	switch unreadable, bad := errors.AsType[*proto.PacketError](err); {
	case bad:
		r.Unreadable(unreadable)
	case f.direction == proto.Serverbound:
		r.ApplySent(packet)
		r.imitate(packet)
	case configuring:
		r.Apply(packet)
		r.configure(packet, name, f.Frame)
	default:
		r.leave(packet)
		r.Apply(packet)
		r.pass(packet, name, f.Frame)
	}
}

// leave starts afresh when a proxy moves the bot to another server, whose registries may differ.
func (r *relay) leave(packet proto.Packet) {
	switch packet.(type) {
	case *proto.StartConfiguration, *proto.JoinGame:
		if r.Dimension != "" {
			r.dismiss("The bot has moved to another server. Join again to follow it.")
			r.memory = memory{}
		}
	}
}

func (r *relay) configure(packet proto.Packet, name string, f proto.Frame) {
	switch packet.(type) {
	case *proto.RegistryData, *proto.Tags, *proto.FeatureFlags:
		r.configuration.keep(fmt.Sprint(name, len(r.configuration.notes)), f)
	}
}

// pass shows what the server has sent. Only the kinds that are named here or in remember get through: never
// one that asks for an answer, sends a client elsewhere, offers it a download or carries a token.
func (r *relay) pass(packet proto.Packet, name string, f proto.Frame) {
	switch p := packet.(type) {
	case *proto.Teleport, *proto.Rotate:
		r.each((*viewer).pin)
	case *proto.WindowContents, *proto.SetSlot, *proto.SetCursor, *proto.SetPlayerSlot, *proto.HeldSlot:
		r.windowsStale = true
	case *proto.CloseWindow:
		r.closeWindow(p)
	case *proto.Chunk:
		r.passChunk(p, f)
	case *proto.DigAck:
		r.noteChange(p.Pos)
		r.show(r.block(p.Pos))
	case *proto.Passengers:
		if vehicle := r.Entities.Get(p.Vehicle); vehicle != nil {
			r.show(r.riders(vehicle))
		}
	case *proto.Chat:
		// A client that has missed a signed message refuses all that follow.
		line := &proto.Chat{Kind: proto.ChatSystem, Content: p.Line()}
		if p.Kind == proto.ChatActionBar {
			line.Kind = p.Kind
		}
		r.show(line)
	case *proto.Health, *proto.Time, *proto.Death, *proto.Title, *proto.BlockEvent, *proto.BlockCrack, *proto.WorldEvent, *proto.EntityEvent,
		*proto.EntityVelocity, *proto.EntityHead, *proto.Animation, *proto.Damage, *proto.HurtAnimation, *proto.Pickup:
		r.forward(f)
	default:
		if r.remember(packet, name, f) {
			r.forward(f)
		}
	}
}

// passChunk adds daylight where the server has sent no light, as the practice world does not to a bot that
// it steps. A screen would stay black.
func (r *relay) passChunk(p *proto.Chunk, f proto.Frame) {
	if r.kept == nil || r.World.Column(p.Pos) == nil {
		return
	}
	c := r.column(p.Pos)
	if p.Sections.Partial {
		c.later.keep(fmt.Sprint("sections", p.Sections.Mask), f)
		r.forward(f)
		return
	}
	daylight := func() proto.Light { return proto.Daylight(r.World.Height() / 16) }
	if apart := r.Game.ChunkLayout().Masked; apart && len(c.light.notes) == 0 {
		if light, ok := r.encode(&proto.ChunkLight{Pos: p.Pos, Light: daylight()}); ok {
			c.light.keep("daylight", light)
			r.forward(light)
		}
	} else if !apart {
		c.light = journal{}
		if len(p.Light.Sky.Lit)+len(p.Light.Sky.Dark)+len(p.Light.Block.Lit)+len(p.Light.Block.Dark) == 0 {
			p.Light = daylight()
			if lit, ok := r.encode(p); ok {
				f = lit
			}
		}
	}
	*c = column{chunk: f, light: c.light}
	r.forward(f)
}

// imitate shows what the bot has done, which a server never tells the player who did it.
func (r *relay) imitate(packet proto.Packet) {
	switch p := packet.(type) {
	case *proto.Move:
		r.each((*viewer).pin)
	case *proto.MoveVehicle:
		if boat := r.Self.Vehicle; boat != nil {
			r.noteMove(boat.ID)
			r.show(placement(boat))
		}
	case *proto.Swing:
		animation := proto.AnimateMainHand
		if p.Hand == proto.OffHand {
			animation = proto.AnimateOffHand
		}
		r.show(&proto.Animation{Entity: r.Self.ID, Animation: animation})
	case *proto.Click, *proto.CreativeSlot, *proto.SelectSlot:
		r.windowsStale = true
	case *proto.CloseWindow:
		r.closeWindow(p)
	}
}

func (r *relay) closeWindow(p *proto.CloseWindow) {
	r.window, r.windowsStale = journal{}, true
	r.show(p)
}

// noCrack is the dig of nobody. A client draws no cracks for its own player's id.
var noCrack = proto.BlockCrack{Entity: proto.NoEntity, Stage: -1}

// flush shows what is worked out once for each tick.
func (r *relay) flush() {
	if r.windowsStale {
		r.windowsStale = false
		r.show(r.windows()...)
	}
	crack := noCrack
	if d := r.Digging; d.Active {
		const stages = 10
		rate := r.DigRate(r.World.State(d.Pos), *r.Inventory.Held(), state.Stance{Airborne: !r.Self.OnGround})
		crack.Pos, crack.Stage = d.Pos, int(min(rate*float64(r.Ticks-d.Started)*stages, stages-1))
	}
	if crack != r.crack {
		r.crack = crack
		r.show(&crack)
	}
}

// windows returns the slots as the bot believes them to be, since a server keeps quiet about a click that
// went as foreseen.
func (r *relay) windows() []proto.Packet {
	var packets []proto.Packet
	for _, v := range slices.Compact([]*state.View{r.OwnView(), r.CurrentView()}) {
		packets = append(packets, &proto.WindowContents{Window: v.ID, StateID: v.StateID, Slots: v.Contents(), Cursor: r.Inventory.Cursor})
	}
	return append(packets, &proto.SetCursor{Stack: r.Inventory.Cursor}, &proto.HeldSlot{Slot: r.Inventory.Selected})
}

// riders leaves out the bot, since a viewer in its seat would steer.
func (r *relay) riders(vehicle *state.Entity) proto.Packet {
	p := &proto.Passengers{Vehicle: vehicle.ID}
	for _, rider := range vehicle.Passengers {
		if rider.ID != r.Self.ID {
			p.Passengers = append(p.Passengers, rider.ID)
		}
	}
	return p
}

func placement(e *state.Entity) proto.Packet {
	return &proto.EntityPosition{Entity: e.ID, Placement: proto.Placement{Pos: e.Pos, Rotation: e.Rotation}, OnGround: e.OnGround}
}

// encode returns a frame that may be kept. A packet that the version cannot carry is not shown.
func (r *relay) encode(p proto.Packet) (proto.Frame, bool) {
	f, err := r.codec.Encode(proto.Clientbound, p)
	return f.Clone(), err == nil
}

func (r *relay) each(do func(*viewer)) {
	for _, v := range r.viewers {
		if v.stage == watching {
			do(v)
		}
	}
}

func (r *relay) show(packets ...proto.Packet) { r.each(func(v *viewer) { v.show(packets...) }) }
func (r *relay) forward(f proto.Frame)        { r.each(func(v *viewer) { v.write(f) }) }
