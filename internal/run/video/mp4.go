package video

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// movie is what an MP4 file says of its first track.
type movie struct {
	width, height, frames int
	durationMS            int64
}

// readMovie fails on a file that is cut short, since its boxes then do not fill it exactly.
func readMovie(file *io.SectionReader) (m movie, err error) {
	if _, err := findBox(file, "mdat"); err != nil {
		return m, err
	}
	// The layouts are those of ISO/IEC 14496-12 in version 0, which lasts for four days of video.
	var (
		track struct {
			Version       uint8
			_             [75]byte
			Width, Height uint32 // in 65,536ths
		}
		media struct {
			Version             uint8
			_                   [11]byte
			Timescale, Duration uint32
		}
		sizes struct{ _, _, Count uint32 }
	)
	read := func(into any, path ...string) error {
		box, err := findBox(file, append([]string{"moov", "trak"}, path...)...)
		if err != nil {
			return err
		}
		return binary.Read(box, binary.BigEndian, into)
	}
	for _, err := range []error{read(&track, "tkhd"), read(&media, "mdia", "mdhd"), read(&sizes, "mdia", "minf", "stbl", "stsz")} {
		if err != nil {
			return m, err
		}
	}
	if track.Version != 0 || media.Version != 0 || media.Timescale == 0 || sizes.Count == 0 || sizes.Count > math.MaxInt32 {
		return m, errors.New("its track has no length that can be read")
	}
	return movie{int(track.Width >> 16), int(track.Height >> 16), int(sizes.Count), int64(media.Duration) * 1000 / int64(media.Timescale)}, nil
}

// findBox returns the contents of the first box at the end of a path of names.
func findBox(in *io.SectionReader, path ...string) (*io.SectionReader, error) {
	const mostBoxes = 64 // side by side
	if len(path) == 0 {
		return in, nil
	}
	var found *io.SectionReader
	for at, boxes := int64(0), 0; at < in.Size(); boxes++ {
		var head [16]byte
		n, _ := in.ReadAt(head[:], at) // the last box may be shorter than this
		size, start := int64(binary.BigEndian.Uint32(head[:])), int64(8)
		if size == 1 {
			size, start = int64(binary.BigEndian.Uint64(head[8:])), 16
		}
		if int64(n) < start || size < start || size > in.Size()-at || boxes == mostBoxes {
			return nil, errors.New("it is cut short, or is no MP4 file")
		}
		if found == nil && string(head[4:8]) == path[0] {
			found = io.NewSectionReader(in, at+start, size-start)
		}
		at += size
	}
	if found == nil {
		return nil, fmt.Errorf("it has no %s box", path[0])
	}
	return findBox(found, path[1:]...)
}
