package console

import (
	"strings"
	"unicode/utf16"

	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/server/practice"
)

func (c *Console) chatCommands() []*node {
	players, message := command.Players(c.game), command.Message(c.game)
	action := message
	if !c.game.Features.SignedChat {
		action = command.Rest()
	}
	msg := word("msg", argument("targets", players, argument("message", message).Runs(whisper)))
	return []*node{
		word("list", word("uuids").Runs(list(true))).Runs(list(false)),
		word("say", argument("message", message).Runs(proclaim(proto.TypeSay, "message"))).Requires(gameMaster),
		word("me", argument("action", action).Runs(proclaim(proto.TypeEmote, "action"))),
		msg, word("tell").Redirects(msg, nil), word("w").Redirects(msg, nil),
		word("tellraw", argument("targets", players, argument("message", command.Text(c.game)).Runs(tellRaw))).Requires(gameMaster),
	}
}

func list(withIDs bool) handler {
	return func(s source, _ arguments) error {
		var names []text.Component
		for _, p := range s.server.Players() {
			name := p.DisplayName()
			if withIDs {
				name = s.words("commands.list.nameAndId", name, p.UUID())
			}
			names = append(names, name)
		}
		s.answer("commands.list.players", len(names), s.server.Config().MaxPlayers, commaList(names))
		return nil
	}
}

// message returns an argument's text as it was typed, and with names in place of its selectors.
func (s source) message(args arguments, name string) (typed, expanded string) {
	if plain, ok := args[name].(string); ok {
		return plain, plain
	}
	var before, after strings.Builder
	for _, part := range command.Get[[]command.MessagePart](args, name) {
		if before.WriteString(part.Text); part.Selector == nil {
			after.WriteString(part.Text)
		} else if after.Len() < command.MaxLength {
			var names []text.Component
			for _, e := range s.choose(part.Selector) {
				names = append(names, e.DisplayName())
			}
			after.WriteString(s.server.English(commaList(names)))
		}
	}
	return before.String(), after.String()
}

// speech makes an argument a message from the source. Since chat can be signed, it bears a player's
// UUID only if that player typed it; before, "execute as" could lend it one.
func (s source) speech(kind string, args arguments, name string) (proto.Chat, error) {
	typed, expanded := s.message(args, name)
	chat := proto.Chat{Kind: proto.ChatDisguised, Type: kind, SenderName: s.name(), Content: text.Literal(expanded)}
	if speaker := s.speaker(); speaker == nil || s.game.Features.SignedChat && speaker != s.sender.player {
		return chat, nil
	}
	if length := len(utf16.Encode([]rune(typed))); length > proto.MaxChat {
		return chat, command.Fail("argument.message.too_long", length, proto.MaxChat)
	}
	chat.Kind, chat.Sender, chat.Signed.Text = proto.ChatPlayer, s.entity.UUID(), typed
	return chat, nil
}

func proclaim(kind, name string) handler {
	return func(s source, args arguments) error {
		chat, err := s.speech(kind, args, name)
		if err != nil {
			return err
		}
		line := s.server.English(chat.Line())
		if s.game.Features.SignedChat {
			line = "[Not Secure] " + line
		}
		s.log.info("%s", line)
		s.server.SendAll(&chat)
		return nil
	}
}

func whisper(s source, args arguments) error {
	targets, err := s.players(args, "targets")
	if err != nil {
		return err
	}
	chat, err := s.speech(proto.TypeWhisper, args, "message")
	if err != nil {
		return err
	}
	for _, target := range targets {
		echo := chat
		echo.Type, echo.TargetName = proto.TypeWhisperEcho, new(target.DisplayName())
		if speaker := s.speaker(); speaker != nil {
			speaker.Send(&echo)
		} else {
			s.sender.hear(echo.Line())
		}
		target.Send(&chat)
	}
	return nil
}

// speaker returns the player that the command runs as, or nil.
func (s source) speaker() *practice.Player {
	if s.entity == nil {
		return nil
	}
	return s.entity.Player()
}

func tellRaw(s source, args arguments) error {
	targets, err := s.players(args, "targets")
	for _, target := range targets {
		target.Tell(command.Get[text.Component](args, "message"))
	}
	return err
}
