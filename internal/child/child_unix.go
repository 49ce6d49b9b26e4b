//go:build unix

package child

import (
	"os"
	"syscall"
)

// Apart returns the attributes of a program that is not to hear Ctrl-C. On Linux it is sent orphaned if
// Golem is killed.
func Apart(orphaned syscall.Signal) *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setpgid: true}
	tie(attributes, orphaned)
	return attributes
}

// Terminate asks a program that runs apart to end, with all that it has started.
func Terminate(p *os.Process) error { return syscall.Kill(-p.Pid, syscall.SIGTERM) }
