package httpapi

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/models"
)

// visitor sends requests as the page does.
type visitor struct {
	t       *testing.T
	home    string
	host    *host.Host
	model   *llmtest.Model
	handler http.Handler
}

func newVisitor(t *testing.T) *visitor {
	v := &visitor{t: t, home: t.TempDir(), model: llmtest.NewModel()}
	h, err := host.New(host.Config{
		Home: v.home, Lockstep: arena.New(t, arena.Config{}).Driver,
		OpenModel: func(context.Context, *models.Model, time.Duration) (llm.Model, error) { return v.model, nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.Close)
	blank := http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})
	v.host, v.handler = h, NewHandler(Config{Home: v.home, Gate: h.Gate, Host: h, Page: blank, MCP: map[tool.Mode]http.Handler{tool.Player: blank}}, "local")
	return v
}

// try takes headers as "Name: value".
func (v *visitor) try(route, body string, headers ...string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(route, " ")
	req := httptest.NewRequest(method, path, strings.NewReader(body))
	req.Header.Set("Authorization", "Bearer local")
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		req.Header.Set(name, value)
	}
	req.Host = cmp.Or(req.Header.Get("Host"), "127.0.0.1:8787")
	got := httptest.NewRecorder()
	v.handler.ServeHTTP(got, req)
	return got
}

func (v *visitor) expect(route, body string, status int, wants ...string) string {
	v.t.Helper()
	got := v.try(route, body)
	for _, want := range append(wants, "") {
		if got.Code != status || !strings.Contains(got.Body.String(), want) {
			v.t.Fatalf("%s: %d %.900s; want %d with %s", route, got.Code, got.Body, status, want)
		}
	}
	return got.Body.String()
}

func TestTheFenceKeepsOtherSitesOut(t *testing.T) {
	v := newVisitor(t)
	v.expect("PATCH /api/mc/config", `{"trustedHosts": ["Golem.example", "192.168.1.5:8787"]}`, 200)
	for headers, want := range map[string]int{
		"Host: localhost:1": 200, "Host: [::1]:8787": 200, "Host: golem.example:444": 200, "Host: 192.168.1.5:8787": 200,
		"Host: 192.168.1.5:80": 403, "Host: other.example": 403, "Host: localhost.other.example": 403, "Host: 127.0.0.1.other.example": 403,
		"Origin: http://127.0.0.1:8787|Sec-Fetch-Site: same-origin": 200, "Origin: https://golem.example": 200,
		"Origin: http://127.0.0.1:3000": 403, "Origin: https://other.example": 403, "Origin: null": 403, "Sec-Fetch-Site: cross-site": 403,
		"Authorization: ": 401, "Authorization: Bearer change-me": 401,
	} {
		for _, route := range []string{"GET /api/mc/status", "POST /api/mc/stop", "POST /mcp"} {
			if got := v.try(route, "", strings.Split(headers, "|")...); got.Code != want {
				t.Errorf("%s with %s: %d %s", route, headers, got.Code, got.Body)
			}
		}
	}
	if linked, rebound := v.try("GET /", "", "Authorization: ", "Sec-Fetch-Site: cross-site"), v.try("GET /", "", "Host: other.example"); linked.Code != 200 || rebound.Code != 403 {
		t.Errorf("the page gives %d by a link and %d under a foreign name", linked.Code, rebound.Code)
	}
	v.expect("GET /api/mc/nothing", "", 404, "not_found")
	v.expect("GET /v1/nothing", "", 404, "not_found")
}

func TestAConversationFromStartToForcedStop(t *testing.T) {
	v := newVisitor(t)
	v.expect("POST /api/mc/models", `{"key":"a.b","upstreamModel":"m","type":"openai","baseUrl":"http://127.0.0.1:1/v1"}`, 200)
	v.model.Add(llmtest.Call("mc_connect", `{"address":"practice","account":"Clay"}`), llmtest.Step{Text: "<b>Here</b>\n\nnow", Hang: true})
	var talk host.Summary
	_ = json.Unmarshal([]byte(v.expect("POST /api/mc/conversations", "", 200)), &talk)
	path, query := "/api/mc/conversations/"+talk.ID, "?session="+talk.ID
	v.expect("GET /api/mc/map"+query, "", 422, "not_connected")
	v.expect("GET /api/mc/view"+query, "", 422, "not_connected")
	v.expect("POST "+path+"/messages", `{"text":" "}`, 400)

	server := httptest.NewServer(v.handler)
	t.Cleanup(server.Close)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, server.URL+path+"/events", nil)
	req.Header.Set("Authorization", "Bearer local")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	v.expect("POST "+path+"/messages", `{"text":"join"}`, 200, `"title":"join"`)
	for lines, streamed := bufio.NewScanner(resp.Body), ""; streamed != "<b>Here</b>\n\nnow"; {
		var event host.Event
		if !lines.Scan() {
			t.Fatalf("the stream ended after %q", streamed)
		} else if _ = json.Unmarshal([]byte(strings.TrimPrefix(lines.Text(), "data: ")), &event); event.Kind == "text" {
			streamed += event.Text
		}
	}

	v.expect("GET /api/mc/status"+query, "", 200, `"connected":true`, `"name":"Clay"`, `"armed":true`, `"inventory":[]`)
	v.expect("GET /api/mc/map"+query+"&radius=8", "", 200, `"size":17`, `"kind":"player"`)
	v.expect("GET /api/mc/map"+query+"&radius=999", "", 400)
	v.expect("GET /api/mc/sessions", "", 200, `"conversation":true`)
	v.expect("GET /api/mc/notices"+query, "", 409)
	v.expect("POST /api/mc/stop?session=other", "", 200, `"stopped":[]`)
	v.expect("GET /api/mc/conversations", "", 200, `"running":true`)
	v.expect("POST /api/mc/stop"+query, "", 200, talk.ID)
	v.expect("GET /api/mc/status"+query, "", 200, `"connected":false`, `"armed":false`, `"reconnecting":false`)
	v.expect("GET /api/mc/spend", "", 200, `"limits":{"day":{"tokens":0`)
	v.expect("PATCH "+path, `{"archived":true}`, 200, `"archived":true`, `"running":false`)
	v.expect("DELETE "+path, "", 200)
	v.expect("GET "+path+"/events", "", 404)
}

