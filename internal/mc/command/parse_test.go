package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mc/data"
)

// A test's source is a name, and what ran is noted in the tree's journal.
type testTree struct {
	*Node[string]
	journal []string
}

func newTestTree(game *data.Game) *testTree {
	tree := &testTree{Node: &Node[string]{}}
	word, arg := Literal[string], Argument[string]
	note := func(source string, args Args) error {
		if source == "unlucky" {
			return Fail("command.failed")
		}
		tree.journal = append(tree.journal, source+":"+Get[string](args, "text"))
		return nil
	}
	teleport := word("teleport",
		arg("location", Point()).Runs(note),
		arg("destination", Entity(game)).Runs(note),
		arg("targets", Entities(game), arg("location", Point(), arg("rotation", Rotation()).Runs(note)).Runs(note)),
	).Requires(2)
	execute := word("execute").Requires(2)
	execute.Children = []*Node[string]{
		word("run").Redirects(tree.Node, nil),
		word("times", arg("n", Integer(0, 1000)).Redirects(execute, func(source string, args Args) ([]string, error) {
			return slices.Repeat([]string{source}, Get[int](args, "n")), nil
		})),
	}
	tree.Children = []*Node[string]{
		word("echo", arg("text", Rest()).Runs(note)),
		word("give", arg("targets", Players(game), arg("item", ItemStack(game), arg("count", Integer(1, 64)).Runs(note)).Runs(note))),
		word("fill", arg("at", BlockPos(), arg("block", BlockState(game), arg("filter", BlockPredicate(game)).Runs(note)).Runs(note))),
		word("say", arg("message", Message(game)).Runs(note)),
		word("raw", arg("message", Text(game)).Runs(note)),
		word("summon", arg("kind", EntityKind(game), arg("nbt", Compound(), arg("path", Path()).Runs(note)).Runs(note)).Runs(note)),
		word("wait", word("long").Runs(note), arg("time", Time(game, 0)).Runs(note)),
		teleport, word("tp").Redirects(teleport, nil).Requires(2), execute,
	}
	return tree
}

func pathOf(parsed Parsed[string]) string {
	var labels []string
	for _, step := range parsed {
		labels = append(labels, step.Node.label())
	}
	return strings.Join(labels, " ")
}

func TestCommandsTakeTheirPathThroughTheTree(t *testing.T) {
	tree := newTestTree(data.Latest())
	for input, want := range map[string]string{
		"tp 1 2 3":                               "tp <location>",
		"tp Alex":                                "tp <destination>",
		"teleport 1 1 2 3":                       "teleport <targets> <location>",
		"tp @e ~ ~1 ~ 90 ~":                      "tp <targets> <location> <rotation>",
		"wait long":                              "wait long",
		"wait 2s":                                "wait <time>",
		"execute times 2 run execute run say hi": "execute times <n> run execute run say <message>",
	} {
		if parsed, err := tree.Parse(input, 4); err != nil || pathOf(parsed) != want {
			t.Errorf("%s: took %q (%v), want %q", input, pathOf(parsed), err, want)
		}
	}
}

func TestFailuresPointAtTheirPlace(t *testing.T) {
	tree := newTestTree(data.Latest())
	for _, c := range []struct {
		level int
		// The bar is where the game's cursor stands.
		input, key string
	}{
		{4, "|", "command.unknown.command"},
		{4, "|nonsense", "command.unknown.command"},
		{4, "|ECHO a", "command.unknown.command"},
		{4, "give Alex|", "command.unknown.command"},
		{1, "|tp Alex", "command.unknown.command"},
		{4, "give Alex stone 1 |more", "command.unknown.argument"},
		{4, "give Alex stone| ", "command.unknown.argument"},
		{4, "give Alex stone |65", "argument.integer.big"},
		{4, "give Alex stone 1|x", "command.expected.separator"},
		{1, "give |@a stone", "argument.entity.selector.not_allowed"},
		{4, "|give @e stone", "argument.player.entities"},
		{4, "execute run give Alex |stane", "argument.item.id.invalid"},
	} {
		input := strings.Replace(c.input, "|", "", 1)
		_, err := tree.Parse(input, c.level)
		if e, ok := errors.AsType[*Error](err); !ok || e.Key != c.key || e.Cursor != strings.Index(c.input, "|") {
			t.Errorf("%q: got %#v, want %s", c.input, err, c.key)
		}
	}
}

