// Package share lets the connections of a process use one copy of what they would each make from the same
// bytes, such as a chunk that many bots are sent. A table keeps nothing alive, so it needs no limit.
package share

import (
	"hash/maphash"
	"runtime"
	"sync"
	"weak"
)

// Fingerprint stands for some bytes. It has 128 bits and a key that never leaves the process, so neither
// chance nor a server can give two the same one.
type Fingerprint [2]uint64

var seeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// Of returns the fingerprint of some bytes.
func Of(b []byte) Fingerprint {
	return Fingerprint{maphash.Bytes(seeds[0], b), maphash.Bytes(seeds[1], b)}
}

// Table finds values until they are collected as garbage. The zero value is empty, and it is safe for
// concurrent use. Nobody may change a value that has been put in.
type Table[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]weak.Pointer[V]
}

// Get returns the value of a key, or nil.
func (t *Table[K, V]) Get(key K) *V {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.values[key].Value()
}

// Put offers a value to others.
func (t *Table[K, V]) Put(key K, value *V) {
	runtime.AddCleanup(value, t.forget, key)
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.values == nil {
		t.values = map[K]weak.Pointer[V]{}
	}
	t.values[key] = weak.Make(value)
}

func (t *Table[K, V]) forget(key K) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.values[key].Value() == nil { // or else a newer value has taken the key
		delete(t.values, key)
	}
}
