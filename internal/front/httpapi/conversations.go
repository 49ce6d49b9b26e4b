package httpapi

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/golem/golem/internal/host"
)

// pingEvery keeps a quiet stream open through proxies.
const pingEvery = 20 * time.Second

func (c companion) conversationRoutes() {
	c.handle("GET /api/mc/conversations", func(*http.Request) (any, error) {
		return object{"conversations": c.host.Conversations(), "workspace": c.host.DefaultWorkspace(), "version": c.Version}, nil
	})
	c.handle("POST /api/mc/conversations", c.startConversation)
	c.act("PATCH /api/mc/conversations/{id}", func(talk *host.Conversation, r *http.Request) error {
		choices, err := body[host.Choices](r)
		if err != nil {
			return err
		}
		return talk.Change(choices)
	})
	c.act("POST /api/mc/conversations/{id}/messages", func(talk *host.Conversation, r *http.Request) error {
		message, err := body[struct{ Text string }](r)
		if err != nil {
			return err
		}
		return talk.Send(message.Text)
	})
	c.act("POST /api/mc/conversations/{id}/cancel", func(talk *host.Conversation, _ *http.Request) error {
		talk.Cancel()
		return nil
	})
	c.act("DELETE /api/mc/conversations/{id}", func(talk *host.Conversation, _ *http.Request) error { return talk.Delete() })
	c.stream("GET /api/mc/conversations/{id}/events", c.followConversation)
}

// act adds a route that does something to a conversation, and answers with its summary.
func (c companion) act(pattern string, do func(*host.Conversation, *http.Request) error) {
	c.handle(pattern, func(r *http.Request) (any, error) {
		talk, err := c.host.Conversation(r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		err = do(talk, r)
		return talk.Summary(), err
	})
}

func (c companion) startConversation(r *http.Request) (any, error) {
	req, err := body[struct {
		host.Choices
		Workspace string
	}](r)
	if err != nil {
		return nil, err
	}
	talk, err := c.host.Start(req.Workspace, req.Choices)
	if err != nil {
		return nil, err
	}
	return talk.Summary(), nil
}

func (c companion) followConversation(w http.ResponseWriter, r *http.Request) error {
	talk, err := c.host.Conversation(r.PathValue("id"))
	if err != nil {
		return err
	}
	beginEvents(w)
	for events := talk.Follow(r.Context()); err == nil; err = http.NewResponseController(w).Flush() {
		select {
		case event, more := <-events:
			if !more {
				return nil
			}
			line, _ := json.Marshal(event) // plain values, which encode
			fmt.Fprintf(w, "data: %s\n\n", line)
		case <-time.After(pingEvery):
			fmt.Fprint(w, ": ping\n\n")
		}
	}
	return nil // the client has gone
}

func beginEvents(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no") // for nginx
}
