package practice

import (
	"cmp"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/world"
)

// origin is the block of a new player's feet on the flat world and in the void.
var origin = geom.P(0, 5, 0)

var eachVersion = datatest.Each

// rig is a server with clients that send exactly what a test tells them to.
type rig struct {
	*Server
	*Dimension
	t       testing.TB
	puppets []*puppet
}

// newRig starts a flat world, unless the config says otherwise. The test fails if it ends with a
// correction that it has not expected.
func newRig(t testing.TB, config Config) *rig {
	t.Helper()
	config.Scenario = cmp.Or(config.Scenario, "flat")
	config.ViewDistance = cmp.Or(config.ViewDistance, minViewDistance)
	s, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Err(); err != nil {
			t.Error(err)
		}
		for _, c := range s.Corrections() {
			t.Errorf("unexpected correction: %v", c)
		}
	})
	return &rig{Server: s, Dimension: s.Overworld(), t: t}
}

// run steps the server, and lets every client read after each step.
func (r *rig) run(ticks int) {
	for range ticks {
		r.Step()
		for _, c := range r.puppets {
			c.read()
		}
	}
}

// expectCorrections checks the kinds of the corrections since the last call.
func (r *rig) expectCorrections(want ...Kind) {
	r.t.Helper()
	if got := r.Corrections(); !slices.EqualFunc(got, want, func(c Correction, kind Kind) bool { return c.Kind == kind }) {
		r.t.Errorf("corrections are %v, want %v", got, want)
	}
	r.ClearCorrections()
}

// expectBlock checks a block, and those of its properties that are written: "oak_door[open=true]".
func (r *rig) expectBlock(pos geom.Pos, want string) {
	r.t.Helper()
	got := r.states.Format(r.State(pos))
	parts := func(state string) []string {
		return strings.FieldsFunc(state, func(r rune) bool { return strings.ContainsRune("[,]", r) })
	}
	for _, part := range parts(want) {
		if !slices.Contains(parts(got), part) {
			r.t.Errorf("the block at %v is %s, want %s", pos, got, want)
			return
		}
	}
}

// puppet is a client that answers what the protocol demands, and otherwise does nothing by itself.
type puppet struct {
	*Player
	rig     *rig
	session *proto.Session
	// mute stops the answers.
	mute bool

	inbox    []proto.Packet
	world    *world.World
	at       geom.Vec // where the client believes it is
	goodbye  string   // the key of the reason for a kick
	hungUp   bool
	sequence int32
}

// connect opens a connection on which nothing has been sent.
func (r *rig) connect() *puppet {
	c := &puppet{rig: r, session: proto.NewSession(r.Dial(), r.game, proto.Client)}
	r.puppets = append(r.puppets, c)
	return c
}

// knock begins a login.
func (r *rig) knock(name string) *puppet {
	c := r.connect()
	c.send(proto.Address{Host: "localhost"}.Handshake(r.game, proto.IntentLogin), &proto.LoginStart{Name: name})
	return c
}

// join returns a player who stands at the spawn and has their surroundings.
func (r *rig) join(name string) *puppet {
	r.t.Helper()
	c := r.knock(name)
	r.run(6)
	if c.Player = r.Player(name); c.Player == nil || c.hungUp {
		r.t.Fatalf("%s did not join: %s %v", name, c.goodbye, r.Corrections())
	}
	c.do(&proto.Move{OnGround: true})
	return c
}

// send passes over packets that the version lacks.
func (c *puppet) send(packets ...proto.Packet) {
	c.rig.t.Helper()
	for _, packet := range packets {
		if err := c.session.Offer(packet); err != nil {
			c.rig.t.Fatal(err)
		}
	}
}

// do sends packets and runs one tick.
func (c *puppet) do(packets ...proto.Packet) {
	c.rig.t.Helper()
	c.send(packets...)
	c.rig.run(1)
}

func (c *puppet) read() {
	for !c.hungUp {
		packet, err := c.session.Receive()
		if c.hungUp = errors.Is(err, io.EOF) || errors.Is(err, net.ErrClosed); err != nil && !c.hungUp {
			c.rig.t.Fatal(err)
		}
		if packet == nil {
			return
		}
		c.inbox = append(c.inbox, packet)
		if c.note(packet); !c.mute {
			c.answer(packet)
		}
	}
}

