// Package video films a run: after the fact from its packets, or live from a real client on a hidden display.
//
// One tick is one frame. ffmpeg writes each file under another name, and only a file that has been read back
// whole gets its real name and then its marker. Nothing here changes the run's evidence.
package video

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"

	"github.com/golem/golem/internal/body/record"
	"github.com/golem/golem/internal/body/render"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/filelock"
	"github.com/golem/golem/internal/mc/assets"
	"github.com/golem/golem/internal/run/evidence"
)

// The names in a run's folder.
const (
	PlainFile    = "full-playthrough.mp4"
	BannerFile   = "full-playthrough-banner.mp4"
	ManifestFile = "video-manifest.json"
	lockFile     = ".video.lock"
)

// The format of every video.
const (
	Width, Height = render.Width, render.Height
	FPS           = 20
)

// Options are all optional.
type Options struct {
	// Assets is the path of a client jar or a resource pack.
	Assets string
	// Progress hears of every frame.
	Progress func(done, total int)
}

// Manifest says what the videos show, and what drew it.
type Manifest struct {
	Run   string `json:"run"`
	Label string `json:"label"`
	// Head is the hash of the run's last event.
	Head     string   `json:"head"`
	Renderer Renderer `json:"renderer"`
	Frames   int      `json:"frames"`
	// Segments cover the frames in order.
	Segments []Segment `json:"segments"`
	// Deaths are the frames in which the player died.
	Deaths []int `json:"deaths"`
	// CutOff says why the videos stop before the run's end, if they do.
	CutOff string   `json:"cutOff,omitempty"`
	Files  []string `json:"files"`
}

// Renderer is what drew the frames.
type Renderer struct {
	Name     string         `json:"name"`
	Build    evidence.Build `json:"build"`
	Distance int            `json:"viewDistance"`
	// Textures is "golem", or the name of the user's pack.
	Textures string `json:"textures"`
}

// Render makes the plain video and the one with the banner of the run in a folder. Packets that break off
// are no error: the manifest's CutOff tells of it.
func Render(ctx context.Context, dir string, options Options) (*Manifest, error) {
	run, err := evidence.Read(dir)
	if err != nil {
		return nil, err
	}
	script := Script(run)
	if len(script) == 0 {
		return nil, fault.New(fault.NotFound, "the player of %s never joined, so there is nothing to film", dir)
	}
	lock, err := filelock.Try(filepath.Join(dir, lockFile))
	if errors.Is(err, filelock.ErrHeld) {
		return nil, fault.New(fault.Busy, "the videos of %s are being made already", dir).WithHint("wait for the other `golem video`")
	} else if err != nil {
		return nil, unwritable(err)
	}
	defer func() {
		lock.Close()
		_ = os.Remove(filepath.Join(dir, lockFile)) // which nobody else could read or copy
	}()

	f := &film{run: run, overlay: newOverlay(run, script), progress: options.Progress, total: length(script)}
	f.Manifest = Manifest{
		Run: run.Config.Name, Label: run.Label(), Head: run.Last().Hash, Deaths: []int{}, Files: []string{PlainFile, BannerFile},
		Renderer: Renderer{"golem software renderer", evidence.ThisBuild(), render.Distance, "golem"},
	}
	look := render.Options{TopMargin: bannerHeight}
	if options.Assets != "" {
		if look.Pack, err = assets.Open(options.Assets); err != nil {
			return nil, err
		}
		defer look.Pack.Close()
		f.Renderer.Textures = filepath.Base(options.Assets)
	}
	f.renderer = render.New(look)
	if f.reel, err = newReel(ctx, dir, f.Label); err != nil {
		return nil, err
	}
	defer f.reel.discard()
	if err = cmp.Or(f.shoot(script), f.reel.close()); err == nil {
		err = f.reel.finish(&f.Manifest)
	}
	if err != nil {
		return nil, err
	}
	return &f.Manifest, nil
}

// film is one rendering.
type film struct {
	Manifest
	run      *evidence.Run
	renderer *render.Renderer
	overlay  *overlay
	reel     *reel
	progress func(done, total int)
	total    int
	// picture is the latest of the game, which is held under a card.
	picture *image.RGBA
}

