// Package demo is the task that shows Golem at work: from nothing to an iron pickaxe and a hut, in the
// practice world. It has the rules baseline, which stands in for a model, and the judge.
package demo

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm"
)

// Request is the task as a model is given it.
const Request = "Get an iron pickaxe. Then build a small hut with a door, and stay inside it with the door shut."

// maxSetbacks is how many calls may fail before the rules give up.
const maxSetbacks = 6

// deaf answers whoever speaks to the rules once the task is done.
const deaf = "I follow a fixed recipe and understand no words. To give orders, add a model in the settings and start the demo again."

// Rules is the baseline: an [llm.Model] that ignores the request and follows a fixed recipe. It goes
// through the same loop and tools as a real model, and sees only what one would.
type Rules struct{}

// Complete implements [llm.Model], choosing by the last call and its result.
func (Rules) Complete(_ context.Context, req llm.Request, stream func(llm.Delta)) (llm.Reply, error) {
	var (
		call     llm.Call
		result   llm.Message
		setbacks int
	)
	for _, m := range req.Messages {
		if len(m.Calls) > 0 {
			call = m.Calls[0]
		}
		if m.Role == llm.Tool {
			if result = m; m.Failed {
				setbacks++
			}
		}
	}
	if setbacks > maxSetbacks {
		return llm.Reply{}, fault.New(fault.Failed, "the rules baseline gave up after %d failed calls", setbacks).WithHint("try another --seed")
	}
	reply := next(call, result)
	if len(reply.Calls) == 0 && req.Messages[len(req.Messages)-1].Role == llm.User {
		reply.Text = deaf
	}
	if reply.Text != "" && stream != nil {
		stream(llm.Delta{Text: reply.Text})
	}
	return llm.Reply{Message: reply, Stop: llm.Finished}, nil
}

var (
	getPickaxe = obtain("iron_pickaxe", 1)
	planHut    = llm.Call{Name: "mc_build", Arguments: `{"schematic":"hut","preview":true}`}
	buildHut   = llm.Call{Name: "mc_build", Arguments: `{"schematic":"hut","mayDig":true}`}
)

func obtain(name string, count int) llm.Call {
	return llm.Call{Name: "mc_obtain", Arguments: fmt.Sprintf(`{"name":%q,"count":%d}`, name, count)}
}

func next(last llm.Call, result llm.Message) llm.Message {
	last.ID = ""
	call := planHut
	switch {
	case last.Name == "" || result.Failed:
		call = getPickaxe // a death may have cost it, and if not the call is free
	case strings.Contains(result.Text, `"state":"running"`):
		call = last // a message broke off the wait
	case last == buildHut:
		return llm.Message{Role: llm.Assistant, Text: "I have an iron pickaxe and a hut."}
	case last == planHut:
		var preview struct{ Materials, Short map[string]int }
		_ = json.Unmarshal([]byte(result.Text[strings.Index(result.Text, "\n{")+1:]), &preview) // if not, the build fails and says why
		if call = buildHut; len(preview.Short) > 0 {
			name := slices.Min(slices.Collect(maps.Keys(preview.Short)))
			call = obtain(name, preview.Materials[name])
		}
	}
	return llm.Message{Role: llm.Assistant, Calls: []llm.Call{call}}
}
