package openai

import (
	"strings"

	"github.com/golem/golem/internal/mind/llm"
)

var thinkTags = [...]string{"<think>", "</think>", "<thinking>", "</thinking>"}

// thinkFilter parts a model's text from the thoughts that it wrote into it, however the tags are
// split between chunks. An unclosed tag makes the rest a thought.
type thinkFilter struct {
	stream         func(llm.Delta)
	text, thoughts strings.Builder
	held           string // what may be the start of a tag
	inside, tagged bool
}

func (f *thinkFilter) write(piece string) {
	rest := f.held + piece
	f.held = ""
	for from := 0; ; from++ {
		i := strings.IndexByte(rest[from:], '<')
		if i < 0 {
			f.emit(rest)
			return
		}
		from += i
		switch tag, whole := tagAt(rest[from:]); {
		case whole:
			f.emit(rest[:from])
			f.pass(tag)
			rest, from = rest[from+len(tag):], -1
		case tag != "":
			f.emit(rest[:from])
			f.held = rest[from:]
			return
		}
	}
}

// tagAt returns the tag that text starts with, or one that it ends in the middle of.
func tagAt(text string) (tag string, whole bool) {
	for _, tag := range thinkTags {
		if whole := strings.HasPrefix(text, tag); whole || strings.HasPrefix(tag, text) {
			return tag, whole
		}
	}
	return "", false
}

func (f *thinkFilter) pass(tag string) {
	f.inside = tag[1] != '/'
	if !f.inside && !f.tagged {
		// The chat template opened the tag, so all that came before was a thought.
		f.thoughts.WriteString(f.text.String())
		f.text.Reset()
	}
	f.tagged = true
}

func (f *thinkFilter) emit(piece string) {
	if !f.inside && f.text.Len() == 0 {
		piece = strings.TrimLeft(piece, " \t\r\n")
	}
	switch {
	case piece == "":
	case f.inside:
		f.thoughts.WriteString(piece)
		f.stream(llm.Delta{Reasoning: piece})
	default:
		f.text.WriteString(piece)
		f.stream(llm.Delta{Text: piece})
	}
}

func (f *thinkFilter) close() (text, thoughts string) {
	f.emit(f.held)
	return strings.TrimRight(f.text.String(), " \t\r\n"), f.thoughts.String()
}
