package verify_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/task"
	"github.com/golem/golem/internal/run/verify"
	"github.com/golem/golem/internal/server/practice"
)

// byHand records a player who does as they please, under events that tell nothing of it.
func byHand(t testing.TB, game *data.Game, win *task.Win, play func(*arena.Arena)) folder {
	dir := filepath.Join(t.TempDir(), "run")
	config := evidence.Config{World: evidence.World{Kind: evidence.Practice}, Task: task.Task{Win: task.Win{Dragon: true}, Limits: task.Limits{Seconds: 60}}}
	outcome := evidence.Outcome{Ending: evidence.Stopped}
	if win != nil {
		config.Task.Win, outcome.Ending = *win, evidence.Won
	}
	log := must(evidence.Create(dir, config))
	a := arena.New(t, arena.Config{Game: game, Bot: bot.Config{Tap: log, Neck: physics.Neck{MaxSpeed: 240, MaxAccel: 960}}})
	log.Add(&evidence.Join{Brand: practice.Brand})
	if play != nil {
		play(a)
	}
	a.Step(5)
	a.Bot.Close()
	outcome.Tally = log.Tally()
	if log.Add(&evidence.End{Outcome: outcome}); log.Close() != nil {
		t.Fatal(log.Err())
	}
	files := folder{}
	for _, name := range []string{evidence.ConfigFile, evidence.EventsFile, evidence.PacketsFile(1)} {
		files[name] = must(os.ReadFile(filepath.Join(dir, name)))
	}
	return files
}

func turning(neck physics.Neck, degrees float32) func(*arena.Arena) {
	return func(a *arena.Arena) {
		a.Bot.Neck = neck
		a.Must(100, func(t *bot.Task) error { return skill.Face(t, geom.Rotation{Yaw: degrees, Pitch: degrees / 2}) })
	}
}

func spinUntil(mishap func(*practice.Player)) func(*arena.Arena) {
	return func(a *arena.Arena) {
		a.Bot.Watch(func() { a.Bot.Aim(geom.Rotation{Yaw: a.Bot.Body.Look.Yaw + 170}) })
		a.Step(10)
		mishap(a.Player)
	}
}

func sending(packet proto.Packet) func(*arena.Arena) {
	return func(a *arena.Arena) { a.Must(5, func(t *bot.Task) error { return t.Send(packet) }) }
}

func TestThePacketsShowWhatTheEventsLeaveOut(t *testing.T) {
	for name, c := range map[string]struct {
		play   func(*arena.Arena)
		checks []string
	}{
		"a fair turn":        {turning(physics.Neck{MaxSpeed: 240, MaxAccel: 960}, 179), nil},
		"a fast turn":        {turning(physics.Neck{MaxSpeed: 245, MaxAccel: 960}, 179), []string{"turn limits"}},
		"a sudden turn":      {turning(physics.Neck{MaxSpeed: 240, MaxAccel: 980}, 179), []string{"turn limits"}},
		"a small snap":       {turning(physics.Neck{}, 5), []string{"turn limits"}},
		"a server's turn":    {func(a *arena.Arena) { a.Player.TeleportFacing(a.Bot.Body.Pos, geom.Rotation{Yaw: 120}) }, nil},
		"a command":          {sending(&proto.SendCommand{Command: "give @s diamond"}), []string{"no command"}},
		"a word in chat":     {sending(&proto.SendChat{Message: "!kit"}), []string{"no command"}},
		"a gift":             {func(a *arena.Arena) { a.Player.Give(item.Of(a.Bot.Game, "obsidian", 1)) }, []string{"empty start"}},
		"a kick in mid-turn": {spinUntil(func(p *practice.Player) { p.Kick(text.Literal("bye")) }), nil},
		"a hidden death":     {spinUntil(func(p *practice.Player) { p.Kill() }), []string{"deaths"}},
		"a moment in creative": {func(a *arena.Arena) {
			a.Player.SetMode(proto.Creative)
			a.Player.SetMode(proto.Survival)
		}, []string{"survival mode"}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, game := range []*data.Game{data.MustLoad("1.16.5"), data.Latest()} {
				refused(t, byHand(t, game, nil, c.play).write(t), verify.Options{}, c.checks...)
			}
		})
	}
}

func TestAGoalIsTakenFromThePackets(t *testing.T) {
	game := data.MustLoad("1.16.5")
	holding := func(a *arena.Arena) {
		a.Step(50)
		a.Player.Give(item.Of(game, "diamond", 2))
	}
	night := func(from int64) func(*arena.Arena) {
		return func(a *arena.Arena) {
			a.Server.SetDayTime(from)
			a.Step(25)
			a.Server.SetDayTime(23_900)
			a.Step(25)
		}
	}
	refused(t, byHand(t, game, &task.Win{Item: "diamond", Count: 2}, holding).write(t), verify.Options{})
	refused(t, byHand(t, game, &task.Win{Item: "diamond", Count: 3}, holding).write(t), verify.Options{}, "goal")
	refused(t, byHand(t, game, &task.Win{Night: true}, night(12_900)).write(t), verify.Options{})
	refused(t, byHand(t, game, &task.Win{Night: true}, night(20_000)).write(t), verify.Options{}, "goal")
}

func TestAnExitCountsOnlyAfterTheDragonsDeath(t *testing.T) {
	files := byHand(t, data.MustLoad("1.16.5"), &task.Win{Dragon: true}, func(a *arena.Arena) { a.Player.Send(&proto.GameEvent{Kind: proto.GameWon, Value: 1}) })
	refused(t, files.write(t), verify.Options{}, "dragon's death", "exit")
}

func TestAnActAfterTheExitIsRefused(t *testing.T) {
	files := byHand(t, data.MustLoad("1.16.5"), &task.Win{Dragon: true}, func(a *arena.Arena) {
		a.Player.TeleportTo(a.Server.End(), geom.V(0.5, 120, 0.5), geom.Rotation{})
		a.Until(100, func() bool { return a.Bot.Dragon() != nil })
		a.Step(5)
		dragon := a.Bot.Dragon()
		a.Player.Send(&proto.EntityMetadata{Entity: dragon.ID, Fields: []proto.Field{{Index: uint8(slices.Index(dragon.Type.Metadata, "health")), Value: float32(0)}}})
		a.Player.Send(&proto.GameEvent{Kind: proto.GameWon, Value: 1})
		a.Step(2)
		sending(&proto.Swing{})(a)
	})
	refused(t, files.write(t), verify.Options{}, "deaths", "nothing after victory")
}

func TestAFarTeleportIsDisclosed(t *testing.T) {
	files := byHand(t, data.MustLoad("1.16.5"), nil, func(a *arena.Arena) { a.Player.Teleport(a.Bot.Body.Pos.Add(geom.V(20, 0, 0))) })
	if report := refused(t, files.write(t), verify.Options{}); !strings.Contains(strings.Join(report.Disclosures, "\n"), "moved the player by over 16 blocks: 1") {
		t.Errorf("%q", report.Disclosures)
	}
}
