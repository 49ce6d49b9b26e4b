// Package tool defines tools and the gate that every call to one passes.
//
// A tool is written once, as a typed function, and its JSON schema is derived from its arguments:
//
//	type scanArgs struct {
//		Name   string `json:"name" jsonschema:"block to look for"`
//		Radius int    `json:"radius" min:"1" max:"128" default:"16"`
//		Order  string `json:"order,omitempty" enum:"near,far"`
//	}
//
// A field is required unless it has a default, omitempty or omitzero; a pointer tells absent from
// zero. On a string or a list, min and max bound the length. The agent, MCP and HTTP all list and
// call tools through a [Gate], so they cannot differ in what they offer or allow.
package tool

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/golem/golem/internal/fault"
)

// Spec describes a tool to the model and to the gate.
type Spec struct {
	Name        string
	Description string
	// Modes are those in which the tool exists.
	Modes []Mode
	// AgentOnly keeps the tool from MCP and HTTP, whose clients bring their own of its kind.
	AgentOnly bool
	// ReadOnly promises that the tool changes nothing.
	ReadOnly bool
	// Destructive warns that the tool can break or remove something.
	Destructive bool
}

// Tool is a function that a model can call.
type Tool struct {
	Spec
	schema func() *jsonschema.Schema
	run    func(context.Context, *Call) (Result, error)
}

// New makes a tool of a function whose arguments are the struct A. The schema is derived on first
// use, so that a command which needs no tools pays nothing for them.
//
// The context ends with the call. Work that outlives the call, such as a job, must not use it.
func New[A any](spec Spec, run func(ctx context.Context, call *Call, args A) (Result, error)) *Tool {
	return &Tool{
		Spec:   spec,
		schema: sync.OnceValue(func() *jsonschema.Schema { return deriveSchema(reflect.TypeFor[A]()) }),
		run: func(ctx context.Context, call *Call) (Result, error) {
			var args A
			if err := json.Unmarshal(call.Arguments, &args); err != nil {
				return Result{}, fault.New(fault.BadArgument, "%s: %w", spec.Name, err)
			}
			return run(ctx, call, args)
		},
	}
}

// Definition is a tool as one caller sees it.
type Definition struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"inputSchema"`
	ReadOnly    bool            `json:"readOnly,omitempty"`
	Destructive bool            `json:"destructive,omitempty"`

	// own is the schema without what the gate adds for a caller.
	own *jsonschema.Schema
}

func (t *Tool) definition(caller Caller) Definition {
	schema, err := json.Marshal(t.schemaFor(caller))
	if err != nil {
		panic("tool: schema of " + t.Name + ": " + err.Error())
	}
	return Definition{Name: t.Name, Description: t.Description, Schema: schema, ReadOnly: t.ReadOnly, Destructive: t.Destructive, own: t.schema()}
}

func (t *Tool) schemaFor(caller Caller) *jsonschema.Schema {
	if caller.choosesSession() {
		return withSession(t.schema())
	}
	return t.schema()
}

func (t *Tool) offeredTo(caller Caller) bool {
	return slices.Contains(t.Modes, caller.Mode) && (!t.AgentOnly || caller.Door == Agent)
}
