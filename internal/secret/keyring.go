package secret

import (
	"context"
	"errors"
	"time"

	"github.com/zalando/go-keyring"

	"github.com/golem/golem/internal/fault"
)

// KeyringService is the service under which the system's keyring holds Golem's secrets.
const KeyringService = "golem"

// keyringWait leaves a person time to unlock the keyring.
const keyringWait = time.Minute

// FromKeyring reads a secret from the system's keyring: Keychain, Credential Manager or the Secret Service.
// A missing one is a [fault.NotFound], and a missing keyring is [Unavailable].
func FromKeyring(ctx context.Context, name string) (Value, error) {
	return askKeyring(ctx, name, func() (string, error) { return keyring.Get(KeyringService, name) })
}

// ToKeyring stores a secret for [FromKeyring]. Windows takes at most 2,560 bytes.
func ToKeyring(ctx context.Context, name string, value Value) error {
	_, err := askKeyring(ctx, name, func() (string, error) { return "", keyring.Set(KeyringService, name, value.Reveal()) })
	return err
}

// askKeyring stops waiting for a keyring that asks for its password on a screen that nobody watches.
func askKeyring(ctx context.Context, name string, ask func() (string, error)) (Value, error) {
	ctx, cancel := context.WithTimeout(ctx, keyringWait)
	defer cancel()
	type answer struct {
		text string
		err  error
	}
	answered := make(chan answer, 1)
	go func() {
		text, err := ask()
		answered <- answer{text, err}
	}()
	var a answer
	select {
	case a = <-answered:
	case <-ctx.Done():
		a.err = ctx.Err()
	}
	switch {
	case errors.Is(a.err, keyring.ErrNotFound):
		return Value{}, fault.New(fault.NotFound, "keyring:%s is not in the system's keyring", name).
			WithHint("store it there with the service %q and the user name %q", KeyringService, name)
	case a.err != nil:
		return Value{}, fault.New(Unavailable, "keyring:%s: the system's keyring cannot be used: %w", name, a.err).
			WithHint("unlock it; a machine without a desktop usually has none, so use env:NAME or file:PATH there")
	}
	return New(a.text), nil
}
