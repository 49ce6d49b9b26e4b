package video

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/golem/golem/internal/child"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/evidence"
)

// NativeFailed is the code of a launcher or a display that has ended before its time.
const NativeFailed fault.Code = "native_failed"

// grace is how long a program has to start, or to end when it is asked to.
const grace = 20 * time.Second

// Native is the user's own client on a display that nobody sees.
type Native struct {
	scratch  string
	display  string
	env      []string
	programs []*program // the display, then the launcher
	encoder  *encoder
}

// program is a process that is waited for in the background.
type program struct {
	cmd     *exec.Cmd
	printed tail
	ended   chan struct{}
	err     error // set before ended is closed
}

// CheckNative is CheckFFmpeg for a capture.
func CheckNative() error {
	if _, err := exec.LookPath("Xvfb"); err != nil {
		return fault.New(Missing, "the hidden display needs Xvfb: %w", err).WithHint("install it (apt install xvfb), or join the mirror with a client on your own screen")
	}
	return CheckFFmpeg()
}

// Launch starts a hidden display, and on it a shell command that is to join the mirror at an address.
func Launch(command, mirror string) (n *Native, err error) {
	if err := CheckNative(); err != nil {
		return nil, err
	}
	n = new(Native)
	if n.scratch, err = os.MkdirTemp("", "golem-display-"); err != nil {
		return nil, err
	}
	if err = n.openDisplay(); err == nil {
		// A client that finds Wayland would open its window on the user's desktop.
		n.env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "WAYLAND_DISPLAY=") })
		n.env = append(n.env, "DISPLAY="+n.display, "XAUTHORITY="+n.cookieFile(), "XDG_SESSION_TYPE=x11", "GOLEM_MIRROR="+mirror)
		err = n.start(nil, "sh", "-c", command)
	}
	if err != nil {
		return nil, fault.New(NativeFailed, "the hidden client cannot be started: %w", errors.Join(err, n.Close()))
	}
	return n, nil
}

func (n *Native) cookieFile() string { return filepath.Join(n.scratch, "Xauthority") }

// openDisplay lets Xvfb pick a free number, and admits only those who can read the cookie.
func (n *Native) openDisplay() error {
	// One entry for any host and display: the family, then four counted strings.
	entry := "\xff\xff" + "\x00\x00" + "\x00\x00" + "\x00\x12MIT-MAGIC-COOKIE-1" + "\x00\x10" + rand.Text()[:16]
	if err := os.WriteFile(n.cookieFile(), []byte(entry), 0o600); err != nil {
		return err
	}
	told, tell, err := os.Pipe()
	if err != nil {
		return err
	}
	defer told.Close()
	screen := fmt.Sprintf("%dx%dx24", Width, Height)
	err = n.start(tell, "Xvfb", "-displayfd", "3", "-screen", "0", screen, "-nolisten", "tcp", "-noreset", "-auth", n.cookieFile())
	if err := errors.Join(err, tell.Close(), told.SetReadDeadline(time.Now().Add(grace))); err != nil {
		return err
	}
	number, err := bufio.NewReader(told).ReadString('\n')
	if err != nil {
		n.programs[0].end()
		return fmt.Errorf("no display was opened by Xvfb%s", n.programs[0].printed.lastLines())
	}
	n.display = ":" + strings.TrimSpace(number)
	return nil
}

func (n *Native) start(extra *os.File, name string, args ...string) error {
	p := &program{cmd: exec.Command(name, args...), ended: make(chan struct{})}
	p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr, p.cmd.SysProcAttr = n.env, &p.printed, &p.printed, child.Apart(syscall.SIGKILL)
	if extra != nil {
		p.cmd.ExtraFiles = []*os.File{extra}
	}
	if err := p.cmd.Start(); err != nil {
		return err
	}
	go func() {
		defer close(p.ended)
		p.err = p.cmd.Wait()
	}()
	n.programs = append(n.programs, p)
	return nil
}

// end also reaches a game that its launcher has left running, since that still holds the launcher's output.
func (p *program) end() {
	select {
	case <-p.ended:
		return
	default:
		_ = child.Terminate(p.cmd.Process) // which fails if it has just ended
	}
	select {
	case <-p.ended:
	case <-time.After(grace):
		_ = p.cmd.Process.Kill()
	}
}

// Film waits until the client is watching, and then starts to film its display into a run's folder.
func (n *Native) Film(ctx context.Context, dir string, watched <-chan struct{}) error {
	if err := n.await(ctx, watched); err != nil {
		return err
	}
	return n.capture(dir)
}

// await returns when the client is watching, or with an error if its launcher fails first. A launcher that
// ends well is taken to have left the game running.
func (n *Native) await(ctx context.Context, watched <-chan struct{}) error {
	launcher := n.programs[1]
	for ended := launcher.ended; ; ended = nil {
		select {
		case <-watched:
			return nil
		case <-ctx.Done():
			return fault.New(fault.Cancelled, "the hidden client had not joined the mirror")
		case <-ended:
			if launcher.err != nil {
				return fault.New(NativeFailed, "the native command failed before it joined the mirror (%w)%s", launcher.err, launcher.printed.lastLines()).
					WithHint("it must start a client of the run's version that joins $GOLEM_MIRROR")
			}
		}
	}
}

// capture returns once ffmpeg has opened its file.
func (n *Native) capture(dir string) (err error) {
	input := []string{"-f", "x11grab", "-draw_mouse", "0", "-framerate", fmt.Sprint(FPS), "-video_size", fmt.Sprintf("%dx%d", Width, Height), "-i", n.display}
	name := nativeFile(len(nativeFiles(dir)) + 1)
	n.encoder, err = startEncoder(context.Background(), dir, n.env, input, output{name, []string{"-r", fmt.Sprint(FPS)}})
	if err != nil {
		return err
	}
	for start := time.Now(); time.Since(start) < grace; time.Sleep(time.Second / FPS) {
		if _, err := os.Stat(n.encoder.part(name)); err == nil {
			break
		}
	}
	return nil
}

func nativeFile(number int) string { return fmt.Sprintf("native-capture-%d.mp4", number) }

// nativeFiles lists the captures of a run, which has several if it was resumed.
func nativeFiles(dir string) (names []string) {
	for {
		name := nativeFile(len(names) + 1)
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			return names
		}
		names = append(names, name)
	}
}

func (n *Native) finishCapture() error {
	e := n.encoder
	if e == nil {
		return nil
	}
	defer e.discard()
	_, _ = e.in.Write([]byte("q")) // ffmpeg's key for a clean end; if it is gone, wait says why
	hung := time.AfterFunc(grace, func() { _ = e.cmd.Process.Kill() })
	defer hung.Stop()
	if err := e.wait(); err != nil {
		return err
	}
	run, err := evidence.Read(e.dir)
	if err != nil {
		return err
	}
	markers, err := e.inspect(Marker{Head: run.Last().Hash})
	if err != nil {
		return err
	}
	return e.publish(markers)
}

// Close gives the capture its marker, if there is one and it is whole, and ends the client and the display.
func (n *Native) Close() error {
	err := n.finishCapture()
	for _, p := range slices.Backward(n.programs) {
		p.end()
	}
	return errors.Join(err, os.RemoveAll(n.scratch))
}
