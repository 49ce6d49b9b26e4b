package policy

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
)

func asWritten(rule Node) (Node, string) { return rule, "" }

func write(t *testing.T, home, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(home, File), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, content string) (store *Store, home string) {
	t.Helper()
	home = t.TempDir()
	write(t, home, content)
	store, err := Open(home, asWritten)
	if err != nil {
		t.Fatal(err)
	}
	return store, home
}

func need(node string) Need { return Need{Subject: node, Nodes: []Node{strings.Split(node, ".")}} }

func doing(node string) Action { return Action{Summary: node, Needs: []Need{need(node)}} }

func TestWildcardsAndWhatLiesBelow(t *testing.T) {
	for _, c := range []struct{ rule, matches, misses string }{
		{"a.b", "a.b A.B a.b.c a.b.c.d", "a a.bc x.a.b"},
		{"a.*", "a.b a.*", "a a.b.c a.**"},
		{"a.**", "a a.b a.b.c a.* a.**", "b ab"},
		{"a.*.c", "a.b.c", "a.c a.b.c.d a.b.b.c"},
		{"**.c", "c a.c a.c.b.c", "c.a"},
		{"a.*.**", "a.b a.b.c", "a"},
	} {
		r := rule{pattern: newPattern(strings.Split(c.rule, "."))}
		for want, nodes := range map[bool]string{true: c.matches, false: c.misses} {
			for node := range strings.FieldsSeq(nodes) {
				if r.matches(strings.Split(node, ".")) != want {
					t.Errorf("%s matches %s: %v", c.rule, node, !want)
				}
			}
		}
	}
}

func plainMatch(pattern, node Node) bool {
	switch {
	case len(pattern) == 0:
		return len(node) == 0
	case pattern[0] == "**":
		return plainMatch(pattern[1:], node) || len(node) > 0 && plainMatch(pattern, node[1:])
	}
	return len(node) > 0 && (pattern[0] == "*" || pattern[0] == node[0]) && plainMatch(pattern[1:], node[1:])
}

func TestMatchingAgreesWithItsDefinition(t *testing.T) {
	patterns := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "*", "**"}), 1, 4)
	nodes := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b"}), 0, 4)
	rapid.Check(t, func(t *rapid.T) {
		r, other := rule{pattern: patterns.Draw(t, "rule")}, patterns.Draw(t, "other")
		for range 20 {
			node := nodes.Draw(t, "node")
			want := plainMatch(r.pattern, node)
			if r.matches(node) != want || want && !r.reachesBelow(node[:len(node)/2]) {
				t.Fatalf("%v and %v", r.pattern, node)
			}
			if r.matches(other) && plainMatch(other, node) && !want {
				t.Fatalf("%v is said to cover %v, but misses %v", r.pattern, other, node)
			}
		}
	})
}

func TestDenyComesBeforeAllowBeforeTheDefault(t *testing.T) {
	store, _ := open(t, `{"chats": {
		"global":   {"allow": ["t.a", "t.b", "t.c", "t.all"], "deny": ["t.b", "t.a.x.y"], "confirm": ["t.b", "t.c", "t.d"]},
		"Ann.Open": {"defaultPolicy": "ALLOW", "deny": ["t.a"], "confirm": ["t.d.x"]},
		"ann.shut": {}}}`)
	with := func(n Need, change func(*Need)) Need { change(&n); return n }
	vague, implied, granted := func(n *Need) { n.Vague = true }, func(n *Need) { n.Implied = true }, func(n *Need) { n.Grant = Node{"t", "all"} }
	for _, c := range []struct {
		chat  string
		needs []Need
		want  string
	}{
		{"global", []Need{need("t.a")}, "allow t.a"},
		{"global", []Need{need("t.b")}, "deny t.b"},
		{"global", []Need{need("t.c")}, "confirm t.c"},
		{"global", []Need{need("t.d")}, "deny defaultPolicy"},
		{"bob.any", []Need{need("t.a")}, "allow t.a"},
		{"ann.open", []Need{need("t.a")}, "deny t.a"},
		{"ANN.open", []Need{need("t.b")}, "allow defaultPolicy"},
		{"ann.shut", []Need{need("t.a")}, "deny defaultPolicy"},
		{"global", []Need{need("t.a"), need("t.c")}, "confirm t.c"},
		{"global", []Need{need("t.c"), need("t.d"), need("t.b")}, "deny t.b"},
		{"global", []Need{with(need("t.a"), vague)}, "deny t.a.x.y"},
		{"global", []Need{with(need("t"), vague)}, "deny t.b"},
		{"ann.open", []Need{with(need("t.d"), vague)}, "confirm t.d.x"},
		{"global", []Need{need("t.a"), with(need("t.e"), implied)}, "allow t.a"},
		{"global", []Need{need("t.a"), with(need("t.b"), implied)}, "deny t.b"},
		{"global", []Need{with(need("t.e"), granted)}, "allow t.all"},
		{"global", []Need{with(need("t.b"), granted)}, "deny t.b"},
		{"ann.open", nil, "deny "},
	} {
		if got := store.Decide(c.chat, Action{Needs: c.needs}); string(got.Verdict)+" "+got.Rule != c.want {
			t.Errorf("%s, %+v: got %s by %s, want %s", c.chat, c.needs, got.Verdict, got.Rule, c.want)
		}
	}
}

