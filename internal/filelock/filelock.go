// Package filelock keeps processes, and the goroutines of one, from doing the same thing at once. A lock
// ends with its process, so a crash leaves none behind. Its file stays empty, since on Windows nobody else
// could read it, and is made along with its folder.
package filelock

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// poll is how often a wait that can be cancelled tries again.
const poll = 20 * time.Millisecond

// ErrHeld means that another has the lock.
var ErrHeld = errors.New("the lock is held")

// In returns the path of a named lock of a home.
func In(home, name string) string { return filepath.Join(home, "locks", name+".lock") }

// Try takes a lock, or returns [ErrHeld].
func Try(path string) (io.Closer, error) {
	return take(path, func(lock *flock.Flock) error {
		held, err := lock.TryLock()
		if err == nil && !held {
			return ErrHeld
		}
		return err
	})
}

// Wait takes a lock that is only ever held for a moment.
func Wait(path string) (io.Closer, error) { return take(path, (*flock.Flock).Lock) }

// WaitContext takes a lock that may be held for long, unless the context ends first.
func WaitContext(ctx context.Context, path string) (io.Closer, error) {
	return take(path, func(lock *flock.Flock) error {
		_, err := lock.TryLockContext(ctx, poll)
		return err
	})
}

func take(path string, acquire func(*flock.Flock) error) (io.Closer, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(path)
	if err := acquire(lock); err != nil {
		return nil, err
	}
	return lock, nil
}
