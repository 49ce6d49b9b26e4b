//go:build interop && linux

package versus_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/golem/golem/internal/mc/geom"
)

// thinkLimit is the pathfinder's own for one search.
const thinkLimit = 5 * time.Second

// surveyors returns both sides with the whole terrain loaded, in worlds that stand still.
func (m *match) surveyors() [2]player {
	players := m.players()
	for _, p := range players {
		m.admit(p, m.middle(), m.wholeView)
	}
	runtime.GC() // the servers' garbage is not Golem's
	return players
}

// cost returns the milliseconds of processor time that a side's whole process takes for some work, which
// is repeated until it is long enough to measure.
func (m *match) cost(p player, work func()) float64 {
	const enough = 50 * time.Millisecond
	pid := p.pid()
	began := m.cpu(pid)
	for times := 1.0; ; times++ {
		work()
		if used := m.cpu(pid) - began; used >= enough {
			return milliseconds(used) / times
		}
	}
}

// duel measures the same work on both sides in turn, after a round in which the compilers warm up.
func (m *match) duel(players [2]player, work func(player)) (costs samples) {
	for round := range m.warmUps + m.repeats {
		for _, who := range turns(round) {
			if cost := m.cost(players[who], func() { work(players[who]) }); round >= m.warmUps {
				costs.add(who, cost)
			}
		}
	}
	return costs
}

// eastward returns the routes of a length along the surface.
func (m *match) eastward(length int) (trips []trip) {
	for _, z := range m.lines[:m.lanes] {
		trips = append(trips, trip{From: m.terrain.Ground(m.west, z), To: geom.P(m.west+length, 0, z), AnyHeight: true, Dig: true})
	}
	return trips
}

func planRow(m *match) {
	const patience = time.Minute
	players := m.surveyors()
	var medians samples
	for _, way := range m.eastward(m.near) {
		costs := m.duel(players, func(p player) {
			if !p.plan(way.From, way.To, patience) {
				m.Fatalf("%T found no route from %v", p, way.From)
			}
		})
		medians.add(golem, median(costs[golem]))
		medians.add(mineflayer, median(costs[mineflayer]))
		m.Logf("from %v: %s ms and %s ms", way.From, figure(median(costs[golem])), figure(median(costs[mineflayer])))
	}
	m.compare(fmt.Sprintf("Plan a %d-block route", m.near), "ms", medians)
}

// farRow gives each side one try at each route, since the limit makes most of mineflayer's tries alike.
func farRow(m *match) {
	players, warmUp := m.surveyors(), m.eastward(m.near)[0]
	var inTime samples
	for _, p := range players {
		p.plan(warmUp.From, warmUp.To, thinkLimit)
	}
	for round, way := range m.eastward(m.far) {
		for _, who := range turns(round) {
			var found bool
			cost := m.cost(players[who], func() { found = players[who].plan(way.From, way.To, thinkLimit) })
			if m.Logf("%v from %v: found %t, %s ms", who, way.From, found, figure(cost)); found && cost <= milliseconds(thinkLimit) {
				inTime.add(who, cost)
			}
		}
	}
	cell := func(who side) string {
		if len(inTime[who]) == 0 {
			return "none"
		}
		return fmt.Sprintf("%d, the slowest in %s ms", len(inTime[who]), figure(slices.Max(inTime[who])))
	}
	m.state(fmt.Sprintf("Of %d %d-block routes, planned within %v", m.lanes, m.far, thinkLimit), cell(golem), cell(mineflayer), "")
}

func searchRow(m *match) {
	players := m.surveyors()
	for _, p := range players {
		if p.search("stone", m.radius) != 1 {
			m.Fatalf("%T does not find a block that is there", p)
		}
	}
	m.compare(fmt.Sprintf("Search for an absent block, radius %d", m.radius), "ms", m.duel(players, func(p player) {
		if p.search("beacon", m.radius) != 0 {
			m.Fatalf("%T finds a block that is not there", p)
		}
	}))
}

func physicsRow(m *match) {
	const ticks = 200
	random, starts := rand.New(rand.NewPCG(1, 0)), []geom.Vec(nil)
	for len(starts) < m.romps {
		// A circle stays well inside what is loaded.
		if at := m.terrain.Surface(random); at.Sub(m.middle()).Corner().Flat().Len() < float64(m.radius) {
			starts = append(starts, at.Feet())
		}
	}
	players := m.surveyors()
	ours, theirs := players[golem].romp(starts, ticks), players[mineflayer].romp(starts, ticks)
	if m.Logf("the bodies cover %.0f and %.0f blocks", ours, theirs); !(ours > theirs/2 && theirs > ours/2) {
		m.Fatal("that is not the same work")
	}
	costs := m.duel(players, func(p player) { p.romp(starts, ticks) })
	for _, each := range costs {
		for i := range each {
			each[i] *= 1000 / float64(ticks*len(starts))
		}
	}
	m.compare("A tick of physics", "µs", costs)
}
