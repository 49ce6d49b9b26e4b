package console

import (
	"context"
	"strings"
	"unicode"

	"github.com/golem/golem/internal/mc/rcon"
	"github.com/golem/golem/internal/mc/text"
)

// maxPieces bounds the commands that one message takes. More would scroll out of a player's chat anyway.
const maxPieces = 16

// Message is what players read in their chat. It is shown as it is: selectors, quotes and formatting codes
// mean nothing in it.
type Message struct {
	// Label, such as "[agent] ", starts each piece of the text. At most 64 characters of it are shown.
	Label string
	// Color is the label's, by name, or the text's if there is no label.
	Color string
	Text  string
}

// TellAll shows a message to every player.
func (c *Console) TellAll(ctx context.Context, m Message) error { return c.tell(ctx, "@a", m) }

// Tell shows a message to those of the named players who are online, once each.
func (c *Console) Tell(ctx context.Context, m Message, names ...string) error {
	told := map[string]bool{}
	for _, name := range names {
		if err := CheckName(name); err != nil {
			return err
		}
		if key := strings.ToLower(name); !told[key] {
			told[key] = true
			if err := c.tell(ctx, name, m); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Console) tell(ctx context.Context, target string, m Message) error {
	for _, command := range m.commands(target) {
		// The only output is that nobody is there.
		if output, err := c.Run(ctx, command); err != nil || Rejected(output) {
			return err
		}
	}
	return nil
}

// commands writes the message in what JSON and SNBT have in common, which every version reads.
func (m Message) commands(target string) []string {
	label := []rune(showable(m.Label))
	opening := "tellraw " + target + ` {"text":"`
	if m.Color != "" {
		opening = "tellraw " + target + ` {"color":"` + escapes.Replace(m.Color) + `","text":"`
	}
	closing := `"}`
	if len(label) > 0 {
		opening += escapes.Replace(string(label[:min(len(label), 64)])) + `","extra":[{"color":"white","text":"`
		closing += "]}"
	}
	var commands []string
	for rest := strings.TrimSpace(showable(m.Text)); rest != ""; {
		var piece string
		piece, rest = cut(rest, rcon.MaxCommand-len(opening)-len(closing)-len(" …"))
		if len(commands) == maxPieces-1 && rest != "" {
			piece, rest = piece+" …", ""
		}
		commands = append(commands, opening+escapes.Replace(piece)+closing)
	}
	return commands
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// showable leaves of a text what a chat can show, and nothing that would restyle it.
func showable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case r != '\n' && unicode.IsControl(r):
			return -1
		}
		return r
	}, text.StripCodes(s))
}

// cut takes what fits in room bytes once it is escaped, up to a line's or a word's end if one is near.
func cut(s string, room int) (piece, rest string) {
	for i, r := range s {
		if room -= len(escapes.Replace(string(r))); room >= 0 {
			continue
		}
		for _, gap := range []string{"\n", " "} {
			if at := strings.LastIndex(s[:i], gap); at > i/2 {
				return s[:at], s[at+1:]
			}
		}
		return s[:i], s[i:]
	}
	return s, ""
}
