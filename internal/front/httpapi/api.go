// Package httpapi offers a gate's tools over HTTP, and has the client that `golem call` uses. It only
// translates: what is listed, allowed and answered is the gate's decision.
package httpapi

import (
	"cmp"
	"crypto/subtle"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
)

// maxBody leaves room for a build given block by block.
const maxBody = 8 << 20

// The codes of requests that never reach the gate, besides [fault.NotFound] and [fault.BadArgument].
const (
	Unauthorized fault.Code = "unauthorized"
	WrongMethod  fault.Code = "wrong_method"
	TooLarge     fault.Code = "too_large"
)

// Any other failure is that of a tool which was rightly called, and is answered with 422.
var statuses = map[fault.Code]int{
	fault.BadArgument: http.StatusBadRequest,
	Unauthorized:      http.StatusUnauthorized,
	fault.Denied:      http.StatusForbidden,
	tool.UnknownTool:  http.StatusNotFound,
	WrongMethod:       http.StatusMethodNotAllowed,
	TooLarge:          http.StatusRequestEntityTooLarge,
	tool.Crashed:      http.StatusInternalServerError,
}

type api struct {
	gate   *tool.Gate
	tokens []string
}

// NewHandler returns the routes. Each request must carry one of the tokens as its bearer token.
func NewHandler(gate *tool.Gate, tokens ...string) http.Handler {
	a := api{gate, tokens}
	mux := http.NewServeMux()
	mux.Handle("/v1/tools", a.route(http.MethodGet, a.list))
	mux.Handle("/v1/tools/{name}", a.route(http.MethodPost, a.call))
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusNotFound, tool.Failed(fault.New(fault.NotFound, "there is no such route").
			WithHint("the routes are GET /v1/tools and POST /v1/tools/{name}")))
	})
	return mux
}

func (a api) route(method string, handle func(http.ResponseWriter, *http.Request, tool.Caller)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		mode := tool.Mode(strings.ToLower(cmp.Or(r.URL.Query().Get("mode"), string(tool.Player))))
		switch {
		case !a.authorized(r):
			w.Header().Set("WWW-Authenticate", "Bearer")
			refuse(w, fault.New(Unauthorized, "the bearer token is missing or wrong").
				WithHint("send Authorization: Bearer with the token in the home's %s, or with api.bearerToken", AddressFile))
		case r.Method != method:
			w.Header().Set("Allow", method)
			refuse(w, fault.New(WrongMethod, "this route takes %s", method))
		case mode != tool.Player && mode != tool.Operator:
			refuse(w, fault.New(fault.BadArgument, "mode must be %s or %s", tool.Player, tool.Operator))
		default:
			handle(w, r, tool.Caller{Mode: mode, Door: tool.HTTP})
		}
	}
}

func (a api) authorized(r *http.Request) bool {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.EqualFold(scheme, "Bearer") && slices.ContainsFunc(a.tokens, func(token string) bool {
		return subtle.ConstantTimeCompare([]byte(strings.TrimSpace(given)), []byte(token)) == 1
	})
}

func (a api) list(w http.ResponseWriter, _ *http.Request, caller tool.Caller) {
	reply(w, http.StatusOK, map[string]any{"tools": append([]tool.Definition{}, a.gate.List(caller)...)})
}

func (a api) call(w http.ResponseWriter, r *http.Request, caller tool.Caller) {
	arguments, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if err != nil {
		refuse(w, fault.New(TooLarge, "the arguments must arrive whole and within %d MiB: %w", maxBody>>20, err))
		return
	}
	answer(w, a.gate.Call(r.Context(), tool.Request{Caller: caller, Name: r.PathValue("name"), Arguments: arguments}))
}

func refuse(w http.ResponseWriter, err error) { answer(w, tool.Failed(err)) }

func answer(w http.ResponseWriter, outcome tool.Outcome) {
	status := http.StatusOK
	if outcome.Failure != nil {
		status = cmp.Or(statuses[outcome.Failure.Code], http.StatusUnprocessableEntity)
	}
	reply(w, status, outcome)
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false) // so that `golem call` shows the very bytes that a model reads
	_ = enc.Encode(body)     // fails only when the client has gone
}
