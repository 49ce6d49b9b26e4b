package signing

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"math/rand/v2"
	"slices"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/proto"
)

// latestSenders is how many players' last messages an Early acknowledges.
const latestSenders = 5

// Early stands in for both Chain and Window on versions with Features.LoginKeys. It lasts for the whole
// connection, as its key does. A copy is independent.
type Early struct {
	// Key is nil for a player who does not sign.
	Key *Key
	// Chained is Features.HeaderChain.
	Chained bool

	previous *proto.Signature
	latest   []proto.SeenSignature
	pending  int
}

// LoginKey returns what goes into the LoginStart, or nil.
func (e *Early) LoginKey() *proto.ChatSession {
	if e.Key == nil {
		return nil
	}
	key := &proto.ChatSession{Expires: e.Key.Expires.UnixMilli(), PublicKey: e.Key.Public, KeySignature: e.Key.FirstVoucher}
	if e.Chained {
		key.KeySignature = e.Key.Voucher
	}
	return key
}

// Prove signs the server's token, which is how a player who has given a key must answer.
func (e *Early) Prove(request *proto.EncryptionRequest, response *proto.EncryptionResponse) (err error) {
	if e.Key != nil {
		response.Salt = rand.Int64()
		response.Signature, err = e.Key.sign(request.VerifyToken, long(response.Salt))
	}
	return err
}

// Add takes in a player's message, and returns a packet to send if one is due.
func (e *Early) Add(sender uuid.UUID, signature *proto.Signature) *proto.ChatAck {
	if !e.Chained || signature == nil || sender == uuid.Nil {
		return nil
	}
	latest := []proto.SeenSignature{{Sender: sender, Full: signature}}
	for _, seen := range e.latest {
		if seen.Sender != sender && len(latest) < latestSenders {
			latest = append(latest, seen)
		}
	}
	e.latest = latest
	if e.pending++; e.pending <= ackAfter {
		return nil
	}
	return &proto.ChatAck{Latest: e.Take().Latest}
}

// Take returns the acknowledgement for the next message.
func (e *Early) Take() proto.LastSeen {
	e.pending = 0
	return proto.LastSeen{Latest: e.latest}
}

// Sign signs the next message. The timestamp is in Unix milliseconds.
func (e *Early) Sign(sender uuid.UUID, message string, timestamp, salt int64) (signature *proto.Signature, err error) {
	if !e.Chained {
		return e.Key.sign(long(salt), sender[:], long(timestamp/1000), asComponent(message))
	}
	const separator = 70
	body := slices.Concat(long(salt), long(timestamp/1000), []byte(message), []byte{separator})
	for _, seen := range e.latest {
		body = slices.Concat(body, []byte{separator}, seen.Sender[:], seen.Full[:])
	}
	var previous []byte
	if e.previous != nil {
		previous = e.previous[:]
	}
	digest := sha256.Sum256(body)
	e.previous, err = e.Key.sign(previous, sender[:], digest[:])
	return e.previous, err
}

// asComponent is the JSON that the game writes for plain text.
func asComponent(message string) []byte {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(map[string]string{"text": message}) // every string has a JSON form
	return bytes.TrimSpace(b.Bytes())
}

func long(n int64) []byte { return binary.BigEndian.AppendUint64(nil, uint64(n)) }
