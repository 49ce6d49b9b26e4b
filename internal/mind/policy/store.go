package policy

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
)

// File is the name of the policies' file in a home.
const File = "permissions.json"

// generated is what a home without the file gets.
const generated = `{
  "chats": {
    "global": {
      "defaultPolicy": "deny",
      "allow": ["tools.**"],
      "deny": [],
      "confirm": [
        "tools.command.op",
        "tools.command.deop",
        "tools.command.stop",
        "tools.command.ban-ip",
        "tools.command.whitelist"
      ]
    }
  }
}
`

const (
	maxRules    = 2000 // in one list
	maxSegments = 32
)

// Canonical gives a rule's segments the spelling that nodes have, by resolving aliases. With them it may
// return a doubt: why the rule can never apply, as words that continue the rule's name.
type Canonical func(Node) (resolved Node, doubt string)

// Store is the policies of a home. It is safe for concurrent use.
type Store struct {
	path      string
	canonical Canonical
	loading   sync.Mutex
	current   atomic.Pointer[content]
}

type content struct {
	chats    map[string]chatPolicy
	warnings []string
}

// Open reads the home's permissions.json, and first writes the default one if there is none.
func Open(home string, canonical Canonical) (*Store, error) {
	s := &Store{path: filepath.Join(home, File), canonical: canonical}
	err := s.Reload()
	if fault.Is(err, fault.NotFound) {
		if err = configfile.Replace(s.path, []byte(generated)); err == nil {
			err = s.Reload()
		}
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Reload reads the file again. If it is broken, or has gone, the policies stay as they were: the default
// ones would allow more.
func (s *Store) Reload() error {
	s.loading.Lock()
	defer s.loading.Unlock()
	file, err := configfile.Read(s.path)
	if err != nil {
		return err
	}
	l := loader{canonical: s.canonical, content: content{chats: map[string]chatPolicy{}}}
	l.readChats(file.Root().Field("chats").Required(`write "chats": {"global": {"allow": [ … ]}}`))
	if err := file.Err(); err != nil {
		return err
	}
	l.warnings = append(file.Warnings(), l.warnings...)
	s.current.Store(&l.content)
	return nil
}

// Warnings lists what in the file has no effect, one line each.
func (s *Store) Warnings() []string { return slices.Clone(s.current.Load().warnings) }

type loader struct {
	content
	canonical Canonical
}

func (l *loader) warn(place, format string, args ...any) {
	l.warnings = append(l.warnings, place+" "+fmt.Sprintf(format, args...))
}

func (l *loader) readChats(chats configfile.Node) {
	for name, entry := range chats.Members() {
		id := strings.ToLower(strings.TrimSpace(name))
		if strings.IndexAny(id, "$/") == 0 || strings.HasPrefix(id, "_") && !strings.Contains(id, ".") {
			continue // someone's note; a player's name may start with _ too
		}
		if _, twice := l.chats[id]; twice {
			entry.Refuse("keep one of them", "is given twice")
		}
		if id != Global && !strings.Contains(id, ".") {
			l.warn(entry.Place(), "is not a chat, so it never applies; write global or owner.alias")
		}
		l.chats[id] = l.readChat(entry.Required(`write {} to deny everything, or remove it`))
	}
	if _, found := l.chats[Global]; !found {
		l.chats[Global] = chatPolicy{defaultPlace: chats.Place()}
		l.warn(chats.Place(), "has no global, so a chat without a policy of its own may do nothing")
	}
}

func (l *loader) readChat(entry configfile.Node) chatPolicy {
	fallback := entry.Field("defaultPolicy")
	verdict := Verdict(strings.ToLower(fallback.Text(string(Deny))))
	if verdict != Allow && verdict != Deny {
		fallback.Refuse(`write "allow" or "deny"`, "is not a policy")
	}
	p := chatPolicy{
		allowByDefault: verdict == Allow,
		defaultPlace:   fallback.Place(),
		allow:          l.readRules(entry.Field("allow")),
		deny:           l.readRules(entry.Field("deny")),
		confirm:        l.readRules(entry.Field("confirm")),
	}
	for _, allow := range p.allow {
		if i := slices.IndexFunc(p.deny, func(deny rule) bool { return deny.matches(allow.pattern) }); i >= 0 {
			l.warn(allow.place, "has no effect: the deny %s always overrides %s", p.deny[i].written, allow.written)
		}
	}
	return p
}

func (l *loader) readRules(list configfile.Node) []rule {
	items := list.Items()
	if len(items) > maxRules {
		list.Refuse("cover several nodes with one rule", "has more than %d rules", maxRules)
		return nil
	}
	var rules []rule
	for _, item := range items {
		written := item.Text("")
		segments := Node(strings.Split(written, "."))
		if problem := malformed(segments); problem != "" {
			item.Refuse("write a node such as tools.command.time.set or tools.ban_player.**", "%s", problem)
			return nil
		}
		resolved, doubt := l.canonical(segments)
		if doubt != "" {
			l.warn(item.Place(), "%s", doubt)
		}
		rules = append(rules, rule{written: written, place: item.Place(), pattern: newPattern(resolved)})
	}
	return rules
}

// malformed says why segments are no rule. Such a deny would never apply, so it is not let pass.
func malformed(segments Node) string {
	if len(segments) > maxSegments {
		return fmt.Sprintf("has more than %d segments", maxSegments)
	}
	for _, segment := range segments {
		switch {
		case segment == "":
			return "has an empty segment"
		case strings.ContainsFunc(segment, func(r rune) bool { return r == ' ' || r == ',' || !unicode.IsPrint(r) }):
			return "has a space, a comma or an invisible character"
		case strings.Contains(segment, "*") && segment != oneSegment && segment != anySegments:
			return "has a * that is not a whole segment"
		}
	}
	return ""
}
