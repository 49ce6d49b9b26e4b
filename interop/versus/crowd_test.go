//go:build interop && linux

package versus_test

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/server/practice"
)

// party is how many bots play in one copy of the world. A server tells each player of every move in sight,
// so with a thousand in one place it would have to send twenty million packets a second.
const party = 10

// walker is one bot of a crowd.
type walker struct {
	name    string
	server  *practice.Server
	address string
	ends    [2]geom.Pos
}

// crowdRow has one `golem mcp`, confined to one thread at a time, keep bots walking in real time.
func crowdRow(m *match) {
	defer debug.SetGCPercent(debug.SetGCPercent(800)) // the servers have the other core, and need all of it
	for _, bots := range m.crowds {
		m.part(fmt.Sprint(bots), func(m *match) {
			walkers := m.walkers(bots)
			c := m.startGolem("GOMAXPROCS=1")
			m.gather(c, walkers)
			m.Log("all have joined")
			var walking sync.WaitGroup
			m.Cleanup(walking.Wait)
			for _, w := range walkers {
				walking.Go(func() { m.pace(c, w) })
			}
			time.Sleep(m.settle)
			m.watchCrowd(c, walkers)
		})
	}
}

func (m *match) walkers(count int) (walkers []walker) {
	const ways = 23 // enough to cover the terrain; a prime, so that the parties differ
	var ends [][2]geom.Pos
	for seed := range uint64(min(count, ways)) {
		journey := m.terrain.Journey(seed)
		ends = append(ends, [2]geom.Pos{journey.From, journey.To})
	}
	for len(walkers) < count {
		server, starts := m.newServer(m.middle(), m.view), map[string]geom.Pos{}
		server.Hooks.Joined = func(p *practice.Player) { p.Teleport(starts[p.Name()].Feet()) }
		first := len(walkers)
		for i := first; i < min(first+party, count); i++ {
			walkers = append(walkers, walker{name: fmt.Sprint("Bot", i), server: server, ends: ends[i%ways]})
			starts[walkers[i].name] = walkers[i].ends[0]
		}
		address := m.listen(server, practice.TickLength).String()
		for i := range walkers[first:] {
			walkers[first+i].address = address
		}
	}
	return walkers
}

// gather connects the bots a few at a time, as the server's chunks allow.
func (m *match) gather(c *mcp, walkers []walker) {
	var joining errgroup.Group
	joining.SetLimit(party)
	for _, w := range walkers {
		joining.Go(func() error {
			return c.call("mc_connect", args{"session": w.name, "account": w.name, "address": w.address, "version": m.terrain.Game().Name}, nil)
		})
	}
	if err := joining.Wait(); err != nil {
		m.Fatal(err)
	}
	last := walkers[len(walkers)-1]
	m.await("the chunks", func() bool { return m.diagnose(c, last.name).Chunks >= m.columns() })
}

// pace walks a bot there and back until the test ends. Where a way has no way back, such as a drop, the
// server puts the bot at its start again.
func (m *match) pace(c *mcp, w walker) {
	for leg := 1; m.Context().Err() == nil; leg++ {
		var job struct {
			Job   any
			State string
		}
		to := w.ends[leg%2]
		err := c.call("mc_move", args{"session": w.name, "x": to.X, "y": to.Y, "z": to.Z}, &job)
		for err == nil && job.State == "running" {
			err = c.call("mc_job", args{"session": w.name, "id": job.Job, "action": "wait"}, &job)
		}
		if err != nil {
			leg = 0
			w.see(func(p *practice.Player) { p.Teleport(w.ends[0].Feet()) })
			time.Sleep(time.Second)
		}
	}
}

func (w walker) see(look func(*practice.Player)) {
	w.server.Do(func() {
		if p := w.server.Player(w.name); p != nil {
			look(p)
		}
	})
}

func (m *match) watchCrowd(c *mcp, walkers []walker) {
	// A sample of the bots stands for all, so that asking them is no part of the cost.
	sample := walkers[:0:0]
	for i := 0; i < len(walkers); i += max(len(walkers)/40, 1) {
		sample = append(sample, walkers[i])
	}
	played := func() float64 {
		var asking errgroup.Group
		var milliseconds atomic.Int64
		for _, w := range sample {
			asking.Go(func() error {
				var d diagnosis
				err := c.call("mc_diag", args{"session": w.name}, &d)
				milliseconds.Add(int64(d.Seconds * 1000))
				return err
			})
		}
		if err := asking.Wait(); err != nil {
			m.Fatal(err)
		}
		return float64(milliseconds.Load()) / 1000 / float64(len(sample))
	}
	before, began, used := played(), time.Now(), m.cpu(c.pid)
	covered := distanceCovered(walkers, 3*m.watch)
	seconds, elapsed := played()-before, time.Since(began)
	used = m.cpu(c.pid) - used
	if covered == 0 {
		m.Fatal("nobody walked")
	}
	ticks, bots := seconds*bot.TicksPerSecond, float64(len(walkers))
	m.state(fmt.Sprintf("%d walking bots", len(walkers)), fmt.Sprintf("%s µs a tick each, or %s%% of a core at full rate; %s ticks a second; %s MiB at most; %s blocks a second of play",
		figure(1000*milliseconds(used)/ticks/bots), figure(100*used.Seconds()/seconds), figure(ticks/elapsed.Seconds()),
		figure(m.memory(c.pid, "VmHWM")), figure(covered/bots/seconds)), "", "")
	for _, w := range walkers {
		m.diagnose(c, w.name) // fails for one that has dropped out
	}
}

// distanceCovered adds up how far the servers see their players go, but for teleports.
func distanceCovered(walkers []walker, during time.Duration) (blocks float64) {
	const glance, longestRun = time.Second / 2, 20
	places := map[string]geom.Vec{}
	for end := time.Now().Add(during); time.Now().Before(end); time.Sleep(glance) {
		for _, w := range walkers {
			w.see(func(p *practice.Player) {
				if last, ok := places[w.name]; ok && p.Pos().Dist(last) < longestRun {
					blocks += p.Pos().Dist(last)
				}
				places[w.name] = p.Pos()
			})
		}
	}
	return blocks
}
