package console

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
)

func TestOpAndDeopChangeLevelAndCommands(t *testing.T) {
	eachVersion(t, func(r *rig) {
		alex := r.join("Alex")
		everyones := []string{"help", "list", "me", "msg", "tell", "w"}
		r.same("commands", alex.commands(), everyones...)
		alex.types("op Alex")
		alex.types("msg @a hello")
		alex.hears(r.unknown(), "op Alex<--[HERE]", "Selector not allowed", "msg @a hello<--[HERE]")

		r.expect(
			"op alex", "Made Alex a server operator",
			"op @a", "Nothing changed. The player already is an operator",
			"op <Admin>", "That player does not exist",
		)
		if alex.level != 4 || len(alex.commands()) != len(r.root.Children) {
			r.Errorf("an operator has level %d and %q", alex.level, alex.commands())
		}
		r.expect(
			"deop Alex", "Made Alex no longer a server operator",
			"deop Alex", "Nothing changed. The player is not an operator",
		)
		if r.same("commands", alex.commands(), everyones...); alex.level != 0 {
			r.Errorf("the level is still %d", alex.level)
		}
	})
}

func TestEachLevelHasItsCommands(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, dir, "ops.json", `[{"name":"One","level":1},{"name":"Two","level":2},{"name":"Three","level":3},{"name":"Four","level":4}]`)
	r := newRig(t, "1.21.8", dir)
	for i, name := range []string{"One", "Two", "Three", "Four"} {
		g := r.join(name)
		for needs, command := range []string{"list", "give", "ban", "stop"} {
			if slices.Contains(g.commands(), command) != (i >= needs) {
				t.Errorf("level %d has %q", i+1, g.commands())
			}
		}
	}
	two := r.guests[1]
	two.types("execute as Four run stop")
	two.hears("Incorrect argument for command", "... Four run stop<--[HERE]")
}

func TestKickBanAndPardon(t *testing.T) {
	eachVersion(t, func(r *rig) {
		alex, steve, other := r.join("Alex"), r.join("Steve"), r.join("Other")
		r.expect(
			"kick Alex", "Kicked Alex: Kicked by an operator",
			"kick Steve ask @a[name=Other]", "Kicked Steve: ask Other",
			"kick Alex", "No player was found",
			"banlist", "There are no bans",
			"ban Other", "Banned Other: Banned by an operator.",
			"ban Alex griefing", "Banned Alex: griefing",
			"ban ALEX", "Nothing changed. The player is already banned",
			"banlist", either(r.game.Name == "1.19.4", "There is/are", "There are")+" 2 bans:Other was banned by Rcon: Banned by an operator.Alex was banned by Rcon: griefing",
		)
		r.same("goodbyes", []string{alex.goodbye, steve.goodbye, other.goodbye, r.join("alex").goodbye},
			"Kicked by an operator", "ask Other", "You are banned from this server", "You are banned from this server.\nReason: griefing")
		r.expect(
			"pardon Alex", "Unbanned Alex",
			"pardon Alex", "Nothing changed. The player isn't banned",
		)
		if r.join("Alex").Player == nil {
			r.Error("Alex is still refused")
		}
	})
}

func TestListsAreSavedAsTheOfficialServerSavesThem(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new folder")
	r := newRig(t, "1.21.8", dir)
	r.same("new files", []string{readFile(t, dir, "ops.json"), readFile(t, dir, "banned-players.json")}, "[]\n", "[]\n")
	r.Remote("op Alex")
	r.Remote("ban Steve rude")
	compact := func(name string) string { return strings.Join(strings.Fields(readFile(t, dir, name)), " ") }
	r.same("files", []string{compact("ops.json"), compact("banned-players.json")},
		`[ { "uuid": "36532b5e-c442-3dbb-a24c-c7e55d0f979a", "name": "Alex", "level": 4, "bypassesPlayerLimit": false } ]`,
		`[ { "uuid": "5627dd98-e6be-3c21-b8a8-e92344183641", "name": "Steve", "created": "2030-01-31 12:00:00 +0000", "source": "Rcon", "expires": "forever", "reason": "rude" } ]`)

	if err := r.Close(); err != nil {
		t.Fatal(err)
	}
	r = newRig(t, "1.21.8", dir)
	if r.join("Alex").level != 4 || r.join("Steve").Player != nil {
		t.Error("the lists did not outlast a restart")
	}
}

