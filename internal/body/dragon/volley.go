package dragon

import (
	"cmp"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mc/geom"
)

const (
	// healing is the health that the dragon gains in a tick. At the fountain a crystal is always in range.
	healing = 0.1
	// graceTicks is how long after a wound the dragon takes only the excess of another.
	graceTicks = 10
	// layTicks is how long it takes to bring a bed to hand and lay it, with no lag.
	layTicks = 2
	// leastDamage is about that to the body alone. Such a blast can be worth a bed for its lift.
	leastDamage = 14
	// longestDescent is how far ahead a landing is followed between two blasts.
	longestDescent = 10 * bot.TicksPerSecond
)

// impact is the strength of a bed's blast at a point in the open, from 0 to 1.
func impact(pillow geom.Pos, at geom.Vec) float64 {
	const reach = 10
	return max(1-at.Dist(pillow.Center())/reach, 0)
}

// damage is that of a bed to the head or the body, whichever suffers more.
func (f *flight) damage(pillow geom.Pos) float64 {
	full := func(at geom.Vec) float64 {
		i := impact(pillow, at)
		return 35*(i*i+i) + 1
	}
	return max(full(f.head()), full(f.trunk())/4+1)
}

// shove is a blast's push, which goes towards the eyes and so mostly upwards.
func (f *flight) shove(pillow geom.Pos) {
	const eyeHeight = 6.8
	f.vel = f.vel.Add(direction(f.pos.Add(geom.V(0, eyeHeight, 0)).Sub(pillow.Center())).Scale(impact(pillow, f.pos)))
}

// volley times the beds of one landing. A blast near the head does harm, and one near the body holds the
// dragon up until the next bed is ready. The slower the beds come, the more each must be chosen for both.
type volley struct {
	site
	// laying is the ticks that a bed takes to lay, and gap the least from one blast to the next.
	laying, gap int
	// perchable is set if beds can be used on the perched dragon too.
	perchable bool
	// margin is how near, in blocks, the dragon may come to landing or to breaking the bed.
	margin float64
}

// course is one way that the landing could go.
type course struct {
	flight
	health float64
	// first is the tick of its first blast, or never.
	first int
}

const never = -1

// pass lets a tick go by, and reports whether the dragon is surely still in the air.
func (v volley) pass(c *course) bool {
	c.advance()
	c.health = min(c.health+healing, FullHealth)
	return !c.phase.Sitting() && c.pos.Dist(c.perch) >= 1+v.margin
}

// reload lets some ticks go by, and reports whether a bed can then be laid.
func (v volley) reload(c *course, ticks int) bool {
	for range ticks {
		if !v.pass(c) {
			return false
		}
	}
	// A server refuses a bed inside the dragon's box, which is 16 blocks wide.
	const bedHeight = 0.6
	return c.pos.Y > float64(v.foot.Y)+bedHeight+v.margin && !v.brokenBy(&c.flight, v.margin)
}

// branch adds a course for each tick in which the bed could go off, until the dragon lands or breaks it.
func (v volley) branch(courses []course, c course) []course {
	// A later blast seldom comes out quite as well as the best that a search has found for it.
	const discount = 1.5
	for tick := range longestDescent {
		if damage := c.damage(v.pillow()); damage >= leastDamage {
			hit := c
			if hit.health -= damage; hit.first == never {
				hit.first = tick
			} else {
				hit.health += discount
			}
			hit.shove(v.pillow())
			courses = append(courses, hit)
		}
		if !v.pass(&c) || v.brokenBy(&c.flight, v.margin) {
			break
		}
	}
	return courses
}

// openings returns the courses of one blast. Rather than have none, it does without the margin.
func (v volley) openings(start course, laid bool) (courses []course) {
	for _, v.margin = range [...]float64{v.margin, 0} {
		if c := start; laid || v.reload(&c, v.laying) {
			if courses = v.branch(nil, c); len(courses) > 0 {
				break
			}
		}
	}
	return courses
}

// plan returns the ticks to wait before the first of some beds goes off, or never if the perch is the better
// place for them. It also returns the health that they will all leave, which is below zero for a kill.
// It is a beam search: each round adds one blast to the courses that have done the most harm and can go on.
func (v volley) plan(f flight, health float64, carried int, laid bool) (wait int, left float64) {
	const (
		breadth = 24
		// sureKill allows for an estimate that is a little off.
		sureKill = -4
		// Health comes back while the dragon settles, and more if it has just been lifted.
		settling, lifted = 4, 10
	)
	wait, left = never, health+settling-v.onPerch(carried)
	beds := carried
	if laid {
		beds++
	}
	for courses := v.openings(course{f, health, never}, laid); len(courses) > 0; {
		beds--
		slices.SortStableFunc(courses, func(a, b course) int { return cmp.Compare(a.health, b.health) })
		best := courses[0]
		rest := best.health - v.onPerch(beds)
		if best.health > sureKill {
			rest += lifted
		}
		if rest < left {
			wait, left = best.first, rest
		}
		if best.health <= sureKill || beds == 0 {
			break
		}
		var next []course
		for i, kept := 0, 0; i < len(courses) && kept < breadth; i++ {
			if had := len(next); v.reload(&courses[i], v.gap) {
				if next = v.branch(next, courses[i]); len(next) > had {
					kept++
				}
			}
		}
		courses = next
	}
	return wait, left
}

// spares reports whether the dragon, left alone, lands without breaking the bed.
func (v volley) spares(f flight) bool {
	for range longestDescent {
		if f.advance(); v.brokenBy(&f, v.margin) {
			return false
		} else if f.phase.Sitting() {
			break
		}
	}
	return true
}

func (v volley) onPerch(beds int) float64 {
	if !v.perchable {
		return 0
	}
	return perchDamage(beds)
}
