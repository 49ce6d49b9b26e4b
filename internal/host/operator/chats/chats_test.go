package chats

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/golem/golem/internal/mind/llm"
)

func config(home string) Config {
	return Config{Home: home, Log: slog.New(slog.DiscardHandler), Window: func(all []llm.Message) []llm.Message { return all }}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open returns a home's store and its global chat.
func open(t *testing.T, home string) (*Store, *Chat) {
	t.Helper()
	s, _, err := Open(config(home))
	must(t, err)
	return s, s.All()[0]
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(content)
}

func write(t *testing.T, content string, path ...string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(path...), []byte(content), 0o600))
}

var exchange = []llm.Message{
	Request("Alex", "what <time> is it?"),
	{Role: llm.Assistant, Reasoning: "hm", Calls: []llm.Call{{ID: "a", Name: "f", Arguments: "{}"}}, Native: &llm.Native{Provider: "p", Blocks: []byte(`[{"signature":"s"}]`)}},
	{Role: llm.Tool, CallID: "a", Name: "f", Text: "6000"},
	{Role: llm.Assistant, Text: "Noon."},
}

func homeWithExchange(t *testing.T) (home string, s *Store) {
	home = t.TempDir()
	s, global := open(t, home)
	for _, m := range exchange {
		must(t, global.Append(m))
	}
	return home, s
}

func expectContext(t *testing.T, c *Chat, want ...llm.Message) {
	t.Helper()
	if got := c.Context(); len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
		t.Errorf("the context is %+v, want %+v", got, want)
	}
}

func TestCallsAndReasoningAreKeptBesideTheModsShape(t *testing.T) {
	home, _ := homeWithExchange(t) // and no Save, as after a crash
	for range 2 {
		_, global := open(t, home)
		expectContext(t, global, exchange...)
	}
	const want = `{ "version": 1, "global": { "model": null, "systemPrompt": null, "userPrompt": null, "context": [ ` +
		`"[user][source:Alex] what <time> is it?", "[assistant] Noon." ] }, "privateChats": [], "currentByOwner": {} }`
	if got := strings.Join(strings.Fields(read(t, home, FileName)), " "); got != want {
		t.Errorf("chats.json is %s", got)
	}
}

func TestALineThatACrashCutShortIsDropped(t *testing.T) {
	home, _ := homeWithExchange(t)
	whole, stale := read(t, home, historyDir, "global.jsonl"), read(t, home, FileName)
	for _, lost := range []int{1, 2, 30} {
		write(t, whole[:len(whole)-lost], home, historyDir, "global.jsonl")
		write(t, stale, home, FileName)
		write(t, "{", home, ".chats.json.123")
		_, global := open(t, home)
		must(t, global.Append(exchange[3]))
		_, global = open(t, home)
		expectContext(t, global, exchange...)
		if _, err := os.Stat(filepath.Join(home, ".chats.json.123")); err == nil {
			t.Error("half a file is still there")
		}
	}
}

func TestABrokenHistoryIsNamedAndLeftAlone(t *testing.T) {
	home, _ := homeWithExchange(t)
	broken := strings.Replace(read(t, home, historyDir, "global.jsonl"), `"hm"`, `hm`, 1)
	write(t, broken, home, historyDir, "global.jsonl")
	if _, _, err := Open(config(home)); !strings.Contains(fmt.Sprint(err), "global.jsonl:3") || read(t, home, historyDir, "global.jsonl") != broken {
		t.Error(err)
	}
}

func TestAnEditWhileGolemIsStoppedWins(t *testing.T) {
	home, s := homeWithExchange(t)
	must(t, s.Save())
	write(t, `{"global": {"context": ["[user] hi", "[tool] x"]}}`, home, FileName)
	_, global := open(t, home)
	expectContext(t, global, llm.Message{Role: llm.User, Text: "hi"}, llm.Message{Role: llm.Notice, Source: FileName, Text: "[tool] x"})
	if history, err := global.History(3); err != nil || !reflect.DeepEqual(history, exchange[1:]) {
		t.Errorf("the history is %+v, %v", history, err)
	}
}

func TestWithoutItsHistoryAChatKeepsItsLines(t *testing.T) {
	home, s := homeWithExchange(t)
	must(t, s.Save())
	must(t, os.RemoveAll(filepath.Join(home, historyDir)))
	_, global := open(t, home)
	expectContext(t, global, exchange[0], exchange[3])
}

func TestAnEditWhileGolemRunsIsSetAside(t *testing.T) {
	home, s := homeWithExchange(t)
	write(t, "{ half typed", home, FileName)
	must(t, s.Save())
	if aside, _ := filepath.Glob(filepath.Join(home, "*.edited")); len(aside) != 1 || read(t, aside[0]) != "{ half typed" {
		t.Errorf("set aside: %q", aside)
	}
}

func TestAChatThatWasRemovedComesBackEmpty(t *testing.T) {
	home := t.TempDir()
	s, _ := open(t, home)
	c, err := s.Create("Steve", "build")
	must(t, err)
	must(t, c.Append(exchange[0]))
	write(t, `{"currentByOwner": {"steve": "build"}}`, home, FileName)
	s, global := open(t, home)
	if s.Current("Steve") != global {
		t.Error("Steve is not back in the global chat")
	}
	c, err = s.Create("Steve", "build")
	must(t, err)
	expectContext(t, c)
}

func TestAScratchStoreWritesNothing(t *testing.T) {
	home, _ := homeWithExchange(t)
	before, scratch := read(t, home, FileName)+read(t, home, historyDir, "global.jsonl"), config(home)
	scratch.Scratch = true
	s, _, err := Open(scratch)
	must(t, err)
	must(t, s.All()[0].Append(exchange[0]))
	must(t, s.Save())
	if expectContext(t, s.All()[0], exchange[0]); read(t, home, FileName)+read(t, home, historyDir, "global.jsonl") != before {
		t.Error("the home was changed")
	}
}

func TestEachSaveCoversWhatCameBeforeIt(t *testing.T) {
	home := t.TempDir()
	s, _ := open(t, home)
	var all sync.WaitGroup
	for i := range 20 {
		all.Go(func() {
			c, err := s.Create(fmt.Sprint("p", i), "own")
			if err == nil {
				err = c.Configure(func(o *Overrides) { o.UserPrompt = new(fmt.Sprint("mine ", i)) })
			}
			if content, _ := os.ReadFile(s.path()); err != nil || !strings.Contains(string(content), fmt.Sprintf(`"mine %d"`, i)) {
				t.Errorf("chat %d is not in the file: %v", i, err)
			}
		})
	}
	all.Wait()
}

func TestHugeContextsLeaveAFileThatCanBeRead(t *testing.T) {
	lines := toLines([]llm.Message{Request("a", strings.Repeat("\x01", 200)), exchange[0], exchange[3]}, 1000)
	if len(lines) != 2 || lines[1] != "[assistant] Noon." {
		t.Errorf("%q", lines)
	}
}
