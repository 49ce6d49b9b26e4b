package memory

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/fault"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func put(tb testing.TB, path, content string) {
	tb.Helper()
	must(tb, os.MkdirAll(filepath.Dir(path), 0o700))
	must(tb, os.WriteFile(path, []byte(content), 0o600))
}

func prepared(tb testing.TB) Tree {
	workspace := filepath.Join(tb.TempDir(), "work")
	tree := In(workspace, "", filepath.Join(workspace, "home"))
	must(tb, tree.Prepare("v1", true))
	return tree
}

func expectRules(t *testing.T, tree Tree, want string, backups int) {
	t.Helper()
	kept, _ := filepath.Glob(tree.Path("*.bak-*"))
	if got, err := tree.Rules(); got != want || len(kept) != backups {
		t.Errorf("rules %.30q (%v) with backups %q; want %.30q with %d", got, err, kept, want, backups)
	}
}

func TestNoNameReachesTheRulesOrLeavesTheFolder(t *testing.T) {
	tree := prepared(t)
	const canary = "canary"
	must(t, tree.SetRules(canary))
	outside := filepath.Join(filepath.Dir(tree.Workspace), "outside")
	for _, path := range []string{outside, tree.Path("RULES.md.bak-1"), tree.Path("secrets/a"), filepath.Join(tree.Workspace, ".env"), filepath.Join(tree.Home, "models.json")} {
		put(t, path, canary)
	}
	names := []string{
		"RULES.md", "rules.MD", "./RULES.md", " RULES.md ", "RULES.md.", "RULES.md::$DATA", "RULES~1.MD", "RULEſ.md", "ＲＵＬＥＳ.md", "RU\u200cLES.md",
		"a/../RULES.md", `a\..\RULES.md`, ".golem/RULES.md", ".out/../RULES.md", tree.Path(RulesFile), "RULES.md.bak-1", "AGENTS.md", "notes/agents.md",
		".rules-version", "secrets/a", "../.env", ".env", "../../outside", outside, "~/x", "C:/x", "", ".", "a//b", "a\x00",
	}
	if os.Symlink(RulesFile, tree.Path("soft.md")) == nil {
		must(t, os.Symlink(".", tree.Path("here")))
		must(t, os.Symlink(outside, tree.Path("away")))
		must(t, os.Link(tree.Path(RulesFile), tree.Path("hard.md")))
		names = append(names, "soft.md", "here/RULES.md", "away", "hard.md")
	}
	for _, name := range names {
		_, _, read := tree.Read(name)
		_, source := tree.ReadSource(name)
		_, write := tree.Write(name, nil)
		_, change := tree.Change(name, func(string) (string, error) { return "", nil })
		_, remove := tree.Delete(name)
		for i, err := range []error{read, source, write, change, remove} {
			if !fault.Is(err, fault.Denied) {
				t.Errorf("%q, way %d: %v", name, i, err)
			}
		}
	}
	if content, err := tree.ReadSource("home/models.json"); err == nil {
		t.Errorf("the home gave %q", content)
	}
	files, _ := tree.List()
	if hits, _, _ := tree.Search(t.Context(), files, 10, func(line string) bool { return line == canary }); len(hits) > 0 {
		t.Errorf("a search found %v", hits)
	}
	expectRules(t, tree, canary, 1)
}

func FuzzNameIsLocalAndNotTheRules(f *testing.F) {
	for _, seed := range []string{"a/b.md", `.golem\.out\x.png`, "../x", "/w/.golem/a", "rules.md"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, given string) {
		if name, err := (Tree{Dir: "/w/.golem"}).clean(given); err == nil && (!filepath.IsLocal(name) || strings.EqualFold(filepath.Clean(name), RulesFile)) {
			t.Errorf("%q became %q", given, name)
		}
	})
}

func TestRulesFollowAReleaseOnlyWhileAskedTo(t *testing.T) {
	tree := prepared(t)
	expectRules(t, tree, DefaultRules, 0)
	must(t, tree.SetRules("mine"))
	must(t, tree.Prepare("v1", true))
	must(t, tree.Prepare("v2", false))
	must(t, tree.Prepare("v2", true))
	expectRules(t, tree, "mine", 0)
	must(t, tree.Prepare("v3", true))
	expectRules(t, tree, DefaultRules, 1)
	must(t, tree.SetRules("mine again"))
	must(t, tree.RestoreRules())
	expectRules(t, tree, DefaultRules, 2)
}

