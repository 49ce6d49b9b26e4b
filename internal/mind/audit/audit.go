// Package audit records who did what, as one line of JSON for each deed, in a file that only grows.
//
// An entry holds what was asked and whether it worked. It never holds what a tool returned.
package audit

import (
	"encoding/json"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/jsonl"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/secret"
)

// FileName is the log's name in the home folder.
const FileName = "audit.jsonl"

// Entry is a deed.
type Entry struct {
	// Time is when it began. Zero means now.
	Time   time.Time
	Caller tool.Caller
	// Action is a tool's name, or another short name such as "command" or "workflow ended".
	Action string
	// Arguments, which may be nil, are anything that marshals to JSON.
	Arguments any
	// Err is nil if it worked.
	Err  error
	Took time.Duration
}

// Line is an entry as the file has it.
type Line struct {
	Time time.Time `json:"time"`
	tool.Caller
	Action    string     `json:"action"`
	Arguments any        `json:"arguments,omitempty"`
	OK        bool       `json:"ok"`
	Code      fault.Code `json:"code,omitempty"`
	Message   string     `json:"message,omitempty"`
	Millis    int64      `json:"ms"`
}

// Log is safe for concurrent use, by several processes too. It holds no file open, so it needs no closing,
// and the file may be rotated at any time.
type Log struct {
	path   string
	report *slog.Logger

	mu      sync.Mutex
	secrets []secret.Value
}

// New touches no file. An entry that cannot be written is told to report.
func New(home string, report *slog.Logger) *Log {
	return &Log{path: filepath.Join(home, FileName), report: report}
}

// Hide masks these secrets wherever they turn up in an entry from now on.
func (l *Log) Hide(secrets ...secret.Value) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.secrets = append(l.secrets, secrets...)
}

// Observe records a tool call. It is for [tool.Gate.Observers].
func (l *Log) Observe(r tool.Record) {
	e := Entry{Time: r.Started, Caller: r.Call.Caller, Action: r.Call.Tool.Name, Arguments: r.Call.Arguments, Took: r.Took}
	if r.Outcome.Failure != nil {
		e.Err = r.Outcome.Failure
	}
	l.Write(e)
}

// Write records a deed. Once it returns, the entry outlasts the process, though not a power cut.
func (l *Log) Write(e Entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e.Time.IsZero() {
		e.Time = time.Now()
	}
	c := censor{secrets: l.secrets}
	out := Line{
		Time: e.Time.UTC().Truncate(time.Millisecond), Caller: e.Caller, Action: c.text(e.Action),
		Arguments: c.arguments(e.Arguments), OK: e.Err == nil, Millis: e.Took.Milliseconds(),
	}
	out.Sender = c.text(out.Sender)
	if e.Err != nil {
		out.Code, out.Message = fault.From(e.Err).Code, c.text(e.Err.Error())
	}
	if err := jsonl.Append(l.path, out); err != nil {
		l.report.Error("the audit log missed an entry", "action", out.Action, "error", err)
	}
}

// Tail returns the latest entries as they were written, the oldest first, up to a limit.
func (l *Log) Tail(limit int) ([]json.RawMessage, error) {
	entries, err := jsonl.Tail[json.RawMessage](l.path)
	return entries[max(0, len(entries)-limit):], err
}
