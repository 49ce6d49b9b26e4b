//go:build interop

package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	gametext "github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/internal/settings"
	"github.com/golem/golem/interop/peer"
)

var (
	transcript = role("log", "Transcript")
	world      = role("complementary", "World")
	liveMap    = role("img", "Map of the land around the bot")
)

func (s suite) chat(t *testing.T) {
	r := s.newRig(t, "flat")
	r.write(settings.PlayerFile, options{"watch": options{"gatherSec": 0}})
	r.write(settings.ServerFile, options{"budget.day.tokens": 1_000_000})
	joining := r.join()
	joining.Reasoning, joining.Usage = "The address is given.", llm.Usage{Input: 250_000}
	r.model.Add(joining, call("mc_map", options{"format": "image"}), call("mc_dig", options{"name": "unobtainium"}),
		llmtest.Say("I am **in**.\n\n- flat\n- green\n\n| Block | Count |\n|---|---|\n| `dirt` | many |"))
	p := r.open(nil)
	p.see(text("Where shall we play?"))
	p.look("start")
	p.write("join my world") // the box has the focus
	p.press("Enter")

	p.see(within(transcript, `strong:text-is("in")`), within(transcript, `li:text-is("green")`), within(transcript, `td > code`))
	p.see(`.call.done:has-text("mc_connect")`, `.call.failed:has-text("unobtainium")`, within(transcript, role("img", "Image")))
	p.holds(`document.querySelector(".picture img").naturalWidth > 0`)
	p.miss(within(transcript, "pre"))
	p.click(`summary:has-text("mc_connect")`)
	p.see(fmt.Sprintf(`pre:has-text(%q)`, r.game.Addr()))
	p.see(within("role=status", text("Golem · "+r.game.Addr().String())), within(role("region", "Spent today"), `:text-matches("2[5-9]% of")`))

	r.model.Add(llmtest.Say("Ouch."))
	r.world(func(s *practice.Server) {
		player := s.Player("Golem")
		player.Give(item.Of(s.Game(), "oak_log", 64))
		player.Give(item.Of(s.Game(), "oak_log", 6))
		player.Hurt(15)
		if _, err := s.Overworld().Summon("cow", player.Pos().Add(geom.V(4, 0, 4))); err != nil {
			t.Error(err)
		}
	})
	p.see(`.notice:has-text("Watchdog"):has-text("damage")`, within(transcript, text("Ouch.")))
	p.see(within(world, `li:has-text("oak log 70 in hand")`), within(liveMap, "image"), within(liveMap, ".mark.animal"))
	p.see(`.gauge.health progress:not([value="20"])`)
	p.holds(`document.querySelector('.sight img')?.naturalWidth === 640`)
	p.click(button("Pause the view"))
	p.click(button("Resume the view"))
	p.look("chat")

	p.click(button("Conversation options"))
	p.fill("Title", "First steps")
	p.look("options")
	p.press("Enter")
	p.see(role("heading", "First steps"))
	p.click(button("Conversation options"))
	p.confirm(button("Archive"))
	p.see(text("This conversation is archived."), text("Archived (1)"))
	peer.Await(t, "the bot to leave", func() bool { return !r.online("Golem") })
	p.click(button("Bring it back"))
	p.see(field("Message"))
	p.click(button("Conversation options"))
	p.confirm(button("Delete"))
	p.miss(text("First steps"))
}

