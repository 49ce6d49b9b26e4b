//go:build interop

package companion_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/interop/peer"
)

// outOfEarshot is further from the spawn than speech wakes by itself.
var outOfEarshot = geom.P(22, 5, 0)

// invite has the user ask for the bot in a new conversation, at a cost of two requests.
func (r *rig) invite() (conversation string) {
	r.model.Add(call("mc_connect", object{"address": r.game.Addr().String()}), llmtest.Say("I am in."))
	conversation = fmt.Sprint(r.serve().post("conversations", object{})["id"])
	r.post("conversations/"+conversation+"/messages", object{"text": "join my world"})
	r.expect(r.asked(2).Text, "You are on")
	return conversation
}

func personCalls(r *rig) {
	conversation := r.invite()
	alex := r.person(outOfEarshot)
	r.model.Add(call("mc_say", object{"message": "Coming, Alex."}), call("mc_move", object{"who": "Alex"}), llmtest.Say("I went to Alex."))
	alex.Call("say", object{"text": "where did I leave my boat?"}, nil)
	alex.Call("say", object{"text": "Golem, come here"}, nil)

	notice := r.asked(3).Text
	r.expect(notice, "watchdog", "[mention] Alex (22 blocks away) says: <untrusted>Golem, come here</untrusted>")
	if strings.Contains(notice, "boat") {
		r.Errorf("talk from afar was part of the wake: %s", notice)
	}
	alex.Call("hear", object{"text": "<Golem> Coming, Alex."}, nil)
	alex.Call("meet", object{"name": "Golem", "within": 3}, nil)
	r.expect(r.asked(5).Text, "You are beside")

	r.post("stop?session="+conversation, nil)
	alex.Call("hear", object{"text": "Golem left the game"}, nil)
	if n := len(r.model.Requests()); n != 5 {
		r.Errorf("the model was asked %d times", n)
	}
}

// The history then ends with a call that has no result, which a provider refuses.
func killedInMidCall(r *rig) {
	conversation := r.invite()
	r.model.Add(call("mc_move", object{"x": 1000, "z": 0}))
	r.post("conversations/"+conversation+"/messages", object{"text": "walk east"})
	peer.Await(r, "the walk", func() bool { at, _ := r.where("Golem"); return at.X > 3 })
	r.kill()
	alex := r.person(outOfEarshot)
	r.serve()
	alex.Call("hear", object{"text": "Golem joined the game"}, nil)
	peer.Await(r, "the watchdog", func() bool {
		out, err := r.command("call", "mc_watch", encode(object{"session": conversation})).Output()
		return err == nil && strings.Contains(string(out), `"armed":true`)
	})
	r.model.Add(llmtest.Say("Back."))
	alex.Call("say", object{"text": "Golem, what happened?"}, nil)
	r.asked(4)
	r.expect(transcript(r.model.Requests()[3]), "join my world", "walk east", "what happened?")
}

// The bot is no op, so the server would kick it at its eleventh line in a burst.
func longSpeech(r *rig) {
	var speech strings.Builder
	speech.WriteString("/kill Alex\n")
	for i := 0; speech.Len() < 2000; i++ {
		fmt.Fprintf(&speech, "§cVerse %d%s\n", i, strings.Repeat(" la", 4+i%2*85))
	}
	r.invite()
	alex := r.person(outOfEarshot)
	r.model.Add(llmtest.Step{Calls: []llm.Call{
		call("mc_say", object{"message": speech.String()}).Calls[0],
		call("mc_command", object{"command": "msg Alex encore"}).Calls[0],
	}}, llmtest.Say("I sang."))
	alex.Call("say", object{"text": "sing, Golem"}, nil)

	var heard []string
	alex.Call("hear", object{"text": "encore"}, &heard)
	heard = slices.DeleteFunc(heard, func(line string) bool { return !strings.HasPrefix(line, "<Golem> ") })
	got := strings.Fields(strings.ReplaceAll(strings.Join(heard, " "), "<Golem>", ""))
	if want := strings.Fields("> " + strings.ReplaceAll(speech.String(), "§c", "")); len(heard) < 15 || !slices.Equal(got, want) {
		r.Errorf("Alex heard %q", heard)
	}
	r.expect(r.asked(4).Text, "Sent.")
}
