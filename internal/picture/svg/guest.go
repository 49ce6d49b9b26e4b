package svg

import (
	"bytes"
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

// reservedHandles are those by which wasm-bindgen means undefined, null and the like.
const reservedHandles = 132

// guest is one run of the module, which was built to live in JavaScript. objects stands in for that heap:
// byte arrays, errors, and the list of fonts. The first error sticks.
type guest struct {
	module  api.Module
	objects []any
	err     error
}

type guestKey struct{}

func (g *guest) keep(object any) uint64 {
	g.objects = append(g.objects, object)
	return uint64(len(g.objects) - 1)
}

func (g *guest) call(ctx context.Context, name string, args ...uint64) uint64 {
	if g.err != nil {
		return 0
	}
	results, err := g.module.ExportedFunction(name).Call(ctx, args...)
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n") // a stack trace follows
		g.err = errors.New(cause)
	}
	return append(results, 0)[0]
}

// try calls a function that leaves a value, an error and which of them counts on the stack.
func (g *guest) try(ctx context.Context, name string, args ...uint64) uint64 {
	frame := uint32(g.call(ctx, "__wbindgen_add_to_stack_pointer", api.EncodeI32(-16)))
	g.call(ctx, name, append([]uint64{uint64(frame)}, args...)...)
	word := func(i uint32) uint64 {
		value, _ := g.module.Memory().ReadUint32Le(frame + 4*i)
		return uint64(value)
	}
	if g.err == nil && word(2) != 0 {
		g.err = g.objects[word(1)].(error)
	}
	return word(0)
}

func (g *guest) view(at, length uint64) []byte {
	content, _ := g.module.Memory().Read(uint32(at), uint32(length))
	return content
}

// provideImports gives the module the few operations of JavaScript that rendering uses. A panic in one
// becomes the error of the call.
func provideImports(ctx context.Context, runtime wazero.Runtime, module wazero.CompiledModule) error {
	decoration := regexp.MustCompile(`^__wbg_|^__wbindgen_|_[0-9a-f]{16}$`)
	host := runtime.NewHostModuleBuilder("wbg")
	for _, f := range module.ImportedFunctions() {
		_, name, _ := f.Import()
		operation, arity := decoration.ReplaceAllString(name, ""), len(f.ParamTypes())
		host.NewFunctionBuilder().WithGoFunction(api.GoFunc(func(ctx context.Context, stack []uint64) {
			args := make([]uint64, arity)
			for i := range args {
				args[i] = uint64(api.DecodeU32(stack[i]))
			}
			if result := ctx.Value(guestKey{}).(*guest).perform(operation, args); len(stack) > 0 {
				stack[0] = result
			}
		}), f.ParamTypes(), f.ResultTypes()).Export(name)
	}
	_, err := host.Instantiate(ctx)
	return err
}

func (g *guest) perform(operation string, args []uint64) uint64 {
	switch operation {
	case "memory", "buffer", "object_drop_ref":
	case "newwithbyteoffsetandlength":
		return g.keep(g.view(args[1], args[2]))
	case "new":
		if len(args) == 2 {
			return g.keep(errors.New(string(g.view(args[0], args[1]))))
		}
		content, _ := g.objects[args[0]].([]byte) // or else all of the memory, which "set" does not need
		return g.keep(bytes.Clone(content))
	case "instanceof_Uint8Array":
		return 1
	case "length":
		return uint64(len(g.objects[args[0]].([]byte)))
	case "set":
		content := g.objects[args[1]].([]byte)
		copy(g.view(args[2], uint64(len(content))), content)
	case "values", "value": // the list is its own iterator, and a font its own entry
		return args[0]
	case "next":
		var font []byte
		if list := g.objects[args[0]].(*[][]byte); len(*list) > 0 {
			font, *list = (*list)[0], (*list)[1:]
		}
		return g.keep(font)
	case "done":
		if g.objects[args[0]].([]byte) == nil {
			return 1
		}
	case "throw":
		panic(errors.New(string(g.view(args[0], args[1]))))
	default:
		panic(errors.New("resvg asked for " + operation))
	}
	return 0
}
