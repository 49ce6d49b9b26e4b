package practice

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

const (
	// localAddress is what the official log calls a connection in memory.
	localAddress = "local"

	loginTicks     = 600
	keepAliveTicks = 300

	// What a client sends beyond these waits for the next tick, so that a flood delays nobody else.
	packetsPerTick = 500
	bytesPerTick   = 1 << 20
)

// client is one connection, from its handshake on.
type client struct {
	srv     *Server
	session *proto.Session
	address string
	stage   stage
	name    string
	player  *Player
	// viewDistance is what the client has asked for, or 0.
	viewDistance int

	// deadline is the tick by which the login must be over or, in play, of the next keep-alive.
	deadline int64
	// challenge is the keep-alive that has not been answered, or 0.
	challenge int64

	closed   bool
	farewell string
}

func (c *client) remote() bool { return c.address != localAddress }

func (c *client) receive() {
	for packets, size := 0, 0; !c.closed && packets < packetsPerTick && size < bytesPerTick; packets++ {
		frame, ok, err := c.session.ReadFrame()
		if !ok {
			c.failed(err)
			break
		}
		size += len(frame.Body)
		packet, err := c.session.Decode(frame)
		if err != nil {
			c.failed(err)
			break
		}
		c.handle(packet)
	}
	if !c.closed && c.srv.tick >= c.deadline {
		c.overdue()
	}
}

// failed ends the connection after an error in reading, if there was one.
func (c *client) failed(err error) {
	_, malformed := errors.AsType[*proto.PacketError](err)
	switch {
	case malformed || errors.Is(err, proto.ErrFraming):
		c.reject("%v", err)
	case err != nil:
		c.close("Disconnected")
	}
}

// reject ends a connection that has broken the protocol.
func (c *client) reject(format string, args ...any) {
	detail := fmt.Sprintf(format, args...)
	c.srv.correct(cmp.Or(c.name, c.address), BadPacket, detail)
	c.kick(text.Translate("disconnect.genericReason", text.Literal("Internal Exception: "+detail)))
}

func (c *client) handle(packet proto.Packet) {
	switch packet := packet.(type) {
	case *proto.ClientSettings:
		c.viewDistance = packet.ViewDistance
	case *proto.KeepAlive:
		if c.challenge == 0 || packet.ID != c.challenge {
			c.timeOut("answered keep-alive %d, which was not asked", packet.ID)
		}
		c.challenge = 0
	default:
		if c.player != nil {
			c.player.handle(packet)
		} else {
			c.negotiate(packet)
		}
	}
}

func (c *client) overdue() {
	switch {
	case c.player == nil:
		c.kick(text.Translate("multiplayer.disconnect.slow_login"))
	case c.challenge != 0:
		c.timeOut("left a keep-alive unanswered for %d ticks", keepAliveTicks)
	default:
		c.challenge, c.deadline = c.srv.tick, c.srv.tick+keepAliveTicks
		c.send(&proto.KeepAlive{ID: c.challenge})
	}
}

func (c *client) timeOut(format string, args ...any) {
	c.srv.correct(c.name, KeepAliveMissed, fmt.Sprintf(format, args...))
	c.kick(text.Translate("disconnect.timeout"))
}

// send passes over a packet that the version does not have.
func (c *client) send(packet proto.Packet) {
	if c.closed {
		return
	}
	err := c.session.Offer(packet)
	if _, ours := errors.AsType[*proto.PacketError](err); ours {
		c.srv.report(fmt.Errorf("send to %s: %w", cmp.Or(c.name, c.address), err))
	} else if err != nil {
		c.close(err.Error())
	}
}

func (c *client) kick(reason text.Component) {
	c.send(&proto.Disconnect{Reason: reason})
	c.close(c.srv.English(reason))
}

func (c *client) close(farewell string) {
	if !c.closed {
		c.closed, c.farewell = true, farewell
		_ = c.session.Close() // closing a stream cannot fail
	}
}
