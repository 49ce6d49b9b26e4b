package proto

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/share"
)

// Unpacking chunks is most of what a walking bot costs, and bots that go the same way are sent the same ones.
var sharedChunks share.Table[chunkKey, Packet]

type chunkKey struct {
	game    *data.Game
	payload share.Fingerprint
}

// ShareChunks is for a client that needs no light and changes no packet. From now on a Light arrives without
// its Levels, and Receive may return a Chunk or a ChunkLight that other sessions have too.
func (s *Session) ShareChunks() { s.codec.scope.unlit = true }

// mayShare passes compressed frames of play. A tap has to see each one unpacked.
func (s *Session) mayShare(payload []byte) bool {
	compressed := s.threshold >= 0 && len(payload) > 0 && payload[0] != 0
	return compressed && s.codec.scope.unlit && s.Tap == nil && s.codec.State(s.in) == Play
}

func (s *Session) receiveShared(payload []byte) (Packet, error) {
	key := chunkKey{s.Game(), share.Of(payload)}
	if known := sharedChunks.Get(key); known != nil {
		return *known, nil
	}
	p, err := s.receive(payload)
	if err != nil {
		return nil, err
	}
	switch p.(type) {
	case *Chunk, *ChunkLight: // which depend on nothing that came before, and change nothing that comes after
		sharedChunks.Put(key, new(p))
	}
	return p, nil
}
