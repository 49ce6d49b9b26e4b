package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golem/golem/internal/mc/rcon"
	"github.com/golem/golem/internal/mind/llm/llmtest"
)

// operatorHome runs golem init for a server that answers each command with itself.
func operatorHome(t *testing.T, model *llmtest.Server) string {
	listener, dir, home := listen(t), t.TempDir(), model.Home()
	server := rcon.Server{Password: "rcon-secret", Run: func(_ context.Context, command string) string { return "ran " + command }}
	go func() { _ = server.Serve(t.Context(), listener) }()
	properties := fmt.Sprintf("enable-rcon=true\nrcon.password=rcon-secret\nrcon.port=%s\n", strings.TrimPrefix(listener.Addr().String(), "127.0.0.1:"))
	if err := os.WriteFile(filepath.Join(dir, "server.properties"), []byte(properties), 0o600); err != nil {
		t.Fatal(err)
	}
	got := golem(t, home, "", "init", "--server-dir", dir)
	snippets, advice, _ := strings.Cut(got.out, "For you to do")
	if got.status != 0 || !strings.Contains(snippets, `"mcpServers"`) || !strings.Contains(advice, "golem serve") || strings.Contains(advice, "mcpServers") ||
		strings.Contains(got.out, "rcon-secret") {
		t.Fatalf("%+v", got)
	}
	return home
}

func TestTheOperatorFromTheCommandLine(t *testing.T) {
	model := llmtest.NewServer(t, llmtest.Call("execute_command", `{"command":"seed"}`), llmtest.Say("It is 7."))
	home := operatorHome(t, model)
	serving(t, home)
	if got := golem(t, home, "", "call", "--mode", "operator", "execute_command", `{"command":"list"}`); got.status != 0 || !strings.Contains(got.out, "ran list") {
		t.Errorf("call: %+v", got)
	}
	if got := golem(t, home, "", "chat", "--mode", "operator", "the seed?"); got.out != "It is 7.\n" || !strings.Contains(model.Requests()[1].Messages[2].Text, "ran seed") {
		t.Errorf("chat: %+v", got)
	}
	if kept, err := os.ReadFile(filepath.Join(home, "chats.json")); err != nil || strings.Contains(string(kept), "seed") {
		t.Errorf("chats.json: %s, %v", kept, err)
	}
	golem(t, home, "", "call", "--mode", "operator", "execute_command", `{"command":"say a\nb"}`)
	lines := strings.Split(golem(t, home, "", "audit", "-n", "3").out, "\n")
	want := []string{"ok    [terminal] in global    execute_command: seed", "chat ended: the seed?", "execute_command: say a b (bad_argument: ", ""}
	if !slices.EqualFunc(lines, want, strings.Contains) {
		t.Errorf("the audit log reads %q", lines)
	}
}

// untilItHas is a writer that ends a context once it has been given a text.
type untilItHas struct {
	strings.Builder
	text string
	stop context.CancelFunc
}

func (w *untilItHas) Write(p []byte) (int, error) {
	if strings.Contains(string(p), w.text) {
		defer w.stop()
	}
	return w.Builder.Write(p)
}

func TestServeSaysAtTheStartWhetherItCanOperate(t *testing.T) {
	home := operatorHome(t, llmtest.NewServer(t))
	says := func(text string) {
		t.Helper()
		ctx, stop := context.WithTimeout(t.Context(), time.Minute)
		defer stop()
		printed := &untilItHas{text: text, stop: stop}
		if Main(ctx, []string{"--home", home, "serve", "--listen", "127.0.0.1:0"}, nil, printed, printed); !strings.Contains(printed.String(), text) {
			t.Errorf("%q lacks %q", printed, text)
		}
	}
	path := filepath.Join(home, "server-config.json")
	content, _ := os.ReadFile(path)
	if err := os.WriteFile(path, []byte(strings.Replace(string(content), "rcon-secret", "rcon-secert", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	says("refused the password; correct server.rconPassword in " + path)
	golem(t, home, "", "init")
	says("An op of level 3 or more can type `!agent help`")
	if err := os.Remove(filepath.Join(home, "models.json")); err != nil {
		t.Fatal(err)
	}
	says("the operator has no model to ask")
}

func TestTheOperatorHasAllItsTools(t *testing.T) {
	var listed struct{ Tools []struct{ Name string } }
	got := golem(t, t.TempDir(), "", "tools", "--mode", "operator", "--json")
	if err := json.Unmarshal([]byte(got.out), &listed); err != nil {
		t.Fatalf("%+v: %v", got, err)
	}
	for name := range strings.FieldsSeq(`execute_command get_player_state set_block get_block_data merge_block_data summon_entity get_entity_data
		merge_entity_data kill_entity ban_player kick_player unban_player search_web fetch_url get_item_texture call_model run_workflow mc_admin_config`) {
		if !strings.Contains(fmt.Sprint(listed), "{"+name+"}") {
			t.Errorf("%s is not in %v", name, listed)
		}
	}
}
