package evidence

import (
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/run/task"
)

const (
	theEnd     = "the_end"
	killDragon = "end/kill_dragon"
)

// Witness notices deaths and the exit in what a server has said. It sees the same in a replay as in the
// live game. The zero value is ready, and one Witness follows all segments of a run.
type Witness struct {
	Deaths int
	// DragonDeath and Exit have a nil Data until they have happened. An Exit counts only after the death.
	DragonDeath, Exit Sighting

	state *state.State
	seen  int // in its log
}

// Sighting is a place in the packets, and what they said there.
type Sighting struct {
	Segment, Tick int
	Data          Payload
}

// Tick takes the state at the end of a tick, and returns what is new in it.
func (w *Witness) Tick(segment int, s *state.State) (news []Payload) {
	if s != w.state {
		w.state, w.seen = s, 0
	}
	sight := func(into *Sighting, p Payload) {
		if into.Data == nil {
			*into, news = Sighting{segment, s.Ticks, p}, append(news, p)
		}
	}
	if s.Dimension == theEnd && w.DragonDeath.Data == nil {
		if dragon := s.Dragon(); dragon != nil {
			if health, known := dragon.ShownHealth(); known && health <= 0 {
				sight(&w.DragonDeath, dragonDeath("health_zero", dragon))
			}
		}
	}
	for _, e := range s.Log.Since(w.seen) {
		switch {
		case e.Kind == state.Death:
			w.Deaths++
			news = append(news, &Death{Message: e.Text, Dimension: s.Dimension, Position: e.Pos})
		case e.Kind == state.Advancement && e.Item == killDragon && s.Dimension == theEnd:
			sight(&w.DragonDeath, dragonDeath("advancement", s.Dragon()))
		case e.Kind == state.Credits && w.DragonDeath.Data != nil:
			sight(&w.Exit, &Exit{Position: e.Pos, Health: s.Self.Health})
		}
	}
	w.seen = s.Log.Last()
	return news
}

func dragonDeath(sign string, dragon *state.Entity) *DragonDeath {
	if dragon == nil {
		return &DragonDeath{Sign: sign}
	}
	return &DragonDeath{Sign: sign, Dragon: dragon.UUID.String(), Phase: new(int(dragon.DragonPhase()))}
}

// Sightings returns the events that a Witness gave.
func (r *Run) Sightings() (events []Event) {
	for _, e := range r.Events {
		switch e.Data.(type) {
		case *Death, *DragonDeath, *Exit:
			events = append(events, e)
		}
	}
	return events
}

// Victory is victory.json. Since it follows from the chain, it is checked by deriving it again.
type Victory struct {
	Run   string `json:"run"`
	Label string `json:"label"`
	Lab   bool   `json:"lab"`
	Time  string `json:"time"`
	// DragonDeath and Exit are the events that show them, and Head is the hash of the last one.
	DragonDeath Event         `json:"dragonDeath"`
	Exit        Event         `json:"exit"`
	Head        string        `json:"head"`
	Assists     []task.Assist `json:"assists"`
	Tally
}

// Victory returns nil unless the run has ended with both the dragon's death and the exit.
func (r *Run) Victory() *Victory {
	death, died := Find[*DragonDeath](r.Events)
	exit, left := Find[*Exit](r.Events)
	if outcome := r.Outcome(); died == nil || left == nil || outcome == nil || outcome.Ending != Won {
		return nil
	}
	return &Victory{
		Run: r.Config.Name, Label: r.Label(), Lab: r.Config.World.Lab, Time: Clock(exit.GameMS),
		DragonDeath: death, Exit: exit, Head: r.Last().Hash, Assists: r.Config.Assists, Tally: r.Tally(),
	}
}
