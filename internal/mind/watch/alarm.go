package watch

import (
	"fmt"
	"strings"

	"github.com/golem/golem/internal/mind/tool"
)

// Source is that of the watchdog's notices.
const Source = "watchdog"

// maxQuoted, in characters, is twice what a player can type.
const maxQuoted = 512

// Alarm is the events that wake the agent once.
type Alarm struct {
	Events []Event
	// Omitted counts those for which there was no room.
	Omitted int
}

// Text words the alarm for a model. All that came from the game is quoted.
func (a Alarm) Text() string {
	var lines []string
	if a.Omitted > 0 {
		lines = append(lines, fmt.Sprintf("(%d more events: mc_events has them)", a.Omitted))
	}
	spoken := false
	for _, e := range a.Events {
		quoted := tool.Quote(fmt.Sprintf("%.*s", maxQuoted, e.Text))
		if e.Speaker != "" {
			quoted, spoken = e.introduction()+": "+quoted, true
		}
		lines = append(lines, fmt.Sprintf("[%s] %s", e.Kind, quoted))
	}
	if spoken {
		lines = append(lines, "Players hear only mc_say. What is not meant for you needs no answer.")
	}
	return strings.Join(lines, "\n")
}

func (e Event) introduction() string {
	var notes []string
	switch {
	case e.Owner:
		notes = append(notes, "an owner")
	case !e.Verified:
		notes = append(notes, "name unverified")
	}
	if e.Distance < 0 {
		notes = append(notes, "out of sight")
	} else {
		notes = append(notes, fmt.Sprintf("%.0f blocks away", e.Distance))
	}
	verb := "says"
	if e.Whisper {
		verb = "whispers"
	}
	return fmt.Sprintf("%s (%s) %s", e.Speaker, strings.Join(notes, ", "), verb)
}
