// Package audit records who did what, as one line of JSON for each deed, in a file that only grows.
//
// An entry holds what was asked and whether it worked. It never holds what a tool returned.
package audit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/golem/golem/internal/fault"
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
	// Action is a tool's name, or another short name such as "POST /v1/command" or "agent reset".
	Action string
	// Arguments, which may be nil, are anything that marshals to JSON.
	Arguments any
	// Err is nil if it worked.
	Err  error
	Took time.Duration
}

type line struct {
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
	out := line{
		Time: e.Time.UTC().Truncate(time.Millisecond), Caller: e.Caller, Action: c.text(e.Action),
		Arguments: c.arguments(e.Arguments), OK: e.Err == nil, Millis: e.Took.Milliseconds(),
	}
	out.Sender = c.text(out.Sender)
	if e.Err != nil {
		out.Code, out.Message = fault.From(e.Err).Code, c.text(e.Err.Error())
	}
	if err := l.append(out); err != nil {
		l.report.Error("the audit log missed an entry", "action", out.Action, "error", err)
	}
}

func (l *Log) append(out line) error {
	if err := os.MkdirAll(filepath.Dir(l.path), 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(l.path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer f.Close()
	var text bytes.Buffer
	if torn(f) {
		text.WriteByte('\n')
	}
	enc := json.NewEncoder(&text)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(out); err != nil {
		return fmt.Errorf("encode: %w", err)
	}
	// One write, which the system appends whole, so that the lines of two processes never mix.
	_, err = f.Write(text.Bytes())
	return err
}

// torn reports whether a power cut or a full disk left the last line unfinished.
func torn(f *os.File) bool {
	info, err := f.Stat()
	if err != nil || info.Size() == 0 {
		return false
	}
	var last [1]byte
	_, err = f.ReadAt(last[:], info.Size()-1)
	return err == nil && last[0] != '\n'
}
