package operator

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/mind/policy"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/server/console"
	"github.com/golem/golem/internal/settings"
)

func TestChatsAreMadeListedAndSwitched(t *testing.T) {
	r := newRig(t, nil)
	for _, c := range [][2]string{
		{"chatswitch new build", "Made the private chat steve.build, and switched to it."},
		{"  CHATSWITCH   new  a-b_9 ", "Made the private chat steve.a-b_9"},
		{"chatswitch list", "Your chats: global, a-b_9 (current), build"},
		{"chatswitch Global", "Switched to global."},
		{"chatswitch steve.build", "Switched to steve.build."},
	} {
		r.types(steve, c[0], "steve [agent] "+c[1])
	}
	r.start().types(steve, "chatswitch list", "steve [agent] Your chats: global, a-b_9, build (current)")
}

func TestMistakesAreAnsweredWithTheFix(t *testing.T) {
	r := newRig(t, nil)
	r.types(alex, "chatswitch new build", "alex")
	for line, want := range map[string]string{
		"":                              "workflow run <id> [input]",
		"help":                          "chat <message>",
		"make it day":                   "begin with chat",
		"can you make it day":           "begin with chat",
		"caht hello":                    "did you mean chat",
		"model gpt":                     "use chatconfig",
		"chat":                          "usage: chat <message>",
		"cancel now":                    "usage: cancel",
		"perm":                          "usage: perm reload",
		"workflow run":                  "workflow run <id> [input]",
		"workflow run daily_reprot":     "did you mean daily_report",
		"workflow run daily_report":     "is disabled",
		"workflow cancel daily_report":  "is running",
		"chatswitch biuld":              "did you mean build",
		"chatswitch new":                "chatswitch new <id>",
		"chatswitch new build":          "exists already",
		"chatswitch new global":         "but not global",
		"chatswitch new list":           "choose another name",
		"chatswitch new ../x":           "1 to 32",
		"chatconfig build model":        "usage: chatconfig",
		"chatconfig build model gpt":    "use one of mock.main, mock.other",
		"chatconfig build colour green": "use model, systemPrompt, userPrompt",
		"approve abcd":                  "no call",
		"approve":                       "No call is waiting",

		"chatswitch new " + strings.Repeat("a", 33): "1 to 32",
		"chat " + strings.Repeat("a", maxLine):      "2000 bytes",
	} {
		expectIn(t, r.types(alex, line, "alex [agent] "), want)
	}
}

func TestOnlyOperatorsOfTheConfiguredLevelAreObeyed(t *testing.T) {
	r := newRig(t, nil)
	for _, s := range subcommands {
		r.types(kim, s.usage, "kim [agent] only operators of level 3 or more")
	}
	r.keys["agent.commandPermissionLevel"] = 4
	r.start().types(steve, "reset", "steve [agent] only operators of level 4 or more")
	r.keys["agent.commandPermissionLevel"] = 0
	r.start().types(Speaker{Name: "Guest"}, "reset", "guest [agent] The context")
}

func TestCompletion(t *testing.T) {
	r := newRig(t, nil)
	r.types(steve, "chatswitch new build", "steve")
	for line, want := range map[string]string{
		"c": "chat cancel compact chatswitch chatconfig", "chatswitch ": "list new global build", "workflow r": "reload run",
		"workflow run ": "daily_report", "chatconfig build S": "systemPrompt", "chatconfig build model ": "inherit mock.main mock.other", "chat ": "",
	} {
		if got := strings.Join(r.Complete(steve, line), " "); got != want {
			t.Errorf("%q is completed by %q, want %q", line, got, want)
		}
	}
	if got := slices.Concat(r.Complete(kim, ""), r.Complete(alex, "chatswitch b")); len(got) > 0 {
		t.Errorf("others were offered %q", got)
	}
}

func FuzzCommand(f *testing.F) {
	for _, s := range subcommands {
		f.Add(s.usage)
	}
	f.Add("chatswitch\u2003new \xff")
	r := newHome(f, nil).start()
	f.Fuzz(func(t *testing.T, line string) {
		for _, s := range subcommands {
			if args, _, complete := s.match(line); complete && len(args) != strings.Count(s.usage, "<")+strings.Count(s.usage, "[") {
				t.Errorf("%s took %q", s.usage, args)
			}
		}
		r.Complete(alex, line)
	})
}

func TestPublicChatNeedsThePrefixAndAProvenName(t *testing.T) {
	r := newRig(t, nil)
	for _, text := range []string{"reset", "!agents reset", "say !agent reset"} {
		r.hearChat(console.Chat{Name: "Alex", Level: 4, Text: text})
	}
	r.hearChat(console.Chat{Name: "Alex", Level: 4, Text: "!agent reset", Doubt: fault.New(console.Unproven, "who?")})
	r.hearChat(console.Chat{Name: "Alex", Level: 4, Text: "!Agent reset"})
	r.sees("alex [agent] who?", "alex [agent] The context")
	expectIn(t, r.read("audit.jsonl"), string(console.Unproven))
}

