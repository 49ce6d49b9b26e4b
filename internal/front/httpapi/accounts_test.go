package httpapi

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/zalando/go-keyring"

	"github.com/golem/golem/internal/accounts"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/mc/auth/authtest"
)

// accountsAPI returns a function that sends "METHOD PATH", requires a status and a text, and returns the reply's id.
func accountsAPI(t *testing.T, microsoft http.RoundTripper) func(route, body string, status int, want string) string {
	keyring.MockInit()
	t.Setenv(accounts.PassphraseVariable, "")
	h, err := host.New(host.Config{Home: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.Close)
	h.Accounts.Transport = microsoft
	handler := NewHandler(Config{Gate: h.Gate, Host: h}, "token")
	return func(route, body string, status int, want string) string {
		t.Helper()
		method, path, _ := strings.Cut(route, " ")
		r, got := httptest.NewRequest(method, "http://127.0.0.1"+path, strings.NewReader(body)), httptest.NewRecorder()
		if status != http.StatusUnauthorized {
			r.Header.Set("Authorization", "Bearer token")
		}
		handler.ServeHTTP(got, r)
		if text := got.Body.String(); got.Code != status || !strings.Contains(text, want) || strings.Contains(text, authtest.Password) {
			t.Errorf("%s: %d %s, want %d and %s", route, got.Code, text, status, want)
		}
		var reply struct{ ID string }
		_ = json.Unmarshal(got.Body.Bytes(), &reply) // most have none
		return reply.ID
	}
}

func TestThePageAndTheModelSeeAccountsWithoutSecrets(t *testing.T) {
	send, y := accountsAPI(t, nil), authtest.NewYggdrasil(t)
	form := fmt.Sprintf(`{"type":"yggdrasil","server":%q,"login":%q,"password":%q,"default":true}`, y.URL, authtest.Login, authtest.Password)
	send("POST /api/mc/accounts", form, 401, "unauthorized")
	send("GET /api/mc/accounts", "", 200, `"default":"acc-00000000","servers":[]`)
	send("PATCH /api/mc/accounts/acc-00000000", `{"name":"Clay"}`, 200, `"name":"Clay"`)
	send("POST /api/mc/accounts", `{"type":"yggdrasil","password":7}`, 400, "password")
	send("POST /api/mc/accounts", strings.Replace(form, authtest.Login, "nobody", 1), 422, "sign_in_refused")
	send("POST /api/mc/accounts", form, 200, `"login":"`+authtest.Login)

	alex := fmt.Sprintf(`"name":"Alex","uuid":"%s","server":%q,"serverName":"127.0.0.1","default":true}]`, y.Players[0].ID, y.Root)
	send("POST /v1/tools/mc_accounts", `{"action":"search","query":"YGG"}`, 200, alex)
	send("POST /v1/tools/mc_accounts", `{"action":"search","query":"nobody"}`, 200, `"accounts":[]`)
	y.Calls()
	if send("POST /v1/tools/mc_accounts", `{"action":"refresh"}`, 200, alex); y.Calls() != "refresh" {
		t.Error("the session was not refreshed")
	}

	send("DELETE /api/mc/accounts/Alex", "", 200, `"default":"acc-00000000"`)
	send("DELETE /api/mc/auth-servers?url="+y.Root, "", 200, `"servers":[]`)
}

func TestThePageFollowsAMicrosoftSignIn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := authtest.NewMicrosoftInMemory(t)
		t.Setenv(accounts.RelayVariable, m.URL)
		send := accountsAPI(t, m)
		send("POST /api/mc/microsoft", "", 422, "microsoftClientId")
		send("PATCH /api/mc/config", `{"microsoftClientId":"`+authtest.ClientID+`"}`, 200, authtest.ClientID)
		begin := func() string {
			return "GET /api/mc/microsoft/" + send("POST /api/mc/microsoft", "", 200, authtest.UserCode)
		}
		m.Polls = []string{"authorization_declined"}
		replaced, declined := begin(), begin()
		send(replaced, "", 404, "replaced")
		send(declined, "", 200, `"state":"pending"`)
		time.Sleep(time.Minute)
		send(declined, "", 200, `"state":"failed","error":{"code":"sign_in_refused"`)
		accepted := begin()
		time.Sleep(time.Minute)
		send(accepted, "", 200, `"state":"done"`)
		send("GET /api/mc/accounts", "", 200, `"type":"microsoft","name":"Steve"`)
	})
}
