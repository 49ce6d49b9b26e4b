package video

import (
	"fmt"
	"strings"

	"github.com/golem/golem/internal/run/evidence"
)

// How long the cards are shown.
const (
	pauseFrames = 2 * FPS
	endFrames   = 3 * FPS
)

// Kind is what a Segment shows. All but Play hold the last picture under a card.
type Kind string

// The kinds.
const (
	Play  Kind = "play"
	Pause Kind = "pause"
	End   Kind = "end"
	Cut   Kind = "cut"
)

// Segment is a stretch of a video.
type Segment struct {
	Kind Kind `json:"kind"`
	// FirstFrame counts from 0.
	FirstFrame int `json:"firstFrame"`
	Frames     int `json:"frames"`

	// Packets is the file that is played, from FirstTick to LastTick.
	Packets   string `json:"packets,omitempty"`
	FirstTick int    `json:"firstTick,omitempty"`
	LastTick  int    `json:"lastTick,omitempty"`

	// Title and Detail are written on the card.
	Title  string `json:"title,omitempty"`
	Detail string `json:"detail,omitempty"`

	connection int
	startMS    int64
}

// Script returns the segments that a run's events call for: every tick from each joining, a card for each
// pause, and one for the end.
func Script(run *evidence.Run) (script []Segment) {
	add := func(s Segment) {
		s.FirstFrame = length(script)
		script = append(script, s)
	}
	for _, e := range run.Events {
		switch d := e.Data.(type) {
		case *evidence.Join:
			events := run.Segment(e.Segment)
			last := max(events[len(events)-1].Tick, e.Tick)
			add(Segment{
				Kind: Play, Frames: last - e.Tick + 1, Packets: evidence.PacketsFile(e.Segment), FirstTick: e.Tick, LastTick: last,
				connection: e.Segment, startMS: e.GameMS,
			})
		case *evidence.Resume:
			if len(script) > 0 {
				add(Segment{Kind: Pause, Frames: pauseFrames, Title: "Paused for " + evidence.Clock(d.PausedMS), Detail: whyPaused(d)})
			}
		}
	}
	if o := run.Outcome(); o != nil && len(script) > 0 {
		title := "Won in " + evidence.Clock(o.GameMS)
		if o.Ending != evidence.Won {
			title = "Not won: " + strings.ReplaceAll(string(o.Ending), "_", " ")
		}
		t := run.Tally()
		detail := fmt.Sprintf("task %s · choices: %d · deaths: %d · pauses: %d", run.Config.Task.Name, t.Choices, t.Deaths, t.Resumptions)
		add(Segment{Kind: End, Frames: endFrames, Title: title, Detail: detail})
	}
	return script
}

func whyPaused(r *evidence.Resume) string {
	why := "the run was stopped, and resumed"
	if r.Killed {
		why = "the process was killed, and the run resumed"
	}
	if r.NewBuild {
		why += " by another build, " + r.Build.Version
	}
	return why
}

func length(script []Segment) int {
	if len(script) == 0 {
		return 0
	}
	last := script[len(script)-1]
	return last.FirstFrame + last.Frames
}

// FrameOf returns the frame in which an event is seen, or false for one outside the play.
func FrameOf(script []Segment, e evidence.Event) (int, bool) {
	for _, s := range script {
		if s.Kind == Play && s.connection == e.Segment && e.Tick >= s.FirstTick {
			return s.FirstFrame + e.Tick - s.FirstTick, true
		}
	}
	return 0, false
}
