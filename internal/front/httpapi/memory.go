package httpapi

import (
	"mime"
	"net/http"
	"path"
	"strings"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/mind/memory"
	"github.com/golem/golem/internal/settings"
)

func (c companion) memoryRoutes() {
	c.onTree("GET /api/mc/prompts", prompts, nil)
	c.onTree("PUT /api/mc/prompts", prompts, setRules)
	c.onTree("POST /api/mc/prompts/restore", prompts, func(_ *http.Request, tree memory.Tree) error { return tree.RestoreRules() })
	c.onTree("GET /api/mc/sharing", sharing, nil)
	c.onTree("DELETE /api/mc/sharing", sharing, func(_ *http.Request, tree memory.Tree) error { return tree.ClearShared() })
	c.mux.HandleFunc("GET "+memory.ExpressRoute+"{id}/{name...}", c.shared)
}

// onTree adds a route that may change a session's memory, and then answers with a view of it.
func (c companion) onTree(pattern string, view func(memory.Tree) (any, error), change func(*http.Request, memory.Tree) error) {
	c.handle(pattern, func(r *http.Request) (any, error) {
		tree, err := c.host.PreparedMemory(session(r))
		if err == nil && change != nil {
			err = change(r, tree)
		}
		if err != nil {
			return nil, err
		}
		return view(tree)
	})
}

func prompts(tree memory.Tree) (any, error) {
	rules, err := tree.Rules()
	return object{
		"rules": rules, "defaultRules": memory.DefaultRules, "path": tree.Path(memory.RulesFile),
		"releaseNote": memory.ReleaseNote, "persona": host.Persona(),
	}, err
}

func setRules(r *http.Request, tree memory.Tree) error {
	req, err := body[struct{ Rules *string }](r)
	if err != nil {
		return err
	}
	if req.Rules == nil {
		return fault.New(fault.BadArgument, "rules is missing")
	}
	return tree.SetRules(*req.Rules)
}

func sharing(tree memory.Tree) (any, error) {
	files, err := tree.List()
	count, size := 0, int64(0)
	for _, file := range files {
		if strings.HasPrefix(file.Path, memory.ExpressDir+"/") {
			count, size = count+1, size+file.Bytes
		}
	}
	return object{"dir": tree.Path(memory.ExpressDir), "files": count, "bytes": size}, err
}

// shared needs no token, so that a link works as a picture. Every refusal reads the same, and tells a
// stranger nothing about the machine.
func (c companion) shared(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	id, _ := uuid.Parse(r.PathValue("id")) // anything else is the id of no tree
	tree, found := c.host.SharedMemory(id)
	separatorInSegment := strings.Count(r.URL.EscapedPath(), "/") != strings.Count(r.URL.Path, "/")
	if !found || separatorInSegment || c.host.Settings().ExpressMode != settings.ExpressOnline {
		noRoute(w, r)
		return
	}
	file, info, err := tree.OpenShared(name)
	if err != nil {
		noRoute(w, r)
		return
	}
	defer file.Close()
	kind := mime.TypeByExtension(path.Ext(name))
	// Anything that a browser might open as a document must not run with the page's origin. Its PDF viewer
	// does not open in a sandbox, and runs nothing with that origin.
	if kind != "application/pdf" {
		w.Header().Set("Content-Security-Policy", "sandbox")
	}
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeContent(w, r, name, info.ModTime(), file)
}
