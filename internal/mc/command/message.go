package command

import (
	"strings"

	"github.com/golem/golem/internal/mc/data"
)

// MessagePart is a stretch of a chat message as it was typed. If it has a Selector, it stands for
// the names of those chosen.
type MessagePart struct {
	Text     string
	Selector *Selector
}

// Message reads the rest of the command as a list of [MessagePart]. Selectors count only for a
// sender who may use them.
func Message(game *data.Game) Type {
	letters := "prase"
	if game.Commands().NearestEntity {
		letters += "n"
	}
	return newType("message", func(r *reader) (parts []MessagePart) {
		atSelector := func() bool {
			rest := r.rest()
			return r.level >= selectorLevel && len(rest) > 1 && rest[0] == '@' && strings.IndexByte(letters, rest[1]) >= 0
		}
		for r.more() {
			start := r.cursor
			var selector *Selector
			if atSelector() {
				selector = r.selector(game)
			} else {
				r.while(func(byte) bool { return !atSelector() })
			}
			parts = append(parts, MessagePart{r.input[start:r.cursor], selector})
		}
		return parts
	})
}
