// Package proto speaks the game's network protocol, as a client or as a server, on every supported
// version.
//
// There are three layers. A Stream carries bytes and never blocks. A Conn cuts them into frames,
// with compression and encryption. A Codec turns frames into packets and back. A Session joins the
// three, and is what most callers want.
//
// A packet is a pointer to a struct that means the same on every version. Its fields method lists
// the layout once, for reading and writing alike, and kinds.go says where it may travel. Fields
// that a version lacks are not sent and arrive as zero, unless the struct says otherwise.
package proto

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/wire"
)

// Packet is a pointer to one of this package's packet structs.
type Packet interface{ fields(*wire.Codec, *scope) }

// A chooser is a packet whose contents decide which of its names it travels under. An empty name
// means that the version cannot say this.
type chooser interface{ wireName(*wire.Codec) string }

type empty struct{}

func (empty) fields(*wire.Codec, *scope) {}

// Unhandled is a packet of the version that Golem has no struct for. Its frame holds the contents.
type Unhandled struct {
	empty
	Name string
}

// Direction is which way a packet travels.
type Direction uint8

// The two directions.
const (
	Clientbound Direction = iota
	Serverbound
)

func (d Direction) String() string { return pick(d == Clientbound, "clientbound", "serverbound") }

// State is a stage of a connection. Each has its own packets.
type State uint8

// The states.
const (
	Handshaking State = iota
	Status
	Login
	Configuration
	Play
)

var stateNames = [...]string{"handshaking", "status", "login", "configuration", "play"}

func (s State) String() string { return stateNames[s] }

// ErrNoSuchPacket means that the version has no such packet in this state and direction.
var ErrNoSuchPacket = errors.New("there is no such packet")

// PacketError is a packet that could not be read or written. The connection carries on.
type PacketError struct {
	Name string
	// Partial holds the fields that were read before the fault, such as a window's number, or is nil.
	Partial Packet
	Err     error
}

func (e *PacketError) Error() string { return fmt.Sprintf("packet %s: %v", e.Name, e.Err) }
func (e *PacketError) Unwrap() error { return e.Err }

// scope is what a packet's layout may depend on besides the version.
type scope struct {
	registries
	state     State
	name      string // on the wire, of the packet in hand
	chatIndex int    // player messages since joining
	unlit     bool   // light levels are passed over
	// meant is set by a packet being read that turns out to be another of the same name.
	meant Packet
}

// only is the action of an old packet that had several, and reports whether it is the wanted one.
func (in *scope) only(c *wire.Codec, wanted int) bool {
	action := wanted
	if wire.VarInt(c, &action); action != wanted {
		in.passOver(c)
	}
	return action == wanted
}

// passOver makes the packet being read an Unhandled.
func (in *scope) passOver(c *wire.Codec) {
	wire.SkipBytes(len(c.Bytes()))(c)
	in.meant = &Unhandled{Name: in.name}
}

// Codec turns one connection's frames into packets and back. It follows the state and the
// server's registries from the packets that pass, so it must see them in order. It needs no
// socket: a recording replays through it.
type Codec struct {
	wire   wire.Codec
	routes *routes
	states [2]State // the directions change state at different moments
	scope  scope
	body   []byte
}

// NewCodec starts in Handshaking.
func NewCodec(game *data.Game) *Codec {
	c := new(Codec)
	c.SetGame(game)
	return c
}

// Game returns the version in use.
func (c *Codec) Game() *data.Game { return c.wire.Game }

// SetGame changes the version, as a server that speaks several does after the Handshake.
func (c *Codec) SetGame(game *data.Game) { c.wire.Game, c.routes = game, routesOf(game) }

// State returns the state that the next packet in a direction belongs to.
func (c *Codec) State(d Direction) State { return c.states[d] }

// SetState puts both directions in a state, to start in the middle of a connection.
func (c *Codec) SetState(s State) { c.states = [2]State{s, s} }

