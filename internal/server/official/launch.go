package official

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/properties"
)

// The default ports, which leave the usual ones to another server on the machine.
const (
	DefaultPort     = 25576
	DefaultRCONPort = 25586
)

// loopback is the only address: the server is in offline mode, where anyone may take any name.
const loopback = "127.0.0.1"

var levelName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$`)

// Launch says how to run a server. Zero values are the defaults.
type Launch struct {
	// Level names the world's folder, which must be new unless Continue is set, and then must exist.
	Level    string
	Continue bool
	Seed     int64
	// Difficulty is "peaceful" if empty.
	Difficulty     string
	Port, RCONPort int
	// Java is as for Installation.FindJava.
	Java string
	// Echo gets the server's output, and Terminal gives it commands.
	Echo     io.Writer
	Terminal io.Reader
}

func (l Launch) withDefaults() Launch {
	l.Difficulty, l.Port, l.RCONPort = cmp.Or(l.Difficulty, "peaceful"), cmp.Or(l.Port, DefaultPort), cmp.Or(l.RCONPort, DefaultRCONPort)
	if l.Echo == nil {
		l.Echo = io.Discard
	}
	return l
}

func (l Launch) check(dir string) error {
	if !levelName.MatchString(l.Level) {
		return fault.New(fault.BadArgument, "%.80q cannot name a world", l.Level).WithHint("use up to 64 letters, digits, dots, dashes and underscores")
	}
	switch _, err := os.Lstat(filepath.Join(dir, l.Level)); {
	case err == nil && !l.Continue:
		return fault.New(fault.BadArgument, "%s has a world called %s already, which is kept", dir, l.Level).WithHint("choose a name that has not been used")
	case err != nil && l.Continue:
		return fault.New(fault.NotFound, "%s has no world called %s", dir, l.Level).WithHint("check the name and the server's folder")
	}
	// The server itself would say so only after it has made the world, and so used up its name.
	for _, port := range []int{l.Port, l.RCONPort} {
		listener, err := net.Listen("tcp", address(port))
		if err != nil {
			return fault.New(fault.Busy, "the server cannot have port %d: %w", port, err).WithHint("stop what uses it, or give --port or --rcon-port")
		}
		defer listener.Close()
	}
	return nil
}

func address(port int) string { return net.JoinHostPort(loopback, strconv.Itoa(port)) }

// configure sets the keys of server.properties that a fair, private world depends on, and keeps the rest.
func (l Launch) configure(dir string) error {
	path := filepath.Join(dir, "server.properties")
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	keys := map[string]any{
		"server-ip": loopback, "server-port": l.Port, "online-mode": false,
		"enable-rcon": true, "rcon.port": l.RCONPort, "rcon.password": cmp.Or(properties.Parse(path, string(old)).Text("rcon.password"), rand.Text()),
		"level-name": l.Level, "level-seed": l.Seed, "gamemode": "survival", "difficulty": l.Difficulty, "spawn-protection": 0,
	}
	var content strings.Builder
	for line := range strings.Lines(string(old)) {
		if key, _, _ := strings.Cut(line, "="); keys[strings.TrimSpace(key)] == nil {
			content.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		content.WriteString(key + "=" + properties.Escape(fmt.Sprint(keys[key])) + "\n")
	}
	return configfile.Replace(path, []byte(content.String()))
}

func (in *Installation) arguments() []string {
	args := []string{"-Xmx2G", "-Dlog4j2.formatMsgNoLookups=true"}
	if in.SHA1[log4jFile] != "" {
		args = append(args, "-Dlog4j.configurationFile="+log4jFile)
	}
	return append(args, "-jar", jarFile, "nogui")
}
