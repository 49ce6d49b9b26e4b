//go:build interop && linux

package versus_test

import (
	"fmt"
	"net"
	"time"

	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/interop/peer"
)

// program is a side as its users run it: a process of its own, on TCP and in real time.
type program struct {
	// join returns when one more bot has spawned.
	join func(name string)
	// received returns how many columns a bot has been sent.
	received func(name string) int
	pid      func() int
}

func (m *match) launch(who side, server *net.TCPAddr) program {
	version := m.terrain.Game().Name
	if who == mineflayer {
		p := peer.Start(m, "online.mjs")
		return program{
			join:     func(name string) { p.Call("join", args{"port": server.Port, "version": version, "name": name}, nil) },
			received: func(name string) (n int) { p.Call("received", args{"name": name}, &n); return n },
			pid:      func() (pid int) { p.Call("pid", nil, &pid); return pid },
		}
	}
	c := m.startGolem()
	return program{
		join: func(name string) {
			if err := c.call("mc_connect", args{"session": name, "account": name, "address": server.String(), "version": version}, nil); err != nil {
				m.Fatal(err)
			}
		},
		received: func(name string) int { return m.diagnose(c, name).Chunks },
		pid:      func() int { return c.pid },
	}
}

func startRow(m *match) {
	m.golem() // is built before the clock starts
	var elapsed, used samples
	for round := range m.warmUps + m.repeats { // a warm-up fills the page cache
		for _, who := range turns(round) {
			m.part(who.String(), func(m *match) {
				address := m.listen(m.newServer(m.middle(), m.view), m.loginTick)
				began := time.Now()
				p := m.launch(who, address)
				p.join("Bot")
				if took := time.Since(began); round >= m.warmUps {
					elapsed.add(who, milliseconds(took))
					used.add(who, milliseconds(m.cpu(p.pid())))
				}
			})
		}
	}
	m.compare("Process start to spawn", "ms", elapsed)
	m.compare("The same, processor time", "ms", used)
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func memoryRow(m *match) {
	private, total, _ := m.footprints(1)
	m.compare("Private memory, 1 bot", "MiB", private)
	m.compare("Resident memory, 1 bot", "MiB", total)
}

func idleRow(m *match) {
	private, _, busy := m.footprints(m.idlers)
	m.compare(fmt.Sprintf("Private memory, %d bots", m.idlers), "MiB", private)
	m.compare(fmt.Sprintf("Idle processor time, %d bots", m.idlers), "% of a core", busy)
}

// footprints watches bots that stand together with all their chunks. Each side has a copy of the world to
// itself, and both are watched in the same seconds.
func (m *match) footprints(bots int) (private, total, busy samples) {
	for round := range m.repeats {
		m.part("round", func(m *match) {
			var pids [2]int
			var programs [2]program
			for _, who := range turns(round) {
				p := m.launch(who, m.listen(m.newServer(m.middle(), m.view), practice.TickLength))
				for i := range bots {
					p.join(fmt.Sprint("Bot", i))
				}
				for i := range bots {
					m.await("the chunks", func() bool { return p.received(fmt.Sprint("Bot", i)) >= m.columns() })
				}
				programs[who], pids[who] = p, p.pid()
			}
			time.Sleep(m.settle)
			began, before := time.Now(), [2]time.Duration{m.cpu(pids[golem]), m.cpu(pids[mineflayer])}
			time.Sleep(m.watch)
			for _, who := range turns(round) {
				busy.add(who, 100*float64(m.cpu(pids[who])-before[who])/float64(time.Since(began)))
				private.add(who, m.memory(pids[who], "RssAnon"))
				total.add(who, m.memory(pids[who], "VmRSS"))
				for i := range bots {
					programs[who].received(fmt.Sprint("Bot", i)) // fails for one that has dropped out
				}
			}
		})
	}
	return private, total, busy
}

// columns is how many a bot at play has in view.
func (m *match) columns() int { return (2*m.view + 1) * (2*m.view + 1) }