func TestWhaleCraftsRulesAreAdoptedAndKept(t *testing.T) {
	for file, backups := range map[string]int{RulesFile: 0, "AGENTS.md": 1} {
		workspace := t.TempDir()
		put(t, filepath.Join(workspace, ".whale-craft", file), "\ufeff叫我船长")
		put(t, filepath.Join(workspace, ".whale-craft", ".rules-version"), "0.1.1")
		tree := In(workspace, "", "")
		must(t, tree.Prepare("v1", true))
		must(t, tree.Prepare("v2", true))
		expectRules(t, tree, "叫我船长", backups)
	}
}

func TestInjectionsComeInOrderAndNameTheirSources(t *testing.T) {
	tree := prepared(t)
	put(t, filepath.Join(tree.Workspace, "AGENTS.md"), "\xff\xfeh\x00i\x00")
	put(t, tree.Path("_global/people.md"), "Alex")
	put(t, tree.Path(".out/map.png"), "")
	notices, err := tree.Injections(Switches{WorkspaceAgents: true, Rules: true})
	if err != nil || len(notices) != 4 {
		t.Fatalf("%d notices, %v", len(notices), err)
	}
	for i, want := range []string{"AGENTS.md\n\nhi", "RULES.md\n\n# Rules", "release note\n\n- Prefer", "Files (1):\n- _global/people.md (4 bytes)"} {
		if text := notices[i].Text; !strings.HasPrefix(text, "Instructions from: ") || !strings.Contains(text, want) {
			t.Errorf("notice %d lacks %q: %.200q", i, want, text)
		}
	}
	if notices, _ := tree.Injections(Switches{}); len(notices) != 2 {
		t.Errorf("%d notices with both switches off", len(notices))
	}
}

func TestTopicsHaveOnePlace(t *testing.T) {
	for _, c := range [][3]string{
		{"", "People", "_global/people.md"}, {"Play.Example.com:25565", "bases.md", "play.example.com/bases.md"},
		{"192.168.1.5:51234", "home", "192.168.1.5/home.md"}, {"127.0.0.1:40001", "home", "localhost/home.md"},
		{"LocalHost:60999", "home", "localhost/home.md"}, {"203.0.113.9:51234", "home", "203.0.113.9_51234/home.md"},
		{"192.168.1.5:4321", "我的 家", "192.168.1.5_4321/我的_家.md"}, {"..", "../RULES", "_global/_rules.md"},
	} {
		if got := Topic(c[0], c[1]); got != c[2] {
			t.Errorf("Topic(%q, %q) = %q", c[0], c[1], got)
		}
	}
}

func TestAKeyKeepsOnlyItsLatestLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		document, latest := "# Notes\r\nfree text", map[string]string{}
		for range rapid.IntRange(1, 12).Draw(t, "steps") {
			key, text := rapid.SampledFrom([]string{"home", "HOME", "home 2", "家"}).Draw(t, "key"), rapid.StringMatching(`[a-z]\n?[a-z]`).Draw(t, "text")
			document, _ = WithLine(document, key, text)
			latest[strings.ToLower(key)] = fmt.Sprintf("- **%s** — %s\r\n", key, strings.ReplaceAll(text, "\n", " "))
		}
		for _, line := range latest {
			if !strings.Contains(document, line) || strings.Count(document, "\n") != 2+len(latest) {
				t.Fatalf("%q lacks %q, or has stale lines", document, line)
			}
		}
	})
}

func TestAppendsAtOnceLoseNothing(t *testing.T) {
	tree := prepared(t)
	var writers sync.WaitGroup
	for i := range 16 {
		writers.Go(func() {
			if _, err := tree.Change("log.md", func(text string) (string, error) { return text + fmt.Sprintln(i), nil }); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if _, text, _ := tree.ReadText("log.md"); strings.Count(text, "\n") != 16 {
		t.Errorf("%q", text)
	}
}

func TestAnIDOutlastsARenameButIsNotCopied(t *testing.T) {
	top := t.TempDir()
	at := func(name string) Tree { return In(filepath.Join(top, name), "", filepath.Join(top, "home")) }
	id, err := at("a").Register()
	must(t, err)
	must(t, os.Rename(filepath.Join(top, "a"), filepath.Join(top, "b")))
	must(t, os.CopyFS(filepath.Join(top, "c"), os.DirFS(filepath.Join(top, "b"))))
	renamed, _ := at("b").Register()
	copied, _ := at("c").Register()
	if found, ok := Registered(filepath.Join(top, "home"), id); renamed != id || copied == id || !ok || found.Dir != at("b").Dir {
		t.Errorf("ids %v, %v and %v; found %q", id, renamed, copied, found.Dir)
	}
}
