package cli

import (
	"bufio"
	"encoding/json"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"github.com/golem/golem/internal/front/httpapi"
	"github.com/golem/golem/internal/host/doctor"
	"github.com/golem/golem/internal/mind/llm/llmtest"
)

// offered has a line for each command, flag, tool, argument and value of an enumeration.
func offered(t *testing.T) (lines []string) {
	_ = kong.Visit(kong.Must(new(commands)).Model.Node, func(v kong.Visitable, next kong.Next) error {
		if node, ok := v.(*kong.Node); ok {
			command, _, _ := strings.Cut(node.FullPath(), " (")
			lines = append(lines, command)
			for _, flag := range node.Flags {
				lines = append(lines, command+" --"+flag.Name)
			}
		}
		return next(nil)
	})
	for _, mode := range []string{"player", "operator"} {
		var listed struct {
			Tools []struct {
				Name        string
				InputSchema struct {
					Properties map[string]struct{ Enum []string }
				}
			}
		}
		if got := golem(t, t.TempDir(), "", "tools", "--mode", mode, "--json"); json.Unmarshal([]byte(got.out), &listed) != nil {
			t.Fatalf("%+v", got)
		}
		for _, tool := range listed.Tools {
			prefix := mode + " " + tool.Name
			lines = append(lines, prefix)
			for name, argument := range tool.InputSchema.Properties {
				lines = append(lines, prefix+" "+name)
				for _, value := range argument.Enum {
					lines = append(lines, prefix+" "+name+"="+value)
				}
			}
		}
	}
	return lines
}

func TestNoCommandFlagOrToolIsTakenAway(t *testing.T) {
	const path = "testdata/promised.txt"
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	now, promised := offered(t), strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' })
	for _, line := range promised {
		if !slices.Contains(now, line) {
			t.Errorf("%s is gone", line)
		}
	}
	all := slices.Compact(slices.Sorted(slices.Values(append(now, promised...))))
	if *update {
		err = os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o600)
	} else if len(all) > len(promised) {
		t.Errorf("%s lacks what is new: run go test ./internal/front/cli -run TakenAway -update", path)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// inStoredFiles works in a copy of what the first release wrote, in which a path, an address and a date are filled in.
func inStoredFiles(t *testing.T) {
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS("testdata/stored-1")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(root)
	fill := strings.NewReplacer("$ROOT", filepath.ToSlash(root), "$MODEL", llmtest.NewServer(t).URL, "$TODAY", time.Now().Format(time.DateOnly))
	err := filepath.WalkDir("home", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".json" {
			return err
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(path, []byte(fill.Replace(string(content))), 0o600)
	})
	if err != nil {
		t.Fatal(err)
	}
}

// firstData returns the first line of a reply that is not the name of an event.
func firstData(t *testing.T, home, path string) string {
	var address struct{ URL, Token string }
	content, err := os.ReadFile(filepath.Join(home, httpapi.AddressFile))
	if err != nil || json.Unmarshal(content, &address) != nil {
		t.Fatalf("%s: %v", content, err)
	}
	req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address.URL+path, nil)
	req.Header.Set("Authorization", "Bearer "+address.Token)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	for lines := bufio.NewScanner(resp.Body); lines.Scan(); {
		if !strings.HasPrefix(lines.Text(), "event:") {
			return lines.Text()
		}
	}
	return ""
}

func TestAStoredHomeOpensWhole(t *testing.T) {
	inStoredFiles(t)
	const files = "server-config.json, config.json, models.json, permissions.json, workflows.json, accounts.json"
	if f := examineHome(t, "home"); f.Verdict != doctor.OK || !strings.HasSuffix(f.Detail, files) {
		t.Errorf("%+v", f)
	}
	serving(t, "home")
	for path, wants := range map[string][]string{
		"/v1/chats/global":      {"Who is online?", "One call will do.", "There are 0 of a max", "Done, 完成。"},
		"/v1/audit":             {`"action":"execute_command"`, `"action":"mc_kit_express"`},
		"/v1/workflows":         {"daily_report", "0 20 * * *", "Done, 完成。"},
		"/api/mc/accounts":      {`"name":"Ann"`},
		"/api/mc/config":        {`"owners":["Bob"]`},
		"/api/mc/spend":         {`"tokens":440`},
		"/api/mc/conversations": {`"title":"The base"`, `"input":200`},

		"/api/mc/conversations/fxyjyoa4qesr/events":                              {"Remember the base.", "One call will do.", "Done, 完成。"},
		"/api/whale-craft/express/d99b2cba-13eb-487a-9124-af4d27a1e4ca/note.txt": {"A shared file."},
	} {
		got := firstData(t, "home", path)
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %s: %s", path, want, got)
			}
		}
	}
	golem(t, "home", "", "call", "mc_kit_memory", `{"session":"fxyjyoa4qesr","action":"search","query":"base"}`).shows(t, "10 64 -3")
}

func TestAStoredRunStillVerifies(t *testing.T) {
	inStoredFiles(t)
	golem(t, "home", "", "verify", "runs/lab").shows(t, "Verified: dragon won in 1:40.200 (combat lab")
	golem(t, "home", "", "report", "runs/lab").shows(t)
}

func TestAStoredEvaluationIsNotPlayedAgain(t *testing.T) {
	inStoredFiles(t)
	golem(t, "home", "", "eval", "suite.json").shows(t, "dig   rules   1/1", "dig   random  1/1")
	if runs, err := os.ReadDir("evals/suite/runs"); err != nil || len(runs) != 2 {
		t.Errorf("%v, %v", runs, err)
	}
	golem(t, "home", "", "verify", "evals/suite/runs/rules-dig-1-01557344.001.cj3ozo").shows(t, "whole, as marked: full-playthrough.mp4 0:05.100")
}
