package official

import "syscall"

// childAttributes keeps Ctrl-C from the server, so that the bot leaves first, and has it save and end if
// Golem is killed.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
}
