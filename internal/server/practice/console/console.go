// Package console gives the practice world the official server's controls: its commands, from
// players, standard input and RCON, and the files that it keeps in its folder.
//
// [Start] makes a whole server that listens. [Attach] adds the commands to one that a test or a
// lockstep driver steps itself. Feedback is built from the game's translation keys, so each version
// words it as its own server does.
package console

import (
	"io"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"time"

	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/server/practice"
)

// Options are all optional.
type Options struct {
	// Dir holds ops.json, banned-players.json, logs/latest.log and the saved world. Without one, no file is touched.
	Dir string
	// Echo gets a copy of the log.
	Echo io.Writer
	// Now dates the log and the bans. Nil means time.Now.
	Now func() time.Time
	// Rules are DefaultRules if nil.
	Rules *Rules
}

// Rules are the keys of server.properties that concern the console itself.
type Rules struct {
	// OpLevel is what the op command grants.
	OpLevel int
	// BroadcastConsole and BroadcastRCON show operators what those two have done.
	BroadcastConsole, BroadcastRCON bool
}

// DefaultRules are the official server's.
func DefaultRules() Rules { return Rules{OpLevel: owner, BroadcastConsole: true, BroadcastRCON: true} }

// Console runs the commands of one server. Its exported methods may be called from any goroutine,
// but not from the server's hooks.
type Console struct {
	server *practice.Server
	game   *data.Game
	dir    string
	rules  Rules
	now    func() time.Time
	random *rand.Rand
	root   *node
	log    *logFile
	ops    roster[operator]
	bans   roster[ban]
}

// Attach takes over the Log, Admit and Command hooks of a server that nobody has joined, and adds
// to its Joined hook. If a file cannot be read, none is changed.
func Attach(server *practice.Server, options Options) (*Console, error) {
	c := &Console{
		server: server, game: server.Game(), dir: options.Dir, rules: DefaultRules(), now: time.Now,
		random: rand.New(rand.NewPCG(uint64(server.Config().Seed), 1)),
	}
	if options.Rules != nil {
		c.rules = *options.Rules
	}
	if options.Now != nil {
		c.now = options.Now
	}
	c.ops.read, c.bans.read = c.readOperator, readBan
	if options.Dir != "" {
		c.ops.path, c.bans.path = filepath.Join(options.Dir, "ops.json"), filepath.Join(options.Dir, "banned-players.json")
	}
	if err := c.openFiles(options); err != nil {
		return nil, err
	}
	c.root = c.commands()

	hooks, joined := &server.Hooks, server.Hooks.Joined
	hooks.Log, hooks.Admit, hooks.Command = c.log.write, c.admit, c.runForPlayer
	hooks.Joined = func(p *practice.Player) {
		if c.grant(p); joined != nil {
			joined(p)
		}
	}
	return c, nil
}

func (c *Console) openFiles(options Options) (err error) {
	for _, step := range []func() error{c.ops.load, c.bans.load, c.ops.create, c.bans.create} {
		if err := step(); err != nil {
			return err
		}
	}
	c.log, err = openLog(options.Dir, options.Echo, c.now)
	return err
}

// Close closes the log, and returns the first failure to write it.
func (c *Console) Close() (err error) {
	c.server.Do(func() { err = c.log.close() })
	return err
}

// Type runs a line as if it were typed at the server's terminal. The feedback goes to the log.
func (c *Console) Type(line string) {
	c.runAtSpawn(line, &sender{name: "Server", broadcasts: c.rules.BroadcastConsole, readsLog: true, hear: c.logText})
}

// Remote runs a command as RCON does, and returns the feedback. Like the official server, it puts
// nothing between two messages.
func (c *Console) Remote(line string) string {
	var output strings.Builder
	c.runAtSpawn(line, &sender{name: "Rcon", broadcasts: c.rules.BroadcastRCON, hear: func(message text.Component) {
		output.WriteString(c.server.English(message))
	}})
	return output.String()
}

func (c *Console) runAtSpawn(line string, from *sender) {
	c.server.Do(func() {
		if from.level = owner; !c.stopped() {
			at := source{Console: c, sender: from, dim: c.server.Overworld(), pos: c.server.Spawn().Corner()}
			at.run(strings.TrimPrefix(line, "/"))
		}
	})
}

func (c *Console) runForPlayer(p *practice.Player, line string) {
	from := &sender{name: p.Name(), level: p.OpLevel(), player: p, broadcasts: true, hear: p.Tell}
	source{Console: c, sender: from, entity: &p.Entity}.at(&p.Entity).run(line)
}

func (c *Console) stopped() bool {
	select {
	case <-c.server.Done():
		return true
	default:
		return false
	}
}

func (c *Console) stop() {
	if !c.stopped() {
		c.log.info("Stopping server")
		c.saveWorld()
		c.server.Stop()
	}
}

// SavedWorld is the folder, within Options.Dir, into which save-all and stop write. It is not the
// official server's "world", so that a real save in the same folder is never overwritten.
const SavedWorld = "practice-world"

func (c *Console) saveWorld() (ok bool) {
	if c.dir == "" {
		return true
	}
	err := c.server.Save(filepath.Join(c.dir, SavedWorld))
	if err != nil {
		c.log.write(slog.LevelError, err.Error())
	}
	return err == nil
}

func (c *Console) logText(message text.Component) { c.log.info("%s", c.server.English(message)) }

// The shapes of the command package, for this one's source.
type (
	node      = command.Node[source]
	arguments = command.Args
	handler   = func(source, arguments) error
)
