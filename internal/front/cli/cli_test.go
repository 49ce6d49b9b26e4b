package cli

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/server/practice"
)

var update = flag.Bool("update", false, "rewrite docs/tools.md, and add to testdata/promised.txt")

type outcome struct {
	status   int
	out, err string
}

func golem(t *testing.T, home, input string, args ...string) outcome {
	t.Helper()
	var out, errOut strings.Builder
	status := Main(t.Context(), append([]string{"--home", home}, args...), strings.NewReader(input), &out, &errOut)
	return outcome{status, out.String(), errOut.String()}
}

// oneLine requires a failure that is one line, with each of the texts.
func (o outcome) oneLine(t *testing.T, wants ...string) {
	t.Helper()
	if o.status == 0 || strings.Count(o.err, "\n") != 1 {
		t.Errorf("not one line of failure: %+v", o)
	}
	for _, want := range wants {
		if !strings.Contains(o.err, want) {
			t.Errorf("%q lacks %q", o.err, want)
		}
	}
}

func listen(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener
}

// flatWorld serves a practice world in real time, and returns its address.
func flatWorld(t *testing.T) string {
	server, err := practice.New(practice.Config{Scenario: "flat", ViewDistance: 2})
	if err != nil {
		t.Fatal(err)
	}
	listener := listen(t)
	go func() { _ = server.Serve(listener) }()
	go server.Run(t.Context())
	return listener.Addr().String()
}

// serving runs `golem serve` until the test ends.
func serving(t *testing.T, home string) {
	ctx, stop := context.WithCancel(t.Context())
	printed, out := io.Pipe()
	ended := make(chan int, 1)
	go func() {
		ended <- Main(ctx, []string{"--home", home, "serve", "--listen", "127.0.0.1:0"}, nil, out, t.Output())
		out.Close()
	}()
	t.Cleanup(func() {
		if stop(); <-ended != 0 {
			t.Error("serve failed")
		}
	})
	if _, err := bufio.NewReader(printed).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = io.Copy(io.Discard, printed) }()
}

func TestToolReferenceIsCurrent(t *testing.T) {
	const path = "../../../docs/tools.md"
	want := "# Tools\n\nThis is the output of `golem tools`. [Playing](playing.md) explains jobs, results and failures.\n\n" + golem(t, t.TempDir(), "", "tools").out
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("docs/tools.md is out of date (%v): run go test ./internal/front/cli -run ToolReference -update", err)
	}
}

func TestCallWorksOnAnEmptyHome(t *testing.T) {
	home, address := filepath.Join(t.TempDir(), "new"), flatWorld(t)
	golem(t, home, "", "call", "mc_status").oneLine(t, "golem serve")
	serving(t, home)
	for _, c := range []struct {
		input  string
		args   []string
		status int
		want   string
	}{
		{"", []string{"mc_scan"}, failed, `"code":"not_connected"`},
		{"\ufeff" + fmt.Sprintf(`{"address":%q}`, address), []string{"mc_connect", "-"}, succeeded, "as Golem"},
		{"", []string{"mc_connect", fmt.Sprintf(`{"address":%q}`, address)}, succeeded, "as Golem"},
		{"", []string{"mc_connect", fmt.Sprintf(`{"address":%q,"account":"GOLEM","session":"b"}`, address)}, failed, `session \"default\" of process`},
		{"", []string{"mc_connect", fmt.Sprintf(`{"address":%q,"account":"Clay","session":"b"}`, address)}, succeeded, `"otherPlayers":["Golem"]`},
		{"", []string{"--json", "mc_move", `{"x":1,"z":0}`}, succeeded, `{"text":"Arrived at 1 5 0.","data":{`},
		{"", []string{"mc_disconnect"}, succeeded, "left"},
		{"", []string{"mc_connect", fmt.Sprintf(`{"address":%q,"session":"b"}`, address)}, succeeded, "as Golem"},
		{"", []string{"mc_move", `{x:1}`}, failed, "bad_argument"},
	} {
		if got := golem(t, home, c.input, append([]string{"call"}, c.args...)...); got.status != c.status || !strings.Contains(got.out, c.want) {
			t.Errorf("call %v: %+v; want %s", c.args, got, c.want)
		}
	}
}

