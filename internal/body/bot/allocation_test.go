// Under the race detector a sync.Pool drops buffers at random, so that a tick must allocate.
//go:build !race

package bot_test

import (
	"testing"

	"github.com/golem/golem/internal/mc/data"
)

func TestAnIdleTickAllocatesNothing(t *testing.T) {
	if allocations := testing.AllocsPerRun(patience, idleTick(playing(t, data.Latest()))); allocations > 0 {
		t.Errorf("%v allocations a tick", allocations)
	}
}
