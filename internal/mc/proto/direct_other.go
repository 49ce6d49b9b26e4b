//go:build !unix

package proto

import "net"

// directTo takes no bytes, since this system has no write that is sure not to wait.
func directTo(net.Conn) func([]byte) int { return func([]byte) int { return 0 } }
