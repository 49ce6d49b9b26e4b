//go:build interop && linux

package versus_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/golem/golem/interop/peer"
)

type args = map[string]any

// cpu returns the processor time of all of a process's threads so far.
func (m *match) cpu(pid int) time.Duration {
	var used unix.Timespec
	if err := unix.ClockGettime(int32(^pid<<3|2), &used); err != nil { // as clock_getcpuclockid has it
		m.Fatal(err)
	}
	return time.Duration(used.Nano())
}

// memory returns a field of a process's status, in MiB.
func (m *match) memory(pid int, field string) (mebibytes float64) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err == nil {
		_, rest, _ := strings.Cut(string(status), "\n"+field+":")
		_, err = fmt.Sscan(rest, &mebibytes)
	}
	if err != nil {
		m.Fatalf("read %s: %v", field, err)
	}
	return mebibytes / 1024
}

func golemOnDemand(t *testing.T) func() string {
	return sync.OnceValue(func() string { return peer.Golem(t) })
}

// mcp is `golem mcp` with a client that costs next to nothing, and that any goroutine may call.
type mcp struct {
	pid int

	mu      sync.Mutex
	in      io.Writer
	lastID  int
	waiting map[int]chan reply // nil once the process has ended
}

type reply struct {
	ID     int
	Error  json.RawMessage
	Result struct {
		IsError                    bool
		Content, StructuredContent json.RawMessage
	}
}

// startGolem runs the program with an empty home, until the test ends.
func (m *match) startGolem(env ...string) *mcp {
	cmd := exec.CommandContext(m.Context(), m.golem(), "mcp", "--home", m.TempDir(), "--workspace", m.TempDir())
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		m.Fatal(err)
	}
	m.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	c := &mcp{pid: cmd.Process.Pid, in: in, waiting: map[int]chan reply{}}
	go c.deliver(out)
	hello := args{"protocolVersion": "2025-06-18", "capabilities": args{}, "clientInfo": args{"name": "versus", "version": "1"}}
	if _, err := c.request("initialize", hello); err != nil {
		m.Fatal(err)
	}
	fmt.Fprintln(in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	return c
}

func (c *mcp) deliver(out io.Reader) {
	for replies := json.NewDecoder(bufio.NewReader(out)); ; {
		var r reply
		err := replies.Decode(&r)
		c.mu.Lock()
		if err != nil {
			for _, waiter := range c.waiting {
				close(waiter)
			}
			c.waiting = nil
			c.mu.Unlock()
			return
		}
		if waiter := c.waiting[r.ID]; waiter != nil {
			waiter <- r
			delete(c.waiting, r.ID)
		}
		c.mu.Unlock()
	}
}

func (c *mcp) request(method string, params args) (reply, error) {
	answer := make(chan reply, 1)
	c.mu.Lock()
	if c.lastID++; c.waiting == nil {
		close(answer)
	} else {
		c.waiting[c.lastID] = answer
	}
	id := c.lastID
	c.mu.Unlock()
	// A line this short goes into a pipe whole.
	if err := json.NewEncoder(c.in).Encode(args{"jsonrpc": "2.0", "id": id, "method": method, "params": params}); err != nil {
		return reply{}, err
	}
	r, ok := <-answer
	switch {
	case !ok:
		return r, errors.New("golem has ended")
	case r.Error != nil || r.Result.IsError:
		return r, fmt.Errorf("%v: %s%s", params, r.Error, r.Result.Content)
	}
	return r, nil
}

// call runs a tool, and decodes its data into result unless that is nil.
func (c *mcp) call(tool string, arguments args, result any) error {
	r, err := c.request("tools/call", args{"name": tool, "arguments": arguments})
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(r.Result.StructuredContent, result)
}

// diagnosis is the part of mc_diag that the rows use.
type diagnosis struct {
	Chunks  int     `json:"chunksLoaded"`
	Seconds float64 `json:"secondsOnline"` // by its ticks
	EndedBy string
}

func (m *match) diagnose(c *mcp, session string) (d diagnosis) {
	if err := c.call("mc_diag", args{"session": session}, &d); err != nil || d.EndedBy != "" {
		m.Fatalf("%s: %v %s", session, err, d.EndedBy)
	}
	return d
}

// await polls until a condition holds.
func (m *match) await(what string, condition func() bool) {
	const patience = 10 * time.Minute
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			m.Fatalf("waited %v for %s", patience, what)
		}
	}
}
