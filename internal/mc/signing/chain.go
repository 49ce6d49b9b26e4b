package signing

import (
	"encoding/binary"
	"slices"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/proto"
)

// Chain numbers a player's messages within one chat session. After a gap in the numbers a server takes no
// more, so sign on a copy, and keep that only once the message has been sent.
type Chain struct {
	// Key is nil while there is no session.
	Key *Key

	sender, session uuid.UUID
	index           uint32
}

// NewChain begins a session, and returns the packet that tells the server of it.
func NewChain(key *Key, sender uuid.UUID) (Chain, *proto.ChatSession) {
	c := Chain{Key: key, sender: sender, session: uuid.New()}
	return c, &proto.ChatSession{ID: c.session, Expires: key.Expires.UnixMilli(), PublicKey: key.Public, KeySignature: key.Voucher}
}

// Sign signs the next message. The timestamp is in Unix milliseconds.
func (c *Chain) Sign(message string, timestamp, salt int64, seen []*proto.Signature) (*proto.Signature, error) {
	const format = 1
	order := binary.BigEndian
	signed := slices.Concat(order.AppendUint32(nil, format), c.sender[:], c.session[:])
	signed = order.AppendUint32(signed, c.index)
	signed = order.AppendUint64(signed, uint64(salt))
	signed = order.AppendUint64(signed, uint64(timestamp/1000))
	signed = append(order.AppendUint32(signed, uint32(len(message))), message...)
	signed = order.AppendUint32(signed, uint32(len(seen)))
	for _, signature := range seen {
		signed = append(signed, signature[:]...)
	}
	c.index++
	return c.Key.sign(signed)
}
