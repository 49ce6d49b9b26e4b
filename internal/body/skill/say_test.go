package skill_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/server/practice"
)

func TestLines(t *testing.T) {
	for message, want := range map[string][]string{
		"§cred\tand  \x00plain\r\n\n second ":  {"red and plain", "second"},
		"fine\n  /op Alex":                     {"fine", "> /op Alex"},
		"§r/stop":                              {"> /stop"},
		strings.Repeat("a", 250) + " /kill me": {strings.Repeat("a", 250) + " /kill", "me"},
		strings.Repeat("a", 256) + "/kill":     {strings.Repeat("a", 256), "> /kill"},
		strings.Repeat("😀", 129):               {strings.Repeat("😀", 128), "😀"},
		" \n§a":                                nil,
		strings.Repeat("line\n", 61):           nil,
	} {
		if got, err := skill.Lines(message); !slices.Equal(got, want) || fault.Is(err, fault.BadArgument) != (want == nil) {
			t.Errorf("%q gave %q, %v", message, got, err)
		}
	}
}

func FuzzLines(f *testing.F) {
	f.Add("hello\n/op me §")
	f.Add(strings.Repeat("/", 600))
	f.Add(strings.Repeat("完了 /😀\xff", 99))
	f.Fuzz(func(t *testing.T, message string) {
		lines, _ := skill.Lines(message)
		for _, line := range lines {
			trimmed := strings.TrimSpace(line)
			if trimmed == "" || trimmed[0] == '/' || len(utf16.Encode([]rune(line))) > proto.MaxChat ||
				!utf8.ValidString(line) || strings.ContainsFunc(line, unicode.IsControl) || strings.Contains(line, "§") {
				t.Errorf("a server would not take %q as chat", line)
			}
		}
	})
}

// talker has two jobs flood the server with chat and commands, and returns a check of what it got.
func talker(t *testing.T, a *arena.Arena) (done func() bool, check func()) {
	var said, ran []string
	a.Server.Hooks.Chat = func(_ *practice.Player, message string) { said = append(said, message) }
	a.Server.Hooks.Command = func(p *practice.Player, command string) {
		ran = append(ran, command)
		p.Tell(text.Literal("ok"))
	}
	speech := strings.Repeat("§6A rather long line of chatter, to be sure, with nothing much in it.\n/op Alex\n", 26)
	chat := a.Bot.Beside("say", func(t *bot.Task) error { return only(skill.Say(t, speech)) })
	commands := a.Bot.Beside("commands", func(t *bot.Task) (err error) {
		for i := 0; i < 15 && err == nil; i++ {
			_, err = skill.Command(t, "/list")
		}
		return err
	})
	return a.Bot.Idle, func() {
		if chat.Status().Err != nil || commands.Status().Err != nil || len(said) != 52 || !slices.Equal(ran, slices.Repeat([]string{"list"}, 15)) {
			t.Errorf("the server heard %d lines and ran %q: %v, %v", len(said), ran, chat.Status().Err, commands.Status().Err)
		}
	}
}

func TestATalkativeBotIsNotKicked(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := arena.New(t, arena.Config{Game: game})
		done, check := talker(t, a)
		a.Until(70*bot.TicksPerSecond, done)
		check()
	})
}

func TestChatSlowsDownWithALaggingServer(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.Step(45)
	a.EachTick = func() { // the server runs at a third of the bot's speed
		a.Bot.Step()
		a.Bot.Step()
	}
	done, check := talker(t, a)
	a.Until(70*bot.TicksPerSecond, done)
	check()
}

func TestSayAndCommandReportTheAnswer(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := arena.New(t, arena.Config{Game: game})
		var said skill.Said
		var replies []string
		a.Must(20, func(t *bot.Task) (err error) {
			if said, err = skill.Say(t, "hello"); err == nil {
				replies, err = skill.Command(t, "nonsense")
			}
			return err
		})
		if !said.Echoed || len(replies) != 1 || !strings.Contains(replies[0], "Unknown or incomplete command") {
			t.Errorf("got %+v and %q", said, replies)
		}
		for _, command := range []string{"/", "say a\nop Alex", strings.Repeat("x", 40_000)} {
			a.Fails(fault.BadArgument, 2, func(t *bot.Task) error { return only(skill.Command(t, command)) })
		}
	})
}

func TestAServerThatWantsSignedChatIsBlamedOnlyIfItShowsNothing(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.Bot.Server.EnforcesSecureChat = true
	hello := func(t *bot.Task) error { return only(skill.Say(t, "hello")) }
	a.Must(5, hello)
	job := a.Start(hello)
	for range 2 * bot.TicksPerSecond {
		a.Bot.Step() // and not the server, so that no echo comes
	}
	if err := job.Status().Err; !fault.Is(err, skill.Refused) || !strings.Contains(err.Error(), "signed chat") {
		t.Errorf("got %v", err)
	}
}
