//go:build interop && linux

package versus_test

import (
	"net"
	"sync"
	"testing"
	"time"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/internal/sampledata/sampleworld"
	"github.com/golem/golem/internal/server/practice"
)

// land is a world that the game generated, with the lines along which routes are planned.
type land struct {
	terrain sampleworld.Terrain
	west    int   // the x from which routes run east
	lines   []int // their z, the middle one first
}

func landOf(t *testing.T, version string) land {
	game, err := data.Load(version)
	if err != nil {
		t.Fatal(err)
	}
	if game.ChunkLayout().Masked { // before the world grew taller
		return land{sampleworld.Load(t, "world-1.16", game), 80, []int{-90, -150, -120, -60, -30}}
	}
	return land{sampleworld.Load(t, "world-1.18.1", game), -150, []int{0, -140, -70, 70, 140}}
}

// middle is the place from which a wide view has all the routes.
func (m *match) middle() geom.Pos { return m.terrain.Ground(m.west+m.far/2, m.lines[0]) }

// served is terrain with the void around it.
type served struct {
	*world.World
	spawn geom.Pos
}

func (s served) Spawn() geom.Pos { return s.spawn }

func (s served) Column(pos geom.ChunkPos) (*world.Column, error) {
	if column := s.World.Column(pos); column != nil {
		return column.Clone(), nil
	}
	return world.NewColumn(s.Game(), s.MinY(), s.Height()), nil
}

// newServer returns a practice world that nothing steps yet. It is peaceful, so that hunger stops no sprint.
func (m *match) newServer(spawn geom.Pos, view int) *practice.Server {
	server, err := practice.New(practice.Config{
		Game: m.terrain.Game(), Terrain: served{m.terrain.World, spawn}, Scenario: "peaceful", ViewDistance: view, MaxPlayers: 100,
	})
	if err != nil {
		m.Fatal(err)
	}
	return server
}

// listen serves a world on loopback and steps it at a pace, until the test ends.
func (m *match) listen(server *practice.Server, pace time.Duration) *net.TCPAddr {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		m.Fatal(err)
	}
	var running sync.WaitGroup
	m.Cleanup(running.Wait)
	running.Go(func() {
		if err := server.Serve(listener); err != nil {
			m.Error(err)
		}
	})
	running.Go(func() {
		defer server.Close()
		for ticks := time.Tick(pace); m.Context().Err() == nil; <-ticks {
			server.Step()
		}
	})
	return listener.Addr().(*net.TCPAddr)
}
