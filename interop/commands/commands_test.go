//go:build interop

// Package commands_test holds the bundled command tree to the official server's own.
package commands_test

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mc/command/syntax"
	"github.com/golem/golem/interop/peer"
)

var reports = flag.String("reports", "", "also check these files, each a commands.json from the server's data generator (a glob)")

type node struct {
	Parser     string
	Properties struct{ Type any }
	Executable bool
	Redirect   []string
	Children   map[string]node
}

func TestEveryOfficialCommandIsReadAlongItsOwnPath(t *testing.T) {
	captures := peer.Start(t, "captures.mjs")
	for source, versions := range map[string][]string{
		"captured":  {"1.16.5", "1.17.1", "1.18.2", "1.19.2", "1.19.4", "1.20.1"},
		"generated": {"1.20.3", "1.20.5", "1.21.5", "1.21.6", "26.1"},
	} {
		for _, version := range versions {
			var root node
			captures.Call(source, map[string]any{"version": version}, &root)
			t.Run(version, func(t *testing.T) { check(t, root) })
		}
	}
	files, _ := filepath.Glob(*reports)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			var root node
			content, err := os.ReadFile(file)
			if err == nil {
				err = json.Unmarshal(content, &root)
			}
			if err != nil {
				t.Fatal(err)
			}
			check(t, root)
		})
	}
}

const hidden = `{Command:"op Eve"}`

// examples are as awkward as each kind of argument allows. All others are one plain word.
var examples = map[string]string{
	"double": "-1.5", "float": ".5", "integer": "3", "long": "7", "time": "2d", "angle": "~90",
	"block_pos": "~ ~-1 5", "vec3": "^ ^ ^1.5", "column_pos": "1 ~", "vec2": "1.5 ~2", "rotation": "~ 45",
	"entity": "@e[tag=a, nbt={A: [1, 2]}]", "game_profile": "Steve", "score_holder": "#odd[name", "int_range": "1..5", "float_range": "1..",
	"message": `it's [two words`, "nbt_path": "a[{b: 1}].c", "block_predicate": "#logs[axis = y]", "item_predicate": "stone{a: 1}",
	"block_state": "command_block" + hidden, "item_stack": "stone[a=" + hidden + "]", "nbt_compound_tag": hidden, "nbt_tag": hidden,
	"component": hidden, "style": hidden, "dialog": hidden, "loot_table": hidden, "loot_modifier": hidden,
}

func check(t *testing.T, root node) {
	checked := 0
	expect := func(command string, path []string, stores bool) {
		checked++
		parts := syntax.Unfold(command)
		if parts[0].Vague || !slices.ContainsFunc(parts[0].Paths, func(got []string) bool { return slices.EqualFunc(got, path, strings.EqualFold) }) {
			t.Errorf("%s\nis read as %v, not as %v", command, parts[0].Paths, path)
		} else if stores && !slices.ContainsFunc(parts, func(p syntax.Part) bool { return p.Text == "op Eve" }) {
			t.Errorf("%s\nhides its command", command)
		}
	}
	var walk func(n node, command string, path []string)
	walk = func(n node, command string, path []string) {
		if n.Executable {
			expect(command, path, strings.Contains(command, hidden))
		}
		if len(n.Redirect) > 0 {
			expect(command+" run op Eve", path, true)
		} else if len(n.Children) == 0 && !n.Executable { // A report leaves out a redirect to the root.
			expect(command+" op Eve", path, true)
		}
		for _, name := range slices.Sorted(maps.Keys(n.Children)) {
			child, text, segment := n.Children[name], name, strings.TrimPrefix(name, "minecraft:")
			if child.Parser != "" {
				text, segment = example(child), "<"+name+">"
			}
			walk(child, command+" "+text, append(slices.Clip(path), segment))
		}
	}
	for name, command := range root.Children {
		if meant := syntax.Name(name); len(command.Redirect) > 0 && meant != command.Redirect[0] {
			t.Errorf("%s stands for %s, not for %s", name, command.Redirect[0], meant)
		} else if len(command.Redirect) == 0 {
			walk(command, name, []string{meant}) // The record of 1.20.3 spells each alias out.
		}
	}
	if t.Logf("%d forms of %d commands", checked, len(root.Children)); checked < 500 {
		t.Error("that is not an operator's tree")
	}
}

func example(n node) string {
	_, parser, _ := strings.Cut(n.Parser, ":")
	if text, found := examples[parser]; found {
		return text
	}
	if parser == "string" && slices.Contains([]any{"greedy", "GREEDY_PHRASE", "2"}, n.Properties.Type) {
		return examples["message"]
	}
	return "some_word"
}
