// Package practice is a small, strict survival server that speaks the real protocol on every
// supported version. It is for practice and tests; docs/practice.md says what it leaves out.
//
// A Server advances only by Step. Run steps it in real time for clients that come through Serve,
// and a test or a lockstep driver steps it by hand for clients that come through Dial. Given the
// same seed and the same packets in the same ticks, it does the same.
//
// One goroutine owns a server with its dimensions, players and entities. Others reach it through
// Do; only Do, Dial, Accept, Serve, Stop and Done may be called from anywhere.
//
// The checks of movement and digging share no code with the bot, so that a mistake in either shows
// as a Correction.
package practice

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

// TickLength is the time that a tick stands for.
const TickLength = 50 * time.Millisecond

// Server is one practice world with its players.
type Server struct {
	// Hooks are set before the first Step.
	Hooks Hooks

	config  Config
	game    *data.Game
	edition *edition
	random  *rand.Rand

	stepping sync.Mutex
	door     door

	tick           int64
	dayTime        int64
	timeFrozen     bool
	weather        Weather
	weatherUntil   int64
	difficulty     Difficulty
	defaultMode    proto.GameMode
	spawnsMonsters bool
	spawn          geom.Pos
	landmarks      Landmarks

	dimensions []*Dimension
	entities   entityStore
	fight      fight
	clients    []*client // in the order of their arrival
	players    []*Player // in the order of their joining
	// absent keeps what players had when they left.
	absent map[uuid.UUID]*Player

	corrections      []Correction
	correctionCounts map[Kind]int
	problems         []error

	boxes []geom.Box // reused by Dimension.obstacles
}

// New makes a server that nobody has joined.
func New(config Config) (*Server, error) {
	config = config.withDefaults()
	if err := config.check(); err != nil {
		return nil, err
	}
	edition, err := editionOf(config.Game)
	if err != nil {
		return nil, err
	}
	s := &Server{
		config:           config,
		game:             config.Game,
		edition:          edition,
		random:           rand.New(rand.NewPCG(uint64(config.Seed), 0)),
		door:             door{stopped: make(chan struct{})},
		absent:           map[uuid.UUID]*Player{},
		correctionCounts: map[Kind]int{},
	}
	if err := s.stage(); err != nil {
		return nil, err
	}
	return s, nil
}

// Step is one tick: it carries out what clients have sent, moves the world on, and tells them.
func (s *Server) Step() {
	s.stepping.Lock()
	defer s.stepping.Unlock()
	s.admitClients()
	for _, c := range s.clients {
		c.receive()
	}
	s.dropClosedClients()

	s.tick++
	s.passTime()
	for _, d := range s.dimensions {
		d.step()
	}
	s.fight.step(s.End())
	for _, p := range s.players {
		p.usePortals()
	}

	for _, d := range s.dimensions {
		d.sendBlockChanges()
	}
	for _, p := range s.players {
		p.acknowledgeActions()
		p.streamChunks()
	}
	s.publishEntities()
	for _, p := range s.players {
		p.syncWindows()
	}
}

// Do runs f between two ticks, and returns when it has. It must not be called from a hook.
func (s *Server) Do(f func()) {
	s.stepping.Lock()
	defer s.stepping.Unlock()
	f()
}

// Run steps the server in real time until the context ends or Stop is called, and then closes it.
// Like the official server it makes up for up to two seconds of delay, since clients time their
// digging by the clock.
func (s *Server) Run(ctx context.Context) {
	const longestDelay = 2 * time.Second
	defer s.Close()
	for due := time.Now(); ctx.Err() == nil && !s.stopping(); due = due.Add(TickLength) {
		if time.Since(due) > longestDelay {
			due = time.Now()
		}
		time.Sleep(time.Until(due))
		s.Step()
	}
}

// Game returns the version that is served.
func (s *Server) Game() *data.Game { return s.game }

// Config returns the settings, with their defaults filled in.
func (s *Server) Config() Config { return s.config }

// Tick returns how many steps there have been.
func (s *Server) Tick() int64 { return s.tick }

// Overworld returns the dimension in which players start.
func (s *Server) Overworld() *Dimension { return s.dimensions[0] }

// Nether returns the dimension behind a frame of obsidian.
func (s *Server) Nether() *Dimension { return s.dimensions[1] }

// End returns the dragon's dimension.
func (s *Server) End() *Dimension { return s.dimensions[2] }

// Dimensions returns the overworld, the Nether and the End.
func (s *Server) Dimensions() []*Dimension { return slices.Clone(s.dimensions) }

// Spawn returns the block in which the feet of a new player are.
func (s *Server) Spawn() geom.Pos { return s.spawn }

// SetSpawn moves the place where players start.
func (s *Server) SetSpawn(pos geom.Pos) {
	s.spawn = pos
	s.SendAll(&proto.SpawnPoint{Pos: pos})
}

// Players returns those who are online, in the order of their joining.
func (s *Server) Players() []*Player { return slices.Clone(s.players) }

// Player returns the one who is online under a name, in any case, or nil.
func (s *Server) Player(name string) *Player {
	for _, p := range s.players {
		if strings.EqualFold(p.name, name) {
			return p
		}
	}
	return nil
}

// SendAll sends a packet to every player.
func (s *Server) SendAll(packet proto.Packet) {
	for _, p := range s.players {
		p.Send(packet)
	}
}

// Err returns what has gone wrong on the server's own side, such as a damaged chunk, or nil.
func (s *Server) Err() error { return errors.Join(s.problems...) }

func (s *Server) report(err error) {
	const kept = 20
	s.log(slog.LevelError, "%v", err)
	if len(s.problems) < kept {
		s.problems = append(s.problems, err)
	}
}

func (s *Server) log(level slog.Level, format string, args ...any) {
	if s.Hooks.Log != nil {
		s.Hooks.Log(level, fmt.Sprintf(format, args...))
	}
}

// English returns a text as the server's log shows it.
func (s *Server) English(message text.Component) string {
	return message.Plain(func(key string) string {
		format, _ := s.game.Translate(key)
		return format
	})
}
