//go:build interop && linux

package versus_test

import (
	"os"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/interop/peer"
)

const playerName = "Bot"

// player is a side in lockstep with a world. lockstep.mjs has the same methods.
type player interface {
	pid() int
	join(proto.Stream)
	tick()
	// set starts a trip, which later ticks carry on.
	set(trip)
	// plan reports whether a whole route to a column was found, with bare hands allowed to dig.
	plan(from, to geom.Pos, limit time.Duration) bool
	// search returns how many blocks of a kind were found, up to one.
	search(name string, radius int) int
	// romp sprints and jumps in circles, and returns the distance covered.
	romp(starts []geom.Vec, ticks int) float64
}

type trip struct {
	From      geom.Pos `json:"-"`
	To        geom.Pos `json:"to"`
	AnyHeight bool     `json:"anyHeight"`
	Dig       bool     `json:"dig"`
}

func (t trip) goal() path.Goal {
	if t.AnyHeight {
		return path.Column{X: t.To.X, Z: t.To.Z}
	}
	return path.Block(t.To)
}

func (m *match) players() [2]player {
	return [2]player{&golemPlayer{match: m}, &mineflayerPlayer{match: m, peer: peer.Start(m, "lockstep.mjs")}}
}

// admit joins a player to a new world, and steps both until it has all its chunks and may move.
func (m *match) admit(p player, spawn geom.Pos, view int) *practice.Server {
	const ticks = 80 // from 1.21.4 a server may ignore a new player for 60
	server := m.newServer(spawn, view)
	p.join(server.Dial())
	for tick := 0; tick < ticks || server.Player(playerName).ChunksPending() > 0; tick++ {
		server.Step()
		p.tick()
		if tick >= ticks-1 && server.Player(playerName) == nil {
			m.Fatalf("%T did not join: %v", p, server.Corrections())
		}
	}
	return server
}

type golemPlayer struct {
	*match
	bot *bot.Bot
}

func (g *golemPlayer) pid() int { return os.Getpid() }
func (g *golemPlayer) tick()    { g.bot.Step() }

func (g *golemPlayer) join(stream proto.Stream) {
	if g.bot != nil {
		g.bot.Close()
	}
	g.bot = bot.New(stream, g.terrain.Game(), proto.Address{Host: "practice"}, bot.Config{Name: playerName, ViewDistance: 32})
}

func (g *golemPlayer) set(way trip) {
	g.bot.Do(func() {
		g.bot.Start("go", func(t *bot.Task) error {
			_, err := travel.Go(t, way.goal(), travel.Options{MayDig: way.Dig})
			return err
		})
	})
}

// plan needs no limit, since a search is bounded by its nodes. Like a trip, it prices each kind of block afresh.
func (g *golemPlayer) plan(from, to geom.Pos, _ time.Duration) bool {
	times, known := skill.DigTimes(g.bot), map[data.State]int{}
	route, err := path.Find(g.bot.World, from.Feet(), path.Column{X: to.X, Z: to.Z}, path.Options{DigTicks: func(state data.State) (int, bool) {
		ticks, ok := known[state]
		if !ok {
			if ticks, ok = times(state); !ok {
				ticks = -1
			}
			known[state] = ticks
		}
		return ticks, ticks >= 0
	}})
	return err == nil && !route.Partial
}

func (g *golemPlayer) search(name string, radius int) int {
	blocks := g.bot.Game.Blocks()
	for range g.bot.World.Nearest(g.bot.Body.Pos.Block(), radius, world.StatesOf(blocks.Of(blocks.MustParse(name)))) {
		return 1
	}
	return 0
}

func (g *golemPlayer) romp(starts []geom.Vec, ticks int) (distance float64) {
	for run, start := range starts {
		body := physics.NewBody(g.bot.Game, start)
		for tick := range ticks {
			from := body.Pos
			body.Look.Yaw = float32(37*run + 2*tick)
			body.Step(g.bot.World, physics.Input{Forward: true, Sprint: true, Jump: tick%40 < 20})
			distance += body.Pos.Sub(from).Flat().Len()
		}
	}
	return distance
}

type mineflayerPlayer struct {
	*match
	peer   *peer.Peer
	stream proto.Stream
}

func ask[T any](p *mineflayerPlayer, method string, arguments any) (result T) {
	p.peer.Call(method, arguments, &result)
	return result
}

func (p *mineflayerPlayer) pid() int     { return ask[int](p, "pid", nil) }
func (p *mineflayerPlayer) set(way trip) { p.peer.Call("go", way, nil) }

func (p *mineflayerPlayer) join(stream proto.Stream) {
	p.stream = stream
	p.peer.Call("join", args{"version": p.terrain.Game().Name}, nil)
}

// tick passes over a connection that has ended, which the server's list of players shows.
func (p *mineflayerPlayer) tick() {
	arrived, _ := p.stream.Drain(nil)
	_ = p.stream.Write(ask[[]byte](p, "tick", args{"bytes": arrived}))
}

func (p *mineflayerPlayer) plan(from, to geom.Pos, limit time.Duration) bool {
	return ask[bool](p, "plan", args{"from": from.Feet(), "to": to, "limit": limit.Milliseconds()})
}

func (p *mineflayerPlayer) search(name string, radius int) int {
	return ask[int](p, "search", args{"name": name, "radius": radius})
}

func (p *mineflayerPlayer) romp(starts []geom.Vec, ticks int) float64 {
	return ask[float64](p, "romp", args{"starts": starts, "ticks": ticks})
}
