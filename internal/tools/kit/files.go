package kit

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/memory"
	"github.com/golem/golem/internal/mind/tool"
)

type pathArgs struct {
	Path string `json:"path"`
}

type readArgs struct {
	pathArgs
	Offset int `json:"offset,omitempty"`
	Limit  int `json:"limit,omitempty"`
}

type writeArgs struct {
	pathArgs
	Content string `json:"content"`
}

type editArgs struct {
	pathArgs
	Old string `json:"old"`
	New string `json:"new"`
}

type patternArgs struct {
	Pattern string `json:"pattern"`
}

// fileTools are for Golem's own agent. An MCP client has its own, which Golem could not confine.
func (k Kit) fileTools() []*tool.Tool {
	spec := func(name, description string, readOnly bool) tool.Spec {
		return tool.Spec{Name: name, Description: description, AgentOnly: true, ReadOnly: readOnly, Destructive: !readOnly}
	}
	return []*tool.Tool{
		newTool(k, spec("read", "Read lines of a memory file.", true), func(_ context.Context, tree memory.Tree, args readArgs) (tool.Result, error) {
			return readLines(tree, args.Path, args.Offset, args.Limit)
		}),
		newTool(k, spec("write", "Write a memory file.", false), func(_ context.Context, tree memory.Tree, args writeArgs) (tool.Result, error) {
			return write(tree, args.Path, args.Content)
		}),
		newTool(k, spec("edit", "Replace a unique text in a memory file.", false), edit),
		newTool(k, spec("glob", "Find memory files by name.", true), glob),
		newTool(k, spec("grep", "Search memory by regexp.", true), grep),
		newTool(k, spec("read_image", "See a picture in memory.", true), func(_ context.Context, tree memory.Tree, args pathArgs) (tool.Result, error) {
			name, content, err := tree.Read(args.Path)
			if err != nil {
				return tool.Result{}, err
			}
			return showPicture(content, name)
		}),
	}
}

// readLines skips offset lines and returns up to limit, or with 0 as many as an answer holds.
func readLines(tree memory.Tree, name string, offset, limit int) (tool.Result, error) {
	name, text, err := tree.ReadText(name)
	if err != nil {
		return tool.Result{}, err
	}
	lines := slices.Collect(strings.Lines(text))
	var content strings.Builder
	first := min(max(offset, 0), len(lines))
	next := first
	for ; next < len(lines) && (limit < 1 || next-first < limit) && content.Len() < shownBytes; next++ {
		fmt.Fprintf(&content, "%.*s", shownBytes, lines[next])
	}
	result := tool.Result{Data: map[string]string{"path": name, "content": content.String()}}
	if next < len(lines) {
		result.Text = fmt.Sprintf("%d more lines: read on with offset %d.", len(lines)-next, next)
	}
	return result, nil
}

func edit(_ context.Context, tree memory.Tree, args editArgs) (tool.Result, error) {
	name, err := tree.Change(args.Path, func(text string) (string, error) {
		if strings.Contains(text, "\r\n") {
			crlf := strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n")
			args.Old, args.New = crlf.Replace(args.Old), crlf.Replace(args.New)
		}
		if count := strings.Count(text, args.Old); count != 1 || args.Old == "" {
			return "", fault.New(fault.BadArgument, "old must stand exactly once in %s, and stands %d times", args.Path, count).WithHint("read the file, and quote more of it")
		}
		return strings.Replace(text, args.Old, args.New, 1), nil
	})
	return saved("Changed %s.", name), err
}

// glob matches a whole path or a bare name. After **, any folders may follow.
func glob(_ context.Context, tree memory.Tree, args patternArgs) (tool.Result, error) {
	pattern := args.Pattern
	folder, _, deep := strings.Cut(args.Pattern, "**")
	if deep {
		pattern = path.Base(args.Pattern)
	}
	if _, err := path.Match(pattern, ""); err != nil {
		return tool.Result{}, fault.New(fault.BadArgument, "%.80q is no pattern", args.Pattern).WithHint("write it as */bases.md or **/*.png")
	}
	files, err := tree.List()
	return listing(slices.DeleteFunc(files, func(f memory.File) bool {
		whole, _ := path.Match(pattern, f.Path)
		base, _ := path.Match(pattern, path.Base(f.Path))
		return !whole && !base || deep && !strings.HasPrefix(f.Path, folder)
	})), err
}

func grep(ctx context.Context, tree memory.Tree, args patternArgs) (tool.Result, error) {
	pattern, err := regexp.Compile("(?i)" + args.Pattern)
	if err != nil {
		return tool.Result{}, fault.New(fault.BadArgument, "%.200s", err).WithHint("use RE2 syntax")
	}
	files, err := filesUnder(tree, "")
	if err != nil {
		return tool.Result{}, err
	}
	return search(ctx, tree, files, pattern.MatchString)
}
