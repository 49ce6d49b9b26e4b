package accounts

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/auth"
	"github.com/golem/golem/internal/secret"
)

// Form is what a person has filled in. An empty field keeps the account's value.
type Form struct {
	Type Type `json:"type"`
	// Name is an offline account's, or chooses among the characters of a Yggdrasil login.
	Name string `json:"name"`
	// UUID is an offline account's own. Pointing to "" has it follow the name again.
	UUID       *string      `json:"uuid"`
	Server     string       `json:"server"`
	ServerName string       `json:"serverName"`
	Login      string       `json:"login"`
	Password   secret.Value `json:"password"`
	Default    bool         `json:"default"`
}

// Add saves a new account, a Yggdrasil one only once its server has accepted the password. If that player
// is there already, it is signed in anew.
func (s Store) Add(ctx context.Context, form Form) (Account, error) {
	if err := form.Type.check(); err != nil {
		return Account{}, err
	}
	if form.Type == Microsoft {
		return Account{}, fault.New(fault.BadArgument, "a Microsoft account signs in with a code").WithHint("start a Microsoft sign-in instead")
	}
	return s.fill(ctx, entry{ID: newID("acc"), Type: form.Type}, "", form)
}

// Change edits an account. Another server, login or character needs the password again.
func (s Store) Change(ctx context.Context, account string, form Form) (Account, error) {
	e, found, err := s.find(account)
	if err != nil {
		return Account{}, err
	}
	if form.Type != "" && form.Type != e.Type {
		return Account{}, fault.New(fault.BadArgument, "%s is of the type %s, which cannot change", e.Name, e.Type).WithHint("add another account")
	}
	return s.fill(ctx, e, found.Server, form)
}

// fill applies a form to an entry whose server, if it has one, is at root.
func (s Store) fill(ctx context.Context, e entry, root string, form Form) (saved Account, err error) {
	if err := form.tidy(e); err != nil {
		return Account{}, err
	}
	moved := cmp.Or(form.Server, root) != root || cmp.Or(form.Login, e.Login) != e.Login
	renamed := cmp.Or(form.Name, e.Name) != e.Name
	switch {
	case e.Type == Yggdrasil && (moved || renamed || root == "" || form.Password.Reveal() != ""):
		if moved || renamed { // else the character is known by its UUID, whatever it is called by now
			e.UUID, e.Name = uuid.Nil, form.Name
		}
		e.Login, form.Server = cmp.Or(form.Login, e.Login), cmp.Or(form.Server, root)
		return s.signInToYggdrasil(ctx, e, form)
	case e.Type == Microsoft && renamed:
		return Account{}, fault.New(fault.BadArgument, "%s has its name from Microsoft", e.Name).WithHint("change it at minecraft.net, then refresh the account")
	case e.Type == Offline:
		if e, err = form.offline(e); err != nil {
			return Account{}, err
		}
	}
	err = s.change(func(r *roster) error {
		if twin := r.twin(e); twin != nil && e.Type == Offline {
			return fault.New(fault.BadArgument, "the offline account %s is there already", twin.Name).WithHint("choose another name")
		}
		if e.Type == Yggdrasil {
			e.ServerID = r.remember(root, form.ServerName)
		}
		saved = r.save(e, form.Default)
		return nil
	})
	return saved, err
}

// tidy refuses what the type of account has no use for.
func (f *Form) tidy(e entry) (err error) {
	if max(len(f.Name), len(f.Server), len(f.ServerName), len(f.Login), len(f.Password.Reveal())) > maxField {
		return fault.New(fault.BadArgument, "a field of the account has over %d bytes", maxField).WithHint("check what was pasted")
	}
	for _, field := range []*string{&f.Name, &f.Server, &f.ServerName, &f.Login} {
		*field = strings.TrimSpace(*field)
	}
	switch {
	case e.Type != Yggdrasil && f.Server+f.ServerName+f.Login+f.Password.Reveal() != "":
		return fault.New(fault.BadArgument, "only a Yggdrasil account has a server, a login and a password").WithHint("leave them out")
	case e.Type != Offline && f.UUID != nil && *f.UUID != "" && *f.UUID != e.UUID.String():
		return fault.New(fault.BadArgument, "only an offline account can choose its UUID").WithHint("leave it out")
	case f.Server != "":
		f.Server, err = auth.ServerURL(f.Server)
	}
	return err
}

