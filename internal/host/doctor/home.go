package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/golem/golem/internal/accounts"
	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/home"
	"github.com/golem/golem/internal/mind/policy"
	"github.com/golem/golem/internal/mind/workflow"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/secret"
	"github.com/golem/golem/internal/settings"
	"github.com/golem/golem/internal/tools/operator"
)

const homeSetting = "--home, or $" + home.Variable

func (x *exam) home(context.Context) {
	probe, err := os.CreateTemp(x.Home, ".doctor-*")
	if errors.Is(err, fs.ErrNotExist) {
		x.server, x.canHost = new(settings.Server), true
		x.blame(Warn, "home", homeSetting, fault.New(fault.NotFound, "%s does not exist yet", x.Home).WithHint("`golem init` writes one; `golem mcp` needs none"))
		return
	} else if err == nil {
		err = errors.Join(probe.Close(), os.Remove(probe.Name()))
	}
	if err != nil {
		x.blame(Fail, "home", homeSetting, fault.New(fault.Failed, "cannot write in the home: %w", err).WithHint("name a folder that this user may write to"))
		return
	}
	var sound []string
	for _, file := range []struct {
		name string
		load func() (warnings []string, err error)
	}{
		{settings.ServerFile, x.loadServer}, {settings.PlayerFile, x.loadPlayer}, {models.FileName, x.loadModels},
		{policy.File, x.loadPolicy}, {workflow.FileName, x.loadWorkflows}, {accounts.File, x.loadAccounts},
	} {
		warnings, err := file.load()
		for _, warning := range warnings {
			x.blame(Warn, "home", file.name, fault.New(configfile.Invalid, "%s", warning))
		}
		if err != nil {
			x.blame(Fail, "home", file.name, err)
		} else if x.has(file.name) {
			sound = append(sound, file.name)
		}
	}
	x.ok("home", "%s", strings.TrimSuffix(x.Home+": "+strings.Join(sound, ", "), ": "))
}

func (x *exam) has(name string) bool {
	_, err := os.Stat(filepath.Join(x.Home, name))
	return err == nil
}

func (x *exam) loadServer() ([]string, error) {
	server, err := settings.LoadServer(x.Home)
	if err == nil {
		x.server = &server
	}
	return server.Warnings, err
}

func (x *exam) loadPlayer() ([]string, error) {
	player, err := settings.LoadPlayer(x.Home)
	x.canHost = err == nil
	return player.Warnings, err
}

func (x *exam) loadModels() (_ []string, err error) {
	if x.catalog, err = models.Load(x.Home); err == nil {
		return x.catalog.Warnings, nil
	} else if x.catalog = nil; fault.Is(err, fault.NotFound) {
		return nil, nil
	}
	return nil, err
}

func (x *exam) loadPolicy() ([]string, error) {
	if !x.has(policy.File) {
		return nil, nil // opening it would write the default one
	}
	store, err := policy.Open(x.Home, operator.Canonical)
	if err != nil {
		return nil, err
	}
	return store.Warnings(), nil
}

func (x *exam) loadWorkflows() ([]string, error) {
	if !x.has(workflow.FileName) {
		return nil, nil
	}
	_, warnings, err := workflow.Load(x.Home, func(key string) (err error) {
		if x.catalog != nil {
			_, err = x.catalog.Find(key)
		}
		return err
	})
	return warnings, err
}

func (x *exam) loadAccounts() ([]string, error) {
	_, err := accounts.Store{Home: x.Home}.List()
	x.canHost = x.canHost && err == nil
	return nil, err
}

// secrets fetches each one, and shows none.
func (x *exam) secrets(ctx context.Context) {
	sources := map[string]secret.Source{}
	if s := x.server; s != nil {
		sources[serverKey("server.rconPassword")], sources[serverKey("search.key")] = s.RCONPassword, s.Search.Key
		if s.BearerToken != nil {
			sources[serverKey("api.bearerToken")] = *s.BearerToken
		}
	}
	if x.catalog != nil {
		for _, model := range x.catalog.Models {
			p := model.Provider
			sources[providerKey("apiKey", p)] = p.APIKey
			for name, source := range p.Headers {
				sources[providerKey("header "+name, p)] = source
			}
		}
	}
	fetched, failed := 0, false
	for _, setting := range slices.Sorted(maps.Keys(sources)) {
		if value, err := sources[setting].Resolve(ctx); err != nil {
			failed = true
			x.blame(Fail, "secrets", setting, err)
		} else if value.Reveal() != "" {
			fetched++
		}
	}
	switch {
	case failed:
	case fetched == 0:
		x.skip("none is set", "secrets")
	default:
		x.ok("secrets", "%d fetched", fetched)
	}
}

func providerKey(key string, p *models.Provider) string {
	return fmt.Sprintf("%s of provider %s in %s", key, p.Alias, models.FileName)
}
