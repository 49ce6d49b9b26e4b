package proto

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/wire"
)

// ChatKind is where a message comes from.
type ChatKind uint8

// The kinds.
const (
	// ChatSystem is a line from the server. It may look like anything, a player's message included.
	ChatSystem ChatKind = iota
	// ChatActionBar is shown above the hotbar.
	ChatActionBar
	// ChatPlayer has a Sender, which the server vouches for.
	ChatPlayer
	// ChatDisguised has a Type and a SenderName but no Sender, such as /say from the console.
	ChatDisguised
)

// The game's own types of message.
const (
	TypeChat        = "chat"
	TypeSay         = "say_command"
	TypeEmote       = "emote_command"
	TypeWhisper     = "msg_command_incoming"
	TypeWhisperEcho = "msg_command_outgoing"
	TypeTeam        = "team_msg_command_incoming"
	TypeTeamEcho    = "team_msg_command_outgoing"
)

// Chat is a message of any kind to the player.
type Chat struct {
	Kind ChatKind
	// Content is the message without its sender's name; Line gives both.
	Content text.Component

	// The rest is for ChatPlayer and ChatDisguised.

	// Type is from the server's registry. It is "" where a plugin has formatted the line itself.
	Type       string
	Sender     uuid.UUID
	SenderName text.Component
	// TargetName is the receiver of a TypeWhisperEcho, or the team.
	TargetName *text.Component
	// Format is filled in on reading. A sender leaves it empty.
	Format ChatFormat
	Signed SignedBody
}

// SignedBody is what the sender of a ChatPlayer signed, from 1.19.
type SignedBody struct {
	// Text is as the player typed it. If it is empty, the Content is sent in its place.
	Text string
	// Index is its place among the sender's messages. With Features.HeaderChain, Previous says that.
	Index     int
	Previous  *Signature
	Signature *Signature
	Timestamp int64 // Unix milliseconds
	Salt      int64
	LastSeen  []SeenSignature
}

// Signature is RSA with a key of 2,048 bits.
type Signature [256]byte

func signature(c *wire.Codec, s *Signature) { wire.InPlace(c, s[:]) }

// SeenSignature is a place in the client's cache or, if Full is set, a whole signature.
type SeenSignature struct {
	// Sender travels with Features.HeaderChain, which has no cache.
	Sender uuid.UUID
	Cached int
	Full   *Signature
}

// ChatFormat is a translation key, and which of "sender", "target" and "content" fill it.
type ChatFormat struct {
	Key        string
	Parameters []string
}

type chatType struct {
	name   string
	format ChatFormat
}

var chatTypes = []chatType{
	{TypeChat, ChatFormat{"chat.type.text", []string{"sender", "content"}}},
	{TypeSay, ChatFormat{"chat.type.announcement", []string{"sender", "content"}}},
	{TypeEmote, ChatFormat{"chat.type.emote", []string{"sender", "content"}}},
	{TypeWhisper, ChatFormat{"commands.message.display.incoming", []string{"sender", "content"}}},
	{TypeWhisperEcho, ChatFormat{"commands.message.display.outgoing", []string{"target", "content"}}},
	{TypeTeam, ChatFormat{"chat.type.team.text", []string{"target", "sender", "content"}}},
	{TypeTeamEcho, ChatFormat{"chat.type.team.sent", []string{"target", "sender", "content"}}},
}

func (p *Chat) format() ChatFormat {
	if i := slices.IndexFunc(chatTypes, func(t chatType) bool { return t.name == p.Type }); i >= 0 && p.Format.Key == "" {
		return chatTypes[i].format
	}
	return p.Format
}

// Line returns the message as a player would see it.
func (p *Chat) Line() text.Component {
	format := p.format()
	if format.Key == "" {
		return p.Content
	}
	arguments := make([]text.Component, len(format.Parameters))
	for i, parameter := range format.Parameters {
		switch {
		case parameter == "content":
			arguments[i] = p.Content
		case parameter == "sender":
			arguments[i] = p.SenderName
		case p.TargetName != nil:
			arguments[i] = *p.TargetName
		}
	}
	return text.Translate(format.Key, arguments...)
}

func (p *Chat) wireName(c *wire.Codec) string {
	switch {
	case c.Before(wire.V1_19):
		return "chat"
	case c.Before(wire.V1_19_1) && (p.Type == TypeWhisperEcho || p.Type == TypeTeamEcho):
		return "system_chat"
	case p.Kind == ChatPlayer, p.Kind == ChatDisguised && c.Before(wire.V1_19_3):
		return "player_chat"
	}
	return pick(p.Kind == ChatDisguised, "profileless_chat", "system_chat")
}

func (p *Chat) fields(c *wire.Codec, in *scope) {
	switch {
	case in.name == "chat":
		p.formatted(c)
	case in.name == "player_chat" && c.Before(wire.V1_19_3):
		pick(c.Before(wire.V1_19_1), p.firstSigned, p.chained)(c, in)
		wire.Set(c, &p.Kind, pick(p.Sender == uuid.Nil, ChatDisguised, ChatPlayer))
	case in.name == "player_chat":
		wire.Set(c, &p.Kind, ChatPlayer)
		p.signed(c, in)
		p.binding(c, in)
	case in.name == "profileless_chat":
		wire.Set(c, &p.Kind, ChatDisguised)
		wire.Text(c, &p.Content)
		p.binding(c, in)
	case in.name == "system_chat" && c.Before(wire.V1_19_1):
		p.typedSystem(c)
	default:
		wire.Text(c, &p.Content)
		above := in.name == "action_bar" || wire.Present(c, p.Kind == ChatActionBar)
		wire.Set(c, &p.Kind, pick(above, ChatActionBar, ChatSystem))
	}
}

