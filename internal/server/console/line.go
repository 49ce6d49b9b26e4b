package console

import (
	"regexp"
	"strings"

	"github.com/google/uuid"
)

type eventKind int

const (
	nothing eventKind = iota
	// restarted is a server's first or last word: nobody is on it then.
	restarted
	// unchecked is its warning that it checks no accounts.
	unchecked
	identified
	loggedIn
	left
	said
)

// event is what a line of the log tells.
type event struct {
	kind eventKind
	name string
	id   uuid.UUID // of one who was identified
	text string    // of one who said something
}

const nameGroup = `([A-Za-z0-9_]{1,16})`

// Every pattern is anchored and is tried once, at the one place where the server itself would write it.
var (
	// prefix is that of vanilla, Fabric and Paper's file, that of Forge with its logger, or that of Paper's console.
	prefix = regexp.MustCompile(`^\[(?:[^][]{1,24} )?\d\d:\d\d:\d\d(?:\.\d{3})?(?:\] \[([^][]+)/| )(INFO|WARN)\](?: \[([^][]+)\])?: `)
	// gameThread and gameLogger leave out what plugins and mods log on their own account.
	gameThread = regexp.MustCompile(`^(?:|Server thread|(?:Async Chat Thread - |User Authenticator )#\d+)$`)
	gameLogger = regexp.MustCompile(`^(?:$|net\.minecraft\.|minecraft/)`)
	colors     = regexp.MustCompile(`\x1b\[[0-9;]*m`)

	messages = []struct {
		kind    eventKind
		pattern *regexp.Regexp
	}{
		{said, regexp.MustCompile(`^(?:\[Not Secure\] )?<` + nameGroup + `> ([^\x00-\x1f\x7f§]*)$`)},
		{identified, regexp.MustCompile(`^UUID of player ` + nameGroup + ` is ([0-9a-f-]{36})$`)},
		{loggedIn, regexp.MustCompile(`^` + nameGroup + `\[(?:[\w.-]*/[^/\s]+|local|IP hidden|<ip address withheld>)\] logged in with entity id \d+ at \(.*\)$`)},
		{left, regexp.MustCompile(`^(?:System chat: )?` + nameGroup + ` (?:left the game$|lost connection: )`)},
		{restarted, regexp.MustCompile(`^(?:Starting minecraft server version .*|Stopping server)$`)},
		{unchecked, regexp.MustCompile(`^\*{4} SERVER IS RUNNING IN OFFLINE/INSECURE MODE!$`)},
	}
)

func parseLine(line string) event {
	line = colors.ReplaceAllString(strings.TrimSuffix(line, "\r"), "")
	head := prefix.FindStringSubmatch(line)
	if head == nil || !gameThread.MatchString(head[1]) || !gameLogger.MatchString(head[3]) {
		return event{}
	}
	for _, message := range messages {
		parts := message.pattern.FindStringSubmatch(line[len(head[0]):])
		if parts == nil || (head[2] == "WARN") != (message.kind == unchecked) {
			continue
		}
		parts = append(parts, "", "")
		e := event{kind: message.kind, name: parts[1]}
		if e.kind == identified {
			e.id, _ = uuid.Parse(parts[2]) // A malformed one is nil, which proves nothing.
		} else {
			e.text = parts[2]
		}
		return e
	}
	return event{}
}