func TestSettingsChangeAtOnceOrNotAtAll(t *testing.T) {
	v := newVisitor(t)
	v.expect("PATCH /api/mc/config", `{"commandWhitelist":["/^gi.+/"],"watch":{"topicSec":5}}`, 200, `"topicSec":5`)
	for body, want := range map[string]string{
		`{"allowAllCommands":true,"viewDistance":1}`: "viewDistance", `{"allowAllComands":true}`: "allowAllCommands",
		`{"expressBase":"javascript:1"}`: "expressBase", `{"trustedHosts":["*"]}`: "trustedHosts[0]", `[]`: "the body",
	} {
		v.expect("PATCH /api/mc/config", body, 400, want)
	}
	_, gives := v.host.Settings().Commands.Allows("give Alex dirt")
	if _, teleports := v.host.Settings().Commands.Allows("tp 0 0 0"); !gives || teleports {
		t.Errorf("the whitelist is %+v", v.host.Settings().Commands)
	}
	v.expect("PATCH /api/mc/config", `{"watch":null}`, 200, `"topicSec":120`)

	for headers, want := range map[string]string{
		"Origin: https://127.0.0.1:8787":           "https://127.0.0.1:8787",
		"Referer: https://127.0.0.1:8787/a?b":      "https://127.0.0.1:8787",
		"Referer: https://other.example/":          "http://127.0.0.1:8787",
		"Host: localhost|X-Forwarded-Proto: https": "https://localhost",
	} {
		_ = v.host.Configure(configfile.Patch{"expressBase": nil})
		if v.try("PATCH /api/mc/config", `{"expressMode":"online"}`, strings.Split(headers, "|")...); v.host.Settings().ExpressBase != want {
			t.Errorf("with %s the base is %q", headers, v.host.Settings().ExpressBase)
		}
	}
}

func TestModelsAreEditedAndNoKeyComesBack(t *testing.T) {
	v := newVisitor(t)
	path := filepath.Join(v.home, models.FileName)
	if err := configfile.Replace(path, []byte(models.Starter)); err != nil {
		t.Fatal(err)
	}
	entry := func(key, host, apiKey string) string {
		return `{"key":"` + key + `","upstreamModel":"m","type":"openai","baseUrl":"https://` + host + `/v1","apiKey":"` + apiKey + `","price":{"input":1,"output":2}}`
	}
	replies := v.expect("GET /api/mc/models", "", 200, `"models":[]`) +
		v.expect("POST /api/mc/models", entry("a.one", "a.example", "sk-canary"), 200, `"default":"a.one"`, `"output":2`) +
		v.expect("POST /api/mc/models", entry("a.two", "a.example", ""), 200, `"default":"a.one"`, "a.two") +
		v.expect("POST /api/mc/models", entry("a.two", "b.example", ""), 400, "another address") +
		v.expect("POST /api/mc/models", entry("nodot", "a.example", "sk-canary"), 400, "key") +
		v.expect("PATCH /api/mc/models", `{"default":"a.three"}`, 400) +
		v.expect("PATCH /api/mc/models", `{"default":"a.two"}`, 200) +
		v.expect("DELETE /api/mc/models/a.two", "", 200, `"default":"a.one"`) +
		v.expect("DELETE /api/mc/models/a.one", "", 400, "only model")
	if file, _ := os.ReadFile(path); strings.Contains(replies, "canary") || strings.Count(string(file), "sk-canary") != 1 || strings.Contains(string(file), "change-me") {
		t.Errorf("replies %s\nfile %s", replies, file)
	}
}
