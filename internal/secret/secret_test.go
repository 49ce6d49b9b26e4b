package secret_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/secret"
)

func TestSecretNeverPrints(t *testing.T) {
	value, source := secret.New("canary"), secret.Parse("canary", "")
	holder := struct {
		Value, value   secret.Value
		Source, source secret.Source
	}{value, value, source, source}
	var out bytes.Buffer
	for _, v := range []any{value, &value, source, holder, &holder} {
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%d"} {
			fmt.Fprintf(&out, verb, v)
		}
		if err := json.NewEncoder(&out).Encode(v); err != nil {
			t.Fatal(err)
		}
		slog.New(slog.NewTextHandler(&out, nil)).Info("", "key", v)
		slog.New(slog.NewJSONHandler(&out, nil)).Info("", "key", v)
	}
	if strings.Contains(out.String(), "canary") || !strings.Contains(out.String(), "[secret]") {
		t.Error(out.String())
	}
}

func TestSources(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("GOLEM_TEST_KEY", "from-env\n")
	for name, content := range map[string]string{"key": "\ufefffrom-file\r\n", "wide": "\xff\xfek\x001\x00", "two": "canary\nb", "empty": ""} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for text, want := range map[string]string{
		"sk-1": "sk-1", "user:pass": "user:pass", "": "", "env": "env",
		"env:GOLEM_TEST_KEY": "from-env", "ENV: GOLEM_TEST_KEY": "from-env",
		"file:key": "from-file", "file:" + filepath.Join(dir, "key"): "from-file", "file:wide": "k1",
	} {
		if got, err := secret.Parse(text, dir).Resolve(t.Context()); err != nil || got.Reveal() != want {
			t.Errorf("%q gave %q, %v", text, got.Reveal(), err)
		}
	}
	for _, text := range []string{"env:GOLEM_TEST_UNSET", "file:absent", "file:two", "file:empty", "file:"} {
		_, err := secret.Parse(text, dir).Resolve(t.Context())
		if !fault.Is(err, secret.Unavailable) || !strings.HasPrefix(err.Error(), text) || strings.Contains(err.Error(), "canary") {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestScrub(t *testing.T) {
	got := secret.Scrub("max sk-a/b+c=12 at ?key=sk-a%2Fb%2Bc%3D12, sk-a/b+c=1234 and x",
		secret.New("sk-a/b+c=12"), secret.New("sk-a/b+c=1234"), secret.New("x"), secret.Value{})
	if want := "max [secret] at ?key=[secret], [secret] and [secret]"; got != want {
		t.Errorf("got %q", got)
	}
}
