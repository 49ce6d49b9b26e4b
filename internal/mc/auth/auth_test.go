package auth_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/auth"
	"github.com/golem/golem/internal/mc/auth/authtest"
	"github.com/golem/golem/internal/secret"
)

var password = secret.New(authtest.Password)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestAddressesAreTidiedOrRefused(t *testing.T) {
	for typed, want := range map[string]string{
		" Skins.Example/api/yggdrasil/ ":                                      "https://skins.example/api/yggdrasil",
		"http://skins.example:8080":                                           "http://skins.example:8080",
		"authlib-injector:yggdrasil-server:https%3A%2F%2Fskins.example%2Fapi": "https://skins.example/api",
		"": "", "ftp://skins.example": "", "ann:hunter2@skins.example": "", "skins.example/?a": "", "two words": "",
	} {
		got, err := auth.ServerURL(typed)
		if got != want || (err != nil) != (want == "") || err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q became %q, %v", typed, got, err)
		}
	}
}

func FuzzATidyAddressStaysAsItIs(f *testing.F) {
	f.Add("Skins.example/api/")
	f.Add("authlib-injector:yggdrasil-server:http%3A%2F%2F[::1]:80/é")
	f.Fuzz(func(t *testing.T, typed string) {
		if tidy, err := auth.ServerURL(typed); err == nil {
			if again, err := auth.ServerURL(tidy); again != tidy {
				t.Errorf("%q became %q and then %q, %v", typed, tidy, again, err)
			}
		}
	})
}

func TestOnlyAnAPIIsDiscovered(t *testing.T) {
	y := authtest.NewYggdrasil(t)
	moved := serve(t, http.RedirectHandler(y.URL, http.StatusFound).ServeHTTP)
	for _, address := range []string{y.URL, y.Root + "/", moved} {
		if found, err := auth.Discover(t.Context(), address); err != nil || found.Root != y.Root {
			t.Errorf("%s led to %+v, %v", address, found, err)
		}
	}
	endless := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Authlib-Injector-API-Location", strings.TrimSuffix(r.URL.Path, "/")+"/on")
	})
	if _, err := auth.Discover(t.Context(), endless); !fault.Is(err, fault.BadArgument) || !strings.Contains(err.Error(), endless+"/on is not") {
		t.Errorf("a site without an API: %v", err)
	}
}

func TestAPasswordFollowsNoRedirect(t *testing.T) {
	y := authtest.NewYggdrasil(t)
	moved := serve(t, http.RedirectHandler(y.Root+"/authserver/authenticate", http.StatusTemporaryRedirect).ServeHTTP)
	_, err := auth.Yggdrasil{Root: moved}.SignIn(t.Context(), authtest.Login, password, "client", auth.Profile{})
	if calls := y.Calls(); !fault.Is(err, auth.Unavailable) || calls != "" {
		t.Errorf("%v, and the other server was asked for %q", err, calls)
	}
}

func TestGarbledRepliesAreNotQuoted(t *testing.T) {
	for _, reply := range []string{
		"", "<html>", "{}", "null", `{"accessToken":"t","selectedProfile":{"id":"` + authtest.Password + `"}}`,
		`{"keyPair":{"privateKey":"-----BEGIN A-----\nAAAA\n-----END A-----"}}`, `{"accessToken":"` + strings.Repeat("a", 2<<20) + `"}`,
	} {
		y := auth.Yggdrasil{Root: serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, reply) })}
		_, signInErr := y.SignIn(t.Context(), authtest.Login, password, "client", auth.Profile{})
		_, keyErr := y.Session(auth.Profile{}, password).ChatKey(t.Context())
		_, codeErr := auth.Microsoft{Relay: y.Root}.Begin(t.Context())
		for _, err := range []error{signInErr, keyErr, codeErr} {
			if !fault.Is(err, auth.Unavailable) || strings.Contains(err.Error(), authtest.Password) {
				t.Errorf("%.40q: %v", reply, err)
			}
		}
	}
}

func TestAChatKeyIsFetchedIfTheServiceHasOne(t *testing.T) {
	y := authtest.NewYggdrasil(t)
	session, err := auth.Yggdrasil{Root: y.Root}.SignIn(t.Context(), authtest.Login, password, "client", auth.Profile{})
	if err != nil {
		t.Fatal(err)
	}
	key, err := session.ChatKey(t.Context())
	if err != nil || len(key.Voucher) == 0 || key.Expires.Sub(key.RenewAt) != 8*time.Hour {
		t.Fatalf("%v, %v", key, err)
	}
	y.Do(func() { y.NoKeys = true })
	if key, err := session.ChatKey(t.Context()); key != nil || err != nil {
		t.Errorf("without keys: %v, %v", key, err)
	}
}
