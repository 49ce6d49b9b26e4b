package syntax

import (
	"regexp"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/nbt"
)

var (
	// commandField is a path whose last name is one under which the game keeps a command.
	commandField = regexp.MustCompile(`(?i)(?:command|template|click.*value)["']?$`)
	// plainField is a path to numbers, which no copy can turn into a command.
	plainField = regexp.MustCompile(`^(?:Pos|Motion|Rotation|Health|Owner)(?:\[-?\d\])?$`)
	// telltale is a name that a hidden command needs, or an escape that could spell one.
	telltale = regexp.MustCompile(`(?i)command["']?\s*:|_command|click_?event|interpret|\\[ux]|\\N\{`)
)

// stored finds the commands that a command puts into the world.
func (u *unfolding) stored(text string, r reading) {
	for _, s := range r.steps {
		if s.kind == data {
			u.search(s.text)
		}
	}
	path := r.path()
	if len(path) < 3 || path[0] != "data" || path[1] != "modify" {
		return
	}
	field := r.argument("<targetPath>")
	switch given := slices.Contains(path, "value"); {
	case given && commandField.MatchString(field):
		if value, err := nbt.Parse(r.argument("<value>")); err != nil {
			u.unknowable(text)
		} else if command, ok := value.(nbt.String); ok {
			u.command(string(command))
		}
	case given && strings.Contains(field, "interpret"), !given && path[2] != "storage" && !plainField.MatchString(field):
		// What is copied into a block or an entity may have been put together piece by piece.
		u.unknowable(text)
	}
}

// search looks for commands in the compounds of a text, which may be SNBT, JSON, an item with its
// components or a path with its filters, and in the strings within those.
func (u *unfolding) search(text string) {
	if !u.scan(text) && (telltale.MatchString(text) || telltale.MatchString(strings.ReplaceAll(text, `\`, ""))) {
		u.unknowable(text) // The game's reader of JSON takes much that is not JSON.
	}
}

// scan reports whether it could read every compound.
func (u *unfolding) scan(text string) (whole bool) {
	whole = true
	for {
		at := strings.IndexAny(text, `{"'`)
		if at < 0 {
			return whole
		}
		value, n, err := nbt.ParsePrefix(text[at:])
		if err != nil {
			whole, n = whole && text[at] != '{', 1
		} else if !u.walk(value) {
			whole = false
		}
		text = text[at+n:]
	}
}

func (u *unfolding) walk(value nbt.Value) (whole bool) {
	whole = true
	switch value := value.(type) {
	case nbt.String:
		return u.scan(string(value))
	case nbt.List:
		for _, element := range value {
			whole = u.walk(element) && whole
		}
	case nbt.Compound:
		for _, key := range value.Keys() {
			switch text := value.String(key); {
			case key == "interpret": // A text that is filled in from elsewhere, click events and all.
				u.unknowable(nbt.Format(value))
			case text == "" || !holdsCommand(value, key):
				whole = u.walk(value[key]) && whole
			case key == "template" && strings.Contains(text, "$("): // A dialog fills in what the player types.
				u.unknowable(text)
			default:
				u.command(text)
			}
		}
	}
	return whole
}

// holdsCommand knows Command of a command block, a click event's command or, before 1.21.5, its value,
// and a dialog's template.
func holdsCommand(c nbt.Compound, key string) bool {
	switch strings.ToLower(key) {
	case "command", "template":
		return true
	case "value":
		return strings.HasSuffix(strings.ToLower(c.String("action")), "_command")
	}
	return false
}
