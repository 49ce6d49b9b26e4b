// Package configfile reads JSON files as people save them, and replaces files atomically.
//
// Comments, trailing commas, byte-order marks and keys in another letter case are all accepted. A
// loader walks a [File] from its root, asking each [Node] for a value with its default and range,
// and then checks [File.Err] once: the first fault sticks, and names the file, the line, the field
// and the fix. Since any string may be a secret, this package's messages never repeat one.
package configfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/golem/golem/internal/fault"
)

// Invalid is the code of a file that cannot be used as it stands.
const Invalid fault.Code = "bad_config"

const (
	maxBytes = 16 << 20
	maxDepth = 64
)

// File is a parsed file, with what has been asked of it so far.
type File struct {
	path string
	text []byte
	root hujson.Value
	err  error
	// objects are those whose fields were asked for, in order, and asked holds those fields' names.
	objects []Node
	asked   map[*hujson.Value][]string
}

// Read parses the file at path. A missing one is a [fault.NotFound].
func Read(path string) (*File, error) {
	data, err := readUpTo(path, maxBytes+1)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fault.New(fault.NotFound, "%s does not exist", path)
	} else if err != nil {
		return nil, fault.New(Invalid, "%w", err)
	}
	return Parse(path, data)
}

// Parse is [Read] for bytes that are already at hand.
func Parse(path string, data []byte) (*File, error) {
	if len(data) > maxBytes {
		return nil, fault.New(Invalid, "%s is over %d MiB", path, maxBytes>>20).WithHint("check that it is the right file")
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fault.New(Invalid, "%s: %w", path, err).WithHint("save it as UTF-8")
	}
	line := 0
	for content := range bytes.Lines(text) {
		if line++; !utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0 {
			return nil, fault.New(Invalid, "%s:%d: this is not UTF-8 text", path, line).WithHint("save the file as UTF-8")
		}
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, fault.New(Invalid, "%s is empty", path).WithHint("it must hold one JSON object")
	}
	// The parser wants a line comment closed by a line break, even the file's last.
	f := &File{path: path, text: append(bytes.TrimRight(text, " \t\r\n"), '\n'), asked: map[*hujson.Value][]string{}}
	if offset, found := tooDeep(f.text); found {
		return nil, fault.New(Invalid, "%s:%d: nested more than %d deep", path, f.line(offset), maxDepth).WithHint("check the brackets")
	}
	if f.root, err = hujson.Parse(f.text); err != nil {
		return nil, f.syntaxError(err)
	}
	return f, nil
}

// tooDeep finds the first bracket beyond maxDepth, outside strings and comments. The parser recurses
// without a limit of its own.
func tooDeep(text []byte) (offset int, found bool) {
	token := regexp.MustCompile(`(?s)"(?:\\.|[^"\\])*"?|//[^\n]*|/\*.*?(?:\*/|$)|[][{}]`)
	for depth := 0; ; {
		span := token.FindIndex(text[offset:])
		if span == nil {
			return 0, false
		}
		switch text[offset+span[0]] {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if offset += span[1]; depth > maxDepth {
			return offset, true
		}
	}
}

// syntaxError rewords the parser's error, which would quote a key that lacks a quotation mark.
func (f *File) syntaxError(err error) error {
	var line, column int
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column) // Its only account of the place.
	cause, hint := errors.Unwrap(err).Error(), "look for a missing comma, colon or bracket just before"
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		line, column = f.line(len(f.text)-1), 1
		cause, hint = "the file ends too early", "close every bracket, string and comment"
	case strings.HasPrefix(cause, "invalid literal"):
		cause, hint = "this is not valid JSON", `put names and text in straight double quotes, on one line, and write \ as \\`
	}
	return fault.New(Invalid, "%s:%d:%d: %s", f.path, line, column, cause).WithHint("%s", hint)
}

func (f *File) line(offset int) int { return 1 + bytes.Count(f.text[:offset], []byte("\n")) }

// Root returns the top-level value.
func (f *File) Root() Node { return Node{file: f, value: &f.root, offset: f.root.StartOffset} }

// Is reports whether the file has the given text, which ends with one line break.
func (f *File) Is(text string) bool { return string(f.text) == text }

// Err returns the first fault that reading the nodes has met.
func (f *File) Err() error { return f.err }
