package practice

import (
	"math"

	"github.com/golem/golem/internal/mc/proto"
)

// Times of day, in ticks from sunrise.
const (
	// DayLength is one day and night.
	DayLength = 24000
	// From dusk until dawn beds can be used and the undead do not burn.
	dusk = 12542
	dawn = 23460
)

// clockTicks is how often clients are told the time.
const clockTicks = 20

// Difficulty is how hard monsters and hunger are, numbered as on the wire.
type Difficulty int

// The difficulties.
const (
	Peaceful Difficulty = iota
	Easy
	Normal
	Hard
)

// Weather changes only when it is set, or slept away.
type Weather int

// The kinds of weather.
const (
	Clear Weather = iota
	Rain
	Thunder
)

// DayTime returns the ticks since the first sunrise.
func (s *Server) DayTime() int64 { return s.dayTime }

// SetDayTime moves the sun.
func (s *Server) SetDayTime(ticks int64) {
	s.dayTime = max(ticks, 0)
	s.SendAll(s.clock())
}

// FreezeTime stops the sun, or lets it go on.
func (s *Server) FreezeTime(frozen bool) {
	s.timeFrozen = frozen
	s.SendAll(s.clock())
}

func (s *Server) clock() *proto.Time {
	return &proto.Time{Age: s.tick, DayTime: s.dayTime, Frozen: s.timeFrozen}
}

func (s *Server) daytime() bool {
	hour := s.dayTime % DayLength
	return (hour < dusk || hour >= dawn) && s.weather != Thunder
}

func (s *Server) passTime() {
	if !s.timeFrozen {
		s.dayTime++
	}
	if s.tick >= s.weatherUntil {
		s.SetWeather(Clear)
	}
	s.sleepThroughNight()
	if s.tick%clockTicks == 0 {
		s.SendAll(s.clock())
	}
}

// Weather returns the present weather.
func (s *Server) Weather() Weather { return s.weather }

// SetWeather changes the weather at once, and for good.
func (s *Server) SetWeather(weather Weather) { s.SetWeatherFor(weather, math.MaxInt64-s.tick) }

// SetWeatherFor changes the weather at once. After so many ticks the sky clears.
func (s *Server) SetWeatherFor(weather Weather, ticks int64) {
	if s.weatherUntil = s.tick + ticks; weather == s.weather {
		return
	}
	s.weather = weather
	for _, p := range s.Overworld().players {
		p.sendWeather()
	}
}

func (p *Player) sendWeather() {
	wet, stormy := p.srv.weather != Clear, p.srv.weather == Thunder
	p.Send(&proto.GameEvent{Kind: choose(wet, proto.RainStarts, proto.RainStops)})
	p.Send(&proto.GameEvent{Kind: proto.RainLevel, Value: choose[float32](wet, 1, 0)})
	p.Send(&proto.GameEvent{Kind: proto.ThunderLevel, Value: choose[float32](stormy, 1, 0)})
}

// Difficulty returns the present difficulty.
func (s *Server) Difficulty() Difficulty { return s.difficulty }

// SetDifficulty changes the difficulty for everyone.
func (s *Server) SetDifficulty(level Difficulty) {
	s.difficulty = level
	s.SendAll(&proto.Difficulty{Level: int(level)})
}

// SetDefaultMode changes the game mode of those who join for the first time.
func (s *Server) SetDefaultMode(mode proto.GameMode) { s.defaultMode = mode }