func TestChatKeepsItsHistoryAndCleansTheModelsText(t *testing.T) {
	model := llmtest.NewServer(t, llmtest.Call("mc_status", "{}"), llmtest.Say("Not \x1b[2Jonline."), llmtest.Say("Yes."))
	got := golem(t, model.Home(), "where are you?\r\n\r\nsure?\r\n", "chat")
	if got.status != 0 || got.out != "Not [2Jonline.\nYes.\n" || !strings.Contains(got.err, "> mc_status {}") {
		t.Errorf("%+v", got)
	}
	const instructions = 3 // the rules, the release note and the memory's index, each sent once
	if last := model.Requests()[2].Messages; len(last) != instructions+5 || last[instructions+4].Text != "sure?" {
		t.Errorf("the second turn sent %+v", last)
	}
}

func TestStopBreaksOffATurn(t *testing.T) {
	model := llmtest.NewServer(t, llmtest.Step{Hang: true})
	if got := golem(t, model.Home(), "think for ever\nStop!\n", "chat"); got.status != 0 || !strings.Contains(got.err, "Stopped.") {
		t.Errorf("%+v", got)
	}
}

func TestMistakesGetOneLineWithTheFix(t *testing.T) {
	home := llmtest.NewServer(t).Home()
	closed := listen(t)
	closed.Close()
	golem(t, home, "", "chat", "--join", closed.Addr().String(), "hi").oneLine(t, closed.Addr().String(), "running")
	golem(t, home, "", "chat", "--join", flatWorld(t), "--version", "1.8.9", "hi").oneLine(t, "1.8.9", "1.16.5")
	golem(t, home, "", "chat", "--model", "gpt", "hi").oneLine(t, "mock.default")
	golem(t, home, "", "tools", "mc_mvoe").oneLine(t, "mc_move")
	golem(t, home, "", "caht").oneLine(t, "chat")
	golem(t, t.TempDir(), "", "chat", "hi").oneLine(t, "models.json", "defaultModelKey")
	for file, wants := range map[string][]string{"models.json": {"models.json:2", "comma"}, "config.json": {"config.json:2"}, "server-config.json": {"server-config.json:2"}} {
		broken := llmtest.NewServer(t).Home()
		if err := os.WriteFile(filepath.Join(broken, file), []byte("{\"a\": 1\n\"b\": 2}"), 0o600); err != nil {
			t.Fatal(err)
		}
		golem(t, broken, "", "chat", "hi").oneLine(t, wants...)
	}
}

func TestDemoDoesNotTakeAModelsWord(t *testing.T) {
	model := llmtest.NewServer(t, llmtest.Say("I have built a lovely hut."))
	if got := golem(t, model.Home(), "", "demo", "--fast", "--exit"); got.status != failed || !strings.Contains(got.out, "FAIL hut") {
		t.Errorf("%+v", got)
	}
}

func TestDemoIsConfirmedByTheServer(t *testing.T) {
	if testing.Short() {
		t.Skip("a whole game")
	}
	home := t.TempDir()
	t.Chdir(t.TempDir()) // an installed program has no checkout around it, and no other program to call
	t.Setenv("PATH", "")
	got := golem(t, home, "", "demo", "--fast", "--exit")
	if got.status != 0 || !strings.Contains(got.err, "rules baseline") || !strings.Contains(got.out, "ok   hut") {
		t.Errorf("%+v", got)
	}
	if picture, err := os.ReadFile(filepath.Join(home, "workspace", ".golem", ".out", "demo.png")); !strings.HasPrefix(string(picture), "\x89PNG") {
		t.Errorf("no map was drawn: %v", err)
	}
}
