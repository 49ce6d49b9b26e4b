package settings

import (
	"regexp"
	"slices"
	"strings"

	"github.com/golem/golem/internal/configfile"
)

var defaultCommands = []string{
	"tp", "teleport", "give", "time", "weather", "say", "tell", "msg", "gamemode", "effect", "enchant", "setblock",
	"fill", "clone", "summon", "title", "spawnpoint", "difficulty", "kill", "clear", "xp", "experience",
}

// Whitelist is the commands that a player's model may send.
type Whitelist struct {
	// Entries are as the file has them: a name, a /pattern/ or *.
	Entries  []string
	names    []string
	patterns []*regexp.Regexp
}

// Allows reports whether a command may be sent, or else names the part that may not. Whatever follows the
// word "run" in an execute or return command counts as a command too, so that neither opens the rest.
func (w Whitelist) Allows(command string) (refused string, ok bool) {
	words := append(strings.Fields(command), "")
	nests := slices.Contains([]string{"execute", "return"}, plainName(words[0]))
	for i, word := range words {
		if (i == 0 || nests && strings.EqualFold(words[i-1], "run")) && !w.lists(plainName(word)) {
			return word, false
		}
	}
	return "", true
}

func (w Whitelist) lists(name string) bool {
	return slices.Contains(w.names, "*") || slices.Contains(w.names, name) ||
		slices.ContainsFunc(w.patterns, func(p *regexp.Regexp) bool { return p.MatchString(name) })
}

// plainName drops the game's own prefix. That of a plugin stays, since its command may do anything.
func plainName(name string) string {
	return strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(name), "/"), "minecraft:")
}

func whitelistOf(names ...string) Whitelist { return Whitelist{Entries: names, names: names} }

func readWhitelist(list configfile.Node) Whitelist {
	if !list.Present() {
		return whitelistOf(defaultCommands...)
	}
	var w Whitelist
	for _, item := range list.Items() {
		entry := item.Text("")
		w.Entries = append(w.Entries, entry)
		if len(entry) < 3 || entry[0] != '/' || entry[len(entry)-1] != '/' {
			w.names = append(w.names, plainName(entry))
		} else if pattern, err := regexp.Compile("(?i)" + entry[1:len(entry)-1]); err != nil {
			item.Refuse("write it in RE2 syntax, as in /^gi.+/", "is not a regular expression")
		} else {
			w.patterns = append(w.patterns, pattern)
		}
	}
	return w
}
