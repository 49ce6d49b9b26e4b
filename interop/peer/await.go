//go:build interop

package peer

import (
	"testing"
	"time"
)

// Await polls another process, whose time no test can step, and ends the test if the condition does not come.
func Await(tb testing.TB, what string, condition func() bool) {
	tb.Helper()
	const patience, pause = 90 * time.Second, 20 * time.Millisecond
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(pause) {
		if time.Now().After(deadline) {
			tb.Fatalf("waited %v for %s", patience, what)
		}
	}
}
