package secret

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/zalando/go-keyring"
	"golang.org/x/oauth2"

	"github.com/golem/golem/internal/fault"
)

func TestKeyringSource(t *testing.T) {
	keyring.MockInit()
	if err := ToKeyring(t.Context(), "openai", New("sk-1\n")); err != nil {
		t.Fatal(err)
	}
	if got, err := Parse("keyring:openai", "").Resolve(t.Context()); err != nil || got.Reveal() != "sk-1" {
		t.Errorf("got %q, %v", got.Reveal(), err)
	}
	if _, err := FromKeyring(t.Context(), "other"); !fault.Is(err, fault.NotFound) {
		t.Errorf("a missing entry gave %v", err)
	}
	if _, err := Parse("keyring:other", "").Resolve(t.Context()); !fault.Is(err, Unavailable) || !strings.Contains(fault.From(err).Hint, `service "golem"`) {
		t.Errorf("a missing source gave %v", err)
	}
	keyring.MockInitWithError(errors.New("no session bus"))
	if _, err := FromKeyring(t.Context(), "openai"); !fault.Is(err, Unavailable) || !strings.Contains(fault.From(err).Hint, "env:NAME") {
		t.Errorf("a missing keyring gave %v", err)
	}
}

func TestLockedKeyringIsGivenUpOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		unlocked := make(chan struct{})
		defer close(unlocked)
		_, err := askKeyring(t.Context(), "openai", func() (string, error) { <-unlocked; return "late", nil })
		if !fault.Is(err, Unavailable) {
			t.Errorf("got %v", err)
		}
	})
}

func TestSecretManagerSource(t *testing.T) {
	const token = "ya29.canary"
	payload := func(text, summed string) string {
		sum := crc32.Checksum([]byte(summed), crc32.MakeTable(crc32.Castagnoli))
		return fmt.Sprintf(`{"payload":{"data":%q,"dataCrc32c":"%d"}}`, base64.StdEncoding.EncodeToString([]byte(text)), sum)
	}
	answers := map[string]string{
		"/v1/projects/p/secrets/key/versions/latest:access":     payload("newest\n", "newest\n"),
		"/v1/projects/p/secrets/key/versions/2:access":          `{"payload":{"data":"c2Vjb25k"}}`,
		"/v1/projects/p/secrets/damaged/versions/latest:access": payload("canary", "other"),
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer, ok := answers[r.URL.Path]
		if !ok || r.Header.Get("Authorization") != "Bearer "+token {
			w.WriteHeader(http.StatusForbidden)
			answer = `{"error":{"message":"Permission denied to ` + token + `"}}`
		}
		fmt.Fprint(w, answer)
	}))
	defer server.Close()
	gcp := manager{endpoint: server.URL, tokens: func(context.Context) (oauth2.TokenSource, error) {
		return oauth2.StaticTokenSource(&oauth2.Token{AccessToken: token}), nil
	}}
	check := func(resource, want string) {
		t.Helper()
		value, err := Parse("gcp-secret:"+resource, "").resolve(t.Context(), gcp)
		got := value.Reveal()
		if fault.Is(err, Unavailable) {
			got = fault.From(err).Line()
		}
		if !strings.Contains(got, want) || strings.Contains(got, "canary") {
			t.Errorf("%s gave %q, %v; want %q", resource, got, err, want)
		}
	}
	check("projects/p/secrets/key", "newest")
	check("projects/p/secrets/key/versions/2", "second")
	check("projects/p/secrets/damaged", "is damaged")
	check("projects/p/secrets/other", "HTTP 403")
	check("key", "projects/PROJECT/secrets/NAME")
	check("projects/../secrets/key", "projects/PROJECT/secrets/NAME")
	gcp.tokens = func(context.Context) (oauth2.TokenSource, error) { return nil, errors.New("no default credentials") }
	check("projects/p/secrets/key", "application-default login")
}
