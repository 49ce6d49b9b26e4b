package proto

import (
	"strings"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/wire"
)

// MaxChat is the longest message, in UTF-16 units. Before 1.20.5 it also bounds a command.
const MaxChat = 256

// LastSeen acknowledges the signed messages that the client has seen. The zero value suits a
// client that has seen none.
type LastSeen struct {
	// Offset is how many have arrived since the last acknowledgement.
	Offset int
	// Seen has a bit for each of the last 20.
	Seen [3]byte
	// Checksum is over their signatures. Zero is not checked.
	Checksum uint8
	// Latest travels in place of the rest with Features.HeaderChain: the last message of each of up
	// to five senders, newest first.
	Latest []SeenSignature
}

func (s *LastSeen) fields(c *wire.Codec) {
	if c.Before(wire.V1_19_3) {
		wire.Present(c, false) // no preview was signed
		latest(c, &s.Latest)
		return
	}
	wire.VarInt(c, &s.Offset)
	wire.InPlace(c, s.Seen[:])
	if c.Since(wire.V1_21_5) {
		wire.UByte(c, &s.Checksum)
	}
}

// SendChat is a player's message. Only Message travels before 1.19.
type SendChat struct {
	Message   string
	Timestamp int64 // Unix milliseconds
	Salt      int64
	Signature *Signature
	LastSeen  LastSeen
}

func (p *SendChat) fields(c *wire.Codec, in *scope) {
	wire.ShortString(c, &p.Message, MaxChat)
	if c.Since(wire.V1_19) {
		wire.Long(c, &p.Timestamp)
		wire.Long(c, &p.Salt)
		optionalSignature(c, &p.Signature)
		p.LastSeen.fields(c)
		return
	}
	// The server trims a message before it looks for the slash.
	if command, ok := strings.CutPrefix(strings.TrimSpace(p.Message), "/"); ok && c.Reading() {
		in.meant = &SendCommand{Command: command}
	} else if ok {
		c.Fail("a message that starts with a slash would run as a command")
	}
}

// SendCommand runs a command, given without its slash. From 1.20.5 one with no Signatures carries
// nothing else, and so acknowledges nothing.
type SendCommand struct {
	Command    string
	Timestamp  int64
	Salt       int64
	Signatures []ArgumentSignature
	LastSeen   LastSeen
}

// ArgumentSignature signs the message within a command such as /msg.
type ArgumentSignature struct {
	Argument  string
	Signature Signature
}

func (p *SendCommand) wireName(c *wire.Codec) string {
	if c.Before(wire.V1_19) {
		return "chat"
	}
	return pick(c.Since(wire.V1_20_5) && len(p.Signatures) > 0, "chat_command_signed", "chat_command")
}

func (p *SendCommand) fields(c *wire.Codec, in *scope) {
	switch {
	case in.name == "chat":
		wire.ShortString(c, new("/"+p.Command), MaxChat)
		return
	case c.Before(wire.V1_20_5):
		wire.ShortString(c, &p.Command, MaxChat)
	default:
		if wire.String(c, &p.Command); in.name == "chat_command" {
			return
		}
	}
	wire.Long(c, &p.Timestamp)
	wire.Long(c, &p.Salt)
	wire.List(c, &p.Signatures, func(c *wire.Codec, a *ArgumentSignature) {
		wire.ShortString(c, &a.Argument, 16)
		if c.Since(wire.V1_19_3) {
			signature(c, &a.Signature)
			return
		}
		given := &a.Signature
		if sizedSignature(c, &given); given != nil {
			wire.Set(c, &a.Signature, *given)
		}
	})
	p.LastSeen.fields(c)
}

// ChatAck acknowledges signed messages when the player has nothing to say. A server kicks a client
// that leaves 4,096 unacknowledged.
type ChatAck struct {
	// These are as in LastSeen.
	Offset int
	Latest []SeenSignature
}

func (p *ChatAck) fields(c *wire.Codec, _ *scope) {
	if c.Since(wire.V1_19_3) {
		wire.VarInt(c, &p.Offset)
	} else {
		latest(c, &p.Latest)
	}
}

// ChatSession gives the key with which a player signs.
type ChatSession struct {
	ID           uuid.UUID
	Expires      int64 // Unix milliseconds
	PublicKey    []byte
	KeySignature []byte
}

func (p *ChatSession) fields(c *wire.Codec, _ *scope) {
	wire.UUID(c, &p.ID)
	p.key(c)
}

func (p *ChatSession) key(c *wire.Codec) {
	wire.Long(c, &p.Expires)
	wire.Bytes(c, &p.PublicKey)
	wire.Bytes(c, &p.KeySignature)
}
