//go:build interop

// Package models_test runs the built program against a strict mock of each provider.
package models_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/interop/peer"
)

func TestEveryProviderTakesEveryTool(t *testing.T) {
	golem := peer.Golem(t)
	for _, kind := range []models.Type{models.OpenAI, models.Anthropic, models.Gemini} {
		for _, c := range []struct{ mode, tool, arguments, result, also string }{
			{"player", "mc_status", `{}`, "not on a server", "mc_move"},
			{"operator", "get_item_texture", `{"item": "apple"}`, "assets.path is not set", "search_web fetch_url execute_command call_model run_workflow"},
		} {
			t.Run(string(kind)+"/"+c.mode, func(t *testing.T) {
				call := llmtest.Call(c.tool, c.arguments)
				call.Reasoning = "I should look."
				server := llmtest.NewServerOf(t, kind, llmtest.Step{Status: 429}, call, llmtest.Say("All is well."))
				out, err := exec.CommandContext(t.Context(), golem, "--home", server.Home(), "chat", "--mode", c.mode, "look").CombinedOutput()
				if err != nil || !strings.Contains(string(out), "All is well.") {
					t.Fatalf("%v: %s", err, out)
				}
				last := server.Requests()[2]
				reply, result := last.Messages[len(last.Messages)-2], last.Messages[len(last.Messages)-1]
				if reply.Reasoning != call.Reasoning || result.CallID == "" || !strings.Contains(result.Text, c.result) {
					t.Errorf("the model was sent %+v and %+v", reply, result)
				}
				for name := range strings.FieldsSeq(c.tool + " " + c.also) {
					if !slices.ContainsFunc(last.Tools, func(d tool.Definition) bool { return d.Name == name }) {
						t.Errorf("%s was not offered", name)
					}
				}
			})
		}
	}
}
