// Package svg turns SVG into PNG with resvg, which runs as WebAssembly and so can reach neither files nor
// the network. resvg.wasm.gz is index_bg.wasm of @resvg/resvg-wasm 2.6.2, unchanged, under the MPL 2.0.
package svg

import (
	"bytes"
	"compress/gzip"
	"context"
	_ "embed"
	"fmt"
	"io"
	"math"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/golem/golem/internal/fault"
)

const (
	// MaxSide is the most pixels of a picture each way.
	MaxSide = 4096
	// memoryPages, of 64 KiB, holds a few layers of the largest picture.
	memoryPages = 8192

	options = `{"font":{"loadSystemFonts":false,"defaultFontFamily":"Go","serifFamily":"Go","sansSerifFamily":"Go","monospaceFamily":"Go"}}`
)

//go:embed resvg.wasm.gz
var packed []byte

type engine struct {
	runtime wazero.Runtime
	module  wazero.CompiledModule
}

// compiled takes seconds, so it waits for the first picture.
var compiled = sync.OnceValues(func() (e engine, err error) {
	ctx := context.Background()
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return e, err
	}
	code, err := io.ReadAll(unpacked)
	if err != nil {
		return e, err
	}
	e.runtime = wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithMemoryLimitPages(memoryPages).WithCloseOnContextDone(true))
	if e.module, err = e.runtime.CompileModule(ctx, code); err != nil {
		return e, err
	}
	return e, provideImports(ctx, e.runtime, e.module)
})

// Render draws a document at its own size. Text is set in the Go fonts, and in the given ones where it
// names them or needs their letters. Only pictures that are embedded as data are drawn.
func Render(ctx context.Context, document []byte, fonts ...[]byte) ([]byte, error) {
	e, err := compiled()
	if err != nil {
		return nil, err
	}
	g := &guest{objects: make([]any, reservedHandles)}
	ctx = context.WithValue(ctx, guestKey{}, g)
	if g.module, err = e.runtime.InstantiateModule(ctx, e.module, wazero.NewModuleConfig().WithName("")); err != nil {
		return nil, err
	}
	defer g.module.Close(ctx)

	list := append([][]byte{goregular.TTF, gobold.TTF}, fonts...)
	text := g.call(ctx, "__wbindgen_malloc", uint64(len(options)), 1)
	g.module.Memory().WriteString(uint32(text), options)
	tree := g.try(ctx, "resvg_new", g.keep(document), text, uint64(len(options)), g.keep(&list))
	width, height := api.DecodeF32(g.call(ctx, "resvg_width", tree)), api.DecodeF32(g.call(ctx, "resvg_height", tree))
	if g.err == nil && math.Max(float64(width), float64(height)) > MaxSide {
		return nil, fault.New(fault.BadArgument, "the SVG is %.0f by %.0f pixels", width, height).WithHint("keep its width and height to %d", MaxSide)
	}
	png := g.try(ctx, "renderedimage_asPng", g.try(ctx, "resvg_render", tree))
	if ctx.Err() != nil {
		return nil, fmt.Errorf("drawing the SVG: %w", ctx.Err())
	} else if g.err != nil {
		return nil, fault.New(fault.BadArgument, "the SVG cannot be drawn: %.200s", g.err).
			WithHint(`give one whole <svg xmlns="http://www.w3.org/2000/svg" width=… height=…> element`)
	}
	return g.objects[png].([]byte), nil
}
