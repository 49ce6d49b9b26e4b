package video

import (
	"context"
	"fmt"
	"image"
	"path/filepath"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/evidence"
)

// reel feeds both videos to one ffmpeg while the next frame is drawn. A sheet is a plain frame with the
// banner's strip below it, so the pixels that the two videos share are piped and converted once.
type reel struct {
	*encoder
	ctx          context.Context
	blank, drawn chan *image.RGBA
	// ended is closed when nothing more is written, and broken is why if that is early.
	ended  chan struct{}
	broken error
}

func newReel(ctx context.Context, dir, label string) (*reel, error) {
	const sheets = 3
	cut := fmt.Sprintf("format=yuv420p,split=3[a][b][c];[a]crop=iw:%[1]d:0:0[plain];[b]crop=iw:%[2]d:0:%[1]d[top];[c]crop=iw:%[3]d:0:%[2]d[rest];[top][rest]vstack[banner]",
		Height, bannerHeight, Height-bannerHeight)
	input := []string{
		"-f", "rawvideo", "-pixel_format", "rgb0", "-video_size", fmt.Sprintf("%dx%d", Width, Height+bannerHeight), "-framerate", fmt.Sprint(FPS),
		"-i", "pipe:0", "-filter_complex", cut,
	}
	stream := func(name string) []string { return []string{"-map", name, "-metadata", "comment=" + label} }
	e, err := startEncoder(ctx, dir, nil, input, output{PlainFile, stream("[plain]")}, output{BannerFile, stream("[banner]")})
	if err != nil {
		return nil, err
	}
	r := &reel{encoder: e, ctx: ctx, blank: make(chan *image.RGBA, sheets), drawn: make(chan *image.RGBA, sheets), ended: make(chan struct{})}
	for range sheets {
		r.blank <- image.NewRGBA(image.Rect(0, 0, Width, Height+bannerHeight))
	}
	go r.feed()
	return r, nil
}

func (r *reel) feed() {
	defer close(r.ended)
	for sheet := range r.drawn {
		if _, r.broken = r.in.Write(sheet.Pix); r.broken != nil {
			return
		}
		r.blank <- sheet
	}
}

// add has a sheet drawn, unless ffmpeg has stopped reading.
func (r *reel) add(draw func(sheet *image.RGBA)) {
	select {
	case <-r.ended:
	case sheet := <-r.blank:
		draw(sheet)
		r.drawn <- sheet
	}
}

func (r *reel) err() error {
	select {
	case <-r.ended:
		return r.broken
	default:
		return nil
	}
}

func (r *reel) close() error {
	close(r.drawn)
	<-r.ended
	switch err := r.wait(); {
	case r.ctx.Err() != nil:
		return fault.New(fault.Cancelled, "the video was interrupted").WithHint("`golem video` makes it at any time")
	case err == nil && r.broken != nil:
		return unfinished(fmt.Errorf("ffmpeg stopped reading: %w", r.broken))
	default:
		return err
	}
}

// finish writes the manifest between reading the files back and publishing them, so that a marker comes last.
func (r *reel) finish(manifest *Manifest) error {
	markers, err := r.inspect(Marker{Frames: manifest.Frames, Head: manifest.Head, CutOff: manifest.CutOff})
	if err != nil {
		return err
	}
	if err := evidence.ReplaceJSON(filepath.Join(r.dir, ManifestFile), manifest); err != nil {
		return unwritable(err)
	}
	return r.publish(markers)
}
