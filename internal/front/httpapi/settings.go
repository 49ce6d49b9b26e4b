package httpapi

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/settings"
)

func (c companion) settingsRoutes() {
	c.handle("GET /api/mc/config", c.showConfig)
	c.handle("PATCH /api/mc/config", c.patchConfig)
	c.handle("GET /api/mc/spend", c.showSpend)
	c.handle("GET /api/mc/models", func(*http.Request) (any, error) { return c.showModels(nil) })
	c.handle("POST /api/mc/models", func(r *http.Request) (any, error) {
		entry, err := body[models.Entry](r)
		if err != nil {
			return nil, err
		}
		return c.showModels(models.Put(c.Home, entry))
	})
	c.handle("PATCH /api/mc/models", func(r *http.Request) (any, error) {
		choice, err := body[struct{ Default string }](r)
		if err != nil {
			return nil, err
		}
		return c.showModels(models.SetDefault(c.Home, choice.Default))
	})
	c.handle("DELETE /api/mc/models/{key...}", func(r *http.Request) (any, error) {
		return c.showModels(models.Remove(c.Home, r.PathValue("key")))
	})
}

func (c companion) showConfig(*http.Request) (any, error) {
	return object{"config": c.host.Settings(), "defaults": settings.DefaultPlayer()}, nil
}

func (c companion) patchConfig(r *http.Request) (any, error) {
	patch, err := body[configfile.Patch](r)
	if err != nil {
		return nil, err
	}
	base, given := patch["expressBase"]
	if !given {
		base = c.host.Settings().ExpressBase
	}
	if patch["expressMode"] == settings.ExpressOnline && (base == nil || base == "") {
		patch["expressBase"] = addressInUse(r)
	}
	if err := c.host.Configure(patch); err != nil {
		return nil, err
	}
	return c.showConfig(r)
}

// addressInUse guesses where the user has opened the page. No header tells of a path that a proxy adds.
func addressInUse(r *http.Request) string {
	if origin := r.Header.Get("Origin"); origin != "" {
		return origin
	}
	if from, err := url.Parse(r.Referer()); err == nil && strings.EqualFold(from.Host, r.Host) {
		return from.Scheme + "://" + from.Host
	}
	scheme, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Proto"), ",")
	return cmp.Or(strings.TrimSpace(scheme), "http") + "://" + r.Host
}

func (c companion) showSpend(*http.Request) (any, error) {
	today, limits, err := c.host.Spending()
	shown := func(limit settings.Spend) object { return object{"tokens": limit.Tokens, "usd": limit.USD} }
	return object{"today": today, "limits": object{"run": shown(limits.Run), "day": shown(limits.Day)}}, err
}

// showModels lists the catalog, unless an edit of it has failed.
func (c companion) showModels(edited error) (any, error) {
	if edited != nil {
		return nil, edited
	}
	shown := object{"default": "", "models": []models.Entry{}}
	if catalog, err := models.Load(c.Home); err == nil {
		shown["default"], shown["models"] = catalog.Default.Key, catalog.Entries()
	} else if !fault.Is(err, fault.NotFound) {
		shown["error"] = fault.From(err)
	}
	return shown, nil
}
