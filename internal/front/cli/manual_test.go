package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/golem/golem/internal/host/doctor"
	"github.com/golem/golem/internal/run/eval"
	"github.com/golem/golem/internal/run/task"
)

const checkout = "../../.."

var (
	codeBlock   = regexp.MustCompile("(?ms)^```(\\w*)([^\n]*)\n(.*?)^```")
	inlineCode  = regexp.MustCompile("`([^`]+)`")
	commandLine = regexp.MustCompile(`(?m)^(?:\$ )?(?:golem|go run \./cmd/golem) (.*)`)
	shellWord   = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
	link        = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// manual is the text of each page, by its path.
func manual(t *testing.T) map[string]string {
	pages := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		paths, _ := filepath.Glob(filepath.Join(checkout, pattern))
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			pages[path] = string(content)
		}
	}
	return pages
}

// commandsIn returns the arguments of each line that runs Golem.
func commandsIn(code string) (lines [][]string) {
	for _, line := range commandLine.FindAllStringSubmatch(code, -1) {
		var args []string
		for _, word := range shellWord.FindAllString(line[1], -1) {
			if strings.ContainsAny(word[:1], "#&|<>") {
				break
			}
			args = append(args, strings.Trim(word, `'"[]`))
		}
		lines = append(lines, args)
	}
	return lines
}

func shellCommands(page string) (lines [][]string) {
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		if block[1] == "sh" || block[1] == "console" {
			lines = append(lines, commandsIn(block[3])...)
		}
	}
	return lines
}

func TestTheCommandsOfTheReadmeWork(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays whole tasks")
	}
	pages := manual(t)
	lines := shellCommands(pages[filepath.Join(checkout, "README.md")])
	if chinese := shellCommands(pages[filepath.Join(checkout, "README.zh.md")]); len(lines) < 3 || !slices.EqualFunc(lines, chinese, slices.Equal) {
		t.Fatalf("the README has %q, and the Chinese one %q", lines, chinese)
	}
	home := filepath.Join(t.TempDir(), "new")
	t.Chdir(t.TempDir())
	for _, args := range lines {
		if args[0] == "demo" {
			args = append(args, "--fast", "--exit") // as written, it plays in real time and waits for Ctrl-C
		}
		if got := golem(t, home, "", args...); got.status != 0 {
			t.Errorf("%q: %+v", args, got)
		}
	}
}

func TestTheManualShowsOnlyCommandsThatExist(t *testing.T) {
	parse := func(args []string) error {
		_, err := kong.Must(new(commands), kong.Writers(io.Discard, io.Discard), kong.Exit(func(int) {})).Parse(args)
		return err
	}
	for path, page := range manual(t) {
		for _, args := range shellCommands(page) {
			if err := parse(args); err != nil {
				t.Errorf("%s: %q: %v", path, args, err)
			}
		}
		// A sentence may leave out arguments, or give placeholders for them.
		for _, code := range inlineCode.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
			for _, args := range commandsIn(strings.ReplaceAll(code[1], "\n", " ")) {
				err := fmt.Sprint(parse(args))
				if args[0] != "--version" && (strings.Contains(err, "unknown flag") || strings.Contains(err, "unexpected argument")) {
					t.Errorf("%s: %q: %v", path, args, err)
				}
			}
		}
	}
}

// A block that shows a file of the home names it after its language: ```json models.json
func TestTheFilesInTheManualLoad(t *testing.T) {
	loaded := 0
	for path, page := range manual(t) {
		for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
			name, content := strings.TrimSpace(block[2]), []byte(block[3])
			if block[1] == "json" && !json.Valid(content) {
				t.Errorf("%s: not JSON: %s", path, content)
			}
			if name == "" {
				continue
			}
			if err := loadExample(t, name, content); err != nil {
				t.Errorf("%s: %s: %v", path, name, err)
			}
			loaded++
		}
	}
	if loaded < 7 {
		t.Errorf("only %d examples name their file", loaded)
	}
}

func loadExample(t *testing.T, name string, content []byte) (err error) {
	home := t.TempDir()
	path := filepath.Join(home, name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		return err
	}
	switch name {
	case "task.json":
		_, err = task.Load(path)
	case "route.json":
		_, err = task.LoadRoute(path)
	case "suite.json":
		_, err = eval.Load(path)
	default:
		if f := examineHome(t, home); f.Verdict != doctor.OK || !strings.Contains(f.Detail, name) {
			err = fmt.Errorf("%+v", f)
		}
	}
	return err
}

// examineHome returns the doctor's first finding, which is of the files, and stops it before it dials anything.
func examineHome(t *testing.T, home string) (first doctor.Finding) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	doctor.Examine(ctx, doctor.Config{Home: home}, func(f doctor.Finding) {
		first = f
		stop()
	})
	return first
}

func TestTheLinksOfTheManualLeadSomewhere(t *testing.T) {
	pages := manual(t)
	for path, page := range pages {
		for _, to := range link.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
			target := path
			if to[1] != "" {
				target = filepath.Join(filepath.Dir(path), to[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if to[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(pages[target], -1), func(h []string) bool {
				return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == to[2]
			}) {
				t.Errorf("%s: %s has no heading %s", path, target, to[2])
			}
		}
		if listed := "(docs/" + filepath.Base(path); filepath.Base(filepath.Dir(path)) == "docs" && !strings.Contains(pages[filepath.Join(checkout, "README.md")], listed) {
			t.Errorf("the README does not lead to %s", path)
		}
	}
}
