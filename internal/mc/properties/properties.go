// Package properties reads server.properties, which is in Java's format.
package properties

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
)

const maxBytes = 1 << 20

// File is a parsed file. The first value that does not fit its key sticks, for [File.Err]. Messages never
// repeat a value, since one is a password.
type File struct {
	path   string
	values map[string]property
	err    error
}

type property struct {
	value string
	line  int
}

var (
	lineBreak = regexp.MustCompile(`\r\n?|\n`)
	// assignment is a key, up to an equals sign, a colon or a space that is not escaped, and its value.
	assignment = regexp.MustCompile(`^((?:\\.|[^\\=:\s])*)\s*[=:]?\s*(.*)$`)
	// escape takes \u escapes in runs, because one character may need two.
	escape = regexp.MustCompile(`(?:\\u[[:xdigit:]]{4})+|\\.`)
)

// Read parses server.properties in a server's folder. A missing one is a [fault.NotFound].
func Read(dir string) (*File, error) {
	path := filepath.Join(dir, "server.properties")
	content, err := configfile.ReadText(path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fault.New(fault.NotFound, "%s does not exist", path)
	} else if err != nil {
		return nil, fault.New(configfile.Invalid, "%w", err)
	}
	return Parse(path, content), nil
}

// Err returns the first fault that parsing the file or asking for a value has met.
func (p *File) Err() error { return p.err }

// Parse reads the content of a file. The path is for messages.
func Parse(path, content string) *File {
	p := &File{path: path, values: map[string]property{}}
	lines := lineBreak.Split(content, -1)
	for i := 0; i < len(lines); i++ {
		number, line := i+1, strings.TrimLeft(lines[i], " \t\f")
		if line == "" || line[0] == '#' || line[0] == '!' {
			continue
		}
		var whole strings.Builder
		for continues(line) {
			if whole.WriteString(line[:len(line)-1]); i+1 == len(lines) {
				line = ""
				break
			}
			i++
			line = strings.TrimLeft(lines[i], " \t\f")
		}
		parts := assignment.FindStringSubmatch(whole.String() + line)
		p.values[strings.ToLower(p.unescape(parts[1], number))] = property{p.unescape(parts[2], number), number}
	}
	return p
}

// continues reports whether a line ends in a backslash that is not itself escaped.
func continues(line string) bool { return (len(line)-len(strings.TrimRight(line, `\`)))%2 == 1 }

func (p *File) unescape(s string, line int) string {
	return escape.ReplaceAllStringFunc(s, func(match string) string {
		if i := strings.Index("tnrf", match[1:]); i >= 0 {
			return "\t\n\r\f"[i : i+1]
		}
		if match[1] != 'u' {
			return match[1:]
		}
		var units []uint16
		for digits := range strings.SplitSeq(match[2:], `\u`) {
			unit, err := strconv.ParseUint(digits, 16, 16)
			if err != nil {
				p.refuse(line, `\u is not followed by four hex digits`, `write a backslash as \\`)
			}
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}

func (p *File) refuse(line int, message, hint string) {
	if p.err == nil {
		p.err = fault.New(configfile.Invalid, "%s:%d: %s", p.path, line, message).WithHint("%s", hint)
	}
}

// Text returns a value without the spaces after it, or "" if there is none.
func (p *File) Text(key string) string { return strings.TrimSpace(p.values[key].value) }

// Number returns a whole number from low to high.
func (p *File) Number(key string, fallback, low, high int) int {
	if p.Text(key) == "" {
		return fallback
	}
	n, err := strconv.Atoi(p.Text(key))
	if err != nil || n < low || n > high {
		p.refuse(p.values[key].line, fmt.Sprintf("%s must be a whole number from %d to %d", key, low, high), "correct the line, or remove it")
	}
	return n
}

// Choice returns the index of a value among names, which may also be given as that number, or -1 if there is none.
func (p *File) Choice(key string, names ...string) int {
	for i, name := range names {
		if strings.EqualFold(p.Text(key), name) || p.Text(key) == strconv.Itoa(i) {
			return i
		}
	}
	if p.Text(key) != "" {
		p.refuse(p.values[key].line, key+" must be one of "+strings.Join(names, ", "), "correct the line, or remove it")
	}
	return -1
}

// Flag returns true or false.
func (p *File) Flag(key string, fallback bool) bool {
	chosen := p.Choice(key, "false", "true")
	return chosen == 1 || chosen < 0 && fallback
}

// Seed reads a number, or takes Java's hash of any other text, as the game does.
func (p *File) Seed(key string) int64 {
	if n, err := strconv.ParseInt(p.Text(key), 10, 64); err == nil {
		return n
	}
	var hash int32
	for _, unit := range utf16.Encode([]rune(p.Text(key))) {
		hash = 31*hash + int32(unit)
	}
	return int64(hash)
}

// Escape writes a value in ASCII, which every version of the game reads alike.
func Escape(value string) string {
	var b strings.Builder
	for i, unit := range utf16.Encode([]rune(value)) {
		switch {
		case unit < ' ' || unit > '~':
			fmt.Fprintf(&b, `\u%04X`, unit)
		case strings.ContainsRune(`\=:#!`, rune(unit)) || unit == ' ' && i == 0:
			b.WriteString(`\` + string(rune(unit)))
		default:
			b.WriteByte(byte(unit))
		}
	}
	return b.String()
}