func TestOperatorsAreReadAsPeopleSaveThem(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`[{"name":"Alex","level":3}]`)
	for content, level := range map[string]int{
		"": 0, "\r\n": 0, wide: 3,
		`[{"name":"alex"}]`: 4,
		"\uFEFF[\r\n// mine\r\n{\"Name\": \"Alex\", \"level\": \"2\",},\r\n]":         2,
		`[{"uuid":"ec561538f3fd461daff5086b22154bce","name":"Alex","level":3}]`:       3,
		`[{"uuid":"36532b5e-c442-3dbb-a24c-c7e55d0f979a","name":"Before","level":1}]`: 1,
	} {
		dir := t.TempDir()
		writeFile(t, dir, "ops.json", content)
		if got := newRig(t, "1.16.5", dir).join("Alex").level; got != level || readFile(t, dir, "ops.json") != content {
			t.Errorf("%q gives level %d, want %d and the file untouched", content, got, level)
		}
	}
}

func TestABrokenListStopsTheStartAndStaysAsItIs(t *testing.T) {
	for _, c := range [][3]string{
		{"ops.json", "[\n{\"name\": \"Alex\"\n{}]", "ops.json:3:"},
		{"ops.json", `["Alex"]`, "must be an object"},
		{"ops.json", `[{"level": 4}]`, "name is missing"},
		{"ops.json", `[{"name": "Alex", "level": 5}]`, "level"},
		{"ops.json", `[{"name": "Alex", "uuid": "mine"}]`, "uuid is not a UUID"},
		{"ops.json", "\x00\x00\x00", "not a text file"},
		{"ops.json", strings.Repeat(" ", maxFile+1), "over 1 MiB"},
		{"banned-players.json", `[{"name": "Alex", "expires": "Tuesday"}]`, "expires is not a date"},
	} {
		dir := t.TempDir()
		writeFile(t, dir, c[0], c[1])
		_, err := Attach(flatWorld(t, "1.16.5"), Options{Dir: dir})
		if !fault.Is(err, configfile.Invalid) || !strings.Contains(err.Error(), c[0]) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%.40q: got %v, want %q", c[1], err, c[2])
		}
		if files, _ := os.ReadDir(dir); len(files) != 1 || readFile(t, dir, c[0]) != c[1] {
			t.Errorf("%.40q: the folder has changed", c[1])
		}
	}
}

func TestEditsByHandAreKeptWhileTheServerRuns(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, "1.21.8", dir)
	alex, steve := r.join("Alex"), r.join("Steve")
	const halfDone = `[{"name": "Steve", "level": 2}`
	writeFile(t, dir, "ops.json", halfDone)
	r.expect("op Alex", "An unexpected error occurred trying to execute that command")
	if log := r.printed.String(); !strings.Contains(log, "/ERROR]: "+filepath.Join(dir, "ops.json")) || readFile(t, dir, "ops.json") != halfDone || alex.level != 0 {
		t.Errorf("with a broken file, Alex has level %d and the log is %q", alex.level, log)
	}

	writeFile(t, dir, "ops.json", halfDone+"]")
	r.expect("op Alex", "Made Alex a server operator")
	if alex.level != 4 || steve.level != 2 || !strings.Contains(readFile(t, dir, "ops.json"), "Steve") {
		t.Errorf("the levels are %d and %d", alex.level, steve.level)
	}
}

func TestAListNeverOutgrowsWhatCanBeRead(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, dir, "banned-players.json", `[{"name": "Alex", "reason": "`+strings.Repeat("a", maxFile-100)+`"}]`)
	r := newRig(t, "1.21.8", dir)
	r.expect("ban Steve", "An unexpected error occurred trying to execute that command")
	if r.join("Steve").Player == nil {
		t.Error("a ban that was not saved is in force")
	}
}

func TestABanExpires(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, dir, "banned-players.json", `[{"name": "Alex", "reason": "cool off", "expires": "2030-01-31 14:00:00 +0100"}]`)
	r := newRig(t, "1.21.8", dir)
	r.same("refusal", []string{r.join("Alex").goodbye}, "You are banned from this server.\nReason: cool off\nYour ban will be removed on 2030-01-31 14:00:00 +0100")
	if r.clock = r.clock.Add(61 * time.Minute); r.join("Alex").Player == nil {
		t.Error("Alex is still refused")
	}
	r.expect("ban Alex again", "Banned Alex: again")
}
