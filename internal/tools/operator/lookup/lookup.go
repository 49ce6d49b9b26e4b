// Package lookup holds the operator's tools that look outside the game: at the web, and at the user's own
// copy of the game's art.
package lookup

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"

	"github.com/golem/golem/internal/excerpt"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/settings"
)

const (
	// PrivateAddress means that an address is not on the public web, so nothing was sent to it.
	PrivateAddress fault.Code = "private_address"
	// WebFailed means that a site could not be reached, or gave nothing that can be read.
	WebFailed fault.Code = "web_failed"
)

const userAgent = "Mozilla/5.0 (compatible; Golem)"

// Tools returns search_web and fetch_url within the model's limits, and get_item_texture if it can see.
func Tools(model *models.Model, s settings.Server) []*tool.Tool {
	public := guard{resolve: net.DefaultResolver.LookupNetIP, dial: (&net.Dialer{Timeout: dialTimeout}).DialContext}
	tools := []*tool.Tool{searchTool(model, s.Search), fetchTool(model, public)}
	if model.Vision {
		tools = append(tools, textureTool(s.AssetsPath))
	}
	return tools
}

func spec(name, description string) tool.Spec {
	return tool.Spec{Name: name, Description: description, Modes: []tool.Mode{tool.Operator}, ReadOnly: true}
}

// download is an answer, with as much of its body as the model's limit allows.
type download struct {
	status      int
	url         *url.URL
	contentType string
	body        []byte
	cut         bool
}

func get(ctx context.Context, client *http.Client, model *models.Model, address *url.URL, header http.Header) (download, error) {
	limited, cancel := context.WithTimeout(ctx, model.NetworkTimeout)
	defer cancel()
	header.Set("User-Agent", userAgent)
	d, err := read(client, (&http.Request{URL: address, Header: header}).WithContext(limited), model.NetworkMaxResponseBytes)
	if u, ok := errors.AsType[*url.Error](err); ok {
		err = u.Err // Its text has the whole address, which may hold a password.
	}
	_, explained := errors.AsType[*fault.Error](err)
	switch {
	case err == nil || explained:
		return d, err
	case ctx.Err() != nil:
		return d, ctx.Err()
	case limited.Err() != nil:
		return d, fault.New(fault.Timeout, "%s gave no whole answer within %v", address.Host, model.NetworkTimeout).
			WithHint("try again, or raise networkTimeoutMs in %s", models.FileName)
	}
	// The cause may repeat what the site sent.
	return d, fault.New(WebFailed, "%s: %s", address.Host, tool.Quote(clip(err.Error(), maxLine))).WithHint("check the address, or try again later")
}

// read counts bytes after decompression.
func read(client *http.Client, req *http.Request, limit int) (download, error) {
	res, err := client.Do(req)
	if err != nil {
		return download{}, err
	}
	defer res.Body.Close()
	body, err := io.ReadAll(io.LimitReader(res.Body, int64(limit)+1))
	return download{
		status: res.StatusCode, url: res.Request.URL, contentType: res.Header.Get("Content-Type"),
		body: body[:min(len(body), limit)], cut: len(body) > limit,
	}, err
}

// maxLine bounds a title or a snippet, in bytes.
const maxLine = 400

func clip(text string, limit int) string { return excerpt.Bytes(excerpt.Line(text), limit) }