func TestAMissingFileIsGeneratedAndAnExistingOneGainsNothing(t *testing.T) {
	home := filepath.Join(t.TempDir(), "new")
	store, err := Open(home, asWritten)
	if _, missing := os.Stat(filepath.Join(home, File)); err != nil || missing != nil || len(store.Warnings()) > 0 {
		t.Fatal(err, missing)
	}
	const own = `{"chats": {"global": {"allow": ["tools.**"]}}}`
	old, oldHome := open(t, own)
	for _, name := range []string{"op", "deop", "stop", "ban-ip", "whitelist"} {
		if action := doing("tools.command." + name); store.Decide(Global, action).Verdict != Confirm || old.Decide(Global, action).Verdict != Allow {
			t.Errorf("%s is held by the wrong file", name)
		}
	}
	if store.Decide(Global, doing("tools.command.say")).Verdict != Allow || store.Decide(Global, doing("other")).Verdict != Deny {
		t.Error("the generated file should allow the tools, and nothing else")
	}
	if content, _ := os.ReadFile(filepath.Join(oldHome, File)); string(content) != own {
		t.Errorf("the file became %s", content)
	}
}

func TestABrokenFileIsNamedAndChangesNothing(t *testing.T) {
	store, home := open(t, `{"chats": {"global": {"allow": ["t.a"]}}}`)
	inGlobal := func(fields string) string { return "{\"chats\": {\"global\": {\n" + fields + "}}}" }
	for content, want := range map[string]string{
		"":                            " is empty",
		"{\n\"chats\": {":             ":2:1: the file ends too early",
		`{}`:                          ":1: chats is missing",
		`{"chats": []}`:               ":1: chats must be an object",
		`{"chats": {"global": null}}`: ":1: chats.global is missing",
		`{"chats": {"global": {}, "Global": {}}}`:                            ":1: chats.Global is given twice",
		inGlobal(`"defaultPolicy": "confirm"`):                               ":2: chats.global.defaultPolicy is not a policy",
		inGlobal(`"deny": "t.a"`):                                            ":2: chats.global.deny must be a list",
		inGlobal(`"deny": ["t.a"], "deny": []`):                              ":2: chats.global.deny is also given on line 2",
		inGlobal(`"deny": ["t.a", true]`):                                    ":2: chats.global.deny[1] must be text",
		inGlobal(`"deny": ["t..a"]`):                                         ":2: chats.global.deny[0] has an empty segment",
		inGlobal(`"deny": ["t.time set"]`):                                   ":2: chats.global.deny[0] has a space",
		inGlobal(`"deny": ["t.op\u200b"]`):                                   ":2: chats.global.deny[0] has a space, a comma or an invisible",
		inGlobal(`"confirm": ["t.ban*"]`):                                    ":2: chats.global.confirm[0] has a * that is not a whole segment",
		inGlobal(`"allow": ["` + strings.Repeat("a.", maxSegments) + `a"]`):  ":2: chats.global.allow[0] has more than 32 segments",
		inGlobal(`"allow": [` + strings.Repeat(`"a",`, maxRules+1) + `"a"]`): ":2: chats.global.allow has more than 2000 rules",
	} {
		write(t, home, content)
		_, opening := Open(home, asWritten)
		for _, err := range []error{opening, store.Reload()} {
			if !fault.Is(err, configfile.Invalid) || !strings.Contains(err.Error(), File+want) {
				t.Errorf("%.80s: got %v, want %s", content, err, want)
			}
		}
		if kept, _ := os.ReadFile(filepath.Join(home, File)); string(kept) != content {
			t.Errorf("%.80s was overwritten", content)
		}
	}
	if err := os.Remove(filepath.Join(home, File)); err != nil || store.Reload() == nil {
		t.Error("a file that has gone should not reload", err)
	}
	if store.Decide(Global, doing("t.a")).Verdict != Allow || store.Decide(Global, doing("tools.any")).Verdict != Deny {
		t.Error("the last good file is no longer in force")
	}
	write(t, home, `{"chats": {"global": {}}}`)
	if err := store.Reload(); err != nil || store.Decide(Global, doing("t.a")).Verdict != Deny {
		t.Error("a good file did not reload", err)
	}
}

func TestWhatHasNoEffectGetsAWarning(t *testing.T) {
	store, _ := open(t, `{"chats": {"_note": "mine", "steve": {}, "_ann.x": {"denny": [],
		"allow": ["t.a.b", "t.b", "t.c.*", "t.d"], "deny": ["t.a", "t.b.x", "t.*.*", "t.*"]}}}`)
	want := []string{"denny is not a known field", "steve is not a chat", "t.a always overrides t.a.b", "t.*.* always overrides t.c.*", "has no global"}
	if got := store.Warnings(); !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("got %q", got)
	}
	if got := store.Decide("bob.x", doing("t.d")); got.Verdict != Deny {
		t.Errorf("without a global policy: %+v", got)
	}
}