func (s suite) reloadAndStop(t *testing.T) {
	r := s.newRig(t, "flat")
	r.model.Add(r.join(), llmtest.Step{Text: "Let me think about", Hang: true})
	p := r.open(nil)
	p.say("join")
	p.see(within(transcript, text("Let me think about")))
	p.say("and hurry")
	p.reload()
	p.see(within(transcript, text("Let me think about")), `.queued:has-text("and hurry")`, `.call.done:has-text("mc_connect")`)
	p.holds(`document.body.innerText.split("Let me think about").length === 2`)
	p.press("Escape")
	p.miss(button("Interrupt"))
	if !r.online("Golem") {
		t.Fatal("an interruption took the bot off the server")
	}

	r.model.Add(call("mc_move", options{"x": 2000, "z": 600}))
	p.say("walk east")
	p.see(within(liveMap, ".path"), within(liveMap, ".trail"), within(role("region", "Job"), text("blocks from")))
	p.reload()
	p.see(`.call.running:has-text("blocks from")`)
	asked := len(r.model.Requests())
	p.click(button("Force stop"))
	p.see(text("Not on a server"), button("Force stop")+"[disabled]")
	p.miss(button("Interrupt"))
	peer.Await(t, "the bot to leave", func() bool { return !r.online("Golem") })
	if now := len(r.model.Requests()); now != asked {
		t.Errorf("the model was called %d more times after the stop", now-asked)
	}
}

// Each writer gets a tag of its own, which must show whole and never become an element.
func (s suite) markup(t *testing.T) {
	tag := func(writer string) string { return fmt.Sprintf("<img src=x onerror=alert(1) class=%s>", writer) }
	r := s.newRig(t, "flat")
	r.write(settings.PlayerFile, options{"watch": options{"gatherSec": 0, "reconnect": false, "wakeOn": options{"disconnect": false}}})
	elsewhere := "http://127.0.0.1:1/leak.png"
	r.model.Add(r.join(), call("mc_dig", options{"name": tag("argument")}), llmtest.Step{
		Reasoning: tag("reasoning"),
		Text: strings.Join([]string{
			tag("block"), "Inline " + tag("inline"), "<script>alert(2)</script>", "[click](javascript:alert(3))",
			"![secret](" + elsewhere + ")", strings.Repeat("> ", 60) + "deep", "The end.",
		}, "\n\n"),
	}, llmtest.Say("Heard."))
	p := r.open(nil)
	p.say(tag("user"))
	p.see(text("The end."))
	r.world(func(s *practice.Server) { s.Broadcast(gametext.Literal("<Ann> Golem " + tag("player"))) })
	p.see(text("Heard."))
	r.world(func(s *practice.Server) { s.Player("Golem").Kick(gametext.Literal(tag("server"))) })

	for _, writer := range []string{"user", "argument", "reasoning", "block", "inline", "player"} {
		p.see(within(transcript, text(tag(writer))))
	}
	p.see(within(world, text(tag("server"))), role("heading", tag("user")), within(role("navigation", "Menu"), text(tag("user"))))
	p.see(text("<script>alert(2)</script>"), text("[click](javascript:alert(3))"), fmt.Sprintf("a[href=%q]", elsewhere), text("deep"))
	p.holds(`!document.querySelector("[onerror], body script, [href^=javascript], .log img")`)
}

func (s suite) phone(t *testing.T) {
	r := s.newRig(t, "flat")
	r.model.Add(r.join(), llmtest.Say("我进来了。"+strings.Repeat("w", 200)))
	p := r.open(options{"viewport": options{"width": 360, "height": 740}, "isMobile": true, "hasTouch": true, "locale": "zh-CN", "colorScheme": "dark"})
	p.fill("消息", "加入我的世界")
	p.look("phone-start")
	p.click(button("发送"))
	p.see(text("我进来了。"))
	p.miss(role("complementary", "世界"))
	p.look("phone-chat")
	p.click(button("世界"))
	p.see(text("生命值"), text("主世界"), ".view image")
	p.look("phone-world")

	p.click(button("菜单"))
	p.look("phone-menu")
	p.click(link("设置"))
	p.see(text("mock.default"))
	p.look("phone-settings")
	p.click(button("菜单"))
	p.click(button("切换浅色或深色"))
	p.click(button("English"))
	p.reload()
	p.see(button("Add a model"))
	p.holds(`document.documentElement.lang === "en" && getComputedStyle(document.body).colorScheme === "light"`)
}
