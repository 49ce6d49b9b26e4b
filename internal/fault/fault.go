// Package fault is the failure that Golem reports to a person or a model: a stable code, what
// happened, and what to try next.
package fault

import (
	"context"
	"errors"
	"fmt"
)

// Code names a kind of failure. Programs switch on it, so a released code never changes.
type Code string

// Codes that every wing uses. A package declares further ones beside the code that returns them.
const (
	BadArgument Code = "bad_argument"
	NotFound    Code = "not_found"
	Denied      Code = "denied"
	Timeout     Code = "timeout"
	Cancelled   Code = "cancelled"
	// Busy means that someone else holds what was asked for.
	Busy Code = "busy"
	// Failed is the code of an error that was given no other.
	Failed Code = "failed"
)

// Error is a failure with its way forward.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"`
	cause   error
}

// New formats a failure as fmt.Errorf does, %w included.
func New(code Code, format string, args ...any) *Error {
	cause := fmt.Errorf(format, args...)
	return &Error{Code: code, Message: cause.Error(), cause: cause}
}

// WithHint returns the failure together with what to try next.
func (e *Error) WithHint(format string, args ...any) *Error {
	hinted := *e
	hinted.Hint = fmt.Sprintf(format, args...)
	return &hinted
}

// Error leaves out the hint, so that wrapping keeps it at the end; Line shows both.
func (e *Error) Error() string { return e.Message }

func (e *Error) Unwrap() error { return e.cause }

// Line returns the message and the hint as one line for a terminal.
func (e *Error) Line() string {
	if e.Hint == "" {
		return e.Message
	}
	return e.Message + "; " + e.Hint
}

// From describes any non-nil error as a failure: its whole message, with the code and hint of the
// first failure that it wraps.
func From(err error) *Error {
	described := &Error{Code: Failed, Message: err.Error(), cause: err}
	switch inner, ok := errors.AsType[*Error](err); {
	case ok:
		described.Code, described.Hint = inner.Code, inner.Hint
	case errors.Is(err, context.Canceled):
		described.Code = Cancelled
	case errors.Is(err, context.DeadlineExceeded):
		described.Code = Timeout
	}
	return described
}

// Is reports whether err is a failure with the given code.
func Is(err error, code Code) bool { return err != nil && From(err).Code == code }
