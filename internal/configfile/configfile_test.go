package configfile_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
)

func TestBrokenSyntaxGivesTheLineAndNoSecret(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": 1\n\"b\": 2}":          "f.json:3:1: invalid character",
		"{\n\"key\": canary}":             "f.json:2:8: this is not valid JSON; put names and text in straight double quotes",
		"{\n\"key\": \"C:\\canary\"}":     `write \ as \\`,
		"{\n\"key\": \"canary,\n\"b\":1}": "f.json:2:",
		"{\n\"a\": [1,\n":                 "f.json:2:1: the file ends too early",
		"{\n\"a\": \"caf\xe9\"}":          "f.json:2: this is not UTF-8 text",
		" \n":                             "f.json is empty",
		strings.Repeat("[", 1<<20):        "f.json:1: nested more than 64 deep",
		strings.Repeat(" ", 17<<20):       "f.json is over 16 MiB",
	} {
		_, err := configfile.Parse("f.json", []byte(text))
		if !fault.Is(err, configfile.Invalid) {
			t.Fatalf("%.30q gave %v", text, err)
		}
		if line := fault.From(err).Line(); !strings.Contains(line, want) || strings.Contains(line, "canary") {
			t.Errorf("%.30q gave %s", text, line)
		}
	}
}

func TestBracketsInTextAreNotNesting(t *testing.T) {
	open := strings.Repeat("[", 100)
	file, err := configfile.Parse("f.json", []byte(`/*`+open+`*/ {"a": "\"`+open+`"} // `+open))
	if err != nil || file.Root().Field("a").Text("") != `"`+open {
		t.Error(err)
	}
}

func TestReplaceKeepsLinksAndPermissionsAndLeavesNothingBehind(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links and permission bits")
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	path, link := filepath.Join(dir, "new", "f.json"), filepath.Join(dir, "link")
	expect := func(content string, mode os.FileMode) {
		t.Helper()
		data, err := os.ReadFile(path)
		must(err)
		info, err := os.Stat(path)
		must(err)
		if entries, _ := os.ReadDir(filepath.Dir(path)); string(data) != content || info.Mode() != mode || len(entries) != 1 {
			t.Errorf("got %q, %v, among %v", data, info.Mode(), entries)
		}
	}
	must(configfile.Replace(path, []byte("one")))
	expect("one", 0o600)
	must(os.Chmod(path, 0o640))
	must(os.Symlink(path, link))
	must(configfile.Replace(link, []byte("two")))
	expect("two", 0o640)
}
