// Package rcon speaks the server's remote console protocol, at both ends.
//
// The official server departs from Source RCON in ways that break most clients: it takes exactly
// one frame from each read of the socket, and it cuts a long reply into fragments with nothing to
// mark the last. [Server] keeps those quirks, so that what works against it works in the game, and
// [Client] is written for them.
package rcon

import (
	"encoding/binary"
	"fmt"
	"io"
	"unicode/utf16"
)

const (
	// maxRequest is the size of the official server's read buffer, in bytes.
	maxRequest = 1460
	// overhead counts a frame's length, id, type and two closing NULs.
	overhead = 14
	// MaxCommand is the longest command or password that a server reads, in bytes of UTF-8.
	MaxCommand = maxRequest - overhead
	// fragmentUnits is the size of a full fragment of a reply, in UTF-16 units.
	fragmentUnits = 4096
	// maxBody leaves room for servers that do not cut their replies. A full fragment has at most
	// 12,288 bytes.
	maxBody = 1 << 20
)

// The types of frame. Commands and answers to a login share a number.
const (
	kindOutput  = 0
	kindCommand = 2
	kindVerdict = 2
	kindLogin   = 3
	// kindMarker is a type that no server knows, so it is answered with "Unknown request".
	kindMarker = 100
)

// refusedID stands in for the request's id when the sender has not logged in.
const refusedID = -1

type frame struct {
	id, kind int32
	body     string
}

func (f frame) encode() []byte {
	b := make([]byte, 0, overhead+len(f.body))
	b = binary.LittleEndian.AppendUint32(b, uint32(overhead-4+len(f.body)))
	b = binary.LittleEndian.AppendUint32(b, uint32(f.id))
	b = binary.LittleEndian.AppendUint32(b, uint32(f.kind))
	return append(append(b, f.body...), 0, 0)
}

// readFrame takes the next frame from a stream, however the bytes arrive.
func readFrame(r io.Reader) (frame, error) {
	var prefix [4]byte
	if _, err := io.ReadFull(r, prefix[:]); err != nil {
		return frame{}, err
	}
	length := int32At(prefix[:], 0)
	if length < overhead-4 || length > overhead-4+maxBody {
		return frame{}, fmt.Errorf("a frame claims to hold %d bytes", length)
	}
	b := make([]byte, length)
	if _, err := io.ReadFull(r, b); err != nil {
		return frame{}, err
	}
	return frame{id: int32At(b, 0), kind: int32At(b, 4), body: string(b[8 : length-2])}, nil
}

func int32At(b []byte, offset int) int32 { return int32(binary.LittleEndian.Uint32(b[offset:])) }

// countUnits returns the length that Java gives a string.
func countUnits(s string) int {
	units := 0
	for _, r := range s {
		units += utf16.RuneLen(r)
	}
	return units
}
