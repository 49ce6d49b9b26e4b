// Package httpapi offers the tools, the conversations and the operator over HTTP, and has the client that
// `golem call` uses. It only translates: what is listed, allowed and answered is decided behind it.
package httpapi

import (
	"cmp"
	"crypto/subtle"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
)

// maxBody leaves room for a build given block by block.
const maxBody = 8 << 20

type api struct {
	Config
	localToken string
}

// NewHandler returns the routes. Most take the local token as well as the bearer token.
func NewHandler(config Config, localToken string) http.Handler {
	a := api{config, localToken}
	mux := http.NewServeMux()
	mux.Handle("/v1/tools", a.route(http.MethodGet, a.list))
	mux.Handle("/v1/tools/{name}", a.route(http.MethodPost, a.call))
	if config.Operator != nil {
		a.mountOperator(mux)
	}
	if config.Host != nil {
		a.mountCompanion(mux)
	}
	if config.Page == nil {
		mux.HandleFunc("/", noRoute)
	}
	return mux
}

func noRoute(w http.ResponseWriter, _ *http.Request) {
	reply(w, http.StatusNotFound, tool.Failed(fault.New(fault.NotFound, "there is no such route").WithHint("see /openapi.json")))
}

func (a api) route(method string, handle func(http.ResponseWriter, *http.Request, tool.Caller)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		mode := tool.Mode(strings.ToLower(cmp.Or(r.URL.Query().Get("mode"), string(tool.Player))))
		switch err := a.admit(w, r, method, anyToken); {
		case err != nil:
			refuse(w, err)
		case mode != tool.Player && mode != tool.Operator:
			refuse(w, fault.New(fault.BadArgument, "mode must be %s or %s", tool.Player, tool.Operator))
		default:
			handle(w, r, tool.Caller{Mode: mode, Door: tool.HTTP})
		}
	}
}

// admit checks a request's token, and its method unless that is empty.
func (a api) admit(w http.ResponseWriter, r *http.Request, method string, needs access) error {
	switch {
	case needs == bearerOnly && a.BearerToken == "":
		return disabled()
	case needs != noToken && !carries(r, a.BearerToken) && (needs == bearerOnly || !carries(r, a.localToken)):
		w.Header().Set("WWW-Authenticate", "Bearer")
		hint := "send Authorization: Bearer with api.bearerToken"
		if needs == anyToken {
			hint += ", or with the token in the home's " + AddressFile
		}
		return fault.New(Unauthorized, "the bearer token is missing or wrong").WithHint("%s", hint)
	case method != "" && r.Method != method:
		w.Header().Set("Allow", method)
		return fault.New(WrongMethod, "this route takes %s", method)
	}
	return nil
}

// carries reports whether a request has a token, which nobody has while it is empty.
func carries(r *http.Request, token string) bool {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return token != "" && strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare([]byte(strings.TrimSpace(given)), []byte(token)) == 1
}

func (a api) gateOf(caller tool.Caller) *tool.Gate {
	if caller.Mode == tool.Operator && a.Operator != nil {
		return a.Operator.Gate()
	}
	return a.Gate
}

func (a api) list(w http.ResponseWriter, _ *http.Request, caller tool.Caller) {
	reply(w, http.StatusOK, object{"tools": orNone(a.gateOf(caller).List(caller))})
}

func (a api) call(w http.ResponseWriter, r *http.Request, caller tool.Caller) {
	arguments, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if err != nil {
		refuse(w, fault.New(TooLarge, "the arguments must arrive whole and within %d MiB: %w", maxBody>>20, err))
		return
	}
	name := r.PathValue("name")
	outcome := a.gateOf(caller).Call(r.Context(), tool.Request{Caller: caller, Name: name, Arguments: arguments})
	if outcome.Failure != nil && outcome.Failure.Code == tool.UnknownTool && a.operatorHas(name) {
		outcome = tool.Failed(fault.New(tool.UnknownTool, "%s is a tool of the operator", name).WithHint("add --mode operator, or ?mode=operator"))
	}
	answer(w, outcome)
}

func (a api) operatorHas(name string) bool {
	caller := tool.Caller{Mode: tool.Operator, Door: tool.HTTP}
	return slices.ContainsFunc(a.gateOf(caller).List(caller), func(t tool.Definition) bool { return t.Name == name })
}
