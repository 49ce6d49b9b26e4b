package web

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
)

func ask(method, target, etag string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(method, target, nil), httptest.NewRecorder()
	r.Header.Set("If-None-Match", etag)
	Handler().ServeHTTP(w, r)
	return w
}

func TestEverythingThatThePageNamesIsServed(t *testing.T) {
	named := regexp.MustCompile(`(?:src|href)="([^"]+)"`).FindAllStringSubmatch(ask(http.MethodGet, "/", "").Body.String(), -1)
	if len(named) < 3 {
		t.Fatalf("the page names only %v", named)
	}
	for _, match := range named {
		if got := ask(http.MethodGet, "/"+match[1], ""); got.Code != http.StatusOK {
			t.Errorf("%s: status %d; it must be relative, for a proxy may add a prefix", match[1], got.Code)
		}
	}
}

func TestEveryFileHasATypeAndThePolicy(t *testing.T) {
	files, _ := dist.ReadDir("dist")
	for _, file := range files {
		got := ask(http.MethodGet, "/"+file.Name(), "").Header()
		csp := got.Get("Content-Security-Policy")
		if got.Get("Content-Type") == "" || !strings.HasPrefix(csp, "default-src 'none'") || strings.Contains(csp, "unsafe") {
			t.Errorf("%s: %v", file.Name(), got)
		}
		if again := ask(http.MethodGet, "/"+file.Name(), got.Get("ETag")); again.Code != http.StatusNotModified {
			t.Errorf("%s: status %d for a copy that is current", file.Name(), again.Code)
		}
	}
}

func TestNothingElseIsServed(t *testing.T) {
	for _, target := range []string{"/src/main.tsx", "/dist/", "/%2e%2e/web.go", "/page.js/", "/%00"} {
		if got := ask(http.MethodGet, target, ""); got.Code != http.StatusNotFound {
			t.Errorf("%s: status %d", target, got.Code)
		}
	}
	if got := ask(http.MethodPost, "/", ""); got.Code != http.StatusMethodNotAllowed {
		t.Errorf("POST: status %d", got.Code)
	}
}
