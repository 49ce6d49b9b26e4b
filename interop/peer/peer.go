//go:build interop

// Package peer runs the Node scripts that wrap other people's programs, and talks to them in
// lines of JSON. The other end is peer.mjs.
package peer

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"
)

const (
	callTimeout = 3 * time.Minute
	// maxReply leaves room for a whole world of blocks in one reply.
	maxReply = 256 << 20
)

// Peer is a running script.
type Peer struct {
	tb      testing.TB
	script  string
	stdin   io.Writer
	replies chan []byte
	mu      sync.Mutex // one call at a time
}

// Start runs a script from the test's folder with $NODE, or else node, until the test ends.
// What the script printed is logged if the test fails.
func Start(tb testing.TB, script string) *Peer {
	tb.Helper()
	return StartWith(tb, script, cmp.Or(os.Getenv("NODE"), "node"))
}

// StartWith is Start for a script that another program runs, and that speaks as peer.mjs does.
func StartWith(tb testing.TB, script, program string, options ...string) *Peer {
	tb.Helper()
	cmd := exec.CommandContext(tb.Context(), program, append(options, script)...)
	var printed bytes.Buffer
	cmd.Stderr = &printed
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		tb.Fatalf("start %s (.ci/run installs Node and the peers): %v", script, err)
	}
	p := &Peer{tb: tb, script: script, stdin: stdin, replies: make(chan []byte, 1)}
	go func() {
		defer close(p.replies)
		lines := bufio.NewScanner(stdout)
		lines.Buffer(nil, maxReply)
		for lines.Scan() {
			p.replies <- bytes.Clone(lines.Bytes())
		}
	}()
	tb.Cleanup(func() {
		_ = cmd.Wait() // the test's context has killed it
		if tb.Failed() && printed.Len() > 0 {
			tb.Logf("%s printed:\n%s", script, printed.Bytes()[max(0, printed.Len()-8000):])
		}
	})
	return p
}

// Call runs one of the script's methods and decodes its result into result, which may be nil.
// It ends the test if the method throws.
func (p *Peer) Call(method string, args, result any) {
	p.tb.Helper()
	if err := p.Try(method, args, result); err != nil {
		p.tb.Fatal(err)
	}
}

// Try is Call for a method that may fail, or for use outside the test's goroutine.
func (p *Peer) Try(method string, args, result any) error {
	if err := p.exchange(method, args, result); err != nil {
		return fmt.Errorf("%s %s: %w", p.script, method, err)
	}
	return nil
}

func (p *Peer) exchange(method string, args, result any) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := json.NewEncoder(p.stdin).Encode(map[string]any{"method": method, "args": args}); err != nil {
		return err
	}
	select {
	case line, ok := <-p.replies:
		if !ok {
			return errors.New("the script ended")
		}
		reply := struct {
			Result any
			Error  string
		}{Result: result}
		if err := json.Unmarshal(line, &reply); err != nil {
			return err
		}
		if reply.Error != "" {
			return errors.New(reply.Error)
		}
		return nil
	case <-time.After(callTimeout):
		return fmt.Errorf("no reply within %v", callTimeout)
	}
}
