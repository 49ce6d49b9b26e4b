package child

import (
	"os"
	"syscall"
)

// Apart returns the attributes of a program that is not to hear Ctrl-C.
func Apart(syscall.Signal) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// Terminate ends a program. Windows has no signal that asks.
func Terminate(p *os.Process) error { return p.Kill() }
