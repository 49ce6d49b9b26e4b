package jsonl

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestTailKeepsOnlyWholeLinesOfTheEnd(t *testing.T) {
	type entry struct{ Text string }
	path := filepath.Join(t.TempDir(), "log.jsonl")
	if got, err := Tail[entry](path); got != nil || err != nil {
		t.Fatalf("a missing file gave %v, %v", got, err)
	}
	content := `{"Text":"old"}` + "\n" + `{"Text":"` + strings.Repeat("x", tailBytes) + "\"}\n\nnull\n" + `{"Text":"whole"}` + "\n" + `{"Text":"to`
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := Append(path, entry{"two\nlines"}); err != nil {
		t.Fatal(err)
	}
	if got, err := Tail[entry](path); err != nil || !slices.Equal(got, []entry{{"whole"}, {"two\nlines"}}) {
		t.Errorf("%.40q, %v", got, err)
	}
}
