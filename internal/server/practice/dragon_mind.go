package practice

import (
	"math"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// The dragon's stay on the fountain, in ticks. It looks, roars and breathes, four times over.
const (
	noticeTicks   = 25
	patienceTicks = 100
	roarTicks     = 40
	inhaleTicks   = 10
	flameTicks    = 200
	flamesToStay  = 4
)

// mind is the dragon's phase, with what it remembers of it.
type mind struct {
	plan
	clockwise bool
	flames    int // since it landed
	airways   *airways
}

// plan lasts for one phase.
type plan struct {
	phase proto.DragonPhase
	ticks int
	// target is where it flies, if it is aimed.
	target geom.Vec
	aimed  bool
	// route is the waypoints after the target, if it is routed.
	route  []geom.Pos
	routed bool
	prey   *Player
	// count is of the ticks for which it has seen its prey, or since the end of a charge.
	count int
	cloud *Entity
}

func (g *dragon) begin(phase proto.DragonPhase) {
	if g.cloud != nil {
		g.cloud.remove()
	}
	g.plan = plan{phase: phase}
	g.show("phase", int32(phase))
}

// think gives a phase that begins now its first tick at once.
func (g *dragon) think() {
	before := g.phase
	if g.act(); g.phase != before {
		g.act()
	}
}

func (g *dragon) act() {
	g.ticks++
	switch g.phase {
	case proto.DragonCircling:
		g.circle()
	case proto.DragonStrafing:
		g.strafe()
	case proto.DragonApproaching:
		g.approach()
	case proto.DragonLanding:
		if g.aimOnce(g.dim.perch().Feet()); g.pos.Dist(g.target) < 1 {
			g.flames = 0
			g.begin(proto.DragonScanning)
		}
	case proto.DragonScanning:
		g.scan()
	case proto.DragonRoaring:
		if g.ticks > roarTicks {
			g.begin(proto.DragonFlaming)
		}
	case proto.DragonFlaming:
		g.flame()
	case proto.DragonTakingOff:
		g.takeOff()
	case proto.DragonCharging:
		if g.count += choose(g.count > 0 || g.arrived(), 1, 0); g.count > 10 || !g.aimed {
			g.begin(proto.DragonCircling)
		}
	case proto.DragonDying:
		if g.aimOnce(g.dim.perch().Feet()); g.arrived() {
			g.setHealth(0)
		}
	case proto.DragonHovering:
		g.aimOnce(g.pos)
	}
}

func (g *dragon) aimOnce(target geom.Vec) {
	if !g.aimed {
		g.target, g.aimed = target, true
	}
}

// arrived reports whether the target is near enough, or too far, to go on with.
func (g *dragon) arrived() bool {
	distance := g.pos.Dist(g.target)
	return !g.aimed || distance < 10 || distance > 150
}

func (g *dragon) routeEnded() bool { return g.routed && len(g.route) == 0 }

func (g *dragon) oneIn(n int) bool { return g.srv.random.IntN(n) == 0 }

// circle decides at the end of each leg. Crystals make it slower to land, and a player near the
// fountain quicker to shoot.
func (g *dragon) circle() {
	if !g.arrived() {
		return
	}
	if g.routeEnded() {
		crystals, perch := g.fight.crystalCount(), g.dim.perch().Center()
		if g.oneIn(crystals + 3) {
			g.begin(proto.DragonApproaching)
			return
		}
		if p := g.dim.nearestMortal(perch, nil); p != nil && (g.oneIn(int(min(p.pos.Sub(perch).LenSq()/512, 1e6))+2) || g.oneIn(crystals+2)) {
			g.hunt(p)
			return
		}
	}
	g.patrol(g.fight != nil)
}

func (g *dragon) hunt(p *Player) {
	g.begin(proto.DragonStrafing)
	g.prey = p
	g.setRoute(g.nearestWaypoint(p.pos), g.swoop().Block())
	g.nextLeg()
}

func (g *dragon) swoop() geom.Vec {
	return g.prey.pos.Add(geom.V(0, min(g.prey.pos.Sub(g.pos).Flat().Len()/80-0.6, 10), 0))
}

func (g *dragon) strafe() {
	const reach, aimTicks = 64, 5
	if g.prey == nil || !g.dim.holds(&g.prey.Entity) {
		g.begin(proto.DragonCircling)
		return
	}
	if g.routeEnded() {
		g.target, g.aimed = g.swoop(), true
	}
	if g.arrived() {
		g.patrol(g.fight.crystalCount() > 0)
	}
	if !g.sees(g.prey, reach) {
		g.count = max(g.count-1, 0)
	} else if g.count++; g.count >= aimTicks && g.faces(g.prey) {
		g.spit(g.prey)
		g.begin(proto.DragonCircling)
	}
}

func (g *dragon) sees(p *Player, reach float64) bool {
	return p.pos.Dist(g.pos) <= reach && g.dim.clearLine(g.Eyes(), p.Eyes())
}

func (g *dragon) faces(p *Player) bool { return math.Abs(g.bearing(p.pos.Sub(g.pos))) < 9.5 }

// approach comes in from the far side of the fountain.
func (g *dragon) approach() {
	if !g.arrived() {
		return
	}
	if len(g.route) == 0 {
		perch := g.dim.perch()
		entry := geom.V(40, float64(perch.Y), 0)
		if p := g.dim.nearestMortal(perch.Corner(), nil); p != nil {
			entry = aloft(heading(p.pos).Scale(-40))
		}
		g.setRoute(g.nearestWaypoint(entry), perch)
	}
	if g.nextLeg(); g.routeEnded() {
		g.begin(proto.DragonLanding)
	}
}

// aloft lifts a point to where it is nearest to the high waypoints.
func aloft(v geom.Vec) geom.Vec { return geom.V(v.X, 105, v.Z) }

func (g *dragon) scan() {
	switch p := g.dim.nearestMortal(g.pos, func(p *Player) bool { return math.Abs(p.pos.Y-g.pos.Y) <= 10 && g.sees(p, 20) }); {
	case p != nil && g.ticks > noticeTicks:
		g.begin(proto.DragonRoaring)
	case p != nil && !g.faces(p):
		way := p.pos.Sub(g.parts[headPart].pos).Flat()
		g.turn(min(max(g.bearing(way), -100), 100)*0.7/((way.Len()+1)*(way.Len()+1)), 1)
	case p == nil && g.ticks >= patienceTicks:
		if p = g.dim.nearestMortal(g.pos, func(p *Player) bool { return g.sees(p, 150) }); p == nil {
			g.begin(proto.DragonTakingOff)
		} else {
			g.begin(proto.DragonCharging)
			g.aimOnce(p.pos)
		}
	}
}

func (g *dragon) flame() {
	switch g.ticks {
	case inhaleTicks:
		g.cloud = g.exhale()
	case flameTicks:
		g.flames++
		g.begin(choose(g.flames >= flamesToStay, proto.DragonTakingOff, proto.DragonScanning))
	}
}

func (g *dragon) takeOff() {
	if !g.routed {
		g.setRoute(onCircuit(g.nearestWaypoint(aloft(forwards(float64(g.rot.Yaw)).Scale(28))), g.fight.crystalCount() > 0))
		g.nextLeg()
	} else if g.pos.Dist(g.dim.perch().Center()) >= 10 {
		g.begin(proto.DragonCircling)
	}
}

// nearestMortal returns the nearest living player whom mobs can attack and who passes a test, which may be nil.
func (d *Dimension) nearestMortal(pos geom.Vec, test func(*Player) bool) (nearest *Player) {
	for _, p := range d.players {
		if p.mortal() && p.Alive() && (nearest == nil || p.pos.Dist(pos) < nearest.pos.Dist(pos)) && (test == nil || test(p)) {
			nearest = p
		}
	}
	return nearest
}
