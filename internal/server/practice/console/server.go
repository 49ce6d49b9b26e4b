package console

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/mc/rcon"
	"github.com/golem/golem/internal/server/practice"
)

// Launch describes a server that listens. What it leaves empty comes from server.properties in
// Dir, or else has a default.
type Launch struct {
	// World has all but the Seed, for which 0 is a value like any other.
	World practice.Config
	Seed  *int64
	// Listen and RCON are addresses, on loopback unless they name another host. RCON is off by default.
	Listen, RCON, RCONPassword string
	// Dir and Echo are those of Options.
	Dir  string
	Echo io.Writer
	// Terminal, if set, gives one command on each line. Its end does not stop the server.
	Terminal io.Reader
}

// Server is a practice world with its console and its ports.
type Server struct {
	*Console
	listener, rcon net.Listener
	password       string
	terminal       io.Reader
}

// Start opens everything that can fail. The caller must go on to Run.
func Start(launch Launch) (_ *Server, err error) {
	began := time.Now()
	settings, err := settle(launch)
	if err != nil {
		return nil, err
	}
	world, err := practice.New(settings.world)
	if err != nil {
		return nil, err
	}
	settings.apply(world)

	// The ports come before the files, so that a second start leaves the first one's log alone.
	s := &Server{password: settings.password, terminal: launch.Terminal}
	defer func() {
		if err != nil {
			s.release()
		}
	}()
	if s.listener, err = listen(settings.listen, "--listen"); err != nil {
		return nil, err
	}
	if settings.rcon != "" {
		if s.rcon, err = listen(settings.rcon, "--rcon"); err != nil {
			return nil, err
		}
	}
	if s.Console, err = Attach(world, Options{Dir: launch.Dir, Echo: launch.Echo, Rules: &settings.rules}); err != nil {
		return nil, err
	}
	if err := s.createProperties(launch.Dir, settings.password); err != nil {
		return nil, err
	}
	s.greet(settings, time.Since(began))
	return s, nil
}

func listen(address, flag string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		cause := err
		for errors.Unwrap(cause) != nil {
			cause = errors.Unwrap(cause)
		}
		return nil, fault.New(fault.Failed, "cannot listen on %s: %w", address, cause).WithHint("choose another address with %s", flag)
	}
	return listener, nil
}

func (s *Server) release() {
	for _, listener := range []net.Listener{s.listener, s.rcon} {
		if listener != nil {
			listener.Close()
		}
	}
	if s.Console != nil {
		s.Close()
	}
}

// greet writes the lines by which tools know that a server has started.
func (s *Server) greet(settings settings, took time.Duration) {
	config := s.server.Config()
	s.log.info("Starting minecraft server version %s", s.game.Name)
	s.log.info("This is Golem's practice world: scenario %s, seed %d, spawn at %v", config.Scenario, config.Seed, s.server.Spawn())
	s.log.info("Starting Minecraft server on %v", s.Addr())
	if settings.wantsAccounts {
		s.log.write(slog.LevelWarn, "online-mode=true is ignored: the practice world checks no accounts")
	}
	if !s.Addr().(*net.TCPAddr).IP.IsLoopback() {
		s.log.write(slog.LevelWarn, "Anyone who can reach this port can join under any name, an operator's too")
	}
	s.log.info(`Done (%.3fs)! For help, type "help"`, took.Seconds())
	if s.rcon != nil {
		s.log.info("RCON running on %v", s.RCONAddr())
	}
}

// Addr is where players connect.
func (s *Server) Addr() net.Addr { return s.listener.Addr() }

// RCONAddr is nil if RCON is off.
func (s *Server) RCONAddr() net.Addr {
	if s.rcon == nil {
		return nil
	}
	return s.rcon.Addr()
}

// World returns the server itself, which other goroutines reach through its Do.
func (s *Server) World() *practice.Server { return s.server }

// Run plays in real time until the context ends or someone runs the stop command. Then it
// disconnects everyone and closes the ports and the log.
func (s *Server) Run(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer cancel()
		s.server.Run(context.WithoutCancel(ctx)) // until stop, which has a line to log first
		return nil
	})
	group.Go(func() error {
		<-ctx.Done()
		s.server.Do(s.stop)
		return nil
	})
	group.Go(func() error { return s.server.Serve(s.listener) })
	if s.rcon != nil {
		remote := rcon.Server{Password: s.password, Run: func(_ context.Context, line string) string { return s.Remote(line) }}
		group.Go(func() error { return remote.Serve(ctx, s.rcon) })
	}
	if s.terminal != nil {
		go s.readTerminal() // a read cannot be interrupted, so nothing waits for it
	}
	err := group.Wait()
	return errors.Join(err, s.Close())
}

func (s *Server) readTerminal() {
	// Of a line that does not fit, the part that does is refused as too long, and the rest is skipped.
	lines := bufio.NewReaderSize(s.terminal, 2*command.MaxLength)
	for skipping := false; !s.stopped(); {
		raw, unfinished, err := lines.ReadLine()
		if err != nil {
			return
		}
		line := string(bytes.TrimPrefix(raw, []byte("\uFEFF")))
		if !unfinished {
			line = strings.TrimSpace(line)
		}
		if line != "" && !skipping {
			s.Type(line)
		}
		skipping = unfinished
	}
}
