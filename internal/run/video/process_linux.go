package video

import (
	"os"
	"syscall"
)

// childAttributes keeps Ctrl-C from a program, so that a capture can be finished first, and ends the program
// if Golem is killed.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// terminate asks a program to end, with all that it has started.
func terminate(p *os.Process) error { return syscall.Kill(-p.Pid, syscall.SIGTERM) }
