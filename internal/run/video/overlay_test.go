package video

import (
	"bytes"
	"image"
	"io"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/body/render"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/run/action"
	"github.com/golem/golem/internal/run/evidence"
)

// written returns the lines that a frame shows.
func written(o *overlay, frame int) string {
	faces := []*face{o.small, o.note, o.body, o.strong, o.title}
	for _, f := range faces {
		clear(f.lines)
	}
	o.draw(image.NewRGBA(image.Rect(0, 0, Width, Height+bannerHeight)), image.NewRGBA(image.Rect(0, 0, Width, Height)), frame, nil)
	var lines []string
	for _, f := range faces {
		for line := range f.lines {
			lines = append(lines, line.text)
		}
	}
	return strings.Join(lines, "\n")
}

func TestALabIsAlsoMarkedAsThePracticeWorld(t *testing.T) {
	run := &evidence.Run{Config: evidence.Config{World: evidence.World{Kind: evidence.Practice, Lab: true}}, Events: []evidence.Event{{Segment: 1, Data: &evidence.Join{}}}}
	if lines := written(newOverlay(run, Script(run)), 0); !strings.Contains(lines, "combat lab") || !strings.Contains(lines, "practice world") {
		t.Errorf("wrote %q", lines)
	}
}

func TestTheLastCardLiesOverTheGameAndNotOverALoadingScreen(t *testing.T) {
	game := image.NewRGBA(image.Rect(0, 0, 1, 1))
	f, loading := &film{renderer: render.New(render.Options{}), picture: game}, new(render.Camera).Shoot(state.New(data.MustLoad("1.16.5"), "Golem", uuid.Nil))
	if f.see(loading, 0); f.picture != game {
		t.Error("the last tick has replaced the game")
	}
	if f.see(loading, 10*FPS); f.picture == game {
		t.Error("a portal in mid-run has frozen the game")
	}
}

func TestTheBannerSaysWhatTheEvidenceDoes(t *testing.T) {
	run := &evidence.Run{
		Config: evidence.Config{World: evidence.World{Kind: evidence.Practice}, Planner: evidence.Model{Name: "astra", Upstream: "openai/astra"}, Chooser: evidence.Model{Name: "rules"}},
		Events: []evidence.Event{
			{Segment: 1, Tick: 10, Data: &evidence.Join{}},
			{Segment: 1, Tick: 11, Data: &evidence.Plan{Plan: action.Plan{Objective: "Get wood."}}},
			{Segment: 1, Tick: 11, Data: &evidence.Choice{Action: action.Action{ID: "mine:oak_log", Description: "Mine a log."}}},
			{Segment: 1, Tick: 30, Data: &evidence.Death{Message: "Golem fell"}},
			{Segment: 1, Tick: 400, Data: &evidence.Resume{}},
		},
	}
	o := newOverlay(run, Script(run))
	for _, e := range run.Events {
		o.hear(e, e.Tick-10)
	}
	o.elapsedMS, o.position.Y, o.dimension = 61_250, 64, "the nether"
	shown := written(o, 21)
	for _, want := range []string{
		"openai/astra", "rules (no model)", "Get wood.", "Mine a log.", "61250 ms", "1:01.250", "0.0 / 64.0 / 0.0", "THE NETHER",
		"practice world", "Death 1: Golem fell", "deaths: 1", "pauses: 1",
	} {
		if !strings.Contains(shown, want) {
			t.Errorf("%q is not among\n%s", want, shown)
		}
	}
	if later := written(o, 20+newsFrames); strings.Contains(later, "fell") || !strings.Contains(later, "deaths: 1") || len(o.marks) != 2 || o.marks[0].frame != 20 {
		t.Errorf("later it shows\n%s\nwith the marks %v", later, o.marks)
	}
}

func TestAnyTextKeepsToOneLineOfItsWidth(t *testing.T) {
	f := newTypesetter().body
	for _, text := range []string{"", "two\nlines", "\xff\x00", "村へ行く", strings.Repeat("long ", 100_000)} {
		if line := f.set(text, 80); line.Rect.Dx() > 80 || line.Rect.Dy() > 20 {
			t.Errorf("%.20q takes %v", text, line.Rect)
		}
	}
}

func TestALongObjectiveTakesTwoLines(t *testing.T) {
	o := newOverlay(&evidence.Run{Events: []evidence.Event{{Data: &evidence.Join{}}}}, []Segment{{Frames: 1}})
	o.objective = strings.Repeat("Take a bed. ", 14) + "Win."
	if first, rest := o.note.wrap(o.objective, 500); first+" "+rest != o.objective || o.note.shorten(first, 500) != first || len(first) < len(rest)/2 {
		t.Errorf("wrapped as %q and %q", first, rest)
	}
	if shown := written(o, 0); !strings.Contains(shown, "Win.") {
		t.Errorf("the banner shows\n%s", shown)
	}
}

func FuzzReadMovie(f *testing.F) {
	f.Add([]byte("\x00\x00\x00\x08mdat\x00\x00\x00\x18moov\x00\x00\x00\x10trak\x00\x00\x00\x08tkhd"))
	f.Add([]byte("\x00\x00\x00\x01mdat\xff\xff\xff\xff\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if m, err := readMovie(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))); err == nil && m.frames <= 0 {
			t.Errorf("read %+v", m)
		}
	})
}
