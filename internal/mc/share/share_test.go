package share

import (
	"runtime"
	"testing"
)

func TestAValueIsFoundOnlyWhileSomeoneHoldsIt(t *testing.T) {
	var table Table[Fingerprint, [64]byte]
	held := new([64]byte)
	table.Put(Of([]byte("held")), held)
	table.Put(Of([]byte("dropped")), new([64]byte))
	entries := func() int {
		table.mu.Lock()
		defer table.mu.Unlock()
		return len(table.values)
	}
	for entries() > 1 { // cleanups run on a goroutine of their own
		runtime.GC()
	}
	if table.Get(Of([]byte("held"))) != held || table.Get(Of([]byte("dropped"))) != nil || table.Get(Of(nil)) != nil {
		t.Error("the table does not have just the value that is held")
	}
}

func TestTheEndOfAnOldValueSparesItsSuccessor(t *testing.T) {
	var table Table[int, [64]byte]
	newer := new([64]byte)
	table.Put(1, newer)
	if table.forget(1); table.Get(1) != newer {
		t.Error("the newer value was forgotten")
	}
}
