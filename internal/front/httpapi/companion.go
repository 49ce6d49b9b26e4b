package httpapi

import (
	"context"
	"net/http"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/tools/player"
)

const (
	defaultMapRadius = 48
	maxMapRadius     = 128
	// noticeWait ends a long poll before a proxy or a client would.
	noticeWait = 25 * time.Second
)

// companion is the routes under /api/, which the page and the bundle for DeepSeek Harness use.
type companion struct {
	api
	host *host.Host
	// mux is behind the fence. Only what is added with handle or stream needs a token too.
	mux *http.ServeMux
}

func (c companion) routes() {
	c.botRoutes()
	c.conversationRoutes()
	c.settingsRoutes()
	c.accountRoutes()
	c.memoryRoutes()
}

func (a api) mountCompanion(mux *http.ServeMux) {
	c := companion{a, a.Host, http.NewServeMux()}
	c.routes()
	c.mux.HandleFunc("/", noRoute)
	mux.Handle("/api/", c.behind(fence.check, c.mux))
	if a.MCP != nil {
		mux.Handle("/mcp", c.behind(fence.check, a.route("", func(w http.ResponseWriter, r *http.Request, caller tool.Caller) {
			a.MCP[caller.Mode].ServeHTTP(w, r)
		})))
	}
	if a.Page != nil {
		// A link on any site may lead to the page, which holds nothing until it has the token.
		mux.Handle("/", c.behind(fence.checkHost, a.Page))
		mux.HandleFunc("/v1/", noRoute)
	}
}

func (c companion) behind(check func(fence, *http.Request) error, next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := check(c.host.Settings().TrustedHosts, r); err != nil {
			fail(w, err)
			return
		}
		next.ServeHTTP(w, r)
	}
}

// handle adds a route that needs a token, and answers with JSON.
func (c companion) handle(pattern string, handle func(*http.Request) (any, error)) {
	c.stream(pattern, func(w http.ResponseWriter, r *http.Request) error {
		result, err := handle(r)
		if err != nil {
			return err
		}
		return succeed(w, result)
	})
}

// stream is handle for a route that writes its own reply, unless it fails.
func (c companion) stream(pattern string, handle func(http.ResponseWriter, *http.Request) error) {
	c.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		err := c.admit(w, r, "", anyToken)
		if err == nil {
			err = handle(w, r)
		}
		if err != nil {
			fail(w, err)
		}
	})
}

func (c companion) botRoutes() {
	c.handle("GET /api/mc/sessions", func(*http.Request) (any, error) { return object{"sessions": c.host.List()}, nil })
	c.handle("GET /api/mc/status", c.status)
	c.handle("GET /api/mc/map", c.liveMap)
	c.stream("GET /api/mc/view", c.liveView)
	c.handle("POST /api/mc/stop", c.stop)
	c.handle("POST /api/mc/brief", c.brief)
	c.handle("GET /api/mc/notices", c.notices)
}

func (c companion) status(r *http.Request) (any, error) {
	name := session(r)
	status := object{"connected": false, "watch": c.host.Watching(name)}
	switch b := c.host.Body(name); {
	case b == nil:
	case b.Err() == nil:
		return tool.Merged{b.Dashboard(), status}, nil
	default:
		status["reason"] = b.Err().Error()
	}
	status["reconnecting"] = c.host.Rejoining(name)
	return status, nil
}

func (c companion) liveMap(r *http.Request) (any, error) {
	radius, err := number(r, "radius", defaultMapRadius, maxMapRadius)
	if err != nil {
		return nil, err
	}
	b, err := c.playing(r)
	if err != nil {
		return nil, err
	}
	return b.LiveMap(radius)
}

func (c companion) playing(r *http.Request) (*player.Body, error) {
	b := c.host.Body(session(r))
	if b == nil || b.Err() != nil {
		return nil, fault.New(player.NotConnected, "the bot is not on a server")
	}
	return b, nil
}

func (c companion) stop(r *http.Request) (any, error) {
	if !r.URL.Query().Has("session") {
		return object{"stopped": c.host.HaltAll()}, nil
	}
	stopped := []string{}
	if c.host.Halt(session(r)) {
		stopped = append(stopped, session(r))
	}
	return object{"stopped": stopped}, nil
}

func (c companion) brief(r *http.Request) (any, error) {
	req, err := body[struct{ Workspace string }](r)
	if err != nil {
		return nil, err
	}
	persona, instructions, err := c.host.Brief(session(r), req.Workspace)
	return object{"persona": persona, "instructions": instructions}, err
}

func (c companion) notices(r *http.Request) (any, error) {
	ctx, cancel := context.WithTimeout(r.Context(), noticeWait)
	defer cancel()
	notices, err := c.host.AwaitNotices(ctx, session(r))
	return object{"notices": notices}, err
}
