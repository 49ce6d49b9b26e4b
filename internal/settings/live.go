package settings

import (
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
)

// Live is config.json as it is now, whoever has changed it. It is safe for concurrent use.
type Live struct {
	home string
	log  *slog.Logger

	mu      sync.Mutex
	seen    fs.FileInfo
	current *Player
}

// OpenLive reads config.json. The log hears of later edits that cannot be used.
func OpenLive(home string, log *slog.Logger) (*Live, error) {
	l := &Live{home: home, log: log}
	l.seen = l.stat()
	loaded, err := LoadPlayer(home)
	l.current = &loaded
	return l, err
}

// Player returns the last good settings, which must not be changed. The pointer is the same until they do.
func (l *Live) Player() *Player {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := l.stat()
	if now == nil && l.seen == nil || os.SameFile(now, l.seen) && now.ModTime().Equal(l.seen.ModTime()) && now.Size() == l.seen.Size() {
		return l.current
	}
	l.seen = now
	if loaded, err := LoadPlayer(l.home); err != nil {
		l.log.Warn("keeping the settings as they were", "error", fault.From(err).Line())
	} else {
		l.current = &loaded
	}
	return l.current
}

// stat returns nil if there is no file.
func (l *Live) stat() fs.FileInfo {
	info, _ := os.Stat(filepath.Join(l.home, PlayerFile))
	return info
}

// Patch changes the file, unless that would give it a fault or an unknown key.
func (l *Live) Patch(patch configfile.Patch) error {
	var before Player
	err := configfile.Update(filepath.Join(l.home, PlayerFile), func(file *configfile.File) (configfile.Patch, error) {
		before, _ = readPlayer(file) // the patch may be what mends it
		return patch, nil
	}, func(file *configfile.File) error {
		_, _ = readPlayer(file) // the file keeps the fault
		return refuseMistakes(file, before.Warnings)
	})
	l.mu.Lock()
	defer l.mu.Unlock()
	if loaded, failed := LoadPlayer(l.home); failed == nil { // a file's time may be too coarse to show the change
		l.current = &loaded
	}
	return err
}

// place is how a fault or a warning begins. It means nothing for a file that is never written.
var place = regexp.MustCompile(`^.*?:\d+: `)

// refuseMistakes judges a patched file that has been read. Unknown keys that it had before may stay.
func refuseMistakes(file *configfile.File, tolerated []string) error {
	plain := func(message string) string { return place.ReplaceAllString(message, "") }
	if err := file.Err(); err != nil {
		return fault.New(fault.BadArgument, "%s", plain(err.Error())).WithHint("%s", fault.From(err).Hint)
	}
	for _, warning := range file.Warnings() {
		if !slices.ContainsFunc(tolerated, func(old string) bool { return plain(old) == plain(warning) }) {
			return fault.New(fault.BadArgument, "%s", strings.Replace(plain(warning), " and is ignored", "", 1)).WithHint("read the settings to see their keys")
		}
	}
	return nil
}
