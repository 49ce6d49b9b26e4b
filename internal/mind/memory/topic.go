package memory

import (
	"cmp"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/excerpt"
)

// globalFolder has the topics that belong to no server.
const globalFolder = "_global"

var notInNames = regexp.MustCompile(`[^\p{L}\p{M}\p{N}._-]+`)

// firstPassingPort is the lowest that a system hands to a program that asks for any, as Open to LAN does.
const firstPassingPort = 32768

// lastingName leaves the port out of an address if it is the usual one, or will be another tomorrow.
func lastingName(server string) string {
	host, port, _ := net.SplitHostPort(server)
	number, _ := strconv.Atoi(port)
	ip, _ := netip.ParseAddr(host)
	switch passing := number >= firstPassingPort; {
	case passing && (ip.IsLoopback() || strings.EqualFold(host, "localhost")):
		return "localhost"
	case passing && ip.IsPrivate():
		return host
	}
	return strings.TrimSuffix(server, ":25565")
}

// Topic returns the name of a topic's document. A server is written as its address.
func Topic(server, topic string) string {
	slug := func(text string) string {
		return strings.Trim(notInNames.ReplaceAllString(strings.ToLower(text), "_"), ".")
	}
	server = lastingName(strings.TrimSpace(server))
	return cmp.Or(slug(server), globalFolder) + "/" + strings.TrimSuffix(slug(strings.TrimSpace(topic)), ".md") + ".md"
}

// WithLine adds an item to a document. One with a key replaces the item that has that key, in any case.
func WithLine(document, key, text string) (changed string, replaced bool) {
	line := "- " + excerpt.Line(text)
	if key != "" {
		line = keyed(key) + " — " + excerpt.Line(text)
	}
	newline := "\n"
	if strings.Contains(document, "\r\n") {
		newline = "\r\n"
	}
	lines := slices.Collect(strings.Lines(document))
	if i := slices.IndexFunc(lines, hasKey(key)); i >= 0 {
		return strings.Join(slices.Concat(lines[:i], []string{line + newline}, slices.DeleteFunc(lines[i+1:], hasKey(key))), ""), true
	}
	if document != "" && !strings.HasSuffix(document, "\n") {
		document += newline
	}
	return document + line + newline, false
}

// WithoutKey removes the items that have a key.
func WithoutKey(document, key string) (changed string, found bool) {
	changed = strings.Join(slices.DeleteFunc(slices.Collect(strings.Lines(document)), hasKey(key)), "")
	return changed, changed != document
}

func keyed(key string) string { return "- **" + strings.ReplaceAll(excerpt.Line(key), "*", "") + "**" }

func hasKey(key string) func(line string) bool {
	prefix := strings.ToLower(keyed(key))
	return func(line string) bool { return key != "" && strings.HasPrefix(strings.ToLower(line), prefix) }
}
