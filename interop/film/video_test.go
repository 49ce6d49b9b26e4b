//go:build interop

package film_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/video"
	"github.com/golem/golem/interop/peer"
)

// studio is a working folder with a short task, and the built program.
type studio struct {
	t             *testing.T
	golem, folder string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run expects the given exit status and texts of a command.
func (s studio) run(env, args []string, status int, texts ...string) {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), s.golem, append([]string{"--home", s.folder}, args...)...)
	cmd.Dir, cmd.Env = s.folder, append(os.Environ(), env...)
	out, _ := cmd.CombinedOutput()
	for _, text := range texts {
		if cmd.ProcessState.ExitCode() != status || !bytes.Contains(out, []byte(text)) {
			s.t.Fatalf("%v ended with %v, want %d and %q:\n%s", args, cmd.ProcessState, status, text, out)
		}
	}
}

func playing(more ...string) []string {
	return append([]string{"run", "r", "--task", "dig.json", "--practice", "--chooser", "rules", "--status", "off"}, more...)
}

var verifying = []string{"verify", "runs/r"}

func (s studio) path(name string) string { return filepath.Join(s.folder, "runs", "r", name) }

func (s studio) output(program string, args ...string) []byte {
	s.t.Helper()
	var complaints bytes.Buffer
	cmd := exec.CommandContext(s.t.Context(), program, append([]string{"-v", "error"}, args...)...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		s.t.Fatalf("%s %v: %v\n%s", program, args, err, &complaints)
	}
	return out
}

// accept has ffprobe decode a whole video, holds that against the marker, and returns the last frame but one.
func (s studio) accept(name string) image.Image {
	s.t.Helper()
	var marker video.Marker
	_, err := evidence.ReadJSON(s.path(name+video.MarkerSuffix), &marker)
	must(s.t, err)
	var probe struct{ Streams []map[string]any }
	must(s.t, json.Unmarshal(s.output("ffprobe", "-count_frames", "-show_streams", "-of", "json", s.path(name)), &probe))
	stream := probe.Streams[0]
	got := fmt.Sprintln(len(probe.Streams), stream["codec_name"], stream["pix_fmt"], stream["width"], stream["height"], stream["avg_frame_rate"], stream["nb_read_frames"])
	if want := fmt.Sprintln("1 h264 yuv420p 960 540 20/1", marker.Frames); got != want {
		s.t.Errorf("%s is %q, want %q", name, got, want)
	}
	frame := s.output("ffmpeg", "-xerror", "-i", s.path(name), "-vf", fmt.Sprintf("select=gte(n\\,%d)", marker.Frames-2), "-frames", "1", "-c", "png", "-f", "image2pipe", "-")
	picture, err := png.Decode(bytes.NewReader(frame))
	must(s.t, err)
	return picture
}

func brightness(picture image.Image, x, y int) int {
	return int(color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y)
}

func (s studio) expectNoVideo() {
	s.t.Helper()
	if left, _ := filepath.Glob(s.path("*.mp4*")); len(left) > 0 {
		s.t.Errorf("%v is left", left)
	}
	s.run(nil, verifying, 0, "Verified", "there is none")
}

func TestFilming(t *testing.T) {
	golem := peer.Golem(t)
	in := func(name string, test func(studio)) {
		t.Run(name, func(t *testing.T) {
			s := studio{t, golem, t.TempDir()}
			must(t, os.WriteFile(filepath.Join(s.folder, "dig.json"), []byte(`{"goal": "Dig.", "win": {"item": "dirt"}, "scenario": "flat"}`), 0o600))
			test(s)
		})
	}
	in("a recorded run decodes whole, with and without its banner", recorded)
	if runtime.GOOS == "linux" {
		in("a killed ffmpeg or a full disk leaves the run as it was", mishaps)
		in("a window on the hidden display is captured", captured)
	}
}

func recorded(s studio) {
	s.run([]string{"NATIVE_RECORD=1"}, playing("--fast"), 0, "100%", "whole, as marked", "Verified")
	plain, banner := s.accept(video.PlainFile), s.accept(video.BannerFile)
	if behind, through := brightness(plain, 640, 4), brightness(banner, 640, 4); through > behind*2/3 || through < behind/5 {
		s.t.Errorf("the banner lets %d of %d through", through, behind)
	}
	if difference := brightness(plain, 640, 130) - brightness(banner, 640, 130); max(difference, -difference) > 12 {
		s.t.Errorf("below the banner, the videos differ by %d", difference)
	}
	if page, err := os.ReadFile(s.path("report.html")); err != nil || !strings.Contains(string(page), video.BannerFile+"#t=") {
		s.t.Errorf("the report does not link to the video: %v", err)
	}

	run, err := evidence.Read(s.path(""))
	must(s.t, err)
	result, _ := evidence.Find[*evidence.Result](run.Events)
	must(s.t, os.Truncate(s.path(evidence.PacketsFile(1)), result.Packets.Bytes))
	s.run(nil, []string{"video", "runs/r"}, 1, "the videos stop before the end", "breaks off")
	s.accept(video.BannerFile)
}

func mishaps(s studio) {
	// The real one gets three megabytes of frames, and is then killed.
	doomed, ffmpeg := filepath.Join(s.folder, "doomed"), cmp.Or(os.Getenv("FFMPEG"), "ffmpeg")
	script := fmt.Sprintf("#!/bin/bash\nexec %q \"$@\" < <(head -c 3000000; kill -9 $$)\n", ffmpeg)
	must(s.t, os.WriteFile(doomed, []byte(script), 0o700))
	s.run([]string{"FFMPEG=" + doomed}, playing("--fast", "--record"), 1, "signal: killed", "Verified")
	s.expectNoVideo()

	script = fmt.Sprintf("#!/bin/bash\nln -s /dev/full %q\nexec %q \"$@\"\n", s.path(video.BannerFile+".part"), ffmpeg)
	must(s.t, os.WriteFile(doomed, []byte(script), 0o700))
	s.run([]string{"FFMPEG=" + doomed}, []string{"video", "runs/r"}, 1, "No space left on device")
	s.expectNoVideo()
}

func captured(s studio) {
	s.run(nil, playing("--mirror", "127.0.0.1:0", "--native-command", "echo no such game >&2; exit 3"), 1, "exit status 3", "no such game")
	viewer, err := filepath.Abs("viewer.mjs")
	must(s.t, err)
	launcher := fmt.Sprintf("%q %q", cmp.Or(os.Getenv("NODE"), "node"), viewer)
	s.run(nil, playing("--mirror", "127.0.0.1:0", "--native-command", launcher), 0, "whole, as marked: native-capture-1.mp4", "Verified")
	picture := s.accept("native-capture-1.mp4")
	if r, g, _, _ := picture.At(380, 200).RGBA(); g>>8 < 170 || r>>8 > 30 || brightness(picture, 20, 20) > 10 {
		s.t.Errorf("the window is %v, and the screen around it %v", picture.At(380, 200), picture.At(20, 20))
	}
}
