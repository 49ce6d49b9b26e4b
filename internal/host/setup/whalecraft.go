package setup

import (
	"cmp"
	"encoding/json"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/golem/golem/internal/accounts"
	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	homes "github.com/golem/golem/internal/home"
	"github.com/golem/golem/internal/settings"
)

// FindWhaleCraft returns Whale Craft's folder: the given one, or else whale_craft in the home of its host.
func FindWhaleCraft(home, given string) (string, error) {
	dir, err := homes.Resolve(".", cmp.Or(given, filepath.Join(cmp.Or(os.Getenv("DSH_HOME"), "~/.dsh"), "whale_craft")))
	if err != nil {
		return "", err
	}
	theirs, err := os.Stat(dir)
	if err != nil || !theirs.IsDir() || missing(filepath.Join(dir, accounts.File)) && missing(filepath.Join(dir, settings.PlayerFile)) {
		return "", fault.New(fault.NotFound, "%s has neither Whale Craft's %s nor its %s", dir, settings.PlayerFile, accounts.File).
			WithHint("name its folder, which is whale_craft in $DSH_HOME")
	}
	if ours, err := os.Stat(home); err == nil && os.SameFile(ours, theirs) {
		return "", fault.New(fault.BadArgument, "%s is Golem's home too, so the originals would be changed", dir).WithHint("name another folder with --home")
	}
	return dir, nil
}

// MoveIn copies Whale Craft's settings and accounts from its folder, which it only reads. It calls signIn
// for each account that needs its password. What cannot be carried over becomes advice.
func (r *Report) MoveIn(dir string, signIn func(accounts.Account) error) error {
	if err := r.copySettings(dir); err != nil {
		return err
	}
	imported, err := accounts.Store{Home: r.Home}.Import(dir)
	if err != nil {
		return err
	}
	for _, err := range imported.Unread {
		r.leftBehind(err)
	}
	for _, account := range imported.Accounts {
		if r.did("Copied the %s account %s.", account.Type, account.Name); account.Type != accounts.Yggdrasil {
			continue
		}
		if err := signIn(account); fault.Is(err, fault.Cancelled) {
			return err
		} else if err != nil {
			r.advise("Run `golem accounts sign-in %s`, for %s is not signed in: %s.", account.ID, account.Name, fault.From(err).Line())
		}
	}
	if imported.Default != "" {
		r.did("The default player is %s.", imported.Default)
	}
	return nil
}

func (r *Report) leftBehind(err error) { r.advise("Not copied: %s.", fault.From(err).Line()) }

// copySettings takes the keys one by one, so that a bad one costs no other.
func (r *Report) copySettings(dir string) error {
	theirs, err := configfile.Read(filepath.Join(dir, settings.PlayerFile))
	if err != nil {
		if !fault.Is(err, fault.NotFound) {
			r.leftBehind(err)
		}
		return nil
	}
	live, err := settings.OpenLive(r.Home, slog.New(slog.DiscardHandler))
	if err != nil {
		return err
	}
	chosen := map[string]string{}
	if ours, err := configfile.Read(filepath.Join(r.Home, settings.PlayerFile)); err == nil {
		chosen = leaves(ours.Root())
	}
	var copied []string
	offered := leaves(theirs.Root())
	for _, key := range slices.Sorted(maps.Keys(offered)) {
		patch := configfile.Patch{key: json.RawMessage(offered[key])}
		if group, inner, nested := strings.Cut(key, "."); nested {
			patch = configfile.Patch{group: configfile.Patch{inner: patch[key]}}
		}
		if value, has := chosen[key]; has {
			if value != offered[key] {
				r.advise("Not copied: %s, which has another value here already.", key)
			}
		} else if err := live.Patch(patch); err != nil {
			r.leftBehind(err)
		} else {
			copied = append(copied, key)
		}
	}
	if err := theirs.Err(); err != nil {
		r.leftBehind(err)
	}
	if copied != nil {
		r.did("Copied %s into %s.", strings.Join(copied, ", "), settings.PlayerFile)
	}
	return nil
}

// leaves returns each setting's JSON by its key. Those in a group have a dot.
func leaves(root configfile.Node) map[string]string {
	found := map[string]string{}
	add := func(key string, value any) {
		if text, _ := json.Marshal(value); value != nil { // it was decoded, so it encodes
			found[key] = string(text)
		}
	}
	for key, node := range root.Members() {
		var value any
		_ = node.Decode(&value) // a number too large for it is no setting
		group, isGroup := value.(map[string]any)
		if !isGroup {
			add(key, value)
		}
		for inner, value := range group {
			add(key+"."+inner, value)
		}
	}
	return found
}
