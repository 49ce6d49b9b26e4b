package accounts

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/auth"
	"github.com/golem/golem/internal/mc/signing"
	"github.com/golem/golem/internal/secret"
)

// tokenMargin is how long a token must still last to be used.
const tokenMargin = 5 * time.Minute

// Identify returns who a bot is that joins with an account, which it signs in if need be. A name that no
// saved account has is that of an offline one.
func (s Store) Identify(ctx context.Context, account string) (bot.Config, error) {
	e, found, err := s.find(account)
	switch {
	case fault.Is(err, fault.NotFound):
		if bot.CheckName(account) != nil {
			return bot.Config{}, fault.New(fault.BadArgument, "%.40q is neither a saved account nor a player name", account).
				WithHint("see mc_accounts, or use 1 to 16 letters, digits or underscores")
		}
		return bot.Config{Name: account}, nil
	case err != nil:
		return bot.Config{}, err
	case e.Type == Offline:
		return bot.Config{Name: e.Name, UUID: found.UUID}, nil
	}
	session, err := s.resume(ctx, e, func(credential) bool { return false })
	if err != nil {
		return bot.Config{}, err
	}
	player := &online{store: s, entry: e}
	player.session.Store(&session)
	return bot.Config{Name: session.Name, UUID: session.ID, Account: player}, nil
}

// Refresh renews an account's session, and takes over a new name if the player has one.
func (s Store) Refresh(ctx context.Context, account string) (Account, error) {
	e, found, err := s.find(account)
	if err != nil || e.Type == Offline {
		return found, err
	}
	if _, err := s.resume(ctx, e, func(credential) bool { return true }); err != nil {
		return Account{}, err
	}
	return s.Find(e.ID)
}

func (e entry) profile() auth.Profile { return auth.Profile{ID: e.UUID, Name: e.Name} }

// resume returns the stored session, or a new one if that is spent or has lapsed.
func (s Store) resume(ctx context.Context, e entry, spent func(credential) bool) (session auth.Session, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s could not sign in: %w", e.Name, err)
		}
	}()
	unknown := fault.New(auth.Refused, "the account has no password or token here").
		WithHint("a person must sign it in, on the page or with `golem accounts sign-in %s`", e.ID)
	if !e.SignedIn {
		return session, unknown
	}
	v, err := openVault(ctx, s.Home)
	if err != nil {
		return session, err
	}
	defer v.close()
	old, found := v.Credentials[e.ID]
	if !found || (old.Login == "") != (e.Type == Microsoft) {
		return session, unknown
	}
	c := old
	if e.Type == Microsoft {
		session, err = s.resumeMicrosoft(ctx, e, &c, spent(c))
	} else {
		session, err = resumeYggdrasil(ctx, e, &c, spent(c))
	}
	if err != nil || c == old {
		return session, err
	}
	if v.Credentials[e.ID] = c; session.Name != e.Name {
		err = s.rename(e.ID, session.Name)
	}
	return session, cmp.Or(v.save(), err)
}

func (s Store) resumeMicrosoft(ctx context.Context, e entry, c *credential, spent bool) (auth.Session, error) {
	service := auth.Microsoft{ClientID: c.Client, Relay: c.Service, Transport: s.Transport}
	if !spent && time.Until(c.Expires) > tokenMargin {
		return service.Session(e.profile(), secret.New(c.Token)), nil
	}
	grant, err := service.Renew(ctx, secret.New(c.Refresh))
	*c = credentialOf(service, grant)
	return grant.Session, err
}

// resumeYggdrasil uses the password last, since servers limit how often they are asked for that.
func resumeYggdrasil(ctx context.Context, e entry, c *credential, spent bool) (auth.Session, error) {
	service := auth.Yggdrasil{Root: c.Service}
	session := service.Session(e.profile(), secret.New(c.Token))
	if !spent {
		if err := service.Validate(ctx, session); !fault.Is(err, auth.Refused) {
			return session, err
		}
	}
	session, err := service.Refresh(ctx, session, c.Client)
	if fault.Is(err, auth.Refused) {
		session, err = service.SignIn(ctx, c.Login, secret.New(c.Password), c.Client, e.profile())
	}
	c.Token = session.Token.Reveal()
	return session, err
}

func (s Store) rename(id, name string) error {
	return s.change(func(r *roster) error {
		if e := r.withID(id); e != nil {
			e.Name = name
		}
		return checkName(name)
	})
}

// online is a [bot.Account] whose session may lapse while the bot plays, or be ended by another sign-in.
type online struct {
	store   Store
	entry   entry
	session atomic.Pointer[auth.Session]
}

func (o *online) Join(ctx context.Context, serverHash string) error {
	return o.try(ctx, func(s *auth.Session) error { return s.Join(ctx, serverHash) })
}

func (o *online) ChatKey(ctx context.Context) (key *signing.Key, err error) {
	err = o.try(ctx, func(s *auth.Session) (err error) {
		key, err = s.ChatKey(ctx)
		return err
	})
	return key, err
}

// try asks again, once, with a new session if the service refuses the one at hand.
func (o *online) try(ctx context.Context, ask func(*auth.Session) error) error {
	used := o.session.Load()
	if err := ask(used); !fault.Is(err, auth.Refused) {
		return err
	}
	renewed, err := o.store.resume(ctx, o.entry, func(c credential) bool { return c.Token == used.Token.Reveal() })
	if err != nil {
		return err
	}
	o.session.Store(&renewed)
	return ask(&renewed)
}
