package video

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/golem/golem/internal/run/evidence"
)

// MarkerSuffix turns a video's name into that of its Marker.
const MarkerSuffix = ".finished.json"

// Marker says that a video is whole.
type Marker struct {
	File   string `json:"file"`
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	FPS    int    `json:"fps"`
	Frames int    `json:"frames"`
	// DurationMS is as the file states it.
	DurationMS int64 `json:"durationMs"`
	// Head is the hash of the run's last event when the video was made. CutOff is that of the Manifest.
	Head   string `json:"head,omitempty"`
	CutOff string `json:"cutOff,omitempty"`
}

// measure returns the marker of a file, with what a file cannot tell taken from another.
func measure(path string, like Marker) (Marker, error) {
	file, err := os.Open(path)
	if err != nil {
		return Marker{}, err
	}
	defer file.Close()
	sum := sha256.New()
	size, err := io.Copy(sum, file)
	if err != nil {
		return Marker{}, err
	}
	m, err := readMovie(io.NewSectionReader(file, 0, size))
	return Marker{
		File: like.File, Bytes: size, SHA256: hex.EncodeToString(sum.Sum(nil)), Width: m.width, Height: m.height, FPS: FPS,
		Frames: m.frames, DurationMS: m.durationMS, Head: like.Head, CutOff: like.CutOff,
	}, err
}

// ErrOutdated is a whole video of a run that has gone on since.
var ErrOutdated = errors.New("was made before the run went on")

// Check returns the markers of the videos in a run's folder, once it has held each against its file and, for
// those made from the packets, the length against the events. It needs no ffmpeg.
func Check(run *evidence.Run) (markers []Marker, err error) {
	var outdated error
	for _, name := range append([]string{PlainFile, BannerFile}, nativeFiles(run.Dir)...) {
		if _, err := os.Stat(filepath.Join(run.Dir, name)); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		switch marker, err := check(run, name); {
		case errors.Is(err, ErrOutdated):
			outdated = fmt.Errorf("%s %w", name, err)
		case err != nil:
			return nil, fmt.Errorf("%s %w", name, err)
		default:
			markers = append(markers, marker)
		}
	}
	return markers, outdated
}

func check(run *evidence.Run, name string) (claimed Marker, err error) {
	path := filepath.Join(run.Dir, name)
	if _, err := evidence.ReadJSON(path+MarkerSuffix, &claimed); err != nil {
		return claimed, fmt.Errorf("has no finished marker: %w", err)
	}
	found, err := measure(path, claimed)
	want := length(Script(run))
	switch {
	case err != nil:
		return claimed, fmt.Errorf("is not whole: %w", err)
	case found != claimed || claimed.File != name:
		return claimed, errors.New("is not the file that its marker describes")
	case !slices.ContainsFunc(run.Events, func(e evidence.Event) bool { return e.Hash == claimed.Head }):
		return claimed, errors.New("is of another run")
	case name != PlainFile && name != BannerFile: // a capture is of one connection, and runs by the clock
	case claimed.Head != run.Last().Hash:
		return claimed, ErrOutdated
	case found.Frames < want || found.Frames > want && run.Outcome() != nil:
		return claimed, fmt.Errorf("has %d frames, where the run takes %d", found.Frames, want)
	case found.DurationMS != evidence.Millis(found.Frames):
		return claimed, fmt.Errorf("lasts %s, which is not %d frames a second", evidence.Clock(found.DurationMS), FPS)
	}
	return claimed, nil
}
