package trim

import "testing"

func TestMemoryIsHandedBackOnceAfterEachBurst(t *testing.T) {
	const mib = 1 << 20
	var h history
	var allocated uint64
	for _, look := range []struct {
		what       string
		more, live uint64
		due        bool
	}{
		{"a burst", 30 * mib, 8 * mib, false},
		{"work that goes on", mib, 8 * mib, false},
		{"rest", 1000, 8 * mib, true},
		{"more rest", 1000, 8 * mib, false},
		{"a small call", mib, 8 * mib, false},
		{"rest after it", 0, 8 * mib, false},
		{"a burst beside a large heap", 30 * mib, 500 * mib, false},
		{"rest with little to gain", 0, 500 * mib, false},
	} {
		if allocated += look.more; h.due(allocated, look.live) != look.due {
			t.Errorf("%s: due is not %t", look.what, look.due)
		}
	}
}
