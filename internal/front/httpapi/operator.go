package httpapi

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"net/http"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/operator"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/settings"
	operatortools "github.com/golem/golem/internal/tools/operator"
)

// Disabled is the code of the mod's routes while no bearer token has been chosen.
const Disabled fault.Code = "api_disabled"

const (
	// httpSender is who asks over HTTP, unless a request names its source.
	httpSender = "[http]"

	defaultLimit = 100
	maxLimit     = 1000
)

//go:embed openapi.json
var openAPI []byte

// access is which token a route takes.
type access int

const (
	anyToken access = iota
	// bearerOnly is for the routes of the Forge mod, which api.bearerToken alone turns on.
	bearerOnly
	noToken
)

type operatorRoute struct {
	method, path string
	access       access
	// handle writes the reply, unless it fails.
	handle func(*operator.Operator, http.ResponseWriter, *http.Request) error
}

var operatorRoutes = []operatorRoute{
	{http.MethodPost, "/v1/command", bearerOnly, runCommand},
	{http.MethodGet, "/v1/players/{username}/state", bearerOnly, playerState},
	{http.MethodPost, "/v1/ai/run", bearerOnly, runModel},
	{http.MethodGet, "/v1/approvals", anyToken, listApprovals},
	{http.MethodPost, "/v1/approvals/{id}", anyToken, answerApproval},
	{http.MethodGet, "/v1/chats", anyToken, listChats},
	{http.MethodGet, "/v1/chats/{id}", anyToken, showChat},
	{http.MethodGet, "/v1/workflows", anyToken, listWorkflows},
	{http.MethodPost, "/v1/workflows/{id}/run", anyToken, runWorkflow},
	{http.MethodGet, "/v1/audit", anyToken, showAudit},
	{http.MethodGet, "/v1/health", anyToken, showHealth},
	{http.MethodGet, "/metrics", anyToken, showMetrics},
	{http.MethodGet, "/healthz", noToken, showAlive},
	{http.MethodGet, "/openapi.json", noToken, showOpenAPI},
}

func (a api) mountOperator(mux *http.ServeMux) {
	for _, route := range operatorRoutes {
		mux.HandleFunc(route.path, func(w http.ResponseWriter, r *http.Request) {
			err := a.admit(w, r, route.method, route.access)
			if err == nil {
				err = route.handle(a.Operator, w, r)
			}
			if err != nil {
				fail(w, err)
			}
		})
	}
}

func disabled() error {
	return fault.New(Disabled, "this route is off while api.bearerToken is %s", settings.PlaceholderToken).
		WithHint("run `golem init`, or set a token in %s, and start Golem again", settings.ServerFile)
}

func runCommand(o *operator.Operator, w http.ResponseWriter, r *http.Request) error {
	req, err := body[struct {
		Command string `json:"command"`
	}](r)
	if err != nil {
		return err
	}
	output, err := o.Execute(r.Context(), req.Command, httpSender)
	switch {
	case fault.Is(err, operatortools.CommandFailed):
		return succeed(w, object{"ok": false, "output": output, "error": fault.From(err)})
	case err != nil:
		return err
	}
	return succeed(w, object{"ok": true, "output": output})
}

func playerState(o *operator.Operator, w http.ResponseWriter, r *http.Request) error {
	state, err := o.PlayerState(r.Context(), r.PathValue("username"))
	if err != nil {
		return err
	}
	return succeed(w, state)
}

func runModel(o *operator.Operator, w http.ResponseWriter, r *http.Request) error {
	req, err := body[struct {
		Prompt        string `json:"prompt"`
		Source        string `json:"source"`
		Model         string `json:"model"`
		SystemPrompt  string `json:"systemPrompt"`
		MaxIterations int    `json:"maxIterations"`
	}](r)
	if err != nil {
		return err
	}
	text, err := o.Ask(r.Context(), operator.Request{
		Prompt: req.Prompt, Source: cmp.Or(req.Source, httpSender), Model: req.Model, SystemPrompt: req.SystemPrompt, MaxIterations: req.MaxIterations,
	})
	if err != nil {
		return err
	}
	return succeed(w, object{"ok": true, "text": text})
}

func listApprovals(o *operator.Operator, w http.ResponseWriter, _ *http.Request) error {
	return succeed(w, object{"approvals": orNone(o.Approvals())})
}

func answerApproval(o *operator.Operator, w http.ResponseWriter, r *http.Request) error {
	req, err := body[struct {
		Approve *bool `json:"approve"`
	}](r)
	if err != nil {
		return err
	}
	if req.Approve == nil {
		return fault.New(fault.BadArgument, "approve is missing").WithHint(`send {"approve": true} or {"approve": false}`)
	}
	approval, err := o.Answer(r.PathValue("id"), *req.Approve, httpSender)
	if err != nil {
		return err
	}
	return succeed(w, object{"ok": true, "approval": approval})
}

func listChats(o *operator.Operator, w http.ResponseWriter, _ *http.Request) error {
	return succeed(w, object{"chats": o.Chats()})
}

func showChat(o *operator.Operator, w http.ResponseWriter, r *http.Request) error {
	limit, err := number(r, "limit", defaultLimit, maxLimit)
	if err != nil {
		return err
	}
	status, history, err := o.History(r.PathValue("id"), limit)
	if err != nil {
		return err
	}
	return succeed(w, struct {
		operator.ChatStatus
		History []llm.Message `json:"history"`
	}{status, history})
}

func listWorkflows(o *operator.Operator, w http.ResponseWriter, _ *http.Request) error {
	return succeed(w, object{"workflows": o.Workflows()})
}

func runWorkflow(o *operator.Operator, w http.ResponseWriter, r *http.Request) error {
	req, err := body[struct {
		Input string `json:"input"`
	}](r)
	if err != nil {
		return err
	}
	text, err := o.RunWorkflow(r.Context(), r.PathValue("id"), req.Input, httpSender)
	if err != nil {
		return err
	}
	return succeed(w, object{"ok": true, "text": text})
}

func showAudit(o *operator.Operator, w http.ResponseWriter, r *http.Request) error {
	limit, err := number(r, "limit", defaultLimit, maxLimit)
	if err != nil {
		return err
	}
	entries, err := o.Audit(limit)
	if err != nil {
		return err
	}
	return succeed(w, object{"entries": orNone(entries)})
}

func showHealth(o *operator.Operator, w http.ResponseWriter, r *http.Request) error {
	checks, status := o.Health(r.Context()), http.StatusOK
	for _, check := range checks {
		if !check.OK {
			status = http.StatusServiceUnavailable
		}
	}
	reply(w, status, object{"ok": status == http.StatusOK, "checks": checks})
	return nil
}

func showMetrics(o *operator.Operator, w http.ResponseWriter, _ *http.Request) error {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	o.WriteMetrics(w)
	return nil
}

func showAlive(_ *operator.Operator, w http.ResponseWriter, _ *http.Request) error {
	return succeed(w, object{"ok": true})
}

func showOpenAPI(_ *operator.Operator, w http.ResponseWriter, _ *http.Request) error {
	return succeed(w, json.RawMessage(openAPI))
}