// Name returns the name of a frame that is about to be decoded, or "" for an unknown one.
func (c *Codec) Name(d Direction, f Frame) string { return c.routes[d][c.states[d]].byID(f.ID).name }

// Decode reads a frame. The packet does not refer to the frame's bytes. Any error is a *PacketError.
func (c *Codec) Decode(d Direction, f Frame) (Packet, error) {
	r := c.routes[d][c.states[d]].byID(f.ID)
	switch {
	case r.name == "":
		return nil, c.missing(fmt.Sprintf("%#02x", f.ID), d)
	case r.make == nil:
		return &Unhandled{Name: r.name}, nil
	}
	p := r.make()
	c.scope.state, c.scope.name, c.scope.meant = c.states[d], r.name, nil
	c.wire.Read(f.Body)
	if p.fields(&c.wire, &c.scope); len(c.wire.Bytes()) > 0 {
		c.wire.Fail("%d bytes are left over", len(c.wire.Bytes()))
	}
	err := c.wire.Err()
	c.wire.Read(nil) // lets go of the frame
	p = cmp.Or(c.scope.meant, p)
	if err != nil {
		return nil, &PacketError{Name: r.name, Partial: p, Err: err}
	}
	c.follow(d, p)
	return p, nil
}

// Encode writes a packet, which it does not change. The frame's body is valid until the next
// call. Any error is a *PacketError.
func (c *Codec) Encode(d Direction, p Packet) (Frame, error) {
	f, err := c.encode(&c.body, d, p)
	c.body = emptied(c.body)
	return f, err
}

func (c *Codec) encode(buffer *[]byte, d Direction, p Packet) (Frame, error) {
	r, ok := c.route(d, p)
	if !ok {
		return Frame{}, c.missing(strings.TrimPrefix(fmt.Sprintf("%T", p), "*proto."), d)
	}
	c.scope.state, c.scope.name = c.states[d], r.name
	c.wire.Write((*buffer)[:0])
	p.fields(&c.wire, &c.scope)
	body, err := c.wire.Bytes(), c.wire.Err()
	*buffer = body
	c.wire.Write(nil)
	if err != nil {
		return Frame{}, &PacketError{Name: r.name, Err: err}
	}
	c.follow(d, p)
	return Frame{r.id, body}, nil
}

// Has reports whether the version has the packet in the present state of a direction.
func (c *Codec) Has(d Direction, p Packet) bool {
	_, ok := c.route(d, p)
	return ok
}

func (c *Codec) route(d Direction, p Packet) (route, bool) {
	choice, chooses := p.(chooser)
	for _, r := range c.routes[d][c.states[d]].of(p) {
		if !chooses || choice.wireName(&c.wire) == r.name {
			return r, true
		}
	}
	return route{}, false
}

func (c *Codec) missing(name string, d Direction) error {
	return &PacketError{Name: name, Err: fmt.Errorf("%w %s during %s on %s", ErrNoSuchPacket, d, c.states[d], c.Game().Name)}
}

// follow takes note of what a packet changes for those after it.
func (c *Codec) follow(d Direction, p Packet) {
	switch p := p.(type) {
	case *Handshake:
		c.SetState(pick(p.Intent == IntentStatus, Status, Login))
	case *LoginSuccess:
		if c.wire.Before(wire.V1_20_2) {
			c.SetState(Play)
		} else {
			c.states[d] = Configuration
		}
	case *LoginAcknowledged, *StartConfiguration, *ConfigurationAcknowledged:
		c.states[d] = Configuration
	case *FinishConfiguration:
		c.states[d] = Play
	case *RegistryData:
		c.scope.learn(&c.wire, p.Registries)
	case *JoinGame:
		c.scope.chatIndex = 0
	case *Chat:
		if p.Kind == ChatPlayer {
			c.scope.chatIndex++
		}
	}
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
