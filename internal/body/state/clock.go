package state

import "github.com/golem/golem/internal/mc/proto"

// DayTicks is the length of a day.
const DayTicks = 24_000

// Clock is the world's time, which runs on between the server's reports.
type Clock struct {
	// DayTime is 0 at the first sunrise and grows by DayTicks a day.
	DayTime int64
	Frozen  bool
	// Rate is zero unless the server has told it.
	Rate proto.TickRate
	// Elapsed estimates how many ticks the server has run. It falls behind State.Ticks when the server lags.
	Elapsed int

	age          int64 // at the last report
	elapsedThen  int
	reported     bool
	ageIsRunning bool // the last two reports differed, so the next one can be counted on
}

// TimeOfDay returns the ticks since sunrise: 6,000 is noon and 18,000 midnight.
func (c *Clock) TimeOfDay() int { return int((c.DayTime%DayTicks + DayTicks) % DayTicks) }

// Night reports whether it is dark enough to sleep under a clear sky.
func (c *Clock) Night() bool { return c.TimeOfDay() >= 12_542 && c.TimeOfDay() <= 23_459 }

func (c *Clock) advance() {
	const overdue = 40 // ticks; a server reports every 20
	if !c.Frozen && !c.Rate.Frozen {
		c.DayTime++
	}
	if !c.ageIsRunning || c.Elapsed-c.elapsedThen < overdue {
		c.Elapsed++
	}
}

func (c *Clock) set(p *proto.Time) {
	const longestGap = 1200 // a larger step is a change of world, not time that has passed
	if !p.AgeOnly {
		c.DayTime, c.Frozen = p.DayTime, p.Frozen
	}
	passed := p.Age - c.age
	if c.ageIsRunning = c.reported && passed > 0 && passed <= longestGap; c.ageIsRunning {
		c.Elapsed = c.elapsedThen + int(passed)
	}
	c.age, c.elapsedThen, c.reported = p.Age, c.Elapsed, true
}

// Weather holds the strength of rain and thunder, from 0 to 1.
type Weather struct{ Rain, Thunder float32 }

// String returns "clear", "rain" or "thunder", by the game's thresholds.
func (w Weather) String() string {
	switch {
	case w.Rain*w.Thunder > 0.9:
		return "thunder"
	case w.Rain > 0.2:
		return "rain"
	}
	return "clear"
}
