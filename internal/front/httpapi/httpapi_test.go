package httpapi

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
)

func echoGate() *tool.Gate {
	type args struct {
		Text string `json:"text"`
	}
	return tool.NewGate(tool.New(tool.Spec{Name: "echo", Modes: []tool.Mode{tool.Player}},
		func(_ context.Context, call *tool.Call, a args) (tool.Result, error) {
			if a.Text == "fail" {
				return tool.Result{}, fault.New("stuck", "it went wrong")
			}
			return tool.Result{Text: a.Text, Data: map[string]string{"session": call.Caller.Session}}, nil
		}))
}

func TestEveryRefusalIsJSONWithACode(t *testing.T) {
	handler := NewHandler(Config{Gate: echoGate(), BearerToken: "admin"}, "local")
	for _, c := range []struct {
		method, path, authorization, body string
		status                            int
		code                              fault.Code
	}{
		{"GET", "/v1/tools", "Bearer local", "", 200, ""},
		{"POST", "/v1/tools/echo", "bearer admin", `{"text":"hi"}`, 200, ""},
		{"GET", "/v1/tools", "", "", 401, Unauthorized},
		{"GET", "/v1/tools", "Bearer ", "", 401, Unauthorized},
		{"POST", "/v1/tools/echo", "Bearer change-me", `{"text":"hi"}`, 401, Unauthorized},
		{"GET", "/v1/tools/echo", "Bearer local", "", 405, WrongMethod},
		{"GET", "/v2", "Bearer local", "", 404, fault.NotFound},
		{"POST", "/v1/tools/ecko", "Bearer local", "{}", 404, tool.UnknownTool},
		{"POST", "/v1/tools/echo", "Bearer local", "{", 400, fault.BadArgument},
		{"POST", "/v1/tools/echo?mode=king", "Bearer local", "{}", 400, fault.BadArgument},
		{"POST", "/v1/tools/echo?mode=operator", "Bearer local", `{"text":"hi"}`, 403, fault.Denied},
		{"POST", "/v1/tools/echo", "Bearer local", `{"text":"fail"}`, 422, "stuck"},
		{"POST", "/v1/tools/echo", "Bearer local", strings.Repeat(" ", maxBody+1), 413, TooLarge},
	} {
		req := httptest.NewRequest(c.method, c.path, strings.NewReader(c.body))
		req.Header.Set("Authorization", c.authorization)
		got := httptest.NewRecorder()
		handler.ServeHTTP(got, req)
		var body struct{ Error fault.Error }
		if err := json.Unmarshal(got.Body.Bytes(), &body); err != nil || got.Code != c.status || body.Error.Code != c.code {
			t.Errorf("%s %s as %q: %d %.200s; want %d %s", c.method, c.path, c.authorization, got.Code, got.Body, c.status, c.code)
		}
	}
}

func TestOneServerHoldsAHomeAndClientsFindIt(t *testing.T) {
	home := filepath.Join(t.TempDir(), "new")
	call := func() (tool.Outcome, error) {
		return Call(t.Context(), home, tool.Player, "echo", []byte(`{"text":"<hi>","session":"b"}`))
	}
	if _, err := call(); !fault.Is(err, NotServing) {
		t.Fatalf("before the server: %v", err)
	}

	lock, err := Hold(home)
	if err != nil {
		t.Fatal(err)
	}
	defer lock.Close()
	ctx, stop := context.WithCancel(t.Context())
	ready, ended := make(chan string), make(chan error)
	config := Config{Home: home, Listen: "127.0.0.1:0", Gate: echoGate(), Ready: func(url, _ string) { ready <- url }}
	go func() { ended <- Serve(ctx, config) }()
	url := <-ready
	if outcome, err := call(); err != nil || outcome.ForModel() != "<hi>\n"+`{"session":"b"}` {
		t.Errorf("call: %q, %v", outcome.ForModel(), err)
	}
	if info, err := os.Stat(filepath.Join(home, AddressFile)); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("%s: %v, %v", AddressFile, info, err)
	}
	resp, err := http.Get(url + "/v1/tools")
	if err != nil || resp.StatusCode != http.StatusUnauthorized {
		t.Fatalf("with no token: %v, %v", resp, err)
	}
	resp.Body.Close()

	if _, err := Hold(home); !fault.Is(err, fault.Busy) {
		t.Errorf("a second server on the home: %v", err)
	}
	other := Config{Home: t.TempDir(), Listen: strings.TrimPrefix(url, "http://")}
	if err := Serve(ctx, other); !fault.Is(err, fault.Busy) {
		t.Errorf("a second server on the port: %v", err)
	}

	stop()
	if err := <-ended; err != nil {
		t.Error(err)
	}
	if _, err := call(); !fault.Is(err, NotServing) {
		t.Errorf("after the server: %v", err)
	}
}
