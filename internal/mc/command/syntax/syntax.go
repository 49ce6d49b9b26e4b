// Package syntax tells what a command would do on a server whose version and plugins are unknown: which
// commands it runs or stores, each as its path through the official server's command tree.
//
// It is made for those who must refuse a command, so it errs on the side of seeing more. It forgives
// spelling that only some servers do, and says so where it cannot read on.
package syntax

import (
	"regexp"
	"slices"
	"strings"
)

// maxParts bounds the work on one command. No command that RCON can carry has as many.
const maxParts = 1000

// Part is a command, or one clause of an execute.
type Part struct {
	Text string
	// Paths lead from the command's name through its literals and <arguments>. There is at least one, and
	// more where versions name things differently.
	Paths [][]string
	// Vague means that the one path is only a start. It is empty for what could be any command.
	Vague bool
	// Target is the text of the argument <target>, if there is one.
	Target string
}

// Unfold returns a command, followed by all that it runs, or leaves where something else will run it: in a
// command block, a minecart, or the click event of a sign, a book or a message.
func Unfold(command string) []Part {
	u := unfolding{seen: map[string]bool{}}
	u.command(command)
	return u.parts
}

type unfolding struct {
	parts []Part
	seen  map[string]bool
	full  bool
}

func (u *unfolding) unknowable(text string) {
	u.parts = append(u.parts, Part{Text: text, Paths: [][]string{{}}, Vague: true})
}

func (u *unfolding) command(text string) {
	text = strings.TrimRightFunc(strings.TrimLeftFunc(text, func(r rune) bool { return r == '/' || isGap(r) }), isGap)
	if text == "" || u.seen[text] || u.full {
		return
	}
	if u.seen[text] = true; len(u.parts) >= maxParts {
		u.full = true
		u.unknowable(text)
		return
	}
	first, arguments := cutWord(text)
	name := Name(first)
	if i := slices.IndexFunc(root().children, func(n *node) bool { return n.name == name }); i >= 0 {
		u.clauses(root().children[i], text, arguments)
	} else {
		u.unread(name, text)
	}
	if lines := strings.FieldsFunc(text, isLineBreak); len(lines) > 1 {
		for _, line := range lines {
			u.command(line)
		}
	}
}

func isLineBreak(r rune) bool { return strings.ContainsRune("\x00\n\v\f\r\u0085\u2028\u2029", r) }

// clauses reads a command of the tree. Only execute has more than one clause.
func (u *unfolding) clauses(command *node, text, arguments string) {
	for clause := text; ; clause = arguments {
		found := readings([]step{{node: command}}, arguments)
		if len(found) == 0 {
			u.unread(command.name, text)
			return
		}
		first := found[0]
		part := Part{Text: strings.TrimRightFunc(strings.TrimSuffix(clause, first.after), isGap), Target: first.argument("<target>")}
		for _, r := range found {
			part.Paths = append(part.Paths, r.path())
		}
		u.parts = append(u.parts, part)
		for _, r := range found {
			u.stored(part.Text, r)
		}
		if slices.ContainsFunc(first.steps, step.disputed) {
			u.everyRun(command.name, text)
		}
		if arguments = first.after; arguments == "" {
			return
		}
		if first.steps[len(first.steps)-1].redirect == root() {
			u.command(arguments)
			return
		}
	}
}

// disputed reports whether versions may disagree on where a step ends, and so on which run is the true one.
// They all read the quotes of a selector alike, but not those of a path, which may start with @ too.
func (s step) disputed() bool {
	selector := strings.HasPrefix(s.text, "@") && s.name != "<path>"
	return !selector && strings.ContainsAny(s.text, `'"`) || runWord.MatchString(s.text)
}

// unread makes what it can of a command that the tree does not describe.
func (u *unfolding) unread(name, text string) {
	u.parts = append(u.parts, Part{Text: text, Paths: [][]string{{name}}, Vague: true})
	u.everyRun(name, text)
	u.search(text)
	if name == "data" && copying.MatchString(text) {
		u.unknowable(text)
	}
}

var (
	runWord = regexp.MustCompile(`(?i)[\x00-\x20\x85\pZ]run\b`)
	copying = regexp.MustCompile(`(?i)\bmodify\b`)
)

// everyRun takes what follows each run in a text for a command.
func (u *unfolding) everyRun(name, text string) {
	if name != "execute" && name != "return" {
		return
	}
	for _, at := range runWord.FindAllStringIndex(text, -1) {
		u.command(text[at[1]:])
	}
}
