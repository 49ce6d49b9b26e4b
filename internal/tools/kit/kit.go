// Package kit is the player's tools that work outside the game: memory, files, pictures, sharing, and the
// search for worlds on the local network.
package kit

import (
	"context"

	"github.com/golem/golem/internal/mc/lan"
	"github.com/golem/golem/internal/mind/memory"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/settings"
)

// Rasterizer turns SVG into PNG. It is svg.Render, which is slow to compile and so is handed in.
type Rasterizer func(ctx context.Context, document []byte, fonts ...[]byte) ([]byte, error)

// Kit is what the tools need of their host.
type Kit struct {
	// Memory returns the tree of a session.
	Memory    func(session string) memory.Tree
	Settings  func() *settings.Player
	RenderSVG Rasterizer
	LAN       lan.Finder
}

// Tools returns every tool of the kit.
func (k Kit) Tools() []*tool.Tool {
	return append([]*tool.Tool{k.lanTool(), k.memoryTool(), k.imageTool(), k.expressTool()}, k.fileTools()...)
}

// newTool makes a tool that works on the caller's tree.
func newTool[A any](k Kit, spec tool.Spec, run func(context.Context, memory.Tree, A) (tool.Result, error)) *tool.Tool {
	spec.Modes = []tool.Mode{tool.Player}
	return tool.New(spec, func(ctx context.Context, call *tool.Call, args A) (tool.Result, error) {
		return run(ctx, k.Memory(call.Caller.Session), args)
	})
}
