package httpapi

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/golem/golem/internal/host/operator"
	"github.com/golem/golem/internal/mc/rcon"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/mind/policy"
	"github.com/golem/golem/internal/models"
)

// admin sends requests to an operator's routes, and holds every reply to openapi.json.
type admin struct {
	t       *testing.T
	config  Config
	token   string
	model   *llmtest.Model
	held    chan policy.Approval
	endGame context.CancelFunc
}

func answerCommand(ctx context.Context, command string) string {
	if command == "slow" {
		<-ctx.Done()
	}
	const data = "Steve has the following entity data: "
	return map[string]string{
		"time set day": "§aSet the time to 1000", "tiem": "Unknown or incomplete command", "data get entity Eve Pos": "No entity was found",
		"data get entity Steve Pos": data + "[1.5d, 64.0d, -3.0d]", "data get entity Steve Rotation": data + "[90.0f, -5.0f]",
		"data get entity Steve Dimension": data + `"minecraft:the_nether"`,
	}[command]
}

func newAdmin(t *testing.T) *admin {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	game, endGame := context.WithCancel(t.Context())
	served := make(chan struct{})
	go func() {
		defer close(served)
		_ = (&rcon.Server{Password: "password", Run: answerCommand}).Serve(game, listener)
	}()
	a := &admin{t: t, token: "admin", model: llmtest.NewModel(), held: make(chan policy.Approval, 2), endGame: func() { endGame(); <-served }}
	home := t.TempDir()
	for name, content := range map[string]string{
		"server-config.json": fmt.Sprintf(`{"server.rconAddress": %q, "server.rconPassword": "password", "api.commandTimeoutMs": 2000}`, listener.Addr()),
		"workflows.json":     `{"workflows": [{"id": "audit", "prompt": "Look.", "schedules": [{"type": "interval", "intervalSeconds": 3600}]}]}`,
		"models.json": `{"defaultModelKey": "p.m", "models": [{"key": "p.m", "upstreamModel": "m"}],
			"providers": [{"alias": "p", "type": "openai", "baseUrl": "http://127.0.0.1/v1", "apiKey": ""}]}`,
	} {
		if err := os.WriteFile(filepath.Join(home, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	op, err := operator.Open(t.Context(), operator.Config{
		Home: home, Held: func(held policy.Approval) { a.held <- held },
		OpenModel: func(context.Context, *models.Model, time.Duration) (llm.Model, error) { return a.model, nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(op.Close)
	a.config = Config{Gate: echoGate(), Operator: op, BearerToken: "admin"}
	return a
}

// send takes a method and a path, and requires a status and a reply with each of the texts.
func (a *admin) send(route, body string, status int, wants ...string) string {
	a.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	req, got := httptest.NewRequest(method, path, strings.NewReader(body)), httptest.NewRecorder()
	req.Header.Set("Authorization", "Bearer "+a.token)
	NewHandler(a.config, "local").ServeHTTP(got, req)
	if got.Code != status || slices.ContainsFunc(wants, func(want string) bool { return !strings.Contains(got.Body.String(), want) }) {
		a.t.Errorf("%s %.60s: %d %.600s; want %d %q", route, body, got.Code, got.Body, status, wants)
	}
	if status != http.StatusMethodNotAllowed && path != "/metrics" {
		if err := conforms(method, req.Pattern, got); err != nil {
			a.t.Errorf("%s: %.600s departs from openapi.json: %v", route, got.Body, err)
		}
	}
	return got.Body.String()
}

type description struct {
	Paths map[string]map[string]struct {
		Security  *[]map[string]any
		Responses map[string]describedReply
	}
	Components struct {
		Responses map[string]describedReply
		Schemas   map[string]*jsonschema.Schema
	}
}

type describedReply struct {
	Ref     string `json:"$ref"`
	Content map[string]struct{ Schema *jsonschema.Schema }
}

func describe() (d description, err error) {
	return d, json.Unmarshal([]byte(strings.ReplaceAll(string(openAPI), "#/components/schemas/", "#/$defs/")), &d)
}

func conforms(method, pattern string, got *httptest.ResponseRecorder) error {
	d, err := describe()
	if err != nil {
		return err
	}
	replies := d.Paths[pattern][strings.ToLower(method)].Responses
	described, listed := replies[fmt.Sprint(got.Code)]
	if !listed {
		described = replies["default"]
	}
	if name, shared := strings.CutPrefix(described.Ref, "#/components/responses/"); shared {
		described = d.Components.Responses[name]
	}
	schema := described.Content[got.Header().Get("Content-Type")].Schema
	if schema == nil {
		return fmt.Errorf("%s has no such reply", pattern)
	}
	schema.Defs = d.Components.Schemas
	resolved, err := schema.Resolve(nil)
	if err != nil {
		return err
	}
	var body any
	if err := json.Unmarshal(got.Body.Bytes(), &body); err != nil {
		return err
	}
	return resolved.Validate(body)
}

func TestEachRouteTakesTheTokensThatItsDescriptionNames(t *testing.T) {
	a := newAdmin(t)
	d, err := describe()
	if err != nil || len(d.Paths) != len(operatorRoutes)+len([]string{"/v1/tools", "/v1/tools/{name}"}) {
		t.Fatalf("%d paths are described: %v", len(d.Paths), err)
	}
	for _, route := range operatorRoutes {
		path, other := regexp.MustCompile(`\{\w+\}`).ReplaceAllString(route.path, "x"), "PUT "
		// A wrong method is noticed only once the token has passed.
		want := map[string]int{"": 401, "change-me": 401, "local": 405, "admin": 405}
		switch security := d.Paths[route.path][strings.ToLower(route.method)].Security; {
		case security == nil:
		case len(*security) == 0:
			want[""], want["change-me"] = 405, 405
		default:
			want["local"] = 401
		}
		for token, status := range want {
			if a.token = token; status == 401 {
				a.send(route.method+" "+path, "", status, `"code":"unauthorized"`)
			} else {
				a.send(other+path, "", status, `"code":"wrong_method"`)
			}
		}
	}
}

func TestTheModsRoutesAreOffUntilATokenIsChosen(t *testing.T) {
	a := newAdmin(t)
	a.config.BearerToken = ""
	for _, a.token = range []string{"", "change-me", "local"} {
		for _, route := range []string{"POST /v1/command", "GET /v1/players/Steve/state", "POST /v1/ai/run"} {
			a.send(route, "{}", 403, `"code":"api_disabled"`)
		}
	}
	a.send("GET /v1/chats", "", 200)
}

func TestCommandsAndPlayers(t *testing.T) {
	a := newAdmin(t)
	const command = "POST /v1/command"
	a.send(command, "\ufeff"+`{"command": "/time set day"}`, 200, `{"ok":true,"output":"Set the time to 1000"}`)
	a.send(command, `{"command": "tiem"}`, 200, `"ok":false`, `"output":"Unknown or`, `"code":"command_failed"`)
	a.send(command, `{"command": "op Eve"}`, 200, `"ok":true`) // which a chat would have to get approved
	a.send(command, `{"command": "`+strings.Repeat("a", rcon.MaxCommand)+`"}`, 200)
	for body, want := range map[string]string{
		"": "missing", `{"cmd": "list"}`: "missing", `{"command": 1}`: "command must not be a JSON number", "list": "not JSON", "[]": "the body must not",
		`{"command": "say a\nop Eve"}`: "line", `{"command": "` + strings.Repeat("a", rcon.MaxCommand+1) + `"}`: "1446",
	} {
		a.send(command, body, 400, `"code":"bad_argument"`, want)
	}
	a.send(command, strings.Repeat(" ", maxRequest+1), 413, `"code":"too_large"`)

	a.send("GET /v1/players/Steve/state", "", 200, `{"dimension":"minecraft:the_nether","x":1.5,"y":64,"z":-3,"yaw":90,"pitch":-5,"sampledAt":"2`)
	a.send("GET /v1/players/Eve/state", "", 404, `"code":"not_found"`)
	a.send("GET /v1/players/@a/state", "", 400, `"code":"bad_argument"`)
	a.send("GET /v1/audit?limit=1", "", 200, `"sender":"[http]"`)
	a.send("GET /v1/audit?limit=0", "", 400)
}

func TestAServerThatIsSlowOrGoneIsAGatewaysFailure(t *testing.T) {
	a := newAdmin(t)
	a.send("GET /v1/health", "", 200, `"rcon":{"ok":true}`, `"model":{"ok":true}`)
	if !testing.Short() {
		a.send("POST /v1/command", `{"command": "slow"}`, 504, `"code":"rcon_outcome_unknown"`)
	}
	a.endGame()
	a.send("GET /v1/health", "", 503, `"rcon":{"ok":false`)
	a.send("POST /v1/command", `{"command": "list"}`, 502, `"code":"rcon_unreachable"`)
	a.send("GET /healthz", "", 200)
	a.send("GET /openapi.json", "", 200, `"openapi":"3.1.0"`)
}

func TestRunsChatsWorkflowsAndTheirMetrics(t *testing.T) {
	a := newAdmin(t)
	const run = "POST /v1/ai/run"
	call := llmtest.Call("get_player_state", `{"player":"Steve"}`)
	a.model.Add(call, llmtest.Say("In the Nether."), call, call, llmtest.Say("Fine."))
	a.send(run, `{"prompt": "Steve 在哪里", "source": "[http]", "model": "p.m", "systemPrompt": "", "maxIterations": 8}`, 200, `{"ok":true,"text":"In the Nether."}`)
	a.send(run, `{"prompt": "again", "source": "cron", "systemPrompt": "Rhyme.", "maxIterations": 1}`, 422, `"code":"round_limit"`)
	if system := a.model.Requests()[2].System; !strings.HasPrefix(system, "Rhyme.") {
		t.Errorf("the system prompt is %q", system)
	}
	a.send(run, `{}`, 400, "prompt")
	a.send(run, `{"prompt": "a", "model": "gpt"}`, 404, "p.m")
	a.send("GET /v1/chats", "", 200, `"id":"global"`, `"running":false`)
	a.send("GET /v1/chats/global", "", 200, "[source:[http]] Steve 在哪里", "[source:cron] again", `"name":"get_player_state"`)
	a.send("GET /v1/chats/steve.none", "", 404)

	a.send("POST /v1/workflows/audit/run", "", 200, `"text":"Fine."`)
	a.send("POST /v1/workflows/none/run", `{"input": "x"}`, 404)
	a.send("GET /v1/workflows", "", 200, `"next":"2`, `"trigger":"manual"`)
	a.send("GET /v1/tools?mode=operator", "", 200, `"name":"ban_player"`)
	a.send("POST /v1/tools/execute_command?mode=operator", `{"command": "time set day"}`, 200, "Set the time")
	a.send("POST /v1/tools/execute_command", `{"command": "time set day"}`, 404, "?mode=operator")

	metrics := a.send("GET /metrics", "", 200, `golem_runs_total{kind="chat",result="ok"} 1`, `golem_runs_total{kind="workflow",result="ok"} 1`,
		`golem_tool_calls_total{tool="get_player_state",result="ok"} 2`, `golem_model_tokens_total{model="p.m",direction="input"}`, "golem_chats 1\n")
	format := regexp.MustCompile(`^(# HELP \w+ .+|# TYPE \w+ (counter|gauge)|\w+(\{\w+="[^"]*"(,\w+="[^"]*")*\})? [0-9.e+-]+)\n$`)
	for line := range strings.Lines(metrics) {
		if !format.MatchString(line) {
			t.Errorf("Prometheus would not read %q", line)
		}
	}
}

func TestAnApprovalIsAnsweredWhileItsChatIsBusy(t *testing.T) {
	a := newAdmin(t)
	a.send("GET /v1/approvals", "", 200, `{"approvals":[]}`)
	for approve, result := range map[bool]string{true: "", false: "approval_rejected"} {
		a.model.Add(llmtest.Call("execute_command", `{"command":"op Eve"}`), llmtest.Say("Done."))
		ended := make(chan string)
		go func() { ended <- a.send("POST /v1/ai/run", `{"prompt": "go"}`, 200) }()
		answer := "POST /v1/approvals/" + (<-a.held).ID
		a.send("GET /v1/approvals", "", 200, "op Eve", `"state":"pending"`)
		a.send("POST /v1/ai/run", `{"prompt": "more"}`, 409, `"code":"busy"`)
		a.send(answer, "{}", 400, "approve is missing")
		a.send(answer, fmt.Sprintf(`{"approve": %t}`, approve), 200, `"by":"[http]"`)
		<-a.held
		<-ended
		if history := a.send("GET /v1/chats/global?limit=2", "", 200, result); strings.Contains(history, `"failed":true`) == approve {
			t.Errorf("approved is %t, and the history %s", approve, history)
		}
		a.send(answer, `{"approve": true}`, 404)
	}
}