func (c *puppet) note(packet proto.Packet) {
	switch packet := packet.(type) {
	case *proto.Disconnect:
		c.goodbye = cmp.Or(packet.Reason.Translate, packet.Reason.Text)
	case *proto.Teleport:
		c.at = packet.Pos
	case *proto.JoinGame:
		c.arriveIn(packet.World)
	case *proto.Respawn:
		c.arriveIn(packet.World)
	case *proto.Chunk:
		if err := c.world.Load(packet.Pos, packet.Sections); err != nil {
			c.rig.t.Fatal(err)
		}
	case *proto.UnloadChunk:
		c.world.Unload(packet.Pos)
	case *proto.BlockChange:
		c.world.SetState(packet.Pos, packet.State)
	case *proto.SectionChange:
		for _, change := range packet.Changes {
			c.world.SetState(change.Pos, change.State)
		}
	}
}

func (c *puppet) arriveIn(dimension string) {
	for _, d := range c.rig.dimensions {
		if d.name == dimension {
			c.world = world.New(c.rig.game, d.blocks.MinY(), d.blocks.Height())
		}
	}
}

func (c *puppet) answer(packet proto.Packet) {
	switch packet := packet.(type) {
	case *proto.LoginSuccess:
		c.send(&proto.LoginAcknowledged{})
	case *proto.KnownPacks, *proto.FinishConfiguration, *proto.KeepAlive:
		c.send(packet)
	case *proto.JoinGame, *proto.Respawn:
		c.send(&proto.PlayerLoaded{})
	case *proto.Teleport:
		c.send(&proto.TeleportConfirm{ID: packet.ID})
	case *proto.ChunkBatchFinished:
		c.send(&proto.ChunkBatchReceived{ChunksPerTick: 64})
	}
}

// received returns the packets of one type that have come since the last call for that type.
func received[P proto.Packet](c *puppet) []P {
	var found []P
	c.inbox = slices.DeleteFunc(c.inbox, func(packet proto.Packet) bool {
		p, ok := packet.(P)
		if ok {
			found = append(found, p)
		}
		return ok
	})
	return found
}

// heard returns the chat lines since the last call, in English.
func (c *puppet) heard() (lines []string) {
	for _, chat := range received[*proto.Chat](c) {
		lines = append(lines, c.rig.English(chat.Line()))
	}
	return lines
}

func (c *puppet) expectKick(key string) {
	c.rig.t.Helper()
	if c.goodbye != key || !c.hungUp {
		c.rig.t.Errorf("the kick was %q (closed: %v), want %q", c.goodbye, c.hungUp, key)
	}
}

// stand teleports the player onto the ground at a point.
func (c *puppet) stand(feet geom.Vec) {
	c.Teleport(feet)
	c.rig.run(1)
	c.do(&proto.Move{OnGround: true})
}

func (c *puppet) moveTo(feet geom.Vec) {
	c.at = feet
	c.do(&proto.Move{Moved: true, Pos: feet, OnGround: true})
}

func (c *puppet) face(look geom.Rotation) {
	c.do(&proto.Move{Turned: true, Rotation: look, OnGround: c.onGround})
}

func (c *puppet) crouch(down bool) {
	c.do(&proto.PlayerCommand{Action: choose(down, proto.StartSneaking, proto.StopSneaking)}, &proto.Input{Sneak: down})
}

// hold puts items into the main hand.
func (c *puppet) hold(name string, count int) {
	c.rig.t.Helper()
	if *c.inv.Held() = item.Of(c.rig.game, name, count); c.inv.Held().Name() != name {
		c.rig.t.Fatalf("there is no item %s", name)
	}
}

func (c *puppet) digStep(action proto.DigAction, pos geom.Pos) {
	c.sequence++
	c.do(&proto.Dig{Action: action, Pos: pos, Face: geom.Up, Sequence: c.sequence})
}

// mine digs a block for as long as the server's own rate requires.
func (c *puppet) mine(pos geom.Pos) {
	ticks := int(1 / c.digRate(c.dim.states.Of(c.dim.State(pos))))
	if c.digStep(proto.StartDigging, pos); !c.dim.is(pos, data.Air) {
		c.rig.run(ticks)
		c.digStep(proto.FinishDigging, pos)
	}
}

// rightClick clicks the middle of a side of a block.
func (c *puppet) rightClick(pos geom.Pos, side geom.Face) {
	c.rightClickAt(pos, side, geom.Pos{}.Center().Add(side.Normal().Corner().Scale(0.5)))
}

func (c *puppet) rightClickAt(pos geom.Pos, side geom.Face, cursor geom.Vec) {
	c.sequence++
	c.do(&proto.UseOnBlock{Pos: pos, Face: side, Cursor: cursor, Sequence: c.sequence})
}

// useToward looks at a point and uses the item in hand.
func (c *puppet) useToward(point geom.Vec) {
	look := geom.LookAt(c.Eyes(), point)
	c.face(look)
	c.do(&proto.UseItem{Rotation: &look})
}
