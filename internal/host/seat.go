package host

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/filelock"
	"github.com/golem/golem/internal/mc/proto"
)

// seat is the right to play one account on one server, among all the processes of a home. Without it a
// second login would kick the first. It is a file lock, so it ends with its process.
type seat struct {
	address proto.Address
	account string
	path    string
	// lock is nil until the seat is taken.
	lock io.Closer
	left sync.Once
}

func newSeat(home string, address proto.Address, account string) *seat {
	if strings.EqualFold(address.Host, "localhost") {
		address.Host = "127.0.0.1"
	}
	name := sha256.Sum256([]byte(strings.ToLower(account + "@" + address.String())))
	return &seat{address: address, account: account, path: filelock.In(home, hex.EncodeToString(name[:12]))}
}

// Reserve keeps an account on a server for a bot that no Host runs, until release is called.
func Reserve(home string, address proto.Address, account, session string) (release func(), err error) {
	s := newSeat(home, address, account)
	return s.leave, s.take(session)
}

func (s *seat) isSameAs(other *seat) bool { return s.path == other.path }

// holderFile is apart from the lock, which on Windows nobody else could read.
func (s *seat) holderFile() string { return strings.TrimSuffix(s.path, ".lock") + ".txt" }

func (s *seat) take(session string) error {
	lock, err := filelock.Try(s.path)
	if errors.Is(err, filelock.ErrHeld) {
		holder, _ := os.ReadFile(s.holderFile()) // the holder may be just writing it
		return fault.New(fault.Busy, "%s is already playing on %s, for %s", s.account, s.address, cmp.Or(string(holder), "another process")).
			WithHint("give another account, or disconnect that session")
	} else if err != nil {
		return fault.New(fault.Failed, "cannot lock the account: %w", err).WithHint("name a folder that Golem can write to with --home")
	}
	s.lock = lock
	holder := fmt.Appendf(nil, "session %q of process %d", cmp.Or(session, "default"), os.Getpid())
	_ = os.WriteFile(s.holderFile(), holder, 0o600) // it only improves a message
	return nil
}

func (s *seat) leave() {
	s.left.Do(func() {
		if s.lock != nil {
			_ = os.Remove(s.holderFile())
			_ = s.lock.Close()
		}
	})
}
