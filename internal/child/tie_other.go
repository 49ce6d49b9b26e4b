//go:build unix && !linux

package child

import "syscall"

// tie can do nothing here: only Linux signals a child when its parent ends.
func tie(*syscall.SysProcAttr, syscall.Signal) {}
