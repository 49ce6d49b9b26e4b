package bot

import (
	"errors"
	"io"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/proto"
)

// packetsPerTick lets the body go on, and Do get its turn, however fast a server sends.
const packetsPerTick = 20_000

// link is the bookkeeping of a connection.
type link struct {
	stageAt, heardAt int  // ticks
	played           bool // it has reached Playing
	death            error
	respawnAt        int // the tick from which another request may be sent
	sequence         int32
}

// Send sends packets and applies them to the state. A packet that the version lacks is an error, as is
// any packet of play while a proxy has taken the player out of it.
func (b *Bot) Send(packets ...proto.Packet) error {
	for _, p := range packets {
		if b.stage == Ended {
			return b.err
		}
		sealed, err := b.seal(p)
		if err != nil {
			return err
		}
		if err := b.session.Send(p); err != nil {
			if _, one := errors.AsType[*proto.PacketError](err); one {
				return err
			}
			b.end(b.lost(err))
			return b.err
		}
		b.chat = sealed
		b.ApplySent(p)
	}
	return nil
}

// Has reports whether the version has a packet for the bot to send now.
func (b *Bot) Has(p proto.Packet) bool { return b.session.Has(p) }

// NextSequence numbers an action on a block or with an item, for the server to acknowledge.
func (b *Bot) NextSequence() int32 {
	b.link.sequence++
	return b.link.sequence
}

// offer sends those of the bot's own packets that the version has.
func (b *Bot) offer(packets ...proto.Packet) {
	for _, p := range packets {
		if b.stage != Ended && b.Has(p) {
			if err := b.Send(p); err != nil && b.stage != Ended {
				b.log.Error("a packet could not be written", "error", err)
			}
		}
	}
}

func (b *Bot) receive() {
	for n := 0; n < packetsPerTick && b.stage != Ended; n++ {
		p, err := b.session.Receive()
		if p == nil && err == nil {
			break
		}
		b.link.heardAt = b.Ticks
		if err != nil {
			b.failedToRead(err)
			continue
		}
		b.Apply(p)
		b.answer(p)
		b.received = append(b.received, p)
	}
	b.finishLoading()
}

func (b *Bot) failedToRead(err error) {
	bad, one := errors.AsType[*proto.PacketError](err)
	switch {
	case !one:
		b.end(b.lost(err))
	case b.stage == LoggingIn: // no step of a login can be skipped
		b.end(fault.New(Rejected, "%s does not log players in as version %s does: %w", b.address, b.Game.Name, err).
			WithHint("check the address, and leave the version out to have it detected"))
	default:
		if b.Skipped()[bad.Name] == 0 {
			b.log.Warn("skipped a packet", "error", err)
		}
		b.Unreadable(bad)
		switch bad.Partial.(type) {
		case *proto.Disconnect, *proto.Chat: // the server counts a signed message whether or not it could be read
			b.answer(bad.Partial)
		}
	}
}

func (b *Bot) lost(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the server closed it and gave no reason")
	}
	return fault.New(b.endCode(Rejected), "lost the connection to %s during %s: %w", b.address, b.stage, err).
		WithHint("connect again; if it keeps happening, the server's log may say why")
}

// answer does what the official client does on a packet, besides remembering it.
func (b *Bot) answer(packet proto.Packet) {
	switch p := packet.(type) {
	case *proto.KeepAlive:
		b.offer(p)
	case *proto.Ping:
		b.offer(&proto.Pong{ID: p.ID})
	case *proto.Teleport:
		b.offer(&proto.TeleportConfirm{ID: p.ID}, &proto.Move{Moved: true, Turned: true, Pos: b.Body.Pos, Rotation: b.Body.Look})
	case *proto.Rotate:
		b.offer(&proto.Move{Turned: true, Rotation: b.Body.Look})
	case *proto.CorrectVehicle:
		b.reportBoat()
	case *proto.ChunkBatchFinished:
		const fastest = 64
		b.offer(&proto.ChunkBatchReceived{ChunksPerTick: fastest})
	case *proto.Transaction:
		if !p.Accepted {
			b.offer(&proto.Transaction{Window: p.Window, Action: p.Action, Accepted: true})
		}
	case *proto.Chat:
		b.acknowledge(p)
	case *proto.CommandTree:
		b.chat.commands = p
	case *proto.GameEvent:
		if p.Kind == proto.GameWon {
			b.offer(&proto.ClientCommand{Action: proto.RequestRespawn})
		}
	case *proto.Disconnect:
		b.end(b.kicked(p))
	case *proto.Transfer:
		b.end(b.transferred(p))
	default:
		b.answerJoining(packet)
	}
}
