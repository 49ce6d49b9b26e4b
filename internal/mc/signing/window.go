package signing

import "github.com/golem/golem/internal/mc/proto"

const (
	// windowSize is how many of the latest signed messages a player's own refers to.
	windowSize = 20
	// ackAfter is how many may arrive before a silent player acknowledges them. A server kicks at 4,096.
	ackAfter = 64
)

// Window follows the signed messages that a server has sent, in step with the server's own list of them.
// The zero value is that of a player who has just joined. A copy is independent.
type Window struct {
	// seen has the oldest first, and nil for a message that is only counted.
	seen   [windowSize]*proto.Signature
	last   *proto.Signature
	offset int
}

// Add takes in the signature of a message, which must not change afterwards. A message that is seen goes
// into the player's own signatures. Add returns a packet to send if one is due.
func (w *Window) Add(signature *proto.Signature, seen bool) *proto.ChatAck {
	// A whisper to oneself arrives twice, and the server counts it once.
	if signature == nil || w.last != nil && *w.last == *signature {
		return nil
	}
	copy(w.seen[:], w.seen[1:])
	if w.last, w.seen[windowSize-1] = signature, nil; seen {
		w.seen[windowSize-1] = signature
	}
	if w.offset++; w.offset <= ackAfter {
		return nil
	}
	ack := &proto.ChatAck{Offset: w.offset}
	w.offset = 0
	return ack
}

// Take returns the acknowledgement for the next message, and the signatures that it stands for.
func (w *Window) Take() (update proto.LastSeen, seen []*proto.Signature) {
	// The checksum is the lowest byte of Java's hash of the list of arrays.
	update.Offset, update.Checksum, w.offset = w.offset, 1, 0
	for i, signature := range w.seen {
		if signature == nil {
			continue
		}
		hash := byte(1)
		for _, b := range signature {
			hash = 31*hash + b
		}
		update.Seen[i/8] |= 1 << (i % 8)
		update.Checksum = 31*update.Checksum + hash
		seen = append(seen, signature)
	}
	update.Checksum = max(update.Checksum, 1) // zero would ask the server not to check
	return update, seen
}
