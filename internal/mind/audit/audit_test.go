package audit_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/audit"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/secret"
)

func open(t *testing.T, home string) *audit.Log {
	return audit.New(home, slog.New(slog.NewTextHandler(t.Output(), nil)))
}

func read(t *testing.T, home string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(home, audit.FileName))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestCallsAreRecordedWithoutTheirOutput(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		type args struct {
			Who string `json:"who"`
		}
		home := t.TempDir()
		gate := tool.NewGate(tool.New(tool.Spec{Name: "kick", Modes: []tool.Mode{tool.Operator}}, func(_ context.Context, _ *tool.Call, a args) (tool.Result, error) {
			if a.Who == "Ann" {
				return tool.Result{}, fault.New(fault.Denied, "not her")
			}
			return tool.Result{Text: "Kicked."}, nil
		}))
		gate.Observers = append(gate.Observers, open(t, home).Observe)
		for _, who := range []string{`Eve\n{}`, "Ann"} {
			caller := tool.Caller{Mode: tool.Operator, Door: tool.Agent, Chat: "global", Sender: "steve"}
			gate.Call(t.Context(), tool.Request{Caller: caller, Name: "kick", Arguments: json.RawMessage(`{"who":"` + who + `"}`)})
		}
		const start = `{"time":"2000-01-01T00:00:00Z","mode":"operator","door":"agent","chat":"global","sender":"steve","action":"kick",`
		const want = start + `"arguments":{"who":"Eve\n{}"},"ok":true,"ms":0}` + "\n" +
			start + `"arguments":{"who":"Ann"},"ok":false,"code":"denied","message":"not her","ms":0}` + "\n"
		if got := read(t, home); got != want {
			t.Errorf("got %s", got)
		}
	})
}

func TestSecretsAreMasked(t *testing.T) {
	home := t.TempDir()
	log := open(t, home)
	log.Hide(secret.New("hunter2-known"))
	for _, arguments := range []string{
		`{"command": "say hunter2-known"}`, `{"patch": [{"api.bearerToken": "hunter2"}]}`, `{"command": "/login hunter2"}`,
		`{"command": "authme register Ann hunter2"}`, `{"url": "https://ann:hunter2@site.test/"}`, `{"url": "https://site.test/?a=1&api_key=hunter2"}`,
		`{"password": "hunter2`,
	} {
		log.Write(audit.Entry{Action: "call", Arguments: json.RawMessage(arguments), Err: fmt.Errorf("refused %s", "hunter2-known")})
	}
	log.Write(audit.Entry{Action: "call", Arguments: map[string]string{"command": "say please login soon"}})
	if got := read(t, home); strings.Contains(got, "hunter2") || strings.Count(got, "\n") != 8 || !strings.Contains(got, "say please login soon") {
		t.Errorf("got %s", got)
	}
}

func TestEntryIsBounded(t *testing.T) {
	home := t.TempDir()
	long := strings.Repeat("长", 3000)
	open(t, home).Write(audit.Entry{Action: long, Arguments: strings.Split(long+long, ""), Err: fmt.Errorf("%s", long)})
	if got := read(t, home); len(got) > 10_000 || !json.Valid([]byte(got)) {
		t.Errorf("got %d bytes", len(got))
	}
}

func TestLogOnlyGrowsPastATornLineAndRivalWriters(t *testing.T) {
	home := t.TempDir()
	const torn = `{"time":"2000`
	if err := os.WriteFile(filepath.Join(home, audit.FileName), []byte(torn), 0o600); err != nil {
		t.Fatal(err)
	}
	var all sync.WaitGroup
	for range 20 {
		all.Go(func() { open(t, home).Write(audit.Entry{Action: "early"}) })
	}
	all.Wait()
	log := open(t, home)
	log.Write(audit.Entry{Action: "last"})
	if entries, err := log.Tail(100); err != nil || len(entries) != 21 || !strings.HasPrefix(read(t, home), torn+"\n") {
		t.Errorf("got %d entries, %v", len(entries), err)
	}
	if entries, _ := log.Tail(1); len(entries) != 1 || !strings.Contains(string(entries[0]), "last") {
		t.Errorf("the latest is %s", entries)
	}
}

func TestEntryThatCannotBeWrittenIsReported(t *testing.T) {
	home := t.TempDir()
	if err := os.Mkdir(filepath.Join(home, audit.FileName), 0o700); err != nil {
		t.Fatal(err)
	}
	var report strings.Builder
	audit.New(home, slog.New(slog.NewTextHandler(&report, nil))).Write(audit.Entry{Action: "kick"})
	if !strings.Contains(report.String(), "missed an entry") {
		t.Errorf("got %q", report.String())
	}
}
