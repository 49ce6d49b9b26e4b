package accounts

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
)

// whaleCraftFirst is the player that Whale Craft is while it has no accounts.
var whaleCraftFirst = entry{ID: "acc-deepseek", Type: Offline, Name: "DeepSeek"}

// Imported is the outcome of [Store.Import].
type Imported struct {
	// Accounts are those that are new here.
	Accounts []Account
	// Default is the name of the default account, if that has changed.
	Default string
	// Unread are the reasons for what was left behind.
	Unread []error
}

// Import copies the accounts and authentication servers of Whale Craft's folder, and adopts its default
// player. Those that are here already stay as they are. Its passwords are in its host's store, and stay there.
func (s Store) Import(dir string) (result Imported, err error) {
	var theirs roster
	switch file, err := configfile.Read(filepath.Join(dir, File)); {
	case err == nil:
		theirs, result.Unread = readRoster(file)
	case !fault.Is(err, fault.NotFound):
		result.Unread = []error{err}
	}
	if len(theirs.entries) == 0 {
		if result.Unread != nil {
			return result, nil
		}
		theirs.entries = []entry{whaleCraftFirst}
	}
	if theirs.withID(theirs.defaultID) == nil && (theirs.defaultID == "" || result.Unread == nil) {
		theirs.defaultID = theirs.entries[0].ID // as Whale Craft does; never in place of one that could not be read
	}
	err = s.change(func(r *roster) error {
		if slices.Equal(r.entries, []entry{firstAccount}) && theirs.withID(theirs.defaultID) != nil {
			r.entries = nil
		}
		for _, known := range theirs.servers {
			if !slices.ContainsFunc(r.servers, func(ours server) bool { return ours.URL == known.URL }) {
				r.remember(known.URL, known.Name)
			}
		}
		for _, e := range theirs.entries {
			r.adopt(e, theirs.serverOf(e).URL, e.ID == theirs.defaultID, &result)
		}
		return nil
	})
	return result, err
}

func (r *roster) adopt(e entry, root string, isDefault bool, result *Imported) {
	if r.withID(e.ID) != nil { // an earlier import, after which the default may have been changed on purpose
		return
	}
	if e.SignedIn, e.ServerID = false, ""; root != "" {
		e.ServerID = r.remember(root, "")
	}
	twin := r.twin(e)
	if twin != nil && twin.Name != e.Name && e.Type == Offline { // another letter case is another UUID
		twin = nil
	}
	if twin == nil {
		result.Accounts = append(result.Accounts, r.save(e, false))
	}
	if kept := cmp.Or(twin, &e); isDefault && r.defaultID != kept.ID {
		r.defaultID, result.Default = kept.ID, kept.Name
	}
}
