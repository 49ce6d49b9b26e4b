package pilot

import (
	"math"

	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
)

// glide is how many ticks' worth of its speed and spin a boat carries on for, as water leaves 0.9 a tick.
const glide = 9

// Row returns the keys that take a boat along steps, and how many of them it has passed. It reports
// true once the boat lies still at the last.
func Row(boat *physics.Boat, steps []path.Step) (keys physics.Input, passed int, moored bool) {
	for i, step := range steps[:min(len(steps), 4)] {
		if flatDistance(boat.Pos, step.Feet) < flatDistance(boat.Pos, steps[passed].Feet) {
			passed = i
		}
	}
	// The aim runs further ahead at speed, so that a bend is begun in time.
	speed := boat.Vel.Flat().Len()
	aim := min(passed+1+int(speed*glide*1.5), len(steps)-1)
	way := steps[aim].Feet.Sub(boat.Pos.Add(boat.Vel.Scale(glide * 0.8))).Flat()
	if aim == len(steps)-1 && way.Len() < 0.7 {
		return keys, passed, speed < 0.02
	}
	off := float64(geom.WrapDegrees(geom.LookAt(geom.Vec{}, way).Yaw - boat.Yaw))
	turn := off - float64(boat.Spin)*glide
	return physics.Input{Right: turn > 5, Left: turn < -5, Forward: math.Abs(off) < 35}, passed, false
}
