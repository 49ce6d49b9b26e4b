package mirror

import (
	"errors"
	"time"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

const (
	// maxBacklog is how many bytes a viewer may leave unread: the chunks of a view of 12, and as many again.
	maxBacklog = 96 << 20
	// packetsPerBeat is how much of a viewer's talk is read. A real client sends a handful.
	packetsPerBeat = 64
	// compressFrom is high, since a viewer is near and only the largest packets need it to fit a frame.
	compressFrom = 1 << 18

	loginBeats     = int(30 * time.Second / beat)
	keepAliveBeats = int(10 * time.Second / beat)
)

// stage is what a viewer's connection waits for.
type stage uint8

const (
	greeting stage = iota
	asking         // for the status
	naming
	queueing // until the bot is in a world
	acknowledging
	configuring
	watching
	gone
)

// viewer is one connection to the mirror. It logs in as the bot's own player, whatever name it gives.
type viewer struct {
	relay   *relay
	session *proto.Session
	stage   stage
	beats   int
	// pins counts the teleports, and pinned says that there was one in this beat.
	pins   int32
	pinned bool
}

func newViewer(r *relay, stream proto.Stream) *viewer {
	return &viewer{relay: r, session: proto.NewSession(stream, r.codec.Game(), proto.Server)}
}

// poll is one beat.
func (v *viewer) poll() {
	for n := 0; n < packetsPerBeat && v.stage != gone; n++ {
		packet, err := v.session.Receive()
		if _, one := errors.AsType[*proto.PacketError](err); err != nil && (!one || v.stage != watching) {
			v.close()
		} else if packet == nil && err == nil {
			break
		} else if v.stage == watching {
			v.undo(packet)
		} else {
			v.negotiate(packet)
		}
	}
	switch v.beats++; {
	case v.stage == watching:
		if v.beats%keepAliveBeats == 0 {
			v.show(&proto.KeepAlive{ID: int64(v.beats)})
		}
		if !v.pinned {
			v.pin()
		}
		v.pinned = false
	case v.stage == queueing && v.relay.refusal != "":
		v.kick(v.relay.refusal)
	case v.stage == queueing && v.relay.ready():
		v.logIn()
	case v.beats > loginBeats:
		v.kick("The login took too long.")
	}
}

func (v *viewer) negotiate(packet proto.Packet) {
	r, game := v.relay, v.session.Game()
	switch p := packet.(type) {
	case *proto.Handshake:
		if v.stage = naming; p.Intent == proto.IntentStatus {
			v.stage = asking
		} else if p.Protocol != int(game.Protocol) {
			v.kick("This mirror needs a client of version " + game.Name + ".")
		}
	case *proto.StatusRequest:
		status := &proto.ServerStatus{Description: text.Literal("Through the eyes of " + r.Self.Name + " (read-only)")}
		status.Version.Name, status.Version.Protocol, status.Players.Max = game.Name, int(game.Protocol), maxViewers
		r.each(func(*viewer) { status.Players.Online++ })
		v.send(status.Response())
	case *proto.StatusPing:
		v.send(p)
		v.close()
	case *proto.LoginStart:
		if v.stage == naming {
			v.stage = queueing
		}
	case *proto.LoginAcknowledged:
		if v.stage != acknowledging {
			v.close()
			return
		}
		v.stage = configuring
		v.write(r.configuration.frames()...)
		v.send(&proto.FinishConfiguration{})
	case *proto.FinishConfiguration:
		v.enter()
	}
}

func (v *viewer) logIn() {
	self := &v.relay.Self
	v.stage = acknowledging
	v.send(&proto.SetCompression{Threshold: compressFrom})
	if v.send(&proto.LoginSuccess{UUID: self.UUID, Name: self.Name}); !v.session.Game().Features.Configuration {
		v.enter()
	}
}

func (v *viewer) enter() {
	if v.stage != gone {
		v.stage = watching
		v.recall()
	}
}

// undo takes back what a client has already shown its player, in the belief that a server would agree.
func (v *viewer) undo(packet proto.Packet) {
	r := v.relay
	restore := func(sequence int32, blocks ...geom.Pos) {
		for _, pos := range blocks {
			if r.World.Loaded(pos) {
				v.show(r.block(pos))
			}
		}
		v.show(append(r.windows(), &proto.BlockAck{Sequence: sequence})...)
	}
	switch p := packet.(type) {
	case *proto.TeleportConfirm:
		r.onWatch()
	case *proto.Dig:
		restore(p.Sequence, p.Pos)
	case *proto.UseOnBlock:
		restore(p.Sequence, p.Pos, p.Pos.Side(p.Face))
	case *proto.UseItem:
		restore(p.Sequence)
	case *proto.Click, *proto.CreativeSlot, *proto.SelectSlot:
		v.show(r.windows()...)
	}
}

// pin puts the viewer where the bot is. It also stops whatever motion the viewer's keys or gravity began.
func (v *viewer) pin() {
	if self := &v.relay.Self; self.Placed {
		v.pins, v.pinned = v.pins+1, true
		v.show(&proto.Teleport{ID: v.pins, Placement: proto.Placement{Pos: self.Pos, Rotation: self.Rotation}})
	}
}

// show sends packets of play.
func (v *viewer) show(packets ...proto.Packet) {
	for _, p := range packets {
		if f, ok := v.relay.encode(p); ok {
			v.write(f)
		}
	}
}

func (v *viewer) write(frames ...proto.Frame) {
	for _, f := range frames {
		if v.stage != gone && (v.session.WriteFrame(f) != nil || v.session.Stream().Backlog() > maxBacklog) {
			v.close()
		}
	}
}

// send is for the packets that change the state of the viewer's own connection.
func (v *viewer) send(p proto.Packet) {
	if v.stage != gone && v.session.Send(p) != nil {
		v.close()
	}
}

func (v *viewer) kick(reason string) {
	v.send(&proto.Disconnect{Reason: text.Literal(reason)})
	v.close()
}

func (v *viewer) close() {
	v.stage = gone
	_ = v.session.Close() // which cannot fail on a socket
}
