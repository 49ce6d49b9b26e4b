package video

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/golem/golem/internal/child"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/evidence"
)

const (
	// Missing is the code of a program that is not installed.
	Missing fault.Code = "program_missing"
	// Unfinished is the code of a video that could not be written to its end.
	Unfinished fault.Code = "video_unfinished"

	partSuffix = ".part"
)

// CheckFFmpeg returns the error with which filming would fail for want of ffmpeg, to ask before a run.
func CheckFFmpeg() error {
	_, err := findFFmpeg()
	return err
}

func findFFmpeg() (string, error) {
	path, err := exec.LookPath(cmp.Or(os.Getenv("FFMPEG"), "ffmpeg"))
	if err != nil {
		return "", fault.New(Missing, "videos need ffmpeg: %w", err).
			WithHint("install it (apt install ffmpeg, brew install ffmpeg or winget install ffmpeg), or put its path in $FFMPEG")
	}
	return path, nil
}

// encoder is one ffmpeg that writes some files of a folder.
type encoder struct {
	cmd       *exec.Cmd
	in        io.WriteCloser
	complaint tail
	dir       string
	names     []string
}

// output is a file, and the options that choose its stream.
type output struct {
	name    string
	options []string
}

func startEncoder(ctx context.Context, dir string, env, input []string, outputs ...output) (*encoder, error) {
	path, err := findFFmpeg()
	if err != nil {
		return nil, err
	}
	e := &encoder{dir: dir}
	args := append([]string{"-hide_banner", "-nostats", "-loglevel", "error", "-xerror", "-y"}, input...)
	for _, o := range outputs {
		e.names = append(e.names, o.name)
		args = append(append(args, o.options...),
			"-an", "-c:v", "libx264", "-preset", "veryfast", "-crf", "22", "-pix_fmt", "yuv420p", "-colorspace", "smpte170m",
			"-movflags", "+faststart", "-f", "mp4", "file:"+e.part(o.name)) // or a colon in the path would name a protocol
	}
	e.discard() // in a stranger's folder a part may be a link to any file
	e.cmd = exec.CommandContext(ctx, path, args...)
	e.cmd.Env, e.cmd.Stderr, e.cmd.SysProcAttr = env, &e.complaint, child.Apart(syscall.SIGKILL)
	if e.in, err = e.cmd.StdinPipe(); err == nil {
		err = e.cmd.Start()
	}
	if err != nil {
		return nil, fault.New(Missing, "ffmpeg cannot be started: %w", err)
	}
	return e, nil
}

func (e *encoder) part(name string) string { return filepath.Join(e.dir, name+partSuffix) }

// wait ends the input, and returns when ffmpeg has ended.
func (e *encoder) wait() error {
	_ = e.in.Close() // which fails only if ffmpeg is gone
	if err := e.cmd.Wait(); err != nil {
		return unfinished(fmt.Errorf("ffmpeg failed (%w)%s", err, e.complaint.lastLines()))
	}
	return nil
}

// inspect reads the files back, and returns their markers if all are whole. No Frames stands for any number.
func (e *encoder) inspect(like Marker) (markers []Marker, err error) {
	for _, name := range e.names {
		marker, err := measure(e.part(name), like)
		if err == nil && like.Frames != 0 && marker.Frames != like.Frames {
			err = fmt.Errorf("it has %d frames of %d", marker.Frames, like.Frames)
		}
		if err != nil {
			return nil, unfinished(fmt.Errorf("%s is not whole: %w", name, err))
		}
		marker.File = name
		markers = append(markers, marker)
	}
	return markers, nil
}

// publish gives each file its name, and then its marker.
func (e *encoder) publish(markers []Marker) error {
	for _, marker := range markers {
		path := filepath.Join(e.dir, marker.File)
		_ = os.Remove(path + MarkerSuffix) // an earlier one, if there is any
		err := robustio.Rename(e.part(marker.File), path)
		if err == nil {
			err = evidence.ReplaceJSON(path+MarkerSuffix, marker)
		}
		if err != nil {
			return errors.Join(unwritable(err), os.Remove(path))
		}
	}
	return nil
}

// discard removes what has not been published.
func (e *encoder) discard() {
	for _, name := range e.names {
		_ = os.Remove(e.part(name))
	}
}

func unfinished(cause error) error {
	return fault.New(Unfinished, "the video was not finished: %w", cause).WithHint("the run's evidence is untouched; see that the disk has room, and try `golem video` again")
}

func unwritable(cause error) error {
	return unfinished(fmt.Errorf("the run's folder cannot be written: %w", cause))
}

// tail keeps the end of what a program prints.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const kept = 600
	*t = append(*t, p...)
	*t = (*t)[max(len(*t)-kept, 0):]
	return len(p), nil
}

// lastLines returns them after a colon, or "".
func (t tail) lastLines() string {
	if text := strings.TrimSpace(string(t)); text != "" {
		return ": " + strings.ReplaceAll(text, "\n", "; ")
	}
	return ""
}
