package lookup

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/models"
)

// pageRunes is how much of a page one call gives: about 3,000 tokens of English.
const pageRunes = 12_000

const maxURL = 2048

type fetchArgs struct {
	URL    string `json:"url" max:"2048"`
	Offset int    `json:"offset" min:"0" default:"0" jsonschema:"nextOffset of the part before"`
}

type page struct {
	URL        string `json:"url"`
	Title      string `json:"title,omitempty"`
	Text       string `json:"text"`
	NextOffset int    `json:"nextOffset,omitempty"`
	// Truncated means that the page goes on past networkMaxResponseBytes.
	Truncated bool `json:"truncated,omitempty"`
}

func fetchTool(model *models.Model, g guard) *tool.Tool {
	return tool.New(spec("fetch_url", "Read a public web page as text."), func(ctx context.Context, _ *tool.Call, args fetchArgs) (tool.Result, error) {
		address, err := parseAddress(args.URL)
		if err != nil {
			return tool.Result{}, err
		}
		d, err := get(ctx, g.client(), model, address, http.Header{"Accept": {"text/html, text/*;q=0.9, application/json;q=0.8, */*;q=0.1"}})
		if err != nil {
			return tool.Result{}, err
		}
		if d.status >= http.StatusMultipleChoices {
			return tool.Result{}, fault.New(WebFailed, "%s answered HTTP %d %s", address.Host, d.status, http.StatusText(d.status)).
				WithHint("check the address, or find another page with search_web")
		}
		title, text, err := readable(d)
		if err != nil {
			return tool.Result{}, err
		}
		runes := []rune(text)
		if args.Offset > len(runes) {
			return tool.Result{}, fault.New(fault.BadArgument, "offset %d is past the page's %d characters", args.Offset, len(runes)).WithHint("start at 0")
		}
		end := min(args.Offset+pageRunes, len(runes))
		p := page{URL: clip(d.url.Redacted(), maxURL), Title: clip(title, maxLine), Text: string(runes[args.Offset:end]), Truncated: d.cut}
		if end < len(runes) {
			p.NextOffset = end
		}
		return tool.Result{Data: p, Untrusted: true}, nil
	})
}

func parseAddress(text string) (*url.URL, error) {
	if text = strings.TrimSpace(text); !strings.Contains(text, "://") {
		text = "https://" + text
	}
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || address.User != nil || address.Scheme != "http" && address.Scheme != "https" {
		return nil, fault.New(fault.BadArgument, "url is not the address of a web page").WithHint("write it like https://minecraft.wiki/w/Beacon, with no password")
	}
	return address, nil
}
