package demo

import (
	"testing"

	"github.com/golem/golem/internal/mind/llm"
)

func TestRulesAreNotThrownByAMessage(t *testing.T) {
	after := func(call llm.Call, result string) llm.Message {
		t.Helper()
		reply, err := Rules{}.Complete(t.Context(), llm.Request{Messages: []llm.Message{
			{Role: llm.Assistant, Calls: []llm.Call{call}}, {Role: llm.Tool, Text: result}, {Role: llm.User, Text: "hello"},
		}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return reply.Message
	}
	if reply := after(getPickaxe, `{"job":1,"state":"running"}`); len(reply.Calls) != 1 || reply.Calls[0] != getPickaxe {
		t.Errorf("in the middle of a job: %+v", reply)
	}
	if reply := after(buildHut, `{"job":2,"state":"done"}`); len(reply.Calls) > 0 || reply.Text != deaf {
		t.Errorf("once the task is done: %+v", reply)
	}
}
