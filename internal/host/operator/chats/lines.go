package chats

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mind/compact"
	"github.com/golem/golem/internal/mind/llm"
)

// The marks that begin the lines of a context in chats.json.
const (
	userMark      = "[user]"
	assistantMark = "[assistant]"
	summaryMark   = "[summary]"
)

// Request returns someone's words as a message of a chat. Several people share one, so it names them.
func Request(source, text string) llm.Message {
	return llm.Message{Role: llm.User, Text: "[source:" + source + "] " + text}
}

// toLines words a context for chats.json, which has no place for calls, results or reasoning. The oldest
// lines are left out if they do not fit in so many bytes.
func toLines(context []llm.Message, room int) []string {
	lines := []string{}
	for _, m := range slices.Backward(context) {
		line := strings.TrimSpace(strings.ToValidUTF8(toLine(m), "\uFFFD"))
		if line == "" {
			continue
		}
		encoded, _ := json.Marshal(line) // a string always encodes
		if room -= len(encoded) + len(",\n        "); room < 0 {
			break
		}
		lines = append(lines, line)
	}
	slices.Reverse(lines)
	return lines
}

func toLine(m llm.Message) string {
	switch {
	case m.Role == llm.User && strings.HasPrefix(m.Text, "[source:"):
		return userMark + m.Text
	case m.Role == llm.User:
		return userMark + " " + m.Text
	case m.Role == llm.Assistant && strings.TrimSpace(m.Text) != "":
		return assistantMark + " " + m.Text
	case m.Role == llm.Notice && m.Source == compact.Source:
		return summaryMark + " " + m.Text
	case m.Role == llm.Notice && m.Source == FileName:
		return m.Text
	}
	return ""
}

// fromLines reads a context that the mod or a person wrote. A line of another kind is kept as a notice.
func fromLines(lines []string) []llm.Message {
	var context []llm.Message
	for _, line := range lines {
		m := llm.Message{Role: llm.Notice, Source: FileName, Text: line}
		if text, ok := strings.CutPrefix(line, userMark); ok {
			m = llm.Message{Role: llm.User, Text: text}
		} else if text, ok := strings.CutPrefix(line, assistantMark); ok {
			m = llm.Message{Role: llm.Assistant, Text: text}
		} else if text, ok := strings.CutPrefix(line, summaryMark); ok {
			m.Source, m.Text = compact.Source, text
		}
		if m.Text = strings.TrimSpace(m.Text); m.Text != "" {
			context = append(context, m)
		}
	}
	return context
}

func digest(lines []string) string {
	hash := sha256.New()
	for _, line := range lines {
		fmt.Fprintf(hash, "%d:%s", len(line), line)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:12])
}
