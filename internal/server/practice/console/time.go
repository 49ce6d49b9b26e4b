package console

import (
	"slices"

	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/server/practice"
)

// clock is the one world clock, in the versions that have them.
const clock = "minecraft:overworld"

func (c *Console) timeCommand() *node {
	ticks := command.Time(c.game, 0)
	set := word("set", marker("day", 1000), marker("noon", 6000), marker("night", 13000), marker("midnight", 18000),
		argument("time", ticks).Runs(func(s source, args arguments) error {
			return s.setTime(int64(command.Get[int](args, "time")))
		}))
	add := word("add", argument("time", ticks).Runs(addTime))

	server := c.server
	hour := func() int64 { return server.DayTime() % practice.DayLength }
	query := word("query",
		timeQuery("daytime", "commands.time.query", hour),
		timeQuery("gametime", "commands.time.query", server.Tick),
		timeQuery("day", "commands.time.query", func() int64 { return server.DayTime() / practice.DayLength }))
	if c.game.Commands().WorldClocks {
		query = word("query",
			timeQuery("time", "commands.time.query.absolute", server.DayTime, clock),
			timeQuery("gametime", "commands.time.query.gametime", server.Tick),
			timeQuery("day", "commands.time.query.timeline", hour, "minecraft:day"))
	}
	return word("time", set, add, query)
}

// timeQuery answers with a value, after the name of what was asked if the text has one.
func timeQuery(name, key string, value func() int64, asked ...any) *node {
	return word(name).Runs(func(s source, _ arguments) error {
		s.answer(key, append(slices.Clip(asked), value())...)
		return nil
	})
}

// marker names an hour. A world clock goes forward to the next such hour; older versions go back to the first day's.
func marker(name string, hour int64) *node {
	return word(name).Runs(func(s source, _ arguments) error {
		if !s.game.Commands().WorldClocks {
			return s.setTime(hour)
		}
		now := s.server.DayTime()
		s.server.SetDayTime(now + practice.DayLength - (now-hour+practice.DayLength)%practice.DayLength)
		s.announce("commands.time.set.time_marker", clock, "minecraft:"+name)
		return nil
	})
}

func (s source) setTime(ticks int64) error {
	if s.server.SetDayTime(ticks); s.game.Commands().WorldClocks {
		s.announce("commands.time.set.absolute", clock, ticks)
		return nil
	}
	s.announce("commands.time.set", ticks)
	return nil
}

func addTime(s source, args arguments) error {
	ticks := s.server.DayTime() + int64(command.Get[int](args, "time"))
	if s.game.Commands().WorldClocks {
		return s.setTime(ticks)
	}
	s.server.SetDayTime(ticks)
	s.announce("commands.time.set", ticks%practice.DayLength)
	return nil
}
