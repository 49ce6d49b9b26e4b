package practice

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/server/practice/terrain"
)

// The dragon flies between waypoints on three rings around the origin, numbered from the outermost.
// It keeps off the outer ring once the crystals are gone.
const (
	outerWaypoints  = 12
	middleWaypoints = 8
	innerWaypoints  = 4
	waypoints       = outerWaypoints + middleWaypoints + innerWaypoints
)

type airways [waypoints]geom.Pos

// legs lists the waypoints that can follow each.
var legs = [waypoints][]int{
	{1, 11, 12}, {0, 2, 13}, {1, 3, 13}, {2, 4, 14}, {3, 5, 15}, {4, 6, 15},
	{5, 7, 16}, {6, 8, 17}, {7, 9, 17}, {8, 10, 18}, {9, 11, 19}, {0, 10, 19},
	{0, 13, 19, 20}, {1, 2, 12, 14, 20, 21}, {3, 13, 15, 21}, {4, 5, 14, 16, 21, 22},
	{6, 15, 17, 22}, {7, 8, 16, 18, 22, 23}, {9, 17, 19, 23}, {10, 11, 12, 18, 20, 23},
	{12, 13, 19, 21, 22, 23}, {13, 14, 15, 20, 22, 23}, {15, 16, 17, 20, 21, 23}, {17, 18, 19, 20, 21, 22},
}

// skyline returns the block above the highest one that stops a body.
func (d *Dimension) skyline(pos geom.Pos) geom.Pos {
	y, _ := d.column(pos.Chunk()).Highest(pos.X, pos.Z, func(state data.State) bool { return !d.states.Is(state, data.NoCollision) })
	return geom.P(pos.X, y+1, pos.Z)
}

// perch is where the dragon lands: on the fountain, or on whatever has been put there.
func (d *Dimension) perch() geom.Pos { return d.skyline(geom.Pos{}) }

func (d *Dimension) chartAirways() *airways {
	const lowest = 73
	var points []geom.Pos
	for _, ring := range [...]struct{ count, radius, clearance int }{{outerWaypoints, 60, 5}, {middleWaypoints, 40, 15}, {innerWaypoints, 20, 5}} {
		for i := range ring.count {
			pos := d.skyline(terrain.OnRing(float64(ring.radius), i, ring.count))
			points = append(points, geom.P(pos.X, max(pos.Y+ring.clearance, lowest), pos.Z))
		}
	}
	return (*airways)(points)
}

func (g *dragon) firstWaypoint() int { return choose(g.fight.crystalCount() > 0, 0, outerWaypoints) }

func (g *dragon) nearestWaypoint(pos geom.Vec) int {
	if g.airways == nil {
		g.airways = g.dim.chartAirways()
	}
	nearest := g.firstWaypoint()
	for i := nearest; i < waypoints; i++ {
		if g.airways[i].DistSq(pos.Block()) < g.airways[nearest].DistSq(pos.Block()) {
			nearest = i
		}
	}
	return nearest
}

// onCircuit wraps any number onto the outer ring or the middle one.
func onCircuit(i int, outer bool) int {
	if outer {
		return (i + outerWaypoints) % outerWaypoints
	}
	return outerWaypoints + (i+outerWaypoints)%middleWaypoints
}

// patrol goes on along the route or, at its end, to the next waypoint of a ring. One time in eight
// it crosses over and turns about.
func (g *dragon) patrol(outer bool) {
	if len(g.route) == 0 {
		next := g.nearestWaypoint(g.pos)
		if g.oneIn(8) {
			g.clockwise, next = !g.clockwise, next+outerWaypoints/2
		}
		g.setRoute(onCircuit(next+choose(g.clockwise, 1, -1), outer))
	}
	g.nextLeg()
}

// setRoute takes the shortest way to a waypoint, or to the open one nearest to it, and then onwards.
func (g *dragon) setRoute(goal int, onwards ...geom.Pos) {
	start := g.nearestWaypoint(g.pos)
	end := g.nearestWaypoint(g.airways[goal].Center())
	if g.route, g.routed = nil, end == goal || end != start; !g.routed {
		return
	}
	for previous := g.airways.shortestWays(start, g.firstWaypoint()); end != start; end = previous[end] {
		g.route = append(g.route, g.airways[end])
	}
	slices.Reverse(g.route)
	g.route = append(g.route, onwards...)
}

// shortestWays returns the waypoint before each, on the way from start by those from first on.
func (a *airways) shortestWays(start, first int) (previous [waypoints]int) {
	lengths := slices.Repeat([]float64{math.Inf(1)}, waypoints)
	lengths[start] = 0
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, to := range legs[from] {
			if length := lengths[from] + a[from].Corner().Dist(a[to].Corner()); to >= first && length < lengths[to] {
				lengths[to], previous[to], queue = length, from, append(queue, to)
			}
		}
	}
	return previous
}

// nextLeg aims up to 20 blocks above the next waypoint.
func (g *dragon) nextLeg() {
	if len(g.route) > 0 {
		g.target, g.aimed, g.route = g.route[0].Corner().Add(geom.V(0, 20*g.srv.random.Float64(), 0)), true, g.route[1:]
	}
}
