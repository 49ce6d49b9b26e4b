// Package trim hands memory back to the system when the process has come to rest.
//
// Go collects garbage only as more is made, so the garbage of joining a server would stay for minutes in a
// process whose bots then stand still.
package trim

import (
	"context"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	interval = 2 * time.Second
	// A process is at rest if it allocates less than this in an interval.
	restBytes = 256 << 10
	// leastBytes is the garbage that is worth a collection, unless half the live heap is more.
	leastBytes = 4 << 20
)

// WhenIdle watches the process until the context ends.
func WhenIdle(ctx context.Context) {
	var h history
	heap := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/heap/live:bytes"}}
	for ticks := time.Tick(interval); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		if metrics.Read(heap); h.due(heap[0].Value.Uint64(), heap[1].Value.Uint64()) {
			runtime.GC() // a pool lets go of its buffers only in the second collection
			debug.FreeOSMemory()
		}
	}
}

// history is how many bytes had ever been allocated at two moments.
type history struct{ lastLook, lastTrim uint64 }

func (h *history) due(allocated, live uint64) bool {
	resting := allocated-h.lastLook < restBytes
	if h.lastLook = allocated; !resting || allocated-h.lastTrim < max(leastBytes, live/2) {
		return false
	}
	h.lastTrim = allocated
	return true
}