func TestAnExcerptShowsTenCharacters(t *testing.T) {
	e := &Error{Key: "key", Input: "say 一二三四五六七八九十 rest", Cursor: len("say 一二三四五六七八九十 ")}
	if got, want := e.Error(), "key: ...二三四五六七八九十 rest<--[HERE]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestForksRunOnceForEachSource(t *testing.T) {
	for _, c := range []struct {
		source, input string
		runs          int
		failure       string
	}{
		{"me", "execute times 2 times 3 run echo a", 6, ""},
		{"me", "execute times 0 run echo a", 0, ""},
		{"me", "execute times 1000 times 1000 run echo a", 0, "command.forkLimit[65536]"},
		{"unlucky", "execute run echo a", 0, "command.failed"},
		{"unlucky", "execute times 1 run echo a", 0, ""},
	} {
		tree := newTestTree(data.Latest())
		parsed, err := tree.Parse(c.input, 4)
		if err != nil {
			t.Fatal(err)
		}
		failure := ""
		if err := parsed.Run(c.source); err != nil {
			failure = err.Error()
		}
		if failure != c.failure || !slices.Equal(tree.journal, slices.Repeat([]string{"me:a"}, c.runs)) {
			t.Errorf("%s: ran %d times and failed with %q", c.input, len(tree.journal), failure)
		}
	}
}

func TestUsageShowsWhatTheLevelMayUse(t *testing.T) {
	tree := newTestTree(data.Latest())
	all := tree.Usage(tree.Node, 4)
	for _, line := range []string{"give <targets> <item> [<count>]", "wait (long|<time>)", "tp -> teleport"} {
		if !slices.Contains(all, line) {
			t.Errorf("%q is not among %q", line, all)
		}
	}
	if got := tree.Usage(tree.Node, 0); len(got) != len(all)-3 {
		t.Errorf("level 0 sees %q", got)
	}
	if got := fmt.Sprint(tree.Reach("execute", 4).Usage(tree.Node, 4)); got != "[run ... times <n> -> execute]" {
		t.Errorf("execute is used as %s", got)
	}
	if tree.Reach("execute", 0) != nil {
		t.Error("level 0 reaches execute")
	}
}

func TestLengthAndNestingAreBounded(t *testing.T) {
	tree := newTestTree(data.Latest())
	if _, err := tree.Parse(strings.Repeat("execute run ", 2700)+"echo a", 4); err != nil {
		t.Errorf("the deepest command that fits: %v", err)
	}
	for _, input := range []string{"echo " + strings.Repeat("a", MaxLength), "summon cow {a:" + strings.Repeat("[", 20_000), "raw " + strings.Repeat("[", 20_000)} {
		if _, err := tree.Parse(input, 4); err == nil {
			t.Errorf("%.20s… was accepted", input)
		}
	}
}

// Whatever is typed, a failure has a place within it and a text in that version's language file.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`tp @e[type=!cow,distance=..5,name="a\"b",nbt={a:[1b]},limit=2,sort=nearest] ^ ^1 ^`, "execute times 2 run wait -1d",
		"give @p bow[damage=1] 3", "give a bow{Damage:1}", "fill ~ 1 ~-2 chest[facing=west]{a:1} #logs[axis=y]",
		`raw {"text":"a"}`, "say @a[x_rotation=1..2] @", "summon cow {a:1} a[0].b{c:1}",
	} {
		f.Add(seed)
	}
	games := []*data.Game{data.MustLoad(data.Versions()[0]), data.Latest()}
	trees := []*testTree{newTestTree(games[0]), newTestTree(games[1])}
	f.Fuzz(func(t *testing.T, input string) {
		for i, tree := range trees {
			parsed, err := tree.Parse(input, 4)
			if err == nil {
				if parsed[len(parsed)-1].Node.Run == nil {
					t.Fatal("the command ends where none can")
				}
				continue
			}
			e := err.(*Error) //nolint:errorlint // Parse promises this very type.
			if _, known := games[i].Translate(e.Key); !known {
				t.Fatalf("%s has no text for %v", games[i].Name, e)
			}
			if e.Cursor < 0 || e.Cursor > len(e.Input) {
				t.Fatalf("the cursor is at %d of %d", e.Cursor, len(e.Input))
			}
		}
	})
}
