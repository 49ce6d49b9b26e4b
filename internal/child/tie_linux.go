package child

import "syscall"

func tie(attributes *syscall.SysProcAttr, orphaned syscall.Signal) { attributes.Pdeathsig = orphaned }