func (f *film) shoot(script []Segment) error {
	for _, segment := range script {
		segment.FirstFrame = f.Frames
		if segment.Kind == Play {
			f.play(&segment)
		} else {
			f.hold(segment)
		}
		if f.Segments = append(f.Segments, segment); f.CutOff == "" {
			continue
		}
		if f.picture == nil && f.reel.err() == nil {
			return fault.New(evidence.Broken, "there is nothing to film: %s", f.CutOff)
		}
		cut := Segment{Kind: Cut, FirstFrame: f.Frames, Frames: endFrames, Title: "The recording breaks off here", Detail: f.CutOff}
		f.hold(cut)
		f.Segments = append(f.Segments, cut)
		break
	}
	return nil
}

// play films a connection, and corrects the segment if its packets end elsewhere than its events.
func (f *film) play(segment *Segment) {
	// The last packet may come this long before the last event: a player reports their position every second.
	const quietTicks = 2 * FPS
	// The packets of a killed run go on after its last event.
	open := f.run.Outcome() == nil && segment.connection == f.run.Last().Segment
	events, next := f.run.Segment(segment.connection), segment.FirstTick
	var camera render.Camera
	add := func(s *state.State) {
		for ; len(events) > 0 && events[0].Tick <= next; events = events[1:] {
			f.overlay.hear(events[0], f.Frames)
			if _, died := events[0].Data.(*evidence.Death); died {
				f.Deaths = append(f.Deaths, f.Frames)
			}
		}
		f.overlay.follow(s, segment.startMS+evidence.Millis(next-segment.FirstTick))
		f.add(nil)
		next++
	}
	last, err := f.replay(segment.Packets, func(s *state.State) {
		scene := camera.Shoot(s)
		if s.Ticks == next && (open || next <= segment.LastTick) && f.reel.err() == nil {
			f.see(scene, segment.LastTick-next)
			add(s)
		}
	})
	_, end := evidence.Find[*evidence.End](f.run.Segment(segment.connection))
	switch reached := next > segment.FirstTick && next+quietTicks > segment.LastTick; {
	case open:
		f.CutOff = fmt.Sprintf("the run has no end, and %s stops at %s", segment.Packets, evidence.Clock(f.overlay.elapsedMS))
	case err != nil && (end != nil || !reached):
		f.CutOff = fmt.Sprintf("%s: %v", segment.Packets, err)
	case !reached:
		f.CutOff = fmt.Sprintf("%s ends at tick %d, and its events at %d", segment.Packets, last.Ticks, segment.LastTick)
	default:
		for next <= segment.LastTick {
			add(last)
		}
	}
	segment.LastTick, segment.Frames = next-1, next-segment.FirstTick
}

// see draws a scene, but for the loading screen that follows the exit portal: a card is to lie over the game.
func (f *film) see(scene *render.Scene, ticksLeft int) {
	if !scene.Loading() || ticksLeft > FPS || f.picture == nil {
		f.picture = f.renderer.Draw(scene)
	}
}

func (f *film) replay(name string, eachTick func(*state.State)) (*state.State, error) {
	file, err := os.Open(filepath.Join(f.run.Dir, name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return record.Replay(untilFailure{file, f.reel}, eachTick)
}

// untilFailure ends a replay whose frames have nowhere to go.
type untilFailure struct {
	io.Reader
	reel *reel
}

func (u untilFailure) Read(p []byte) (int, error) {
	if err := u.reel.err(); err != nil {
		return 0, err
	}
	return u.Reader.Read(p)
}

func (f *film) hold(card Segment) {
	for n := 0; n < card.Frames && f.reel.err() == nil; n++ {
		f.add(&card)
	}
}

func (f *film) add(card *Segment) {
	f.reel.add(func(sheet *image.RGBA) { f.overlay.draw(sheet, f.picture, f.Frames, card) })
	if f.Frames++; f.progress != nil {
		f.progress(f.Frames, max(f.total, f.Frames))
	}
}
