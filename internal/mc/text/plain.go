package text

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A format may use an argument many times, and an argument may be a translation too, so a short
// message can stand for terabytes of text, or for as many steps that print nothing.
const (
	maxPlainBytes = 1 << 18
	maxPlainSteps = 1 << 20
)

// Plain returns what a player would read, without styles or § codes. translate gives the format
// of a key, or "" for one that it lacks; with nil every key is unknown. Text that would expand past
// 256 KiB, or take unreasonably long to, is cut short and ends in "…".
func (c Component) Plain(translate func(key string) string) string {
	if c.Translate == "" && len(c.Extra) == 0 && len(c.Text) <= maxPlainBytes {
		return StripCodes(c.Text)
	}
	f := flattener{translate: translate}
	f.component(&c)
	if f.cut {
		return f.out.String() + "…"
	}
	return f.out.String()
}

// String is Plain without a language.
func (c Component) String() string { return c.Plain(nil) }

// StripCodes removes the legacy formatting codes: a § and whichever character follows it, as the
// client does. That covers the §x§r§r§g§g§b§b colours of plugins.
func StripCodes(s string) string {
	before, after, found := strings.Cut(s, "§")
	if !found {
		return s
	}
	var out strings.Builder
	for found {
		out.WriteString(before)
		_, size := utf8.DecodeRuneInString(after)
		before, after, found = strings.Cut(after[size:], "§")
	}
	return out.String() + before
}

type flattener struct {
	translate func(key string) string
	out       strings.Builder
	steps     int // components visited and bytes looked at
	cut       bool
}

// spend reports whether the work may go on.
func (f *flattener) spend(steps int) bool {
	f.steps += steps
	f.cut = f.cut || f.steps > maxPlainSteps
	return !f.cut
}

func (f *flattener) write(s string) {
	if !f.spend(len(s)) {
		return
	}
	s = StripCodes(s)
	if room := maxPlainBytes - f.out.Len(); len(s) > room {
		s, f.cut = strings.ToValidUTF8(s[:room], ""), true
	}
	f.out.WriteString(s)
}

func (f *flattener) component(c *Component) {
	if !f.spend(1 + len(c.Translate)) {
		return
	}
	if c.Translate == "" {
		f.write(c.Text)
	} else {
		var format string
		if f.translate != nil {
			format = f.translate(c.Translate)
		}
		f.format(cmp.Or(format, c.Fallback, c.Translate), c.With)
	}
	for i := 0; i < len(c.Extra) && !f.cut; i++ {
		f.component(&c.Extra[i])
	}
}

func (f *flattener) format(format string, args []Component) {
	if !f.spend(len(format)) {
		return
	}
	// The game shows a format that does not fit its arguments as it stands.
	if !scanFormat(format, len(args), func(string) {}, func(int) {}) {
		f.write(format)
		return
	}
	scanFormat(format, len(args), f.write, func(i int) { f.component(&args[i]) })
}

// scanFormat reports the pieces of a format in order, and whether it holds no verbs but %%, %s and
// %1$s, and asks for no more than count arguments.
func scanFormat(format string, count int, literal func(string), argument func(index int)) bool {
	for next := 0; ; {
		before, verb, found := strings.Cut(format, "%")
		literal(before)
		if !found {
			return true
		}
		if rest, ok := strings.CutPrefix(verb, "%"); ok {
			literal("%")
			format = rest
			continue
		}
		index := next
		if rest, ok := strings.CutPrefix(verb, "s"); ok {
			next++
			format = rest
		} else {
			digits, rest, ok := strings.Cut(verb, "$s")
			position, err := strconv.ParseUint(digits, 10, 31)
			if !ok || err != nil {
				return false
			}
			index, format = int(position)-1, rest
		}
		if index < 0 || index >= count {
			return false
		}
		argument(index)
	}
}
