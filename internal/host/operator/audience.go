package operator

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/golem/golem/internal/excerpt"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/operator/chats"
	"github.com/golem/golem/internal/server/console"
)

// The colours of what players read.
const (
	answerColor   = "aqua"
	asideColor    = "gray"
	approvalColor = "gold"
	failureColor  = "red"
)

// So that one reply cannot flood the chat, in characters.
const (
	maxShownCall   = 200
	maxShownAnswer = 4000
)

// audience is the players who see something. The zero value is nobody.
type audience struct {
	everyone bool
	names    []string
}

// only leaves out senders who are no players, such as a schedule.
func only(names ...string) audience {
	return audience{names: slices.DeleteFunc(slices.Clone(names), func(name string) bool { return console.CheckName(name) != nil })}
}

// audienceOf is everyone for the global chat, and for a private one its owner and whoever started the run.
func audienceOf(chat, initiator string) audience {
	if chat == chats.Global {
		return audience{everyone: true}
	}
	return only(chats.Owner(chat), initiator)
}

func mayRead(who Speaker, chat string) bool {
	return chat == chats.Global || strings.EqualFold(chats.Owner(chat), who.Name)
}

// tell shows a text in the game. A run goes on while the server is away, so a failure is only logged.
func (o *Operator) tell(to audience, label, color, text string) {
	if o.settings.RCONAddress == "" {
		return
	}
	// The last words of a run are due even when Golem is stopping. The console has its own deadline.
	ctx, message := context.WithoutCancel(o.life), console.Message{Label: "[" + label + "] ", Color: color, Text: text}
	var err error
	if to.everyone {
		err = o.console.TellAll(ctx, message)
	} else {
		err = o.console.Tell(ctx, message, to.names...)
	}
	if err != nil {
		o.config.Log.Warn("a message did not reach the game", "error", fault.From(err).Line())
	}
}

func (o *Operator) reply(to Speaker, format string, args ...any) {
	o.tell(only(to.Name), "agent", asideColor, fmt.Sprintf(format, args...))
}

func (o *Operator) complain(to audience, err error) {
	o.tell(to, "agent", failureColor, excerpt.Runes(fault.From(err).Line(), maxShownAnswer))
}
