package host

import (
	"context"
	"crypto/rand"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/auth"
)

// identify returns who an account is on a server. The empty name is the default account.
func (h *Host) identify(ctx context.Context, account string) (bot.Config, error) {
	config, err := h.Accounts.Identify(ctx, account)
	if h.config.Lockstep != nil {
		config.Account = nil // that world checks nobody, and no service's answer may change a run
	}
	return config, err
}

// SignIn is how far a sign-in with Microsoft has got.
type SignIn struct {
	ID string `json:"id"`
	auth.DeviceCode
	// State is pending, done or failed.
	State string       `json:"state"`
	Error *fault.Error `json:"error,omitempty"`

	cancel context.CancelFunc
}

// BeginSignIn gets a code, and waits in the background for a person to enter it. Only the latest code is waited for.
func (h *Host) BeginSignIn(ctx context.Context) (SignIn, error) {
	pending, err := h.Accounts.BeginMicrosoft(ctx, h.Settings().MicrosoftClientID)
	if err != nil {
		return SignIn{}, err
	}
	waiting, cancel := context.WithCancel(h.life)
	begun := SignIn{ID: rand.Text(), DeviceCode: pending.DeviceCode, State: "pending", cancel: cancel}
	current := new(begun)
	h.locked(func() {
		if h.signIn != nil {
			h.signIn.cancel()
		}
		h.signIn = current
	})
	h.spawn(func() {
		defer cancel()
		_, err := pending.Await(waiting)
		h.locked(func() {
			if current.State = "done"; err != nil {
				current.State, current.Error = "failed", fault.From(err)
			}
		})
	})
	return begun, nil
}

// SignIn returns the state of the latest sign-in.
func (h *Host) SignIn(id string) (SignIn, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.signIn == nil || h.signIn.ID != id {
		return SignIn{}, fault.New(fault.NotFound, "that sign-in is unknown, or a later one has replaced it").WithHint("start it again")
	}
	return *h.signIn, nil
}
