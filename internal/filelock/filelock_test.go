package filelock_test

import (
	"context"
	"errors"
	"testing"

	"github.com/golem/golem/internal/filelock"
)

func TestLockHasOneHolderUntilItIsClosed(t *testing.T) {
	path := filelock.In(t.TempDir(), "door")
	first, err := filelock.Wait(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := filelock.Try(path); !errors.Is(err, filelock.ErrHeld) {
		t.Errorf("a second try gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	if _, err := filelock.WaitContext(ctx, path); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled wait gave %v", err)
	}
	go first.Close()
	second, err := filelock.WaitContext(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	second.Close()
}
