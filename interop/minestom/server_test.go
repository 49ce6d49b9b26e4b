//go:build interop

// Package minestom_test plays the bot on Minestom, whose codec and click rules owe nothing to the data
// that Golem is generated from. The server's state is the judge. It needs Maven and Java 25.
package minestom_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/interop/peer"
)

var chest = geom.P(2, 5, 0)

// stack is the game's JSON for one. The zero value is an empty slot.
type stack struct {
	ID         string          `json:"id"`
	Count      int             `json:"count"`
	Components json.RawMessage `json:"components,omitempty"`
}

func plain(count int, name string) stack { return stack{ID: name, Count: count} }

func (s stack) name() string { return strings.TrimPrefix(s.ID, "minecraft:") }

func (s stack) String() string {
	if s.ID == "" {
		return "nothing"
	}
	return fmt.Sprint(s.Count, " ", s.name())
}

// setup is what a case begins with. A locked server cancels every click.
type setup struct {
	Inventory map[int]stack `json:"inventory"`
	Chest     map[int]stack `json:"chest"`
	Creative  bool          `json:"creative"`
	Locked    bool          `json:"locked"`
}

// truth is the state of the server.
type truth struct {
	Inventory, Chest, Dropped []stack
	Cursor                    stack
	Selected                  int
	Open                      bool
	// Mispredicted lists the clicks whose claimed slots or hashes were wrong.
	Mispredicted, Faults, Said []string
	Pos                        geom.Vec
}

// session is a bot on a server, which the cases of one release share.
type session struct {
	*testing.T
	server  *peer.Peer
	bot     *bot.Bot
	version string
}

// resolving keeps two runs of Maven from fetching the same file at once.
var resolving sync.Mutex

func classPath(t *testing.T, release string) string {
	resolving.Lock()
	defer resolving.Unlock()
	file, artifact := filepath.Join(t.TempDir(), "classpath"), "minestom"
	if strings.HasPrefix(release, "1_") {
		artifact = "minestom-snapshots" // its name until the middle of 2025
	}
	mvn := exec.CommandContext(t.Context(), "mvn", "--batch-mode", "--quiet", "--strict-checksums",
		"dependency:build-classpath", "-Dartifact="+artifact, "-Dminestom="+release, "-Dmdep.outputFile="+file)
	if printed, err := mvn.CombinedOutput(); err != nil {
		t.Fatalf("resolve Minestom %s (.ci/run installs Maven): %v\n%s", release, err, printed)
	}
	path, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(path)
}

func join(t *testing.T, source, version, release string) session {
	// The quick compiler alone starts in half the time, and is fast enough for one player.
	server := peer.StartWith(t, source, "java",
		"-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dminestom.chunk-view-distance=2", "-cp", classPath(t, release))
	var port int
	server.Call("port", nil, &port)
	config := bot.Config{ViewDistance: 2, Log: slog.New(slog.NewTextHandler(t.Output(), nil))}
	b, err := bot.Connect(t.Context(), proto.Dialer{}, fmt.Sprint("127.0.0.1:", port), "", config)
	if err != nil {
		t.Fatal(fault.From(err).Line())
	}
	if b.Game.Protocol != data.MustLoad(version).Protocol {
		t.Fatalf("Minestom %s speaks %s", release, b.Game.Name)
	}
	go b.Run(t.Context()) //nolint:errcheck // a lost connection fails the next job
	t.Cleanup(b.Close)
	return session{t, server, b, version}
}

func (s session) item(name string) *data.Item { return s.bot.Game.Items().Named(name) }

func (s session) try(work bot.Work) error {
	ctx, cancel := context.WithTimeout(s.Context(), time.Minute)
	defer cancel()
	var job *bot.Job
	s.bot.Do(func() { job = s.bot.Start("the test's job", work) })
	return job.Wait(ctx)
}

func (s session) do(work bot.Work) {
	s.Helper()
	if err := s.try(work); err != nil {
		s.Fatal(fault.From(err).Line())
	}
}

// sync lets each side hear all that the other has sent, and changes nothing.
func (s session) sync() {
	s.Helper()
	s.do(func(t *bot.Task) error {
		if err := t.Send(&proto.ClientCommand{Action: proto.RequestStatistics}); err != nil {
			return err
		}
		_, err := t.Until(10*bot.TicksPerSecond, func() bool { return t.Windows.Answered == t.Windows.Asked })
		return cmp.Or(err, inventory.Settle(t))
	})
}

func (s session) reset(to setup) {
	s.Helper()
	if err := s.server.Try("reset", to, nil); err != nil {
		s.Fatal(err)
	}
	s.sync()
}

// truth returns the server's state, after checking that the bot agrees with it and has left nothing open.
func (s session) truth() (server truth) {
	s.Helper()
	s.sync()
	if err := s.server.Try("state", nil, &server); err != nil {
		s.Fatal(err)
	}
	if server.Open || server.Cursor.ID != "" || len(server.Faults) > 0 {
		s.Errorf("a window is open: %v; the cursor holds %v; the server's faults: %v", server.Open, server.Cursor, server.Faults)
	}
	s.bot.Do(func() {
		s.compare("the inventory", s.bot.Inventory.Slots[:], server.Inventory)
		if s.bot.Windows.Open != nil || !s.bot.Inventory.Cursor.Empty() || s.bot.Inventory.Selected != server.Selected {
			s.Errorf("the bot has a window, a cursor or the wrong hand: %v, %v, %d", s.bot.Windows.Open, s.bot.Inventory.Cursor, s.bot.Inventory.Selected)
		}
		if skipped := s.bot.Skipped(); len(skipped) > 0 {
			s.Errorf("the bot could not read %v", skipped)
		}
	})
	return server
}

func (s session) compare(what string, believed []item.Stack, server []stack) {
	s.Helper()
	for slot, stack := range server {
		if believed[slot].String() != stack.String() {
			s.Errorf("slot %d of %s holds %v, but the bot believes %v", slot, what, stack, believed[slot])
		}
	}
}

func (s session) expectCount(where string, stacks []stack, name string, want int) {
	s.Helper()
	if got := count(stacks, name); got != want {
		s.Errorf("%s holds %d %s, want %d", where, got, name, want)
	}
}

func count(stacks []stack, name string) (total int) {
	for _, stack := range stacks {
		if stack.name() == name {
			total += stack.Count
		}
	}
	return total
}
