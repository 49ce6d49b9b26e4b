package practice

import (
	"log/slog"
	"strings"

	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

// Each message or command adds messageCost to a count that falls by one a tick. Above spamLimit a
// player who is no operator is kicked.
const (
	messageCost = 20
	spamLimit   = 200
)

// Tell shows the player a line from the server.
func (p *Player) Tell(message text.Component) { p.Send(&proto.Chat{Content: message}) }

func (p *Player) notify(key string) {
	p.Send(&proto.Chat{Kind: proto.ChatActionBar, Content: text.Translate(key)})
}

// Broadcast shows everyone a line from the server, and logs it.
func (s *Server) Broadcast(message text.Component) {
	s.log(slog.LevelInfo, "%s", s.English(message))
	s.SendAll(&proto.Chat{Content: message})
}

func (p *Player) say(said *proto.SendChat) {
	if !p.legible(said.Message) {
		return
	}
	s := p.srv
	s.log(slog.LevelInfo, "%s<%s> %s", choose(s.game.Features.SignedChat, "[Not Secure] ", ""), p.name, said.Message)
	s.SendAll(&proto.Chat{
		Kind: proto.ChatPlayer, Type: proto.TypeChat, Sender: p.uuid, SenderName: text.Literal(p.name),
		Content: text.Literal(said.Message), Signed: proto.SignedBody{Timestamp: said.Timestamp},
	})
	if s.Hooks.Chat != nil {
		s.Hooks.Chat(p, said.Message)
	}
	p.countMessage()
}

func (p *Player) command(line string) {
	if !p.legible(line) {
		return
	}
	if p.srv.Hooks.Command != nil {
		p.srv.Hooks.Command(p, line)
	} else {
		p.Tell(text.Translate("command.unknown.command").Colored("red"))
	}
	p.countMessage()
}

// legible kicks a player whose message has a control character or a formatting code.
func (p *Player) legible(message string) bool {
	illegal := strings.ContainsFunc(message, func(r rune) bool { return r < ' ' || r == 0x7f || r == '§' })
	if illegal {
		p.expel(IllegalChat, "multiplayer.disconnect.illegal_characters", "said %.60q", message)
	}
	return !illegal
}

func (p *Player) countMessage() {
	if p.chatter += messageCost; p.chatter > spamLimit && p.opLevel == 0 {
		p.expel(Spam, "disconnect.spam", "was more than %d messages ahead of one a second", spamLimit/messageCost)
	}
}
