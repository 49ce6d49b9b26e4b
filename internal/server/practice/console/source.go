package console

import (
	"errors"
	"fmt"
	"log/slog"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/server/practice"
)

// sender is whoever typed a command. The execute command changes neither their rights nor where
// the feedback goes.
type sender struct {
	name  string
	level int
	// player is nil for the terminal and RCON.
	player *practice.Player
	hear   func(text.Component)
	// broadcasts means that operators and the log learn what the sender has done.
	broadcasts bool
	// readsLog means that hear writes to the log already.
	readsLog bool
}

// source is a sender, with the entity and the place that a command runs for.
type source struct {
	*Console
	sender *sender
	// entity is what @s means, or nil.
	entity *practice.Entity
	dim    *practice.Dimension
	pos    geom.Vec
	view   geom.Rotation
}

func (s source) as(e *practice.Entity) source {
	s.entity = e
	return s
}

func (s source) at(e *practice.Entity) source {
	s.dim, s.pos, s.view = e.Dimension(), e.Pos(), e.Rotation()
	return s
}

func (s source) name() text.Component {
	if s.entity != nil {
		return s.entity.DisplayName()
	}
	return text.Literal(s.sender.name)
}

func (s source) run(line string) {
	parsed, err := s.root.Parse(line, s.sender.level)
	if err == nil {
		err = parsed.Run(s)
	}
	if err != nil {
		s.complain(err)
	}
}

func (s source) complain(err error) {
	failure, ok := errors.AsType[*command.Error](err)
	if !ok {
		// As in the game, the reason is for the log alone.
		s.log.write(slog.LevelError, fault.From(err).Line())
		failure = &command.Error{Key: "command.failed"}
	}
	s.sender.hear(s.words(failure.Key, failure.Args...).Colored("red"))
	if failure.Input != "" {
		understood, rest := failure.Excerpt()
		wrong, here := text.Literal(rest).Colored("red"), s.words("command.context.here").Colored("red")
		wrong.Underlined, here.Italic = text.On, text.On
		s.sender.hear(text.Join(text.Literal(understood).Colored("gray"), wrong, here))
	}
}

// answer tells the sender alone.
func (s source) answer(key string, args ...any) {
	s.sender.hear(s.words(key, args...))
}

// announce is answer for a command that changed something, of which operators and the log hear too.
func (s source) announce(key string, args ...any) {
	message := s.words(key, args...)
	if s.sender.hear(message); !s.sender.broadcasts {
		return
	}
	notice := s.words("chat.type.admin", s.name(), message).Colored("gray")
	notice.Italic = text.On
	for _, p := range s.server.Players() {
		if p.OpLevel() > 0 && p != s.sender.player {
			p.Tell(notice)
		}
	}
	if !s.sender.readsLog {
		s.logText(notice)
	}
}

// words fills in a text of the game. The console keeps limits that older versions lack, and gives
// their texts in the English of the newest.
func (c *Console) words(key string, args ...any) text.Component {
	message := text.Translate(key)
	for _, arg := range args {
		part, ok := arg.(text.Component)
		if !ok {
			part = text.Literal(fmt.Sprint(arg))
		}
		message.With = append(message.With, part)
	}
	if _, known := c.game.Translate(key); known {
		return message
	}
	return text.Literal(message.Plain(func(key string) string {
		format, _ := data.Latest().Translate(key)
		return format
	}))
}

func commaList(parts []text.Component) text.Component {
	var list text.Component
	for i, part := range parts {
		if i > 0 {
			list.Extra = append(list.Extra, text.Literal(", "))
		}
		list.Extra = append(list.Extra, part)
	}
	return list
}
