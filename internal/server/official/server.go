package official

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/golem/golem/internal/child"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/filelock"
)

const (
	// startTime allows for making a world on a slow machine, and stopTime for saving one.
	startTime = 10 * time.Minute
	stopTime  = 2 * time.Minute
	// tailLines of the output explain a crash.
	tailLines = 5
)

var doneLine = regexp.MustCompile(`^\[[\d:]+\] \[Server thread/INFO\]: Done \(`)

// Server is a running official server.
type Server struct {
	// Address and RCONAddress are on loopback. The password is in server.properties.
	Address, RCONAddress string
	// World is the folder of the level.
	World string

	stop     context.CancelFunc
	ready    chan struct{}
	done     chan struct{}
	tail     []string
	finalErr error
}

// Start returns once the server takes players. The caller must Stop it: ctx bounds only the start.
func (in *Installation) Start(ctx context.Context, launch Launch) (*Server, error) {
	launch = launch.withDefaults()
	if !consented(in.Dir) {
		return nil, noConsent()
	}
	java, err := in.FindJava(ctx, launch.Java)
	if err != nil {
		return nil, err
	}
	lock, err := filelock.Try(filepath.Join(in.Dir, "golem.lock"))
	if errors.Is(err, filelock.ErrHeld) {
		return nil, fault.New(fault.Busy, "a server is running in %s already", in.Dir).WithHint("stop it, or install another in a folder of its own")
	} else if err != nil {
		return nil, err
	}
	s := &Server{
		Address: address(launch.Port), RCONAddress: address(launch.RCONPort), World: filepath.Join(in.Dir, launch.Level),
		ready: make(chan struct{}), done: make(chan struct{}),
	}
	if err = launch.check(in.Dir); err == nil {
		err = launch.configure(in.Dir)
	}
	if err == nil {
		err = s.run(in, java, launch, lock)
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	select {
	case <-s.ready:
		return s, nil
	case <-s.done:
		return nil, s.crash("ended before it was ready")
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(startTime):
		err = fault.New(fault.Timeout, "the server was not ready after %v", startTime).WithHint("see logs/latest.log in %s", in.Dir)
	}
	return nil, errors.Join(err, s.Stop())
}

func (s *Server) run(in *Installation, java string, launch Launch, lock io.Closer) error {
	var life context.Context
	life, s.stop = context.WithCancel(context.Background())
	cmd := exec.CommandContext(life, java, in.arguments()...)
	output, written := io.Pipe()
	cmd.Dir, cmd.Stdout, cmd.Stderr = in.Dir, written, written
	cmd.SysProcAttr = child.Apart(syscall.SIGTERM) // on which it saves and ends
	input, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	cmd.WaitDelay, cmd.Cancel = stopTime, func() error {
		_, err := io.WriteString(input, "stop\n")
		return err
	}
	if err := cmd.Start(); err != nil {
		return fault.New(WrongJava, "cannot start the server: %w", err).WithHint("check --java")
	}
	if launch.Terminal != nil {
		go io.Copy(input, launch.Terminal) //nolint:errcheck // the server runs on without a terminal
	}
	go func() {
		// Wait blames the context even for a server that has stopped as it was asked to.
		if err := cmd.Wait(); !cmd.ProcessState.Success() {
			s.finalErr = err
		}
		written.Close()
	}()
	go func() {
		defer close(s.done)
		defer lock.Close()
		s.follow(output, launch.Echo)
	}()
	return nil
}

func (s *Server) follow(output io.Reader, echo io.Writer) {
	ready := sync.OnceFunc(func() { close(s.ready) })
	for lines := bufio.NewReader(output); ; {
		line, _, err := lines.ReadLine() // a long one comes in pieces
		if err != nil {
			return
		}
		fmt.Fprintf(echo, "%s\n", line)
		if s.tail = append(s.tail[max(len(s.tail)+1-tailLines, 0):], string(line)); doneLine.Match(line) {
			ready()
		}
	}
}

// Done is closed when the process has ended.
func (s *Server) Done() <-chan struct{} { return s.done }

// Stop has the server save its world and end, and kills one that does not. It may be called again.
func (s *Server) Stop() error {
	s.stop()
	if <-s.done; s.finalErr != nil {
		return s.crash("may not have saved its world")
	}
	return nil
}

func (s *Server) crash(what string) error {
	if s.finalErr != nil {
		what += " (" + s.finalErr.Error() + ")"
	}
	return fault.New(Crashed, "the server %s. Its last words: %.800s", what, strings.Join(s.tail, " | ")).
		WithHint("see logs/latest.log in %s", filepath.Dir(s.World))
}
