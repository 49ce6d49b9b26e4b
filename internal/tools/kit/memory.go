package kit

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/memory"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/picture"
)

// What one answer holds at most.
const (
	shownFiles = 200
	shownHits  = 50
	shownBytes = 32 << 10
)

type memoryArgs struct {
	Action  string `json:"action" enum:"list,read,write,append,search,delete,put"`
	Path    string `json:"path,omitempty"`
	Server  string `json:"server,omitempty"`
	Topic   string `json:"topic,omitempty"`
	Content string `json:"content,omitempty"`
	Text    string `json:"text,omitempty"`
	Key     string `json:"key,omitempty"`
	Query   string `json:"query,omitempty"`
	Source  string `json:"source,omitempty"`
	Offset  int    `json:"offset,omitempty"`
}

func (k Kit) memoryTool() *tool.Tool {
	return newTool(k, tool.Spec{
		Name: "mc_kit_memory", Destructive: true,
		Description: "Long-term notes, at path or by topic (and server). write: content. append: text, replacing the line with that key. " +
			"delete: a key or a file. put: copy file source. read shows pictures too.",
	}, useMemory)
}

func useMemory(ctx context.Context, tree memory.Tree, args memoryArgs) (tool.Result, error) {
	switch args.Action {
	case "list":
		files, err := args.files(tree)
		return listing(files), err
	case "search":
		return searchMemory(ctx, tree, args)
	case "put":
		return put(tree, args)
	}
	name := args.name()
	if name == "" {
		return tool.Result{}, fault.New(fault.BadArgument, "%s needs path, or topic", args.Action)
	}
	switch args.Action {
	case "read":
		if _, content, err := tree.Read(name); err == nil && isPicture(content) {
			return showPicture(content, name)
		}
		return readLines(tree, name, args.Offset, 0)
	case "write":
		if args.Content == "" && args.Text == "" {
			return tool.Result{}, fault.New(fault.BadArgument, "write needs content").WithHint("to remove a document, use delete")
		}
		return write(tree, name, cmp.Or(args.Content, args.Text))
	case "append":
		return appendLine(tree, name, args.Key, cmp.Or(args.Text, args.Content))
	}
	return remove(tree, name, args.Key)
}

func (a memoryArgs) name() string {
	if a.Path == "" && a.Topic != "" {
		return memory.Topic(a.Server, a.Topic)
	}
	return a.Path
}

// files are those that the call narrows itself to, or else all memories.
func (a memoryArgs) files(tree memory.Tree) ([]memory.File, error) {
	if a.name() == "" && a.Server != "" {
		return filesUnder(tree, path.Dir(memory.Topic(a.Server, "")))
	}
	return filesUnder(tree, a.name())
}

func filesUnder(tree memory.Tree, folder string) ([]memory.File, error) {
	folder = strings.TrimPrefix(path.Clean("/"+strings.ReplaceAll(folder, `\`, "/")), "/")
	files, err := tree.List()
	return slices.DeleteFunc(files, func(f memory.File) bool {
		return folder == "" && !f.IsMemory() || folder != "" && !strings.HasPrefix(f.Path+"/", folder+"/")
	}), err
}

func listing(files []memory.File) tool.Result {
	result := tool.Result{Text: fmt.Sprintf("%d files.", len(files)), Data: map[string]any{"files": append([]memory.File{}, files[:min(len(files), shownFiles)]...)}}
	if len(files) > shownFiles {
		result.Text += fmt.Sprintf(" These are the first %d; name a folder for the rest.", shownFiles)
	}
	return result
}

// searchMemory finds the lines that have every word of the query.
func searchMemory(ctx context.Context, tree memory.Tree, args memoryArgs) (tool.Result, error) {
	words := strings.Fields(strings.ToLower(cmp.Or(args.Query, args.Text, args.Key)))
	if len(words) == 0 {
		return tool.Result{}, fault.New(fault.BadArgument, "search needs query")
	}
	files, err := args.files(tree)
	if err != nil {
		return tool.Result{}, err
	}
	return search(ctx, tree, files, func(line string) bool {
		line = strings.ToLower(line)
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(line, word) })
	})
}

func search(ctx context.Context, tree memory.Tree, files []memory.File, match func(string) bool) (tool.Result, error) {
	hits, more, err := tree.Search(ctx, files, shownHits, match)
	result := tool.Result{Text: fmt.Sprintf("%d lines found in %d files searched.", len(hits), len(files)), Data: map[string]any{"hits": hits}}
	if more {
		result.Text += " There are more: narrow the search."
	}
	return result, err
}

func saved(format, name string) tool.Result {
	return tool.Result{Text: fmt.Sprintf(format, name), Data: map[string]string{"path": name}}
}

func write(tree memory.Tree, name, content string) (tool.Result, error) {
	name, err := tree.Change(name, func(string) (string, error) { return content, nil })
	return saved("Wrote %s.", name), err
}

func appendLine(tree memory.Tree, name, key, text string) (tool.Result, error) {
	if strings.TrimSpace(text) == "" {
		return tool.Result{}, fault.New(fault.BadArgument, "append needs text")
	}
	var replaced bool
	name, err := tree.Change(name, func(document string) (string, error) {
		document, replaced = memory.WithLine(document, strings.TrimSpace(key), text)
		return document, nil
	})
	if replaced {
		return saved("Replaced that key's line in %s.", name), err
	}
	return saved("Added a line to %s.", name), err
}

func remove(tree memory.Tree, name, key string) (tool.Result, error) {
	if key == "" {
		name, err := tree.Delete(name)
		return saved("Deleted %s.", name), err
	}
	name, err := tree.Change(name, func(document string) (string, error) {
		document, found := memory.WithoutKey(document, key)
		if !found {
			return "", fault.New(fault.NotFound, "%s has no line with the key %.80q", name, key).WithHint("search for it")
		}
		return document, nil
	})
	return saved("Removed that key's line from %s.", name), err
}

// put copies a file to path, or else under its own name into the folder of a server or of none.
func put(tree memory.Tree, args memoryArgs) (tool.Result, error) {
	if args.Source == "" {
		return tool.Result{}, fault.New(fault.BadArgument, "put needs source: a file in the memory folder or the workspace")
	}
	content, err := tree.ReadSource(args.Source)
	if err != nil {
		return tool.Result{}, err
	}
	name := cmp.Or(args.Path, path.Dir(memory.Topic(args.Server, ""))+"/")
	if strings.HasSuffix(name, "/") || name == memory.ExpressDir {
		name = strings.TrimSuffix(name, "/") + "/" + filepath.Base(args.Source)
	}
	name, err = tree.Write(name, content)
	return saved("Copied it to %s.", name), err
}

func isPicture(content []byte) bool {
	_, err := picture.Inspect(content)
	return err == nil
}
