package store

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/golem/golem/internal/fault"
)

func TestAFolderReplacesAndListsItsKeys(t *testing.T) {
	f, ctx := Folder(t.TempDir()), t.Context()
	for i, key := range []string{"a/2", "a/1", "a/deeper/3", "a/.being-written", "a/1"} {
		if err := f.Put(ctx, key, []byte{byte(i)}); err != nil {
			t.Fatal(err)
		}
	}
	if content, err := f.Get(ctx, "a/1"); err != nil || !slices.Equal(content, []byte{4}) {
		t.Errorf("%v, %v", content, err)
	}
	for folder, want := range map[string][]string{"a": {"a/1", "a/2"}, "b": nil} {
		if keys, err := f.List(ctx, folder); err != nil || !slices.Equal(keys, want) {
			t.Errorf("%s: %v, %v", folder, keys, err)
		}
	}
	if _, err := f.Get(ctx, "b"); !fault.Is(err, fault.NotFound) {
		t.Errorf("got %v", err)
	}
}

func TestABucketRepeatsOnlyWhatMayPassAndKeepsItsSecrets(t *testing.T) {
	var asked atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch first := asked.Add(1) == 1; {
		case r.URL.Path == "/b/p/flaky" && first:
			w.WriteHeader(http.StatusServiceUnavailable)
		case r.URL.Path == "/b/p/flaky":
			fmt.Fprint(w, "content")
		case r.URL.Path == "/b/p/moved":
			http.Redirect(w, r, "/b/p/flaky", http.StatusTemporaryRedirect)
		case r.URL.Path == "/b/p/denied":
			w.WriteHeader(http.StatusForbidden)
			fmt.Fprintf(w, "<Error><Code>SignatureDoesNotMatch</Code><Request>%s</Request></Error>", r.Header.Get("X-Amz-Security-Token"))
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	for name, value := range map[string]string{endpointVariable: server.URL, "AWS_ACCESS_KEY_ID": "id", "AWS_SECRET_ACCESS_KEY": "hush", "AWS_SESSION_TOKEN": "hush"} {
		t.Setenv(name, value)
	}
	b, err := Open("s3://b/p/")
	if err != nil {
		t.Fatal(err)
	}
	if content, err := b.Get(t.Context(), "flaky"); string(content) != "content" {
		t.Errorf("%q, %v", content, err)
	}
	for key, want := range map[string]string{"missing": "s3://b/p has no missing", "moved": "307", "denied": "403 SignatureDoesNotMatch"} {
		before := asked.Load()
		_, err := b.Get(t.Context(), key)
		if text := fmt.Sprint(err); !strings.Contains(text, want) || strings.Contains(text, "hush") || asked.Load() != before+1 || fault.Is(err, fault.NotFound) != (key == "missing") {
			t.Errorf("%s: %v, after %d requests", key, err, asked.Load()-before)
		}
	}
}

func TestAPlaceThatCannotBeUsedIsRefused(t *testing.T) {
	t.Setenv("AWS_SECRET_ACCESS_KEY", "")
	for place, want := range map[string]string{"s3://": "names no bucket", "s3://id:hush@b": "names no bucket", "s3://b": "no key", "s3://b/our evals": "a space", "gs://b": "in a folder"} {
		if _, err := Open(place); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", place, err)
		}
	}
}
