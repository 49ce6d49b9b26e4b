//go:build interop

package page_test

import (
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/internal/settings"
	"github.com/golem/golem/interop/peer"
)

const bearerToken = "a-token-for-the-page-test"

func (s suite) operator(t *testing.T) {
	r := s.newRig(t, "flat")
	r.write(settings.ServerFile, options{
		"server.rconAddress": r.game.RCONAddr().String(), "server.rconPassword": rconPassword, "api.bearerToken": bearerToken,
	})
	r.write("permissions.json", options{"chats": options{"global": options{"defaultPolicy": "allow", "confirm": []string{"tools.command.difficulty"}}}})
	r.write("workflows.json", options{"version": 1, "workflows": []options{{
		"id": "harden", "description": "Makes the game harder", "prompt": "Raise the difficulty.", "enabled": true, "allowManual": true,
		"boundChatId": "global", "schedules": []options{{"type": "interval", "intervalSeconds": 86400}},
	}}})
	r.model.Add(call("execute_command", options{"command": "difficulty peaceful"}), call("execute_command", options{"command": "difficulty hard"}),
		llmtest.Say("It is hard now."))
	expect := func(want practice.Difficulty) {
		t.Helper()
		r.world(func(s *practice.Server) {
			if s.Difficulty() != want {
				t.Errorf("the difficulty is %v, not %v", s.Difficulty(), want)
			}
		})
	}
	r.world(func(s *practice.Server) { s.SetDifficulty(practice.Easy) })

	p, question := r.open(options{"colorScheme": "dark"}), role("region", "Needs your approval")
	p.click(link("Operator"))
	p.click(link("Workflows"))
	p.click(button("Run now"))
	p.see(within(question, text("difficulty peaceful")))
	p.look("approval")
	p.click(button("Reject"))
	p.see(within(question, text("difficulty hard")))
	expect(practice.Easy)
	p.click(button("Approve"))
	p.see(text("succeeded"))
	expect(practice.Hard)

	r.model.Add(call("execute_command", options{"command": "list"}), llmtest.Say("Nobody is on."))
	r.askOperator("Who is on?")
	p.click(link("Chats"))
	p.see(text("Who is on?"), `.call.done:has-text("list")`, text("Nobody is on."))
	p.look("operator-chats")
	p.click(link("Audit log"))
	p.see(`.failed:has-text("execute_command")`)
	p.look("audit")
	p.do("fill", role("searchbox", "Filter"), "difficulty hard")
	p.miss(text("difficulty peaceful"))
	p.see(`.done:has-text("execute_command")`)

	// A bot of another client has no conversation, but can be watched and stopped.
	connect := exec.CommandContext(t.Context(), s.golem, "--home", r.home, "call", "mc_connect", r.join().Calls[0].Arguments)
	if out, err := connect.CombinedOutput(); err != nil {
		t.Fatalf("golem call: %v\n%s", err, out)
	}
	p.click(`role=link[name=/^Golem/]`)
	p.see(within(liveMap, "image"))
	p.look("outside-bot")
	p.click(button("Force stop"))
	peer.Await(t, "the bot to leave", func() bool { return !r.online("Golem") })
}

// askOperator runs a prompt in the global chat, to which the page cannot write.
func (r *rig) askOperator(prompt string) {
	body := strings.NewReader(fmt.Sprintf(`{"prompt": %q}`, prompt))
	request, _ := http.NewRequestWithContext(r.t.Context(), http.MethodPost, r.origin()+"/v1/ai/run", body) // the address was printed
	request.Header = http.Header{"Authorization": {"Bearer " + bearerToken}, "Content-Type": {"application/json"}}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		r.t.Fatal(err)
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		r.t.Fatalf("the operator answers %s", reply.Status)
	}
}
