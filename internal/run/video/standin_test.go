package video_test

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/run/video"
)

// conduct makes this test program stand in for ffmpeg, which interop/film tries for real.
const conduct = "VIDEO_TEST_FFMPEG"

func TestMain(m *testing.M) {
	if how := os.Getenv(conduct); how != "" && slices.Contains(os.Args, "libx264") {
		os.Exit(beFFmpeg(how))
	}
	m.Run()
}

func useStandIn(t *testing.T, how string) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("FFMPEG", self)
	t.Setenv(conduct, how)
}

func beFFmpeg(how string) int {
	var width, height int
	if _, err := fmt.Sscanf(os.Args[slices.Index(os.Args, "-video_size")+1], "%dx%d", &width, &height); err != nil {
		return 2
	}
	write := func(content []byte) {
		for _, arg := range os.Args {
			if path, ok := strings.CutPrefix(arg, "file:"); ok {
				_ = os.WriteFile(path, content, 0o644) // the test finds what is missing
			}
		}
	}
	write(nil)
	frames := 0
	for sheet := make([]byte, 4*width*height); ; frames++ {
		if _, err := io.ReadFull(os.Stdin, sheet); err != nil {
			break
		} else if how == "fails" {
			fmt.Fprintln(os.Stderr, "No space left on device")
			return 1
		}
	}
	if how == "drops a frame" {
		frames--
	}
	write(mp4(frames))
	return 0
}

// mp4 has only the boxes that give a size and a length.
func mp4(frames int) []byte {
	box := func(name string, parts ...[]byte) []byte {
		content := slices.Concat(parts...)
		return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(8+len(content))), []byte(name), content)
	}
	after := func(zeros int, numbers ...uint32) []byte {
		content, _ := binary.Append(make([]byte, zeros), binary.BigEndian, numbers)
		return content
	}
	media := box("mdia", box("mdhd", after(12, video.FPS, uint32(frames))), box("minf", box("stbl", box("stsz", after(8, uint32(frames))))))
	return slices.Concat(box("moov", box("trak", box("tkhd", after(76, video.Width<<16, video.Height<<16)), media)), box("mdat", []byte("pictures")))
}
