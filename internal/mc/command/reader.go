package command

import (
	"strconv"
	"strings"
)

// reader is a place in a command. Its first failure sticks and nothing more is read after it, so
// that the readers of arguments need not check each step.
type reader struct {
	input  string
	cursor int
	// level is the sender's permission level, on which the right to use selectors depends.
	level int
	err   error
}

func (r *reader) more() bool   { return r.err == nil && r.cursor < len(r.input) }
func (r *reader) rest() string { return r.input[r.cursor:] }

// peek returns the next byte, or 0 when there is none.
func (r *reader) peek() byte {
	if !r.more() {
		return 0
	}
	return r.input[r.cursor]
}

func (r *reader) fail(key string, args ...any) { r.failAt(r.cursor, key, args...) }

func (r *reader) failAt(cursor int, key string, args ...any) {
	r.failWith(&Error{Key: key, Args: args, Input: r.input, Cursor: cursor})
}

func (r *reader) failWith(err error) {
	if r.err == nil {
		r.err = err
	}
}

// accept skips the next byte if it is c.
func (r *reader) accept(c byte) bool {
	if r.peek() != c {
		return false
	}
	r.cursor++
	return true
}

func (r *reader) expect(c byte) {
	if !r.accept(c) {
		r.fail("parsing.expected", string(c))
	}
}

func (r *reader) while(allowed func(byte) bool) string {
	start := r.cursor
	for r.more() && allowed(r.peek()) {
		r.cursor++
	}
	return r.input[start:r.cursor]
}

func (r *reader) skipSpace() { r.while(func(c byte) bool { return c == ' ' || c == '\t' }) }

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isNumber(c byte) bool { return isDigit(c) || c == '.' || c == '-' }

// word reads a string without quotes, which may be empty.
func (r *reader) word() string {
	return r.while(func(c byte) bool { return isNumber(c) || isLower(c|0x20) || c == '_' || c == '+' })
}

// phrase reads a word, or a string in either kind of quotes.
func (r *reader) phrase() string {
	quote := r.peek()
	if quote != '"' && quote != '\'' {
		return r.word()
	}
	var b strings.Builder
	for r.cursor++; r.more(); r.cursor++ {
		if r.accept(quote) {
			return b.String()
		}
		if r.accept('\\') && r.peek() != quote && r.peek() != '\\' {
			if r.more() {
				r.fail("parsing.quote.escape", string([]rune(r.rest())[0]))
			}
			break
		}
		b.WriteByte(r.peek())
	}
	r.fail("parsing.quote.expected.end")
	return ""
}

// identifier reads a name such as "minecraft:stone", and drops that default namespace.
func (r *reader) identifier() string {
	start := r.cursor
	id := r.while(func(c byte) bool { return isNumber(c) || isLower(c) || c == '_' || c == ':' || c == '/' })
	namespace, path, qualified := strings.Cut(id, ":")
	switch {
	case qualified && (strings.Contains(namespace, "/") || strings.Contains(path, ":")):
		r.failAt(start, "argument.id.invalid")
	case qualified && (namespace == "" || namespace == "minecraft"):
		return path
	}
	return id
}

// qualify writes an identifier as the game's messages do.
func qualify(id string) string {
	if strings.Contains(id, ":") {
		return id
	}
	return "minecraft:" + id
}

func (r *reader) integer() int {
	return number(r, "int", func(s string) (int, error) {
		n, err := strconv.ParseInt(s, 10, 32)
		return int(n), err
	})
}

func (r *reader) double() float64 {
	return number(r, "double", func(s string) (float64, error) { return strconv.ParseFloat(s, 64) })
}

func (r *reader) float() float64 {
	return number(r, "float", func(s string) (float64, error) { return strconv.ParseFloat(s, 32) })
}

func number[T any](r *reader, kind string, parse func(string) (T, error)) T {
	start := r.cursor
	digits := r.while(isNumber)
	n, err := parse(digits)
	if digits == "" {
		r.fail("parsing." + kind + ".expected")
	} else if err != nil {
		r.failAt(start, "parsing."+kind+".invalid", digits)
	}
	return n
}
