//go:build interop

package page_test

import (
	"path/filepath"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/interop/peer"
)

// portrait takes the picture of docs/page.md. The model's words are scripted, and the bot's deeds are not.
func (s suite) portrait(t *testing.T) {
	if *shots == "" {
		t.Skip("plays in real time, so only with -shots")
	}
	saying := func(words string, step llmtest.Step) llmtest.Step {
		step.Text = words
		return step
	}
	r := s.newRig(t, "peaceful")
	r.model.Add(r.join(),
		saying("I am in, with empty hands. Wood first, then stone.", call("mc_obtain", options{"name": "stone_pickaxe"})),
		llmtest.Say("I have a **stone pickaxe**, and kept the wooden one as a spare. Call me in the game when you need me."),
		call("mc_say", options{"message": "On my way, Ann!"}),
		saying("Ann is calling, so I am walking over.", call("mc_move", options{"who": "Ann"})),
		llmtest.Say("I am with Ann."))
	p := r.open(options{"viewport": options{"width": 1280, "height": 790}})
	p.say("Join my world and make yourself a stone pickaxe")
	p.see(within(world, text("wooden pickaxe")), within(world, text("stone pickaxe")), text("Call me in the game"))

	ann, err := bot.Connect(t.Context(), proto.Dialer{}, r.game.Addr().String(), "", bot.Config{Name: "Ann"})
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = ann.Run(t.Context()) }() // it ends with the test
	var start geom.Vec
	r.world(func(s *practice.Server) {
		start = s.Player("Golem").Pos()
		s.Player("Ann").Teleport(start.Add(geom.V(30, 8, -30)))
		s.Player("Ann").SetMode(proto.Creative)
	})
	p.see(within(world, `dd:text-is("Ann")`))
	peer.Await(t, "Ann to land", func() (landed bool) {
		ann.Do(func() { landed = ann.Body.OnGround && ann.Body.Pos.Dist(start) > 30 })
		return landed
	})
	ann.Do(func() {
		ann.Start("call", func(task *bot.Task) error {
			_, err := skill.Say(task, "Golem, come and look at this!")
			return err
		})
	})
	peer.Await(t, "the bot to be half way", func() (far bool) {
		r.world(func(s *practice.Server) { far = s.Player("Golem").Pos().Dist(start) > 20 })
		return far
	})
	p.do("screenshot", "", filepath.Join(*shots, "page.png"))
}
