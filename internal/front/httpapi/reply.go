package httpapi

import (
	"cmp"
	"encoding/json"
	"net/http"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/rcon"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/mind/workflow"
)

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

// routeStatuses adds to [statuses], for the routes that call no tool.
var routeStatuses = map[fault.Code]int{
	Disabled:            http.StatusForbidden,
	fault.NotFound:      http.StatusNotFound,
	fault.Busy:          http.StatusConflict,
	workflow.Busy:       http.StatusConflict,
	rcon.Unreachable:    http.StatusBadGateway,
	rcon.WrongPassword:  http.StatusBadGateway,
	rcon.OutcomeUnknown: http.StatusGatewayTimeout,
	fault.Timeout:       http.StatusGatewayTimeout,
	llm.Unreachable:     http.StatusBadGateway,
	llm.Unauthorized:    http.StatusBadGateway,
	llm.OutOfCredit:     http.StatusBadGateway,
	llm.RateLimited:     http.StatusBadGateway,
	llm.Refused:         http.StatusBadGateway,
	llm.Unavailable:     http.StatusBadGateway,
	llm.CutShort:        http.StatusBadGateway,
}

// object is a JSON reply.
type object = map[string]any

// orNone makes a list that is nil encode as [].
func orNone[T any](list []T) []T { return append([]T{}, list...) }

func succeed(w http.ResponseWriter, body any) error {
	reply(w, http.StatusOK, body)
	return nil
}

func fail(w http.ResponseWriter, err error) {
	failure := fault.From(err)
	status := cmp.Or(routeStatuses[failure.Code], statuses[failure.Code], http.StatusUnprocessableEntity)
	reply(w, status, object{"ok": false, "error": failure})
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
