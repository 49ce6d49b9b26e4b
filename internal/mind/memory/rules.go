package memory

import (
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"strings"
	"time"
)

// RulesFile holds the user's instructions to the model.
const RulesFile = "RULES.md"

const (
	// formerRulesFile is where early versions of Whale Craft kept the rules.
	formerRulesFile = "AGENTS.md"
	markerFile      = ".rules-version"
	markerPrefix    = "golem "
	emptyIndex      = "# Memory index\n\nOne line for each document: its path, and what is in it.\n"
)

// The texts that come with a release.
var (
	//go:embed prompts/persona.md
	Persona string
	//go:embed prompts/rules.md
	DefaultRules string
	//go:embed prompts/release.md
	ReleaseNote string
)

// Prepare makes the folder, the index and the rules where they are missing. With follow, rules that
// another release of Golem had put there give way to this one's, and are kept as a backup. Those of
// Whale Craft, and any that were there first, are never replaced.
func (t Tree) Prepare(version string, follow bool) error {
	return t.exclusively(func(root *os.Root) error {
		if !exists(root, IndexFile) {
			if err := writeFile(root, IndexFile, []byte(emptyIndex)); err != nil {
				return err
			}
		}
		if err := moveFormerRules(root); err != nil {
			return err
		}
		marker, _ := readText(root, markerFile) // a missing one is no release's
		marker = strings.TrimSpace(marker)
		present, ours, current := exists(root, RulesFile), strings.HasPrefix(marker, markerPrefix), markerPrefix+version
		if present && (!ours || marker == current) {
			return nil
		}
		if !present || follow {
			if err := replaceRules(root, DefaultRules); err != nil {
				return err
			}
		}
		// Also when not following, so that turning it on later replaces nothing.
		return writeFile(root, markerFile, []byte(current+"\n"))
	})
}

// Rules returns the rules. It is for the user and for the injections, never for a tool.
func (t Tree) Rules() (string, error) { return readUsersFile(t.Path(RulesFile)) }

// SetRules saves the user's edit.
func (t Tree) SetRules(rules string) error {
	if len(rules) > MaxText {
		return tooLarge(RulesFile, MaxText)
	}
	return t.exclusively(func(root *os.Root) error { return writeFile(root, RulesFile, []byte(rules)) })
}

// RestoreRules brings back the default, and keeps what it replaces as a backup.
func (t Tree) RestoreRules() error {
	return t.exclusively(func(root *os.Root) error { return replaceRules(root, DefaultRules) })
}

func (t Tree) exclusively(change func(*os.Root) error) error {
	root, err := t.open()
	if err != nil {
		return err
	}
	defer root.Close()
	return t.locked(func() error { return change(root) })
}

func moveFormerRules(root *os.Root) error {
	former, err := readFile(root, formerRulesFile, MaxText)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && !exists(root, RulesFile) {
		err = writeFile(root, RulesFile, former)
	}
	if err != nil {
		return err
	}
	return backUp(root, formerRulesFile)
}

func replaceRules(root *os.Root, rules string) error {
	if old, _ := root.ReadFile(RulesFile); string(old) != rules && exists(root, RulesFile) {
		if err := backUp(root, RulesFile); err != nil {
			return err
		}
	}
	return writeFile(root, RulesFile, []byte(rules))
}

func backUp(root *os.Root, name string) error {
	backup := name + ".bak-" + time.Now().Format("20060102-150405")
	for exists(root, backup) {
		backup += "+"
	}
	return root.Rename(name, backup)
}

func exists(root *os.Root, name string) bool {
	_, err := root.Lstat(name)
	return err == nil
}