func TestAWhisperIsJudgedByItsSendersID(t *testing.T) {
	r := newRig(t, nil)
	alexID := uuid.MustParse("00000000-0000-4000-8000-000000000001")
	r.hearWhisper(state.Event{Sender: uuid.New(), Name: "Alex", Text: "reset"})
	r.sees("alex [agent] only operators")
	for _, text := range []string{"reset", "!agent reset", "/agent reset", "agent reset"} {
		r.hearWhisper(state.Event{Sender: alexID, Name: "Renamed", Text: text})
		r.sees("renamed [agent] The context")
	}
	if err := os.Remove(filepath.Join(r.dir, "ops.json")); err != nil {
		t.Fatal(err)
	}
	r.hearWhisper(state.Event{Sender: alexID, Name: "Alex", Text: "reset"})
	r.sees("alex [agent] only operators")
}

func TestAHeldCallWaitsForAnOperator(t *testing.T) {
	r := newRig(t, nil)
	hold := func(name string) (id string) {
		t.Helper()
		r.main.Add(command("op "+name), llmtest.Say("Done."))
		asked := r.types(alex, "chat go", "alex", "@a [global] >", "alex [global] Held for approval", "steve [global] Held for approval")
		id = r.Approvals()[0].ID
		expectIn(t, asked, "op "+name, "!agent approve "+id)
		return id
	}
	id := hold("Eve")
	r.types(kim, "approve "+id, "kim [agent] only operators")
	r.types(steve, "approve", "steve [agent] Held for approval")
	r.types(steve, "reject "+id, "alex [global] Steve rejected", "steve", "@a [global] Done.")
	expectIn(t, lastText(r.main), string(policy.NotApproved))
	r.types(alex, "approve "+id, "alex [agent] no call")

	r.types(steve, "approve "+strings.ToUpper(hold("Ann")), "alex [global] Steve approved", "steve", "@a [global] Done.")
	id = hold("Bob")
	r.types(alex, "cancel", "alex [agent] Cancelling", "alex [global] The approval "+id+" is withdrawn", "steve", "alex [agent] Alex cancelled")
	r.expectRan("op Ann")
	expectIn(t, r.read("audit.jsonl"), `"approval pending"`, `"approval rejected"`, `"approval approved"`, `"approval withdrawn"`)
}

func TestBehindTheGatewayAHeldCallNamesTheCommandThatWorksThere(t *testing.T) {
	o := Operator{settings: settings.Server{Gateway: settings.Gateway{Listen: "127.0.0.1:0"}}}
	held := policy.Approval{ID: "abcd", State: policy.Pending}
	expectIn(t, o.describeApproval(held), "Type /agent approve abcd or /agent reject abcd")
	o.config.Scratch = true // which has no gateway
	expectIn(t, o.describeApproval(held), "Type !agent approve abcd")
}

func TestAPrivateChatsHeldCallIsHiddenFromOtherOperators(t *testing.T) {
	r := newRig(t, nil)
	r.main.Add(command("deop Alex"), llmtest.Say("Done."))
	r.types(steve, "chatswitch new own", "steve")
	r.types(steve, "chat go", "steve", "steve", "steve [steve.own] Held")
	id := r.Approvals()[0].ID
	r.types(alex, "approve", "alex [agent] No call is waiting")
	r.types(alex, "reject "+id, "alex [agent] no call")
	r.types(steve, "approve "+id, "steve [steve.own] Steve approved", "steve [steve.own] Done.")
	r.expectRan("deop Alex")
}

func TestAProcessBesideTheServerTakesOnlyAnswersToItsOwnCalls(t *testing.T) {
	r := newRig(t, nil)
	if err := r.open(Config{Scratch: true}); err != nil {
		t.Fatal(err)
	}
	ended := make(chan tool.Outcome)
	go func() { ended <- r.callFromOutside(t.Context(), "execute_command", `{"command":"op Ann"}`) }()
	r.sees("alex [global] Held", "steve")
	for _, text := range []string{"reset", "approve nope", "approve " + r.Approvals()[0].ID} {
		r.hearChat(console.Chat{Name: "Alex", Level: 4, Text: "!agent " + text})
	}
	if r.sees("alex [global] Alex approved"); (<-ended).Failure != nil {
		t.Error("the call failed")
	}
	r.expectRan("op Ann")
}

func (r *rig) callFromOutside(ctx context.Context, name, arguments string) tool.Outcome {
	return r.Gate().Call(ctx, tool.Request{Caller: tool.Caller{Mode: tool.Operator, Door: tool.MCP}, Name: name, Arguments: []byte(arguments)})
}
