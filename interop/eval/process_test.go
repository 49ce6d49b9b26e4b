//go:build interop

// Package eval_test runs evaluations on Temporal's development server, and keeps evidence in rclone's S3 server.
// Both are taken from the PATH, or from $TEMPORAL_BINARY and $RCLONE_BINARY.
package eval_test

import (
	"bytes"
	"cmp"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"
)

const patience = 2 * time.Minute

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func find(t *testing.T, program, condaPackage string) string {
	t.Helper()
	variable := strings.ToUpper(program) + "_BINARY"
	path, err := exec.LookPath(cmp.Or(os.Getenv(variable), program))
	if err != nil {
		t.Fatalf("%v: install conda-forge's %s, or set %s", err, condaPackage, variable)
	}
	return path
}

// output can be read while a process writes it.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// process ends with its test at the latest.
type process struct {
	t        *testing.T
	cmd      *exec.Cmd
	out, log output
	ended    chan struct{}
}

// start gives the process a folder to work in, and to leave its temporary files in if it is killed.
func start(t *testing.T, dir, program string, args ...string) *process {
	p := &process{t: t, cmd: exec.Command(program, args...), ended: make(chan struct{})}
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = dir, &p.out, &p.log
	p.cmd.Env = append(os.Environ(), "TMPDIR="+dir)
	must(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // see ProcessState
		close(p.ended)
	}()
	t.Cleanup(func() {
		if p.kill(); t.Failed() {
			t.Logf("%v printed:\n%s%s", p.cmd, &p.out, &p.log)
		}
	})
	return p
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // unless it has ended
	<-p.ended
}

// wait returns what the process has printed, which must end with the status.
func (p *process) wait(status int) string {
	p.t.Helper()
	await(p.t, p.ended, "the end of "+p.cmd.String())
	if got := p.cmd.ProcessState.ExitCode(); got != status {
		p.t.Fatalf("%v has ended with %d, want %d", p.cmd, got, status)
	}
	return p.out.String()
}

func await(t *testing.T, event <-chan struct{}, what string) {
	t.Helper()
	select {
	case <-event:
	case <-time.After(patience):
		t.Fatalf("waited in vain for %s", what)
	}
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}
