//go:build !linux

package official

import "syscall"

// childAttributes has none to give: only Linux can end a child with its parent.
func childAttributes() *syscall.SysProcAttr { return nil }
