package proto

import (
	"cmp"

	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/wire"
)

// This file holds the two forms that signed chat had before 1.19.3.

// firstTypeNames are the types of message that 1.19.1 renamed.
var firstTypeNames = map[string]string{TypeWhisper: "msg_command", TypeTeam: "team_msg_command"}

// firstSigned is a player's message in 1.19.
func (p *Chat) firstSigned(c *wire.Codec, in *scope) {
	body := &p.Signed
	signed := text.Literal(cmp.Or(body.Text, p.Content.String()))
	wire.Text(c, &signed)
	wire.Set(c, &body.Text, signed.String())
	p.shown(c, signed.String(), signed)
	id := in.chatTypes.id(c, "chat_type", cmp.Or(firstTypeNames[p.Type], p.Type, TypeChat))
	if wire.VarInt(c, &id); c.Reading() {
		entry := in.chatTypes.numbered(id)
		for present, first := range firstTypeNames {
			entry.Name = pick(entry.Name == first, present, entry.Name)
		}
		p.decorate(entry.Name, entry.Data.Compound("chat").Compound("decoration"))
	}
	wire.UUID(c, &p.Sender)
	wire.Text(c, &p.SenderName)
	wire.OptionalText(c, &p.TargetName)
	wire.Long(c, &body.Timestamp)
	wire.Long(c, &body.Salt)
	sizedSignature(c, &body.Signature)
}

// typedSystem is a line from the server in 1.19, which also builds the echo of a whisper itself.
func (p *Chat) typedSystem(c *wire.Codec) {
	const system, above = 1, 2 // the game puts its own types first in the registry
	line, id := p.Line(), pick(p.Kind == ChatActionBar, above, system)
	wire.Text(c, &line)
	if wire.VarInt(c, &id); !c.Reading() {
		return
	}
	echo := Chat{Kind: ChatDisguised}
	if id != above && echo.takeApart(line) && (echo.Type == TypeWhisperEcho || echo.Type == TypeTeamEcho) {
		*p = echo
	} else {
		p.Kind, p.Content = pick(id == above, ChatActionBar, ChatSystem), line
	}
}

// chained is a player's message in 1.19.1 and 1.19.2.
func (p *Chat) chained(c *wire.Codec, in *scope) {
	body := &p.Signed
	if wire.Present(c, body.Previous != nil) {
		sizedSignature(c, &body.Previous)
	}
	wire.UUID(c, &p.Sender)
	sizedSignature(c, &body.Signature)
	typed := p.typed(c)
	signed := text.Literal(typed)
	if wire.Present(c, false) {
		wire.Text(c, &signed) // as the sender saw it in a preview
	}
	wire.Long(c, &body.Timestamp)
	wire.Long(c, &body.Salt)
	wire.List(c, &body.LastSeen, sendersSignature)
	p.shown(c, typed, signed)
	filterMask(c)
	p.binding(c, in)
}

// latest is a client's acknowledgement, which 1.19 does not have.
func latest(c *wire.Codec, list *[]SeenSignature) {
	if c.Before(wire.V1_19_1) {
		return
	}
	if wire.List(c, list, sendersSignature); wire.Present(c, false) {
		sendersSignature(c, new(SeenSignature)) // a message that the player has hidden
	}
}

func sendersSignature(c *wire.Codec, seen *SeenSignature) {
	wire.UUID(c, &seen.Sender)
	sizedSignature(c, &seen.Full)
}

func optionalSignature(c *wire.Codec, s **Signature) {
	if c.Since(wire.V1_19_3) {
		wire.Optional(c, s, signature)
	} else {
		sizedSignature(c, s)
	}
}

// sizedSignature has a length, which is zero for none. One that no player's key could have made is read as none.
func sizedSignature(c *wire.Codec, s **Signature) {
	var raw []byte
	if *s != nil && !c.Reading() {
		raw = (*s)[:]
	}
	if wire.Bytes(c, &raw); len(raw) == len(Signature{}) {
		wire.Set(c, s, (*Signature)(raw))
	} else {
		wire.Set(c, s, nil)
	}
}
