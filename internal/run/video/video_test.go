package video_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/task"
	"github.com/golem/golem/internal/run/trial"
	"github.com/golem/golem/internal/run/verify"
	"github.com/golem/golem/internal/run/video"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// stopped returns a run of a few ticks that can be resumed.
func stopped(t *testing.T) (dir string) {
	dir = filepath.Join(t.TempDir(), "run")
	spec := trial.Spec{Dir: dir, Chooser: "rules", World: evidence.World{Kind: evidence.Practice, Fast: true}, Task: &task.Task{
		Name: "dig", Goal: "Dig.", Win: task.Win{Item: "dirt", Count: 1}, Scenario: "flat",
		Limits: task.Limits{Seconds: 60, Choices: 9, PlannerCalls: 9}, Assists: []task.Assist{task.SeeThrough, task.SteppedClock},
	}}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err := trial.Run(ctx, spec, trial.Means{Home: t.TempDir(), Progress: func(e evidence.Event, _ trial.Status) {
		if _, chosen := e.Data.(*evidence.Choice); chosen {
			stop()
		}
	}})
	must(t, err)
	return dir
}

func resume(t *testing.T, dir string) {
	_, err := trial.Resume(t.Context(), dir, trial.Means{Home: t.TempDir()})
	must(t, err)
}

func film(t *testing.T, dir string) *video.Manifest {
	t.Helper()
	if testing.Short() {
		t.Skip("draws many frames")
	}
	useStandIn(t, "works")
	manifest, err := video.Render(t.Context(), dir, video.Options{})
	must(t, err)
	return manifest
}

func expectCheck(t *testing.T, dir string, want verify.Result, detail string) {
	t.Helper()
	report, err := verify.Dir(dir, verify.Options{})
	must(t, err)
	got := report.Checks[len(report.Checks)-1]
	if got.Name != "video" || got.Result != want || !strings.Contains(got.Detail, detail) || report.Sound != (want != verify.Failed) {
		t.Errorf("got %+v, want %s with %q", report.Checks, want, detail)
	}
}

func kinds(m *video.Manifest) (kinds []video.Kind) {
	for _, s := range m.Segments {
		kinds = append(kinds, s.Kind)
	}
	return kinds
}

func TestEveryTickOfEveryConnectionIsFilmedWithACardForThePause(t *testing.T) {
	dir := stopped(t)
	film(t, dir)
	resume(t, dir)
	expectCheck(t, dir, verify.Skipped, "was made before the run went on")

	manifest := film(t, dir)
	run, err := evidence.Read(dir)
	must(t, err)
	if !reflect.DeepEqual(manifest.Segments, video.Script(run)) || !slices.Equal(kinds(manifest), []video.Kind{video.Play, video.Pause, video.Play, video.End}) {
		t.Errorf("filmed %+v", manifest.Segments)
	}
	// A connection's first frame shows the moment at which its clock starts.
	if played := manifest.Segments[0].Frames - 1 + manifest.Segments[2].Frames - 1; evidence.Millis(played) != run.Outcome().GameMS || manifest.CutOff != "" {
		t.Errorf("%d frames of play for %d ms, cut off by %q", played, run.Outcome().GameMS, manifest.CutOff)
	}
	if hidden, _ := filepath.Glob(filepath.Join(dir, ".*")); len(hidden) > 0 {
		t.Errorf("%v is left", hidden)
	}
	expectCheck(t, dir, verify.Passed, evidence.Clock(evidence.Millis(manifest.Frames)))
}

func TestVerifyRefusesAVideoThatIsNotAsMarked(t *testing.T) {
	original := stopped(t)
	manifest := film(t, original)
	marked := func(path string, change func(*video.Marker)) error {
		var marker video.Marker
		_, err := evidence.ReadJSON(path+video.MarkerSuffix, &marker)
		must(t, err)
		change(&marker)
		return evidence.ReplaceJSON(path+video.MarkerSuffix, marker)
	}
	for want, spoil := range map[string]func(path string) error{
		"has no finished marker":       func(path string) error { return os.Remove(path + video.MarkerSuffix) },
		"cut short":                    func(path string) error { return os.Truncate(path, 100) },
		"not the file that its marker": func(path string) error { return os.WriteFile(path, mp4(manifest.Frames+1), 0o644) },
		"is of another run":            func(path string) error { return marked(path, func(m *video.Marker) { m.Head = "0" }) },
		"has 9 frames": func(path string) error {
			must(t, os.WriteFile(path, mp4(9), 0o644))
			return marked(path, func(m *video.Marker) {
				m.Frames, m.DurationMS, m.SHA256 = 9, 450, fmt.Sprintf("%x", sha256.Sum256(mp4(9)))
			})
		},
	} {
		dir := t.TempDir()
		must(t, os.CopyFS(dir, os.DirFS(original)))
		must(t, spoil(filepath.Join(dir, video.BannerFile)))
		expectCheck(t, dir, verify.Failed, want)
	}
}

