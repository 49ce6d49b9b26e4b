package nbt

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// ErrFolded is the cause of a SyntaxError at "<...>", which a server prints from 1.20.5 in place
// of whatever lies past 128 elements or 64 levels.
var ErrFolded = errors.New("the server left out part of this value (<...>); ask for a narrower path")

// SyntaxError is a mistake in SNBT or in a path.
type SyntaxError struct {
	Offset int // in bytes
	Err    error
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("SNBT at position %d: %v", e.Offset, e.Err) }
func (e *SyntaxError) Unwrap() error { return e.Err }

// Parse reads SNBT, in the syntax of before 1.21.5 or the wider one since. The only part that it
// refuses is the \N{name} escape.
func Parse(s string) (Value, error) {
	p := parser{s: s}
	v := p.value(0)
	if p.skipSpace(); p.at < len(s) {
		p.fail("unexpected text after the value")
	}
	if p.err != nil {
		return nil, p.err
	}
	return v, nil
}

// ParsePrefix reads the value at the start of s, as in a command, and returns its length in bytes.
func ParsePrefix(s string) (v Value, n int, err error) {
	p := parser{s: s}
	if v = p.value(0); p.err != nil {
		return nil, 0, p.err
	}
	return v, p.at, nil
}

// parser keeps its first error, and from then on is at the end of its input.
type parser struct {
	s      string
	at     int
	values int
	err    error
}

func (p *parser) fail(format string, args ...any) {
	if p.err != nil {
		return
	}
	cause := fmt.Errorf(format, args...)
	if strings.HasPrefix(p.rest(), "<...>") {
		cause = ErrFolded
	}
	p.err, p.at = &SyntaxError{p.at, cause}, len(p.s)
}

func (p *parser) rest() string { return p.s[p.at:] }

func (p *parser) peek() byte {
	if p.at == len(p.s) {
		return 0
	}
	return p.s[p.at]
}

func (p *parser) atQuote() bool { return p.peek() == '"' || p.peek() == '\'' }

func (p *parser) skipSpace() { p.at = len(p.s) - len(strings.TrimLeftFunc(p.rest(), unicode.IsSpace)) }

func (p *parser) accept(c byte) bool {
	if p.skipSpace(); p.peek() != c {
		return false
	}
	p.at++
	return true
}

func (p *parser) expect(c byte) {
	if !p.accept(c) {
		p.fail("expected '%c'", c)
	}
}

// wordLength counts the leading bytes that may stand without quotes.
func wordLength(s string) int {
	for i := range len(s) {
		c := s[i]
		if letter := c | 0x20; (letter < 'a' || letter > 'z') && (c < '0' || c > '9') && strings.IndexByte("_-.+", c) < 0 {
			return i
		}
	}
	return len(s)
}

func (p *parser) word(what string) string {
	n := wordLength(p.rest())
	if n == 0 {
		p.fail("expected %s", what)
		return ""
	}
	p.at += n
	return p.s[p.at-n : p.at]
}

// elements reads up to the closing bracket. A comma may follow the last element.
func (p *parser) elements(closing byte, element func()) {
	for p.err == nil && !p.accept(closing) {
		if element(); !p.accept(',') {
			p.expect(closing)
			return
		}
	}
}

func (p *parser) value(depth int) Value {
	p.values++
	switch {
	case depth > MaxDepth:
		p.fail("%w", errTooDeep)
		return nil
	case p.values > maxValues:
		p.fail("%w", errTooMany)
		return nil
	case p.accept('{'):
		return p.compound(depth)
	case p.accept('['):
		return p.list(depth)
	case p.atQuote():
		return String(p.quoted())
	}
	start := p.at
	word := p.word("a value")
	if p.peek() == '(' {
		return p.operation(word, depth)
	}
	return p.literal(word, start, TypeInt)
}

func (p *parser) literal(word string, start int, unsuffixed Type) Value {
	v, err := parseLiteral(word, unsuffixed)
	if err != nil && p.err == nil {
		p.at = start
		p.fail("%w", err)
	}
	return v
}

// compound reads what follows the opening brace.
func (p *parser) compound(depth int) Compound {
	fields := Compound{}
	p.elements('}', func() {
		var key string
		if p.atQuote() {
			key = p.quoted()
		} else {
			key = p.word("a key")
		}
		p.expect(':')
		fields[key] = p.value(depth + 1)
	})
	return fields
}

// list reads what follows the opening bracket.
func (p *parser) list(depth int) Value {
	p.skipSpace()
	switch p.s[p.at:min(p.at+2, len(p.s))] {
	case "B;":
		return ByteArray(parseArray[byte](p, TypeByte))
	case "I;":
		return IntArray(parseArray[int32](p, TypeInt))
	case "L;":
		return LongArray(parseArray[int64](p, TypeLong))
	}
	list := List{}
	p.elements(']', func() { list = append(list, p.value(depth+1)) })
	return list
}

// parseArray accepts numbers of the array's own type and of narrower ones.
func parseArray[N byte | int32 | int64](p *parser, of Type) []N {
	p.at += len("I;")
	numbers := []N{}
	p.elements(']', func() {
		start := p.at
		v := p.literal(p.word("a number"), start, of)
		n, ok := AsInt(v)
		if p.err == nil && (!ok || v.Type() > of) {
			p.at = start
			p.fail("%s does not fit this array", Format(v))
		}
		numbers = append(numbers, N(n))
	})
	return numbers
}

// operation reads the argument of bool(…) or uuid(…).
func (p *parser) operation(name string, depth int) Value {
	p.expect('(')
	argument := p.value(depth + 1)
	p.expect(')')
	if f, ok := AsFloat(argument); ok && name == "bool" {
		return Bool(f != 0)
	}
	if s, ok := argument.(String); ok && name == "uuid" {
		if ints, ok := parseUUID(string(s)); ok {
			return ints
		}
	}
	p.fail("expected bool(number) or uuid(string)")
	return nil
}

// quoted reads a string, starting at its opening quote.
func (p *parser) quoted() string {
	quote := p.peek()
	var runes []rune
	for p.at++; p.at < len(p.s); {
		r, size := utf8.DecodeRuneInString(p.rest())
		p.at += size
		switch r {
		case rune(quote):
			return string(runes)
		case '\\':
			r = p.escape()
		}
		// Two \u escapes may spell one character.
		if last := len(runes) - 1; last >= 0 && utf16.DecodeRune(runes[last], r) != utf8.RuneError {
			runes, r = runes[:last], utf16.DecodeRune(runes[last], r)
		}
		runes = append(runes, r)
	}
	p.fail("a string has no closing quote")
	return ""
}

// escape reads what follows a backslash.
func (p *parser) escape() rune {
	if i := strings.IndexByte(`\'"bstnfr`, p.peek()); i >= 0 {
		p.at++
		return rune("\\'\"\b \t\n\f\r"[i])
	}
	if i := strings.IndexByte("xuU", p.peek()); i >= 0 && len(p.rest()) > 2<<i {
		digits := p.rest()[1 : 1+2<<i]
		if code, err := strconv.ParseUint(digits, 16, 32); err == nil && code <= unicode.MaxRune {
			p.at += 1 + len(digits)
			return rune(code)
		}
	}
	p.fail(`expected one of \\ \' \" \b \s \t \n \f \r \xHH \uHHHH \UHHHHHHHH`)
	return 0
}
