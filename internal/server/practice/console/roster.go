package console

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/server/practice"
)

const (
	// dateLayout is how the official server writes the dates of a ban.
	dateLayout = "2006-01-02 15:04:05 -0700"
	forever    = "forever"
)

// profile is whom an entry of a list is about.
type profile struct {
	UUID uuid.UUID `json:"uuid"`
	Name string    `json:"name"`
}

// names goes by the name too, since a list from a server with accounts has other UUIDs.
func (p profile) names(other profile) bool {
	return p.UUID == other.UUID || strings.EqualFold(p.Name, other.Name)
}

func (p profile) who() profile { return p }

type entry interface{ who() profile }

type operator struct {
	profile
	Level               int  `json:"level"`
	BypassesPlayerLimit bool `json:"bypassesPlayerLimit"`
}

type ban struct {
	profile
	Created string `json:"created"`
	Source  string `json:"source"`
	Expires string `json:"expires"`
	Reason  string `json:"reason"`
}

func (b ban) expired(now time.Time) bool {
	end, err := time.Parse(dateLayout, b.Expires)
	return err == nil && end.Before(now)
}

func readProfile(n configfile.Node) profile {
	const hint = `give each entry the player's "name"`
	name := n.Field("name").Required(hint).Text("")
	if name == "" {
		n.Field("name").Refuse(hint, "is empty")
	}
	id, err := uuid.Parse(cmp.Or(n.Field("uuid").Text(""), practice.OfflineID(name).String()))
	if err != nil {
		n.Field("uuid").Refuse("correct it, or leave it out", "is not a UUID")
	}
	return profile{UUID: id, Name: name}
}

func (c *Console) readOperator(n configfile.Node) operator {
	return operator{readProfile(n), n.Field("level").Int(c.rules.OpLevel, 0, owner), n.Field("bypassesPlayerLimit").Bool(false)}
}

func readBan(n configfile.Node) ban {
	b := ban{
		profile: readProfile(n), Created: n.Field("created").Text(""), Source: n.Field("source").Text("(Unknown)"),
		Expires: n.Field("expires").Text(forever), Reason: n.Field("reason").Text(defaultBanReason),
	}
	if _, err := time.Parse(dateLayout, b.Expires); err != nil && b.Expires != forever {
		n.Field("expires").Refuse(`write "forever", or a time such as "2030-01-31 18:00:00 +0000"`, "is not a date")
	}
	return b
}

// roster is a list of players, such as ops.json. With no path it is kept only in memory.
type roster[T entry] struct {
	path    string
	read    func(configfile.Node) T
	entries []T
}

// load takes a file that is missing or blank for an empty list.
func (r *roster[T]) load() error {
	if r.path == "" {
		return nil
	}
	content, err := readText(r.path)
	if err != nil {
		return err
	}
	file, err := configfile.Parse(r.path, []byte(cmp.Or(strings.TrimRight(content, " \t\r\n"), "[]")))
	if err != nil {
		return err
	}
	var entries []T
	for _, item := range file.Root().Items() {
		entries = append(entries, r.read(item))
	}
	if err := file.Err(); err != nil {
		return err
	}
	r.entries = entries
	return nil
}

func (r *roster[T]) create() error {
	if _, err := os.Lstat(r.path); errors.Is(err, fs.ErrNotExist) {
		return r.save()
	}
	return nil
}

func (r *roster[T]) save() error {
	if r.path == "" {
		return nil
	}
	content, err := json.MarshalIndent(append([]T{}, r.entries...), "", "  ")
	if err != nil {
		return err
	}
	if len(content) >= maxFile {
		return fault.New(fault.Denied, "%s would be over %d MiB", r.path, maxFile>>20).WithHint("remove some entries first")
	}
	return configfile.Replace(r.path, append(content, '\n'))
}

// change reads the file again, so that an edit by hand is kept and a broken file is left alone. It
// saves if edit reports a change, and takes the change back if it cannot.
func (r *roster[T]) change(edit func() bool) error {
	if err := r.load(); err != nil {
		return err
	}
	before := slices.Clone(r.entries)
	if !edit() {
		return nil
	}
	err := r.save()
	if err != nil {
		r.entries = before
	}
	return err
}

func (r *roster[T]) find(who profile) (found T, listed bool) {
	for _, e := range r.entries {
		if e.who().names(who) {
			return e, true
		}
	}
	return found, false
}

func (r *roster[T]) add(e T) (added bool) {
	if _, listed := r.find(e.who()); listed {
		return false
	}
	r.entries = append(r.entries, e)
	return true
}

func (r *roster[T]) remove(who profile) (removed bool) {
	before := len(r.entries)
	r.entries = slices.DeleteFunc(r.entries, func(e T) bool { return e.who().names(who) })
	return len(r.entries) < before
}
