package gateway

import (
	"errors"
	"fmt"
	"net/netip"
	"sync"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

// visit is a client's connection, and the one to the server that is made for it. One goroutine owns it.
type visit struct {
	*Gateway
	client, server *proto.Conn
	stream         *rationed
	// codec follows the state of both connections, which is the same.
	codec      *proto.Codec
	leaveLobby func()

	// player has a name once that has been proved.
	player    proto.Forwarded
	forwarded bool
	// id is the server's for the player, once it has let them in.
	id uuid.UUID
	// playing is set once the server has put the player into a world.
	playing bool

	lines   chan string
	running sync.WaitGroup
}

func newVisit(g *Gateway, stream proto.Stream, from netip.Addr, leaveLobby func()) *visit {
	v := &visit{Gateway: g, stream: &rationed{Stream: stream}, codec: proto.NewCodec(data.Latest()), leaveLobby: leaveLobby}
	v.client, v.player.Address = proto.NewConn(v.stream), from.String()
	return v
}

// ends returns the connections that a packet of a direction comes from and goes to.
func (v *visit) ends(d proto.Direction) (from, to *proto.Conn) {
	if d == proto.Clientbound {
		return v.server, v.client
	}
	return v.client, v.server
}

// send queues a packet of the gateway's own.
func (v *visit) send(d proto.Direction, p proto.Packet) error {
	f, err := v.codec.Encode(d, p)
	if err != nil {
		return err
	}
	_, to := v.ends(d)
	return to.WriteFrame(f)
}

// refusal is an error that the player is told.
type refusal struct {
	reason text.Component
	// cause, if there is one, is for the admin.
	cause error
}

func (r *refusal) Error() string { return r.reason.String() }

// turnAway gives one of the game's own reasons.
func turnAway(key string) error { return &refusal{reason: text.Translate(key)} }

func turnAwayf(format string, args ...any) error {
	return &refusal{reason: text.Literal(fmt.Sprintf(format, args...))}
}

// misconfigured tells the player nothing about the server's set-up.
func misconfigured(cause error) error {
	return &refusal{text.Literal("This server's gateway is not set up properly. Its admin will find the reason in Golem's log."), cause}
}

// end closes both connections, after the reason if the error has one.
func (v *visit) end(err error) {
	if r, told := errors.AsType[*refusal](err); told {
		if r.cause != nil {
			v.config.Log.Warn("the gateway turned a player away", "player", v.player.Name, "error", fault.From(r.cause).Line())
		}
		_ = v.send(proto.Clientbound, &proto.Disconnect{Reason: r.reason}) // a request for the status has no such packet
	}
	_ = v.client.Close()
	if v.server != nil {
		_ = v.server.Close()
	}
	if v.lines != nil {
		close(v.lines)
	}
	v.running.Wait()
	<-v.stream.Done()
}
