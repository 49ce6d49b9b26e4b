// Package accounts keeps a home's accounts, and signs them in when a bot joins.
//
// What anyone may see is in accounts.json, and passwords and tokens are in an encrypted vault. Nothing that
// this package returns holds a secret. Both files are read at each use and changed under file locks, the
// vault's first, so any number of processes may share them.
package accounts

import (
	"cmp"
	"errors"
	"net/http"
	"path/filepath"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/proto"
)

// Type is who vouches for an account.
type Type string

// The types. Nobody vouches for an offline account.
const (
	Offline   Type = "offline"
	Yggdrasil Type = "yggdrasil"
	Microsoft Type = "microsoft"
)

func (t Type) check() error {
	if t != Offline && t != Yggdrasil && t != Microsoft {
		return fault.New(fault.BadArgument, "%.40q is not a type of account", t).WithHint("use %s, %s or %s", Offline, Yggdrasil, Microsoft)
	}
	return nil
}

// Account is a player that a bot can be.
type Account struct {
	ID   string    `json:"id"`
	Type Type      `json:"type"`
	Name string    `json:"name"`
	UUID uuid.UUID `json:"uuid,omitzero"`
	// OwnUUID says that an offline account's UUID was chosen, and does not follow its name.
	OwnUUID bool `json:"ownUuid,omitempty"`
	// Login, Server and ServerName are for Yggdrasil.
	Login      string `json:"login,omitempty"`
	Server     string `json:"server,omitempty"`
	ServerName string `json:"serverName,omitempty"`
	// NeedsSignIn is set until an imported account has been given its password.
	NeedsSignIn bool `json:"needsSignIn,omitempty"`
}

// Server is an authentication server that has been used before.
type Server struct {
	URL  string `json:"url"`
	Name string `json:"name"`
}

// Listing is all of a home's accounts, of which there is always one.
type Listing struct {
	Accounts []Account `json:"accounts"`
	// Default is an id.
	Default string   `json:"default"`
	Servers []Server `json:"servers"`
}

// Store is the accounts of a home. It is safe for concurrent use. Where a method takes an account, that is
// an id or a name, or "" for the default.
type Store struct {
	// Home need not exist.
	Home string
	// Transport carries the requests for Microsoft accounts. It may be nil.
	Transport http.RoundTripper
}

// List opens neither the vault nor a connection.
func (s Store) List() (Listing, error) {
	r, err := s.read()
	if err != nil {
		return Listing{}, err
	}
	listing := Listing{Default: r.defaultID, Servers: []Server{}}
	for _, e := range r.entries {
		listing.Accounts = append(listing.Accounts, r.describe(e))
	}
	for _, known := range r.servers {
		listing.Servers = append(listing.Servers, Server{known.URL, known.Name})
	}
	return listing, nil
}

// Find returns one account.
func (s Store) Find(account string) (Account, error) {
	_, found, err := s.find(account)
	return found, err
}

func (s Store) find(account string) (entry, Account, error) {
	r, err := s.read()
	if err != nil {
		return entry{}, Account{}, err
	}
	e, err := r.find(account)
	if err != nil {
		return entry{}, Account{}, err
	}
	return *e, r.describe(*e), nil
}

func (r *roster) describe(e entry) Account {
	at := r.serverOf(e)
	a := Account{ID: e.ID, Type: e.Type, Name: e.Name, UUID: e.UUID, Login: e.Login, Server: at.URL, ServerName: at.Name}
	if e.Type == Offline {
		a.UUID, a.OwnUUID = cmp.Or(e.UUID, proto.OfflineUUID(e.Name)), e.UUID != uuid.Nil
	} else {
		a.NeedsSignIn = !e.SignedIn
	}
	return a
}

func (s Store) read() (r roster, err error) {
	file, err := configfile.Read(filepath.Join(s.Home, File))
	if fault.Is(err, fault.NotFound) {
		r.settle()
		return r, nil
	} else if err != nil {
		return r, err
	}
	r, unusable := readRoster(file)
	r.settle()
	return r, cmp.Or(unusable...)
}

// change edits accounts.json, unless a part of that cannot be read and would be lost.
func (s Store) change(edit func(*roster) error) error {
	return configfile.Update(filepath.Join(s.Home, File), func(file *configfile.File) (configfile.Patch, error) {
		r, unusable := readRoster(file)
		if unusable != nil {
			return nil, unusable[0]
		}
		r.settle()
		err := edit(&r)
		r.settle()
		return r.patch(), err
	}, func(file *configfile.File) error {
		_, unusable := readRoster(file)
		return errors.Join(unusable...)
	})
}
