package accounts

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/auth"
)

// File lists a home's accounts, in Whale Craft's format. It holds no secret.
const File = "accounts.json"

const (
	formatVersion = 1
	maxEntries    = 256 // accounts, and servers
	maxName       = 16  // UTF-16 units, as the protocol counts
	maxField      = 512 // bytes of a login, a password or an address
)

// roster is the content of [File].
type roster struct {
	defaultID string
	entries   []entry
	servers   []server
}

type entry struct {
	ID   string `json:"innerID"`
	Type Type   `json:"type"`
	Name string `json:"name"`
	// UUID is zero for an offline account that derives it from the name.
	UUID     uuid.UUID `json:"uuid,omitzero"`
	Login    string    `json:"login,omitempty"`
	ServerID string    `json:"serverId,omitempty"`
	// SignedIn says that the vault has its credential, so that a listing need not open that.
	SignedIn bool `json:"signedIn,omitempty"`
}

type server struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	URL  string `json:"url"`
}

// firstAccount is there while no other is.
var firstAccount = entry{ID: "acc-00000000", Type: Offline, Name: bot.DefaultName}

func newID(kind string) string { return kind + "-" + strings.ToLower(rand.Text()[:8]) }

// readRoster keeps what it can use, and gives the reason for each entry that it cannot.
func readRoster(file *configfile.File) (r roster, unusable []error) {
	root := file.Root()
	root.Field("version").Int(formatVersion, formatVersion, formatVersion)
	r.defaultID = root.Field("defaultAccount").Text("")
	servers, entries := root.Field("authServers").Items(), root.Field("accounts").Items()
	if err := file.Err(); err != nil {
		return roster{}, []error{err}
	}
	if max(len(servers), len(entries)) > maxEntries {
		return roster{}, []error{fault.New(configfile.Invalid, "%s has over %d accounts or servers", root.Place(), maxEntries).WithHint("remove some")}
	}
	refuse := func(node configfile.Node, err error) {
		if err != nil {
			hint := cmp.Or(fault.From(err).Hint, "mend or remove the entry")
			unusable = append(unusable, fault.New(configfile.Invalid, "%s: %w", node.Place(), err).WithHint("%s", hint))
		}
	}
	for _, node := range servers {
		refuse(node, r.readServer(node))
	}
	for _, node := range entries {
		refuse(node, r.readEntry(node))
	}
	return r, unusable
}

func (r *roster) readServer(node configfile.Node) (err error) {
	var s server
	if node.Decode(&s) != nil || s.ID == "" {
		return errors.New("a server needs an id and a url, as text")
	}
	if s.URL, err = auth.ServerURL(s.URL); err == nil {
		r.servers = append(r.servers, s)
	}
	return err
}

func (r *roster) readEntry(node configfile.Node) error {
	var e entry
	switch err := node.Decode(&e); {
	case err != nil || e.ID == "":
		return errors.New("an account needs an innerID, a type and a name as text, and a valid uuid if it has one")
	case r.withID(e.ID) != nil:
		return fmt.Errorf("the id %.40q is there twice", e.ID)
	case e.Type == Yggdrasil && r.serverOf(e).URL == "":
		return fmt.Errorf("%.40q has no authentication server", e.Name)
	}
	if err := cmp.Or(e.Type.check(), checkName(e.Name)); err != nil {
		return err
	}
	r.entries = append(r.entries, e)
	return nil
}

// settle makes sure of a default account.
func (r *roster) settle() {
	if len(r.entries) == 0 {
		r.entries = []entry{firstAccount}
	}
	if r.withID(r.defaultID) == nil {
		r.defaultID = r.entries[0].ID
	}
}

func (r *roster) patch() configfile.Patch {
	return configfile.Patch{"version": formatVersion, "defaultAccount": r.defaultID, "accounts": r.entries, "authServers": append([]server{}, r.servers...)}
}

func (r *roster) withID(id string) *entry {
	if i := slices.IndexFunc(r.entries, func(e entry) bool { return e.ID == id }); i >= 0 {
		return &r.entries[i]
	}
	return nil
}

// find takes an id or a name, or "" for the default account, which also wins among those of one name.
func (r *roster) find(account string) (*entry, error) {
	if e := r.withID(cmp.Or(account, r.defaultID)); e != nil {
		return e, nil
	}
	var ids []string
	for _, e := range r.entries {
		if strings.EqualFold(e.Name, account) {
			ids = append(ids, e.ID)
		}
	}
	switch {
	case len(ids) == 0:
		return nil, fault.New(fault.NotFound, "there is no account %.40q", account).WithHint("list the accounts to see their names")
	case slices.Contains(ids, r.defaultID):
		return r.withID(r.defaultID), nil
	case len(ids) > 1:
		return nil, fault.New(fault.BadArgument, "%d accounts are called %s", len(ids), account).WithHint("give the id of one: %s", strings.Join(ids, ", "))
	}
	return r.withID(ids[0]), nil
}

// put adds an entry, or replaces the one with its id.
func (r *roster) put(e entry) {
	if old := r.withID(e.ID); old != nil {
		*old = e
	} else {
		r.entries = append(r.entries, e)
	}
}

// twin returns another entry for the same player, or nil.
func (r *roster) twin(e entry) *entry {
	for i, other := range r.entries {
		if other.ID != e.ID && other.Type == e.Type && other.ServerID == e.ServerID && other.UUID == e.UUID &&
			(e.Type != Offline && e.UUID != uuid.Nil || strings.EqualFold(other.Name, e.Name)) {
			return &r.entries[i]
		}
	}
	return nil
}

// serverOf returns the zero value for an account without a server.
func (r *roster) serverOf(e entry) server {
	if i := slices.IndexFunc(r.servers, func(s server) bool { return s.ID == e.ServerID }); i >= 0 && e.Type == Yggdrasil {
		return r.servers[i]
	}
	return server{}
}

// remember returns the id of the server at an address. A new one without a name is called by its domain.
func (r *roster) remember(address, name string) string {
	i := slices.IndexFunc(r.servers, func(s server) bool { return s.URL == address })
	if i < 0 {
		parsed, _ := url.Parse(address) // it has been through auth.ServerURL
		i, r.servers = len(r.servers), append(r.servers, server{ID: newID("srv"), Name: parsed.Hostname(), URL: address})
	}
	r.servers[i].Name = cmp.Or(name, r.servers[i].Name)
	return r.servers[i].ID
}

// Sites and older servers allow more in a name than Mojang does, such as Chinese.
var validName = regexp.MustCompile(`^[\pL\pN_.-]+$`)

func checkName(name string) error {
	if !validName.MatchString(name) || len(utf16.Encode([]rune(name))) > maxName {
		return fault.New(fault.BadArgument, "%.40q is not a player name", name).WithHint("use 1 to %d letters, digits or underscores", maxName)
	}
	return nil
}