func TestPacketsThatBreakOffAreFilmedUpToTheCut(t *testing.T) {
	dir := stopped(t)
	resume(t, dir)
	run, err := evidence.Read(dir)
	must(t, err)
	choice, _ := evidence.Find[*evidence.Choice](run.Segment(2))
	must(t, os.Truncate(filepath.Join(dir, evidence.PacketsFile(2)), choice.Packets.Bytes+3))
	m := film(t, dir)
	if !slices.Equal(kinds(m), []video.Kind{video.Play, video.Pause, video.Play, video.Cut}) || m.Segments[2].LastTick > choice.Tick || !strings.Contains(m.CutOff, "breaks off") {
		t.Errorf("filmed %+v, cut off by %q", m.Segments, m.CutOff)
	}

	must(t, os.Truncate(filepath.Join(dir, evidence.PacketsFile(1)), 5))
	if _, err := video.Render(t.Context(), dir, video.Options{}); !fault.Is(err, evidence.Broken) {
		t.Errorf("with no packets at all: %v", err)
	}
}

func TestAKilledRunIsFilmedAsFarAsItWent(t *testing.T) {
	dir := stopped(t)
	path := filepath.Join(dir, evidence.EventsFile)
	lines, err := os.ReadFile(path)
	must(t, err)
	must(t, os.Truncate(path, int64(len(lines)-10)))
	must(t, os.Remove(filepath.Join(dir, evidence.StatusFile))) // which knows of the end
	if m := film(t, dir); !slices.Equal(kinds(m), []video.Kind{video.Play, video.Cut}) || !strings.Contains(m.CutOff, "has no end") {
		t.Errorf("filmed %+v, cut off by %q", m.Segments, m.CutOff)
	}
	expectCheck(t, dir, verify.Passed, "cut off")
}

func TestAFailureLeavesNoVideoAndNoMarker(t *testing.T) {
	dir := stopped(t)
	expect := func(ctx context.Context, options video.Options, code fault.Code, text string) {
		t.Helper()
		if _, err := video.Render(ctx, dir, options); !fault.Is(err, code) || !strings.Contains(fault.From(err).Line(), text) {
			t.Errorf("got %v, want %s with %q", err, code, text)
		}
		if left, _ := filepath.Glob(filepath.Join(dir, "*.mp4*")); len(left) > 0 {
			t.Errorf("%v is left", left)
		}
	}
	t.Setenv("FFMPEG", filepath.Join(dir, "none"))
	expect(t.Context(), video.Options{}, video.Missing, "apt install ffmpeg")
	useStandIn(t, "fails")
	expect(t.Context(), video.Options{}, video.Unfinished, "No space left on device")
	if !testing.Short() {
		useStandIn(t, "drops a frame")
		expect(t.Context(), video.Options{}, video.Unfinished, "is not whole")
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		expect(ctx, video.Options{Progress: func(int, int) {
			if _, err := video.Render(ctx, dir, video.Options{}); !fault.Is(err, fault.Busy) {
				t.Errorf("a second rendering: %v", err)
			}
			interrupt()
		}}, fault.Cancelled, "interrupted")
	}
	expectCheck(t, dir, verify.Skipped, "there is none")
}

func TestNothingIsWrittenThroughALinkInTheFolder(t *testing.T) {
	dir, own := stopped(t), filepath.Join(t.TempDir(), "notes.txt")
	must(t, os.WriteFile(own, []byte("mine"), 0o600))
	for _, name := range []string{video.PlainFile + ".part", video.ManifestFile + ".new"} {
		if err := os.Symlink(own, filepath.Join(dir, name)); err != nil {
			t.Skip(err)
		}
	}
	film(t, dir)
	if content, err := os.ReadFile(own); string(content) != "mine" {
		t.Errorf("the file holds %.40q, %v", content, err)
	}
}

func TestACaptureBelongsToItsRunAlsoAfterThatIsResumed(t *testing.T) {
	dir, other, movie := stopped(t), stopped(t), mp4(9)
	run, err := evidence.Read(dir)
	must(t, err)
	marker := video.Marker{
		File: "native-capture-1.mp4", Bytes: int64(len(movie)), SHA256: fmt.Sprintf("%x", sha256.Sum256(movie)),
		Width: video.Width, Height: video.Height, FPS: video.FPS, Frames: 9, DurationMS: 450, Head: run.Last().Hash,
	}
	for _, into := range []string{dir, other} {
		must(t, os.WriteFile(filepath.Join(into, marker.File), movie, 0o644))
		must(t, evidence.ReplaceJSON(filepath.Join(into, marker.File+video.MarkerSuffix), marker))
	}
	resume(t, dir)
	expectCheck(t, dir, verify.Passed, marker.File)
	expectCheck(t, other, verify.Failed, "is of another run")
}
