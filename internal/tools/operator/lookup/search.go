package lookup

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/go-shiori/dom"
	"golang.org/x/net/html"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/settings"
)

type searchArgs struct {
	Query string `json:"query" min:"1" max:"400"`
	Limit int    `json:"limit" min:"1" max:"10" default:"5"`
}

type hit struct {
	Title   string `json:"title"`
	URL     string `json:"url"`
	Snippet string `json:"snippet,omitempty"`
}

// backend is a search service.
type backend struct {
	// site is its public address, and path is added to a configured one that lacks it.
	site, path string
	query      url.Values
	accept     string
	// A key is sent in keyHeader, after keyPrefix.
	keyHeader, keyPrefix string
	read                 func([]byte) ([]hit, error)
	// remedy is for an answer that is not its results.
	remedy string
}

var backends = map[string]backend{
	"searxng": {
		path: "/search", query: url.Values{"format": {"json"}}, accept: "application/json", keyHeader: "Authorization", keyPrefix: "Bearer ",
		read: readSearXNG, remedy: "check search.url, and that search.formats in SearXNG's settings.yml has json",
	},
	"brave": {
		site: "https://api.search.brave.com", path: "/res/v1/web/search", accept: "application/json", keyHeader: "X-Subscription-Token",
		read: readBrave, remedy: "check search.key and what is left of its plan",
	},
	"duckduckgo": {
		site: "https://html.duckduckgo.com", path: "/html/", accept: "text/html",
		read: readDuckDuckGo, remedy: "DuckDuckGo turns away frequent searches: wait, or set search.backend to searxng or brave",
	},
}

func searchTool(model *models.Model, config settings.Search) *tool.Tool {
	return tool.New(spec("search_web", "Search the web. Gives titles, addresses and snippets; read a page with fetch_url."),
		func(ctx context.Context, _ *tool.Call, args searchArgs) (tool.Result, error) {
			hits, err := search(ctx, model, config, args.Query)
			if err != nil {
				return tool.Result{}, err
			}
			hits = slices.DeleteFunc(hits, func(h hit) bool { return !strings.HasPrefix(h.URL, "http") || len(h.URL) > maxURL })
			if len(hits) == 0 {
				return tool.Result{Text: "Nothing was found. Try fewer or other words.", Data: map[string][]hit{"results": {}}}, nil
			}
			hits = hits[:min(len(hits), args.Limit)]
			for i, h := range hits {
				hits[i].Title, hits[i].Snippet = clip(h.Title, maxLine), clip(h.Snippet, maxLine)
			}
			return tool.Result{Data: map[string][]hit{"results": hits}, Untrusted: true}, nil
		})
}

// search needs no guard, since the admin chose the address, which may well be a private one.
func search(ctx context.Context, model *models.Model, config settings.Search, text string) ([]hit, error) {
	b := backends[config.Backend]
	address, err := b.address(config.URL, text)
	if err != nil {
		return nil, err
	}
	header := http.Header{"Accept": {b.accept}}
	if b.keyHeader != "" {
		key, err := config.Key.Resolve(ctx)
		if err != nil {
			return nil, fmt.Errorf("search.key: %w", err)
		}
		if key.Reveal() != "" {
			header.Set(b.keyHeader, b.keyPrefix+key.Reveal())
		}
	}
	// A redirect would take the key elsewhere.
	client := &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	d, err := get(ctx, client, model, address, header)
	if err != nil {
		return nil, err
	}
	if d.status != http.StatusOK {
		return nil, fault.New(WebFailed, "%s answered HTTP %d", config.Backend, d.status).WithHint("%s", b.remedy)
	}
	switch hits, err := b.read(d.body); {
	case err == nil:
		return hits, nil
	case d.cut:
		return nil, fault.New(WebFailed, "the answer of %s is over %d bytes", config.Backend, len(d.body)).WithHint("raise networkMaxResponseBytes in %s", models.FileName)
	}
	return nil, fault.New(WebFailed, "the answer of %s is not a list of results", config.Backend).WithHint("%s", b.remedy)
}

func (b backend) address(configured, text string) (*url.URL, error) {
	address, err := url.Parse(cmp.Or(configured, b.site))
	if err != nil {
		return nil, err
	}
	if path := strings.TrimRight(address.Path, "/"); !strings.HasSuffix(path, strings.TrimRight(b.path, "/")) {
		address.Path = path + b.path
	}
	query := address.Query()
	maps.Copy(query, b.query)
	query.Set("q", text)
	address.RawQuery = query.Encode()
	return address, nil
}

var errNoResults = errors.New("no list of results")

func readSearXNG(body []byte) (hits []hit, err error) {
	var answer struct {
		Results []struct{ Title, URL, Content string }
	}
	if json.Unmarshal(body, &answer) != nil || answer.Results == nil {
		return nil, errNoResults
	}
	for _, r := range answer.Results {
		hits = append(hits, hit{r.Title, r.URL, r.Content})
	}
	return hits, nil
}

func readBrave(body []byte) (hits []hit, err error) {
	var answer struct {
		Type string
		Web  struct {
			Results []struct{ Title, URL, Description string }
		}
	}
	if json.Unmarshal(body, &answer) != nil || answer.Type != "search" {
		return nil, errNoResults
	}
	for _, r := range answer.Web.Results {
		hits = append(hits, hit{words(r.Title), r.URL, words(r.Description)})
	}
	return hits, nil
}

func readDuckDuckGo(body []byte) (hits []hit, err error) {
	doc, err := html.Parse(bytes.NewReader(body))
	if err != nil || cascadia.Query(doc, cascadia.MustCompile(".result, .no-results")) == nil {
		return nil, errNoResults
	}
	title, snippet := cascadia.MustCompile("a.result__a"), cascadia.MustCompile(".result__snippet")
	for _, result := range cascadia.QueryAll(doc, cascadia.MustCompile(".result:not(.result--ad)")) {
		link := cascadia.Query(result, title)
		if link == nil {
			continue
		}
		h := hit{Title: dom.TextContent(link), URL: dom.GetAttribute(link, "href")}
		if through, err := url.Parse(h.URL); err == nil {
			h.URL = cmp.Or(through.Query().Get("uddg"), h.URL) // Links lead through DuckDuckGo.
		}
		if n := cascadia.Query(result, snippet); n != nil {
			h.Snippet = dom.TextContent(n)
		}
		hits = append(hits, h)
	}
	return hits, nil
}
