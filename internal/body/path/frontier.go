package path

import (
	"sync"

	"github.com/golem/golem/internal/mc/geom"
)

// node is a cell that the search has come to, with the best way there so far.
type node struct {
	x, z     int32
	parent   int32 // -1 at the start
	spent    float32
	left     float32 // the goal's estimate, in ticks
	y        int16
	breath   uint16 // ticks under water
	placed   uint16
	height   uint8
	work     work
	floating bool
	closed   bool
}

func (n *node) pos() geom.Pos { return geom.P(int(n.x), int(n.y), int(n.z)) }

func (n *node) spot() spot { return spot{n.pos(), int(n.height)} }

// frontier is the memory of a search: its nodes, a table to find them by cell, and a queue of
// those still to expand. It is reused, so that a search allocates nothing for each node.
type frontier struct {
	nodes []node
	table []int32 // open addressing; an index into nodes plus one, or 0
	queue []queued
}

// queued is an entry of the binary heap. A node that is improved is queued again, and the stale
// entry skipped.
type queued struct {
	priority float32
	node     int32
}

const firstTableSize = 1 << 10

var frontiers = sync.Pool{New: func() any { return new(frontier) }}

func newFrontier() *frontier {
	f := frontiers.Get().(*frontier)
	f.nodes, f.queue = f.nodes[:0], f.queue[:0]
	f.resize(firstTableSize)
	return f
}

func (f *frontier) resize(size int) {
	if size > cap(f.table) {
		f.table = make([]int32, size)
	}
	f.table = f.table[:size]
	clear(f.table)
	for i := range f.nodes {
		*f.slot(f.nodes[i].pos()) = int32(i + 1)
	}
}

// slot returns the table's entry for a cell, which is 0 if there is no such node yet.
func (f *frontier) slot(at geom.Pos) *int32 {
	hash := (uint64(at.X)<<38 ^ uint64(uint32(at.Z))<<12 ^ uint64(at.Y)&0xfff) * 0x9e3779b97f4a7c15
	for i := (hash ^ hash>>23) >> 20; ; i++ {
		slot := &f.table[i&uint64(len(f.table)-1)]
		if *slot == 0 || f.nodes[*slot-1].pos() == at {
			return slot
		}
	}
}

// insert adds a node, and makes it the one that its cell's slot leads to.
func (f *frontier) insert(slot *int32, n node) int32 {
	f.nodes = append(f.nodes, n)
	*slot = int32(len(f.nodes))
	if 2*len(f.nodes) > len(f.table) {
		f.resize(4 * len(f.table))
	}
	return int32(len(f.nodes) - 1)
}

func (f *frontier) push(entry queued) {
	f.queue = append(f.queue, entry)
	i := len(f.queue) - 1
	for ; i > 0 && f.queue[(i-1)/2].priority > entry.priority; i = (i - 1) / 2 {
		f.queue[i] = f.queue[(i-1)/2]
	}
	f.queue[i] = entry
}

func (f *frontier) pop() int32 {
	first, last := f.queue[0], f.queue[len(f.queue)-1]
	f.queue = f.queue[:len(f.queue)-1]
	i := 0
	for child := 1; child < len(f.queue); i, child = child, 2*child+1 {
		if child+1 < len(f.queue) && f.queue[child+1].priority < f.queue[child].priority {
			child++
		}
		if f.queue[child].priority >= last.priority {
			break
		}
		f.queue[i] = f.queue[child]
	}
	if i < len(f.queue) {
		f.queue[i] = last
	}
	return first.node
}
