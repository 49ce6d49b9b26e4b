package command

import (
	"fmt"
	"strings"
)

// Error is a command's failure as the game words it: a key of the language file, and what fills it.
type Error struct {
	Key  string
	Args []any
	// Input is the command, when the failure lies at a place in it. Cursor is that place, in bytes.
	Input  string
	Cursor int
}

// Fail returns a failure that points at no place in the command.
func Fail(key string, args ...any) error { return &Error{Key: key, Args: args} }

// Excerpt returns what the game shows on the line below a syntax error, ahead of "<--[HERE]": up to
// ten characters that were understood, and all the rest.
func (e *Error) Excerpt() (understood, rest string) {
	const shown = 10
	understood, rest = e.Input[:e.Cursor], e.Input[e.Cursor:]
	if runes := []rune(understood); len(runes) > shown {
		understood = "..." + string(runes[len(runes)-shown:])
	}
	return understood, rest
}

// Error gives the key untranslated, since the wording belongs to a version of the game.
func (e *Error) Error() string {
	var b strings.Builder
	b.WriteString(e.Key)
	if len(e.Args) > 0 {
		fmt.Fprint(&b, e.Args)
	}
	if e.Input != "" {
		understood, rest := e.Excerpt()
		fmt.Fprintf(&b, ": %s%s<--[HERE]", understood, rest)
	}
	return b.String()
}