func (f *Form) offline(e entry) (_ entry, err error) {
	if e.Name = cmp.Or(f.Name, e.Name); f.UUID != nil {
		if e.UUID, err = uuid.Parse(cmp.Or(strings.TrimSpace(*f.UUID), uuid.Nil.String())); err != nil {
			return e, fault.New(fault.BadArgument, "%.50q is not a UUID", *f.UUID).WithHint("write 32 hexadecimal digits, with or without dashes")
		}
	}
	return e, checkName(e.Name)
}

func (r *roster) save(e entry, asDefault bool) Account {
	if r.put(e); asDefault {
		r.defaultID = e.ID
	}
	return r.describe(e)
}

func (s Store) signInToYggdrasil(ctx context.Context, e entry, form Form) (Account, error) {
	if form.Server == "" || e.Login == "" || form.Password.Reveal() == "" {
		return Account{}, fault.New(fault.BadArgument, "signing in needs the server, the login and the password").WithHint("give all three")
	}
	v, err := openVault(ctx, s.Home) // first, so that no password is sent that could not be kept
	if err != nil {
		return Account{}, err
	}
	defer v.close()
	service, err := auth.Discover(ctx, form.Server)
	if err != nil {
		return Account{}, err
	}
	c := credential{Service: service.Root, Client: strings.ReplaceAll(uuid.NewString(), "-", ""), Login: e.Login, Password: form.Password.Reveal()}
	session, err := service.SignIn(ctx, c.Login, form.Password, c.Client, e.profile())
	if err != nil {
		return Account{}, err
	}
	e.Name, e.UUID, c.Token = session.Name, session.ID, session.Token.Reveal()
	return s.keep(v, e, c, form)
}

// keep saves an account that has just signed in, in place of any other entry for that player.
func (s Store) keep(v *vault, e entry, c credential, form Form) (saved Account, err error) {
	if err := checkName(e.Name); err != nil {
		return Account{}, err
	}
	err = s.change(func(r *roster) error {
		if e.SignedIn = true; e.Type == Yggdrasil {
			e.ServerID = r.remember(c.Service, form.ServerName)
		}
		if twin := r.twin(e); twin != nil && r.withID(e.ID) == nil {
			e.ID = twin.ID
		}
		saved, v.Credentials[e.ID] = r.save(e, form.Default), c
		return v.save()
	})
	return saved, err
}

// Remove deletes an account with its secrets. The first that is left becomes the default if need be.
func (s Store) Remove(ctx context.Context, account string) error {
	e, _, err := s.find(account)
	if err != nil {
		return err
	}
	if _, missing := os.Stat(filepath.Join(s.Home, VaultFile)); e.SignedIn && missing == nil {
		v, err := openVault(ctx, s.Home)
		if err != nil {
			return err
		}
		defer v.close()
		delete(v.Credentials, e.ID)
		if err := v.save(); err != nil {
			return err
		}
	}
	return s.change(func(r *roster) error {
		r.entries = slices.DeleteFunc(r.entries, func(other entry) bool { return other.ID == e.ID })
		return nil
	})
}

// ForgetServer takes an authentication server that no account uses off the list.
func (s Store) ForgetServer(address string) error {
	address, err := auth.ServerURL(address)
	if err != nil {
		return err
	}
	return s.change(func(r *roster) error {
		if i := slices.IndexFunc(r.entries, func(e entry) bool { return r.serverOf(e).URL == address }); i >= 0 {
			return fault.New(fault.Busy, "%s signs in at that server", r.entries[i].Name).WithHint("remove the account first")
		}
		before := len(r.servers)
		if r.servers = slices.DeleteFunc(r.servers, func(known server) bool { return known.URL == address }); len(r.servers) == before {
			return fault.New(fault.NotFound, "%.200s is not among the servers", address).WithHint("list the accounts to see them")
		}
		return nil
	})
}
