//go:build !linux

package video

import (
	"os"
	"syscall"
)

// childAttributes has none to give: only Linux can end a child with its parent.
func childAttributes() *syscall.SysProcAttr { return nil }

func terminate(p *os.Process) error { return p.Kill() }
