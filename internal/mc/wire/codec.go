// Package wire holds the field types of the game's protocol.
//
// Each function here reads into its argument or writes it, as the Codec decides, so a packet lists
// its fields once for both jobs. Writing never changes the argument. The first error sticks: later
// calls do nothing, and the caller checks Err at the end.
package wire

import (
	"errors"
	"fmt"

	"github.com/golem/golem/internal/mc/data"
)

// maxDepth bounds items within items. The game stops bundles at 16 levels.
const maxDepth = 64

// ErrShort means that the bytes ended inside a field.
var ErrShort = errors.New("the data ends too soon")

// Codec reads or writes one packet's fields. The zero value needs Game and then Read or Write.
type Codec struct {
	Game *data.Game
	// Enchantments are the names in the server's registry, by number. Nil means the game's own.
	Enchantments []string

	buf     []byte // what is left to read, or what has been written
	reading bool
	depth   int
	spare   int // bytes of memory that lists may still take
	err     error
}

// Read starts reading b. Nothing that is read refers to b afterwards.
func (c *Codec) Read(b []byte) {
	c.buf, c.reading, c.depth, c.spare, c.err = b, true, 0, maxListMemory, nil
}

// Write starts appending to b.
func (c *Codec) Write(b []byte) { c.buf, c.reading, c.depth, c.err = b, false, 0, nil }

// Reading reports whether fields are being filled in.
func (c *Codec) Reading() bool { return c.reading }

// Bytes returns what has been written, or what is left to read.
func (c *Codec) Bytes() []byte { return c.buf }

// Since reports whether the version in use has a change that came with the given protocol.
func (c *Codec) Since(protocol int) bool { return int(c.Game.Protocol) >= protocol }

// Before is the opposite of Since.
func (c *Codec) Before(protocol int) bool { return int(c.Game.Protocol) < protocol }

// Err returns the first failure.
func (c *Codec) Err() error { return c.err }

// Fail records a failure, unless there has been one already.
func (c *Codec) Fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

// Nested runs a part that may contain itself, up to a fixed depth.
func (c *Codec) Nested(part func(*Codec)) {
	if c.depth++; c.depth > maxDepth {
		c.Fail("values are nested more than %d deep", maxDepth)
	}
	if c.err == nil {
		part(c)
	}
	c.depth--
}

// Within reads a part from b, which it must use up, and then carries on where it was.
func (c *Codec) Within(b []byte, part func(*Codec)) {
	rest := c.buf
	c.buf = b
	if part(c); len(c.buf) > 0 {
		c.Fail("%d bytes of a value are left over", len(c.buf))
	}
	c.buf = rest
}

// Apart returns the bytes that a part writes, without adding them to the rest.
func (c *Codec) Apart(part func(*Codec)) []byte {
	rest := c.buf
	c.buf = nil
	part(c)
	written := c.buf
	c.buf = rest
	return written
}

// take consumes n bytes, or fails and returns nil.
func (c *Codec) take(n int) []byte {
	if c.err == nil && n > len(c.buf) {
		c.err = ErrShort
	}
	if c.err != nil {
		return nil
	}
	b := c.buf[:n:n]
	c.buf = c.buf[n:]
	return b
}

// Set stores a value that was worked out from others, when reading.
func Set[T any](c *Codec, field *T, value T) {
	if c.reading {
		*field = value
	}
}
