package tool_test

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
)

type spot struct {
	X int  `json:"x"`
	Y *int `json:"y,omitempty" jsonschema:"feet"`
}

type moveArgs struct {
	spot
	Mode   string         `json:"mode" enum:"walk,fly" default:"walk"`
	Radius int            `json:"radius" min:"1" max:"128" default:"16"`
	MayDig bool           `json:"mayDig,omitempty"`
	Who    string         `json:"who,omitempty" max:"16"`
	Via    []spot         `json:"via,omitempty" max:"2"`
	Patch  map[string]any `json:"patch,omitempty"`
}

var (
	player   = []tool.Mode{tool.Player}
	ownAgent = tool.Caller{Mode: tool.Player, Door: tool.Agent}
	overMCP  = tool.Caller{Mode: tool.Player, Door: tool.MCP}
)

func moveTool(name string) *tool.Tool {
	return tool.New(tool.Spec{Name: name, Description: "Walk.", Modes: player},
		func(_ context.Context, call *tool.Call, args moveArgs) (tool.Result, error) {
			return tool.Result{Text: call.Caller.Session, Data: args}, nil
		})
}

func move(arguments string) tool.Outcome {
	return tool.NewGate(moveTool("mc_move")).Call(context.Background(), tool.Request{Caller: ownAgent, Name: "mc_move", Arguments: []byte(arguments)})
}

func TestSchemaIsCompactAndInTheOrderWritten(t *testing.T) {
	xy := `"x":{"type":"integer"},"y":{"type":"integer","description":"feet"}`
	want := `{"type":"object","required":["x"],"properties":{` + xy + `,
		"mode":{"type":"string","default":"walk","enum":["walk","fly"]},
		"radius":{"type":"integer","default":16,"minimum":1,"maximum":128},
		"mayDig":{"type":"boolean"},"who":{"type":"string","maxLength":16},
		"via":{"type":"array","maxItems":2,"items":{"type":"object","required":["x"],"properties":{` + xy + `}}},
		"patch":{"type":"object","additionalProperties":{"description":"any value"}}}}`
	got := tool.NewGate(moveTool("mc_move")).List(ownAgent)[0].Schema
	var a, b any
	if json.Unmarshal(got, &a) != nil || json.Unmarshal([]byte(want), &b) != nil || !reflect.DeepEqual(a, b) {
		t.Errorf("schema = %s", got)
	}
	if !strings.Contains(string(got), `"properties":{"x":{"type":"integer"},"y":`) || strings.Index(string(got), `"mode"`) > strings.Index(string(got), `"mayDig"`) {
		t.Errorf("arguments are out of order: %s", got)
	}
}

func TestSloppyArgumentsWithOneMeaningAreAccepted(t *testing.T) {
	const plain = `{"x":20,"mode":"walk","radius":16}`
	for arguments, want := range map[string]string{
		`{"x":20}`:     plain,
		`{"x":"20"}`:   plain,
		`{"x":20.0}`:   plain,
		`{"X":2e1}`:    plain,
		`"{\"x\":20}"`: plain,
		`{"x":20,"y":null,"radius":"","mode":"","z":null}`: plain,
		`{"x":20,"y":0,"mode":"FLY","may_dig":"True"}`:     `{"x":20,"y":0,"mode":"fly","radius":16,"mayDig":true}`,
		`{"x":-1,"who":42,"via":"[{\"x\":\"3\"}]"}`:        `{"x":-1,"mode":"walk","radius":16,"who":"42","via":[{"x":3}]}`,
		`{"x":1,"patch":{"Key":"7","gone":null}}`:          `{"x":1,"mode":"walk","radius":16,"patch":{"Key":"7","gone":null}}`,
	} {
		if got := move(arguments); string(got.Data) != want {
			t.Errorf("%s gave %s, want %s", arguments, got.Data, want)
		}
	}
}

func TestRefusedArgumentsSayWhatToChange(t *testing.T) {
	for arguments, want := range map[string]string{
		``:                                  "x is required; call it as mc_move(x, y?, mode?, radius?, mayDig?, who?, via?, patch?)",
		`{"x":20.5}`:                        "x must be a whole number, not 20.5",
		`{"x":"north"}`:                     `x must be a whole number, not "north"`,
		`{"x":1e30}`:                        "x is too large",
		`{"x":1,"X":2}`:                     "x is given twice",
		`{"x":1,"radius":0}`:                "radius must be from 1 to 128, not 0",
		`{"x":1,"raduis":3}`:                `there is no argument "raduis"; did you mean radius?`,
		`{"x":1,"session":"other"}`:         `there is no argument "session"`,
		`{"x":1,"mode":"swim"}`:             `mode must be one of walk, fly, not "swim"`,
		`{"mayDig":"maybe"}`:                `mayDig must be true or false, not "maybe"; x is required`,
		`{"x":1,"via":[{"x":1},{}]}`:        "via[1].x is required",
		`{"x":1,"via":[{},{},{}]}`:          "via must have at most 2 items, not 3",
		`{"x":1,"who":"seventeen_letters"}`: "who must have at most 16 characters, not 17",
		`[1]`:                               "the arguments must be an object, not a list",
		`{"x":2`:                            "not complete, valid JSON",
		strings.Repeat("[", 100_000):        "not complete, valid JSON",
		strings.Repeat(" ", 5<<20):          "over 4 MiB",
	} {
		if got := move(arguments); got.Failure == nil || got.Failure.Code != fault.BadArgument || !strings.Contains(got.Text, want) {
			t.Errorf("%.40s gave %q, want %q", arguments, got.Text, want)
		}
	}
}

// Whatever the gate lets through must satisfy the schema, as another validator reads it.
func FuzzArguments(f *testing.F) {
	f.Add(`{"x":"20","mode":"FLY","via":"[{\"x\":3.0}]","patch":{"a":[1]},"radius":128}`)
	gate := tool.NewGate(moveTool("mc_move"))
	var schema jsonschema.Schema
	if err := json.Unmarshal(gate.List(ownAgent)[0].Schema, &schema); err != nil {
		f.Fatal(err)
	}
	validator, err := schema.Resolve(nil)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, arguments string) {
		got := gate.Call(t.Context(), tool.Request{Caller: ownAgent, Name: "mc_move", Arguments: []byte(arguments)})
		var value any
		if err := json.Unmarshal(got.Data, &value); err != nil {
			t.Fatal(err)
		}
		if got.Failure != nil && got.Failure.Code != fault.BadArgument {
			t.Fatal(got.Text)
		}
		if err := validator.Validate(value); got.Failure == nil && err != nil {
			t.Fatal(err)
		}
	})
}

func BenchmarkDefineAndList28Tools(b *testing.B) {
	for b.Loop() {
		var tools []*tool.Tool
		for i := range 28 {
			tools = append(tools, moveTool(fmt.Sprint("tool", i)))
		}
		tool.NewGate(tools...).List(overMCP)
	}
}