// formatted is a message before 1.19, when the server built the whole line.
func (p *Chat) formatted(c *wire.Codec) {
	const public, system, above = 0, 1, 2
	line := p.Line()
	position := pick(p.Kind == ChatActionBar, above, pick(p.Kind == ChatPlayer && p.Type != TypeWhisper && p.Type != TypeWhisperEcho, public, system))
	wire.Text(c, &line)
	wire.Byte(c, &position)
	if wire.UUID(c, &p.Sender); !c.Reading() {
		return
	}
	switch p.Content = line; {
	case position == above:
		p.Kind = ChatActionBar
	case p.takeApart(line):
		p.Kind = pick(p.Sender == uuid.Nil, ChatDisguised, ChatPlayer)
	case position == public && p.Sender != uuid.Nil:
		p.Kind = ChatPlayer
	}
}

// takeApart undoes Line, if the line has one of the game's own formats.
func (p *Chat) takeApart(line text.Component) bool {
	i := slices.IndexFunc(chatTypes, func(t chatType) bool {
		return t.format.Key == line.Translate && len(t.format.Parameters) == len(line.With)
	})
	if i < 0 || len(line.Extra) > 0 {
		return false
	}
	p.Type, p.Format = chatTypes[i].name, chatTypes[i].format
	for i, parameter := range p.Format.Parameters {
		switch parameter {
		case "content":
			p.Content = line.With[i]
		case "sender":
			p.SenderName = line.With[i]
		default:
			p.TargetName = &line.With[i]
		}
	}
	return true
}

func (p *Chat) signed(c *wire.Codec, in *scope) {
	if c.Since(wire.V1_21_5) {
		wire.VarInt(c, new(in.chatIndex))
	}
	body := &p.Signed
	wire.UUID(c, &p.Sender)
	wire.VarInt(c, &body.Index)
	wire.Optional(c, &body.Signature, signature)
	typed := p.typed(c)
	wire.Long(c, &body.Timestamp)
	wire.Long(c, &body.Salt)
	wire.List(c, &body.LastSeen, func(c *wire.Codec, seen *SeenSignature) {
		place := pick(seen.Full != nil, -1, seen.Cached)
		if wire.OptionalID(c, &place); place != -1 {
			wire.Set(c, &seen.Cached, place)
			return
		}
		if wire.Set(c, &seen.Full, new(Signature)); seen.Full != nil {
			signature(c, seen.Full)
		}
	})
	p.shown(c, typed, text.Literal(typed))
	filterMask(c)
}

func (p *Chat) typed(c *wire.Codec) string {
	typed := cmp.Or(p.Signed.Text, p.Content.String())
	if p.Kind == ChatDisguised && len(typed) > MaxChat {
		typed = "" // nobody has typed it, and shown has no such limit
	}
	wire.ShortString(c, &typed, MaxChat)
	wire.Set(c, &p.Signed.Text, typed)
	return typed
}

// shown is the content, which is sent only if the server has altered what was signed.
func (p *Chat) shown(c *wire.Codec, typed string, signed text.Component) {
	altered := !p.Content.IsZero() && !nbt.Equal(p.Content.NBT(text.SnakeCase), nbt.String(typed))
	if wire.Set(c, &p.Content, signed); wire.Present(c, altered) {
		wire.Text(c, &p.Content)
	}
}

func filterMask(c *wire.Codec) {
	const partlyFiltered = 2
	var filter int
	if wire.VarInt(c, &filter); filter == partlyFiltered {
		wire.Many(wire.SkipBytes(8))(c)
	}
}

// binding is the type of a message, with the names that fill it.
func (p *Chat) binding(c *wire.Codec, in *scope) {
	id := in.chatTypes.id(c, "chat_type", cmp.Or(p.Type, TypeChat))
	pick(c.Since(wire.V1_21), wire.OptionalID[int], wire.VarInt[int])(c, &id)
	switch {
	case !c.Reading():
	case id == -1:
		inlineFormat(c, &p.Format)
		inlineFormat(c, new(ChatFormat)) // for the narrator
	default:
		entry := in.chatTypes.numbered(id)
		p.decorate(entry.Name, entry.Data.Compound("chat"))
	}
	wire.Text(c, &p.SenderName)
	wire.OptionalText(c, &p.TargetName)
}

// decorate takes in an entry of the server's registry.
func (p *Chat) decorate(name string, decoration nbt.Compound) {
	p.Type, p.Format.Key = name, decoration.String("translation_key")
	for _, parameter := range decoration.List("parameters") {
		name, _ := parameter.(nbt.String)
		p.Format.Parameters = append(p.Format.Parameters, string(name))
	}
	p.Format = p.format()
}

func inlineFormat(c *wire.Codec, format *ChatFormat) {
	wire.String(c, &format.Key)
	wire.List(c, &format.Parameters, func(c *wire.Codec, name *string) {
		wire.Enum(c, name, []string{"sender", "target", "content"})
	})
	wire.SkipNBT(c) // the style
}
