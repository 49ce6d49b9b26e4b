package chats

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
)

const (
	// FileName is the file's name in the home folder.
	FileName = "chats.json"
	version  = 1
)

// Open reads a home's chats, and writes chats.json if it is missing or behind. It also returns lines about
// what it ignored. If a file is broken, chats.json is left as it is.
func Open(config Config) (s *Store, warnings []string, err error) {
	s = &Store{config: config, chats: map[string]*Chat{}, current: map[string]string{}}
	file, err := configfile.Read(s.path())
	missing := fault.Is(err, fault.NotFound)
	if missing {
		file, err = configfile.Parse(s.path(), []byte("{}"))
	}
	if err != nil {
		return nil, nil, err
	}
	contexts := s.read(file.Root())
	if err := file.Err(); err != nil {
		return nil, nil, err
	}
	if config.Scratch {
		return s, file.Warnings(), nil
	}
	s.saver.written, _ = os.Stat(s.path()) // nil if it is missing
	s.sweep()
	behind := missing
	for _, c := range s.All() {
		lagged, err := c.reconcile(contexts[c.ID])
		if err != nil {
			return nil, nil, err
		}
		behind = behind || lagged
	}
	if behind {
		err = s.Save()
	}
	return s, file.Warnings(), err
}

func (s *Store) path() string { return filepath.Join(s.config.Home, FileName) }

// sweep removes the halves of files that a crash has left beside the whole ones.
func (s *Store) sweep() {
	for _, pattern := range []string{"." + FileName + ".[0-9]*", historyDir + "/.*.jsonl.[0-9]*"} {
		halves, _ := fs.Glob(os.DirFS(s.config.Home), pattern) // the pattern is valid
		for _, half := range halves {
			_ = os.Remove(filepath.Join(s.config.Home, half)) // it only takes up room
		}
	}
}

// reconcile settles the context between the history and the lines in chats.json.
func (c *Chat) reconcile(lines []string) (lagged bool, err error) {
	if err := c.replay(); err != nil {
		return false, err
	}
	switch j := &c.journal; {
	case j.size > 0 && j.saved == "":
		return true, nil
	case j.saved == digest(lines), j.size == 0 && len(lines) == 0:
		return false, nil
	}
	if err := c.Replace(fromLines(lines)); err != nil {
		return false, err
	}
	return false, c.journal.write(record{Saved: digest(lines)})
}

// read makes the chats, and returns the lines of each one's context.
func (s *Store) read(root configfile.Node) map[string][]string {
	if node := root.Field("version"); node.Int(version, 0, math.MaxInt32) > version {
		node.Refuse("update Golem", "is newer than %d", version)
	}
	contexts := map[string][]string{}
	readChat := func(id string, node configfile.Node) {
		c := s.newChat(id)
		c.overrides = Overrides{node.Field("model").Optional(), node.Field("systemPrompt").Optional(), node.Field("userPrompt").Optional()}
		for _, line := range node.Field("context").Items() {
			contexts[id] = append(contexts[id], line.Text(""))
		}
		s.chats[id] = c
	}
	readChat(Global, root.Field("global"))
	for _, node := range root.Field("privateChats").Items() {
		owner, alias := node.Field("owner"), node.Field("alias")
		switch id := ID(owner.Text(""), alias.Text("")); {
		case checkOwner(owner.Text("")) != nil:
			owner.Refuse("use 1 to 16 letters, digits or _", "is not a player's name")
		case !aliasPattern.MatchString(strings.ToLower(alias.Text(""))) || id == Global:
			alias.Refuse(aliasHint, "is not a chat's alias")
		case s.chats[id] != nil:
			alias.Refuse("keep one of them", "repeats the chat %s", id)
		case len(s.chats) > MaxChats:
			node.Refuse("remove some", "is beyond the limit of %d private chats", MaxChats)
		default:
			readChat(id, node)
		}
	}
	for owner, alias := range root.Field("currentByOwner").Members() {
		// A pointer to a chat that is gone falls back on the global one.
		if s.chats[ID(owner, alias.Text(Global))] != nil {
			s.current[strings.ToLower(owner)] = strings.ToLower(alias.Text(Global))
		}
	}
	return contexts
}
