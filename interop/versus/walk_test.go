//go:build interop && linux

package versus_test

import (
	"fmt"

	"github.com/golem/golem/internal/body/bot"
)

// outcome is a trip as the server saw it.
type outcome struct {
	arrived bool
	// ticks run from the order, and waited is those before the first step.
	ticks, waited int
	corrections   int
}

// travel gives a side a new world and a trip in it. The trip is lost after a death, after 30 seconds
// within a few blocks of one place, or when its time is up.
func (m *match) travel(p player, way trip, limit int) (o outcome) {
	const stuckTicks, stuckRadius = 30 * bot.TicksPerSecond, 4
	server := m.admit(p, way.From, m.view)
	defer server.Close()
	start := server.Player(playerName).Pos()
	p.set(way)
	for place, since := start, 0; !o.arrived && o.ticks < limit && o.ticks-since < stuckTicks; o.ticks++ {
		p.tick()
		server.Step()
		seen := server.Player(playerName)
		if seen == nil || seen.Health() <= 0 {
			break
		}
		if o.waited == o.ticks && seen.Pos().Sub(start).Flat().Len() < 0.01 {
			o.waited++
		}
		if seen.Pos().Dist(place) > stuckRadius {
			place, since = seen.Pos(), o.ticks
		}
		o.arrived = way.goal().Reached(nil, seen.Pos())
	}
	corrections := server.Corrections()
	if o.corrections = len(corrections); o.corrections > 0 {
		m.Logf("%T was first corrected at %v", p, corrections[0])
	}
	return o
}

// tour has both sides make each trip, and adds the lines on how many they finished and how soon. Times
// are of the trips that both finished.
func (m *match) tour(title string, trips []trip, limit func(i int) int, counted func(outcome) int) {
	players := m.players()
	var arrived, corrected, sooner [2]int
	var seconds samples
	for i, way := range trips {
		var both [2]outcome
		for who, p := range players {
			if both[who] = m.travel(p, way, limit(i)); both[who].arrived {
				arrived[who]++
			}
			corrected[who] += min(both[who].corrections, 1)
		}
		m.Logf("from %v to %v: %+v", way.From, way.goal(), both)
		if !both[golem].arrived || !both[mineflayer].arrived {
			continue
		}
		for _, who := range turns(0) {
			seconds.add(who, float64(counted(both[who]))/bot.TicksPerSecond)
			if counted(both[who]) < counted(both[1-who]) {
				sooner[who]++
			}
		}
	}
	if arrived[golem] == 0 || arrived[mineflayer] == 0 {
		m.Errorf("a side never arrived: %v", arrived)
	}
	count := func(work string, n [2]int) { m.state(work, fmt.Sprint(n[golem]), fmt.Sprint(n[mineflayer]), "") }
	count(fmt.Sprintf("Of %d %s, walked to the end", len(trips), title), arrived)
	count("… with a correction by the server", corrected)
	count(fmt.Sprintf("… finished first, of the %d that both did", len(seconds[golem])), sooner)
	m.compare("… time for one of those", "s", seconds)
}

// raceRow shows that the faster plans are no slower to walk, and so leaves out the wait for them.
func raceRow(m *match) {
	m.tour(fmt.Sprintf("%d-block routes", m.near), m.eastward(m.near),
		func(int) int { return 120 * bot.TicksPerSecond }, func(o outcome) int { return o.ticks - o.waited })
}

// walkRow takes routes that neither planner has chosen, and that need no digging.
func walkRow(m *match) {
	var trips []trip
	var steps []int
	for i := range m.routes {
		journey := m.terrain.Journey(uint64(m.seed + i))
		trips, steps = append(trips, trip{From: journey.From, To: journey.To}), append(steps, journey.Steps)
	}
	// Half a second for a step is nearly three times as long as a sprint takes.
	limit := func(i int) int { return 30*bot.TicksPerSecond + steps[i]*bot.TicksPerSecond/2 }
	m.tour("seeded routes", trips, limit, func(o outcome) int { return o.ticks })
}
