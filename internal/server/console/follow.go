package console

import (
	"context"
	"hash/maphash"
	"path/filepath"
	"time"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/properties"
)

const pollEvery = 100 * time.Millisecond

// Unproven is the code of a [Chat.Doubt] about a name.
const Unproven fault.Code = "unproven_name"

// Chat is a line of public chat.
type Chat struct {
	Name, Text string
	// Level is the speaker's in ops.json.
	Level int
	// Doubt, if set, says why the name proves nothing. The line then carries no authority, not even level 0's.
	Doubt error
}

// Follow gives each line of public chat that is logged from now on to hear, in order, until the context
// ends. It waits for a log that does not exist yet, and fails only if one cannot be read at the start.
func (c *Console) Follow(ctx context.Context, hear func(Chat)) error {
	if c.config.Dir == "" {
		return fault.New(fault.BadArgument, "the server's folder is not known, so its chat cannot be read").WithHint("set server.dir")
	}
	log := &tail{path: c.LogPath()}
	defer log.close()
	// The past tells who is logged in. Its orders were given to an earlier Golem, or to none.
	var players roster
	// A log that is edited, or copied here again, looks like a new one. Its old lines of chat are known by
	// their time and text, so that no order is given twice.
	seed, current, earlier := maphash.MakeSeed(), map[uint64]bool{}, map[uint64]bool{}
	log.renewed = func() { earlier, current = current, map[uint64]bool{} }
	read := func(line string) (e event, news bool) {
		e = parseLine(line)
		if players.apply(e); e.kind != said {
			return e, false
		}
		digest := maphash.String(seed, line)
		current[digest] = true
		return e, !earlier[digest]
	}
	if err := log.poll(func(line string) { read(line) }); err != nil {
		return fault.New(fault.Failed, "cannot read the server's log: %w", err).WithHint("run Golem as a user who may read it")
	}
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
		}
		// A read can fail in the middle of a rotation. The next one goes on from the same place.
		_ = log.poll(func(line string) {
			if e, news := read(line); news {
				chat := Chat{Name: e.name, Text: e.text}
				chat.Level, chat.Doubt = c.identify(&players, e.name)
				hear(chat)
			}
		})
	}
}

// LogPath returns the file that [Console.Follow] reads.
func (c *Console) LogPath() string { return filepath.Join(c.config.Dir, "logs", "latest.log") }

// CountLines returns how many lines the log has, and how many of them start as [Console.Follow] needs them to.
func (c *Console) CountLines() (lines, legible int, err error) {
	log := &tail{path: c.LogPath(), renewed: func() {}}
	defer log.close()
	err = log.poll(func(line string) {
		if lines++; prefix.MatchString(colors.ReplaceAllString(line, "")) {
			legible++
		}
	})
	return lines, legible, err
}

// roster is what the log has told of those on the server. It outlasts the rotation at midnight.
type roster struct {
	unchecked bool
	// arriving holds the ids of accounts that are about to log in, and online those of the players who have.
	// A player whose id was not logged has the nil one.
	arriving, online map[string]uuid.UUID
}

func (r *roster) apply(e event) {
	if r.online == nil || e.kind == restarted {
		*r = roster{arriving: map[string]uuid.UUID{}, online: map[string]uuid.UUID{}}
	}
	switch e.kind {
	case unchecked:
		r.unchecked = true
	case identified:
		r.arriving[e.name] = e.id
	case loggedIn:
		r.online[e.name] = r.arriving[e.name]
		delete(r.arriving, e.name)
	case left:
		delete(r.online, e.name)
	}
}

func (c *Console) identify(players *roster, name string) (level int, doubt error) {
	id, online := players.online[name]
	// Paper logs an id in offline mode too, made from the name: version 3, where an account's is version 4.
	checked := id.Version() == 4 && !players.unchecked && c.ChecksAccounts()
	switch {
	case !online:
		return 0, fault.New(Unproven, "the log has no login of %s", name).WithHint("leave the server and join again")
	case !checked && !c.config.TrustOfflineNames:
		return 0, fault.New(Unproven, "this server does not check accounts, so anyone can join as %s", name).
			WithHint("turn online-mode on, or set agent.trustOfflineNames in server-config.json and start Golem again")
	case id == uuid.Nil:
		return c.level(func(op Op) bool { return op.Name == name })
	}
	return c.OpLevel(id)
}

// ChecksAccounts reads online-mode, which is on unless server.properties says otherwise.
func (c *Console) ChecksAccounts() bool {
	file, err := properties.Read(c.config.Dir)
	return err == nil && file.Flag("online-mode", true) && file.Err() == nil
}
