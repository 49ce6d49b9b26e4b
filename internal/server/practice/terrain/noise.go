package terrain

import "math"

// Products that feed a sum go through mul, so that no processor fuses the two and a seed gives the
// same blocks everywhere.
func mul(a, b float64) float64 { return float64(a * b) }

func lerp(t, a, b float64) float64 { return a + mul(t, b-a) }

// ramp rises smoothly from 0 at low to 1 at high.
func ramp(v, low, high float64) float64 { return ease(min(max((v-low)/(high-low), 0), 1)) }

func ease(t float64) float64 { return mul(t*t, 3-mul(2, t)) }

func floor(v float64) int { return int(math.Floor(v)) }

// dice is a stream of random numbers (SplitMix64) that costs nothing to start, as every vein and
// tree has one of its own. It is also the seed of a noise.
type dice uint64

func scramble(n uint64) uint64 {
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}

func (d *dice) next() uint64 {
	*d += 0x9e3779b97f4a7c15
	return scramble(uint64(*d))
}

func (d *dice) fork() dice            { return dice(d.next()) }
func (d *dice) below(n int) int       { return int(d.next() >> 32 * uint64(n) >> 32) }
func (d *dice) between(a, b int) int  { return a + d.below(b-a+1) }
func (d *dice) fraction() float64     { return mul(float64(d.next()>>11), 1.0/(1<<53)) }
func (d *dice) chance(p float64) bool { return d.fraction() < p }

// at returns the stream that belongs to a place.
func (d *dice) at(x, y, z int) dice {
	return dice(scramble(uint64(*d) + uint64(x)*0xd1b54a32d192ed03 + uint64(y)*0xaef17502108ef2d9 + uint64(z)*0xf1357aea2e62a9c5))
}

// roll returns the number from 0 to n-1 that belongs to a place.
func (d *dice) roll(x, y, z, n int) int { return int(uint64(d.at(x, y, z)) >> 32 * uint64(n) >> 32) }

// noise is gradient noise: mostly within ±0.5, with a standard deviation near 0.25.
type noise struct {
	seed dice
	// Frequencies are in waves a block. The shift keeps the zeros of two noises apart.
	across, up, shift float64
}

func newNoise(seeds *dice, width, height float64) noise {
	return noise{seeds.fork(), 1 / width, 1 / height, seeds.fraction()}
}

func (n *noise) split(v int, frequency float64) (cell int, inside float64) {
	scaled := mul(float64(v), frequency) + n.shift
	cell = floor(scaled)
	return cell, scaled - float64(cell)
}

func (n *noise) slope(x, y, z int, dx, dy, dz float64) float64 {
	h := n.seed.at(x, y, z)
	return mul(mul(float64(int8(h)), dx)+mul(float64(int8(h>>8)), dy)+mul(float64(int8(h>>16)), dz), 1.0/100)
}

func (n *noise) sheet(x, y, z int, dx, dy, dz float64) float64 {
	t := ease(dx)
	return lerp(ease(dz),
		lerp(t, n.slope(x, y, z, dx, dy, dz), n.slope(x+1, y, z, dx-1, dy, dz)),
		lerp(t, n.slope(x, y, z+1, dx, dy, dz-1), n.slope(x+1, y, z+1, dx-1, dy, dz-1)))
}

func (n *noise) flat(x, z int) float64 {
	cx, dx := n.split(x, n.across)
	cz, dz := n.split(z, n.across)
	return n.sheet(cx, 0, cz, dx, 0, dz)
}

func (n *noise) solid(x, y, z int) float64 {
	cx, dx := n.split(x, n.across)
	cy, dy := n.split(y, n.up)
	cz, dz := n.split(z, n.across)
	return lerp(ease(dy), n.sheet(cx, cy, cz, dx, dy, dz), n.sheet(cx, cy+1, cz, dx, dy-1, dz))
}
