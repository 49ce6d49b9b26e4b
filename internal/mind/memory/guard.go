package memory

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/nearest"
)

const (
	maxName  = 512
	maxDepth = 16
)

// NotText is the code of a file that was asked for as a document and is none.
const NotText fault.Code = "not_text"

// clean turns a name into the tree's own form, with slashes. It refuses whatever some file system would
// read as another name, so a tree is as safe on one system as on the next.
func (t Tree) clean(given string) (string, error) {
	name := strings.TrimSpace(given)
	if name == "" {
		return "", fault.New(fault.Denied, "the path is missing")
	}
	if inside, err := filepath.Rel(t.Dir, name); err == nil && filepath.IsLocal(inside) && !strings.Contains(name, "..") {
		name = inside // the path that a result has given
	}
	name = strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./")
	name = strings.TrimSuffix(strings.TrimPrefix(name, filepath.Base(t.Dir)+"/"), "/")
	segments := strings.Split(name, "/")
	if len(name) > maxName || len(segments) > maxDepth || slices.ContainsFunc(segments, unfit) {
		return "", fault.New(fault.Denied, "%.80q is not a plain path inside the memory folder", given).
			WithHint("write it as folder/file.md, without .., ~, : or a leading slash")
	}
	if reserved(segments) {
		return "", errReserved
	}
	return name, nil
}

var errReserved = fault.New(fault.Denied, "no tool can read or change the rules, AGENTS.md, secrets or a hidden file").
	WithHint("use another name; the user edits the rules in Golem's page")

func unfit(segment string) bool {
	return segment == "" || strings.TrimRight(segment, ". ") != segment || !filepath.IsLocal(segment) || !utf8.ValidString(segment) ||
		strings.ContainsFunc(segment, func(r rune) bool { return strings.ContainsRune(`~:*?"<>|`, r) || unicode.In(r, unicode.Cc, unicode.Cf) })
}

// reserved covers the rules with their backups, AGENTS.md, which would become the rules or be read by other
// programs as instructions, the tree's own hidden files, and the places where people keep secrets.
func reserved(segments []string) bool {
	for i, segment := range segments {
		folded := cases.Fold().String(norm.NFKC.String(segment))
		switch {
		case i == 0 && (segment == OutDir || segment == ExpressDir):
		case i == 0 && strings.HasPrefix(folded, "rules.md"),
			strings.HasPrefix(folded, "agents.md"), folded == "claude.md", folded == "secrets", strings.HasPrefix(folded, "."):
			return true
		}
	}
	return false
}

// checkOnDisk refuses a name that reaches a file by another way: a symbolic link, or a hard link to the rules.
func (t Tree) checkOnDisk(root *os.Root, name string) error {
	rules, _ := os.Stat(t.Path(RulesFile)) // nil if there are none yet
	for ; name != "."; name = path.Dir(name) {
		switch info, err := root.Lstat(name); {
		case err != nil: // not made yet, or else the work will fail on it
		case !info.IsDir() && !info.Mode().IsRegular():
			return fault.New(fault.Denied, "%s is a link or a device, which tools do not follow", name)
		case rules != nil && os.SameFile(info, rules):
			return errReserved
		}
	}
	return nil
}

// ReadSource returns a file to be copied or drawn: one of the tree's, or else of the workspace.
func (t Tree) ReadSource(given string) ([]byte, error) {
	_, content, inTree := t.Read(given)
	if inTree == nil || !filepath.IsAbs(given) && !fault.Is(inTree, fault.NotFound) {
		return content, inTree
	}
	outer := Tree{Dir: t.Workspace}
	name, err := outer.clean(given)
	if full := outer.Path(name); err != nil || contains(t.Dir, full) || contains(t.Home, full) && (t.Home == t.Workspace || !contains(t.Home, t.Workspace)) {
		return nil, inTree
	}
	root, err := os.OpenRoot(t.Workspace)
	if err != nil {
		return nil, inTree
	}
	defer root.Close()
	if err := t.checkOnDisk(root, name); err != nil {
		return nil, err
	}
	if content, err = readFile(root, name, MaxFile); os.IsNotExist(err) {
		return nil, fault.New(fault.NotFound, "%s is in neither the memory folder nor the workspace, %s", name, t.Workspace)
	}
	return content, err
}

// contains ignores letter case, as some file systems do.
func contains(dir, file string) bool {
	inside, err := filepath.Rel(strings.ToLower(dir), strings.ToLower(file))
	return dir != "" && err == nil && filepath.IsLocal(inside)
}

func (t Tree) missing(name string) error {
	var names []string
	files, _ := t.List() // the hint can do without
	for _, file := range files {
		names = append(names, file.Path)
	}
	return fault.New(fault.NotFound, "there is no %s in the memory folder", name).WithHint("%s", nearest.Hint(name, names, "list what there is"))
}

func topFolder(name string) string {
	top, _, _ := strings.Cut(name, "/")
	return top
}

func isText(content []byte) bool { return utf8.Valid(content) && bytes.IndexByte(content, 0) < 0 }
