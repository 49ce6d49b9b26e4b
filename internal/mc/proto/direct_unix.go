//go:build unix

package proto

import (
	"net"
	"syscall"
)

// directTo returns a function that writes what the system will take without waiting, and returns how much
// that was. It leaves any error for an ordinary write to find.
func directTo(conn net.Conn) func([]byte) int {
	var raw syscall.RawConn
	if tcp, ok := conn.(*net.TCPConn); ok { // a wrapper may have to see the bytes
		raw, _ = tcp.SyscallConn()
	}
	if raw == nil {
		return func([]byte) int { return 0 }
	}
	var (
		bytes []byte
		sent  int
	)
	once := func(fd uintptr) (done bool) {
		sent, _ = syscall.Write(int(fd), bytes)
		return true
	}
	return func(p []byte) int {
		bytes, sent = p, 0
		_ = raw.Write(once)
		bytes = nil
		return max(sent, 0)
	}
}
