package selftest_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/rcon"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/run/selftest"
	remote "github.com/golem/golem/internal/server/console"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/internal/server/practice/console"
)

var versions = flag.String("versions", "1.16.5", "on which to run the whole selftest and the lab, or all")

const name = "Tester"

var at = geom.P(512, 200, -512)

// pipes is a listener in memory, so that a test's clock can run ahead.
type pipes struct {
	net.Listener
	conns  chan net.Conn
	closed <-chan struct{}
}

func (p pipes) Close() error { return nil }

func (p pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.conns:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

// bench is a practice world behind the real protocol and the real RCON, on a clock that is stepped.
type bench struct {
	*testing.T
	selftest.Config
	world   *practice.Server
	console *console.Console
	// answer stands between RCON and the console.
	answer func(command string) string
	// eachTick runs inside the server while the player is on it.
	eachTick func(*practice.Player)
	stop     context.CancelFunc
}

func onBench(t *testing.T, config practice.Config, test func(*bench)) {
	synctest.Test(t, func(t *testing.T) {
		world, err := practice.New(config)
		if err != nil {
			t.Fatal(err)
		}
		b := &bench{T: t, world: world}
		if b.console, err = console.Attach(world, console.Options{}); err != nil {
			t.Fatal(err)
		}
		b.answer = b.console.Remote
		life, end := context.WithCancel(t.Context())
		defer end()
		listener := pipes{conns: make(chan net.Conn), closed: life.Done()}
		go (&rcon.Server{Password: "secret", Run: func(_ context.Context, line string) string { return b.answer(line) }}).Serve(life, listener) //nolint:errcheck // it ends with the test
		b.Config = selftest.Config{
			Address: "127.0.0.1:1", Player: bot.Config{Name: name}, At: at, Packets: io.Discard, Commands: io.Discard, Observe: func(selftest.Result) {},
			Dialer: proto.Dialer{DialContext: dialing(func(conn net.Conn) { world.Accept(proto.Socket(conn), "/127.0.0.1:2") })},
			RCON:   remote.Config{Password: "secret", DialContext: dialing(func(conn net.Conn) { listener.conns <- conn })},
		}
		defer world.Close()
		test(b)
	})
}

func dialing(accept func(net.Conn)) func(context.Context, string, string) (net.Conn, error) {
	return func(context.Context, string, string) (net.Conn, error) {
		ours, theirs := net.Pipe()
		accept(theirs)
		return ours, nil
	}
}

func small(version string) practice.Config {
	return practice.Config{Game: data.MustLoad(version), Scenario: "flat", ViewDistance: 2}
}

func (b *bench) run() (selftest.Report, error) {
	ctx, stop := context.WithCancel(b.Context())
	defer stop()
	b.stop = stop
	done := make(chan struct{})
	defer func() { done <- struct{}{} }()
	go func() {
		// The server's ticks fall between the bot's.
		for time.Sleep(practice.TickLength / 2); ; {
			select {
			case <-done:
				return
			case <-time.After(practice.TickLength):
			}
			b.world.Step()
			b.world.Do(func() {
				if p := b.world.Player(name); p != nil && b.eachTick != nil {
					b.eachTick(p)
				}
			})
		}
	}()
	return selftest.Run(ctx, b.Config)
}

func (b *bench) mustRun() selftest.Report {
	b.Helper()
	report, err := b.run()
	if err != nil {
		b.Fatal(err)
	}
	return report
}

func failures(report selftest.Report) []selftest.Result {
	return slices.DeleteFunc(slices.Clone(report.Results), func(r selftest.Result) bool { return r.Verdict == selftest.Pass })
}

// watchLand returns a check that the land in and around the areas is as it is now, and holds no entity.
func (b *bench) watchLand() func() {
	survey := func() (found []string) {
		const margin = 3
		b.world.Do(func() {
			for i, d := range []*practice.Dimension{b.world.Overworld(), b.world.Nether()} {
				a := selftest.Areas(at)[i]
				for x := a.From.X - margin; x <= a.To.X+margin; x++ {
					for z := a.From.Z - margin; z <= a.To.Z+margin; z++ {
						sum := 0
						for y := range 256 {
							sum = 31*sum + int(d.State(geom.P(x, y, z)))
						}
						found = append(found, fmt.Sprintf("the column at %d %d in %s, %x", x, z, d.Name(), sum))
					}
				}
				for _, e := range d.Entities() {
					if e.Player() == nil && e.Pos().Sub(a.From.Corner()).Flat().Len() < 50 {
						found = append(found, fmt.Sprint(e.DisplayName(), e.Pos()))
					}
				}
			}
		})
		return found
	}
	before := survey()
	return func() {
		b.Helper()
		for i, now := range survey() {
			if i >= len(before) || now != before[i] {
				b.Fatalf("this has changed: %s", now)
			}
		}
	}
}

// watchPlayer returns a check that the player left as they came.
func (b *bench) watchPlayer() func() {
	var first, last string
	describe := func(p *practice.Player) string {
		return fmt.Sprint(p.Dimension().Name(), p.Pos().Block(), p.Mode(), p.Data()["Inventory"])
	}
	greet := b.world.Hooks.Joined
	b.world.Hooks.Joined = func(p *practice.Player) {
		greet(p)
		first = cmp.Or(first, describe(p))
	}
	b.world.Hooks.Left = func(p *practice.Player) { last = describe(p) }
	return func() {
		b.Helper()
		synctest.Wait()
		b.world.Step() // in which the server notices that they have left
		if bans := b.console.Remote("banlist"); first != last || strings.Contains(bans, name) {
			b.Errorf("the player was %s and is %s; %s", first, last, bans)
		}
	}
}

func chosenVersions(t *testing.T) []string {
	if *versions == "all" {
		return data.Versions()
	} else if testing.Short() {
		t.Skip("plays minutes of the game")
	}
	return strings.Split(*versions, ",")
}

func TestThePracticeWorldPassesAndIsLeftAsItWas(t *testing.T) {
	for _, version := range chosenVersions(t) {
		t.Run(version, func(t *testing.T) {
			onBench(t, small(version), func(b *bench) {
				defer b.watchLand()()
				defer b.watchPlayer()()
				report := b.mustRun()
				for _, r := range failures(report) {
					b.Errorf("%+v", r)
				}
				if corrections := b.world.Corrections(); len(corrections) > 0 || report.Undone != nil {
					b.Errorf("the server corrected %v, and %v is left to do", corrections, report.Undone)
				}
				b.Logf("%d checks in %s", len(report.Results), bot.Seconds(report.Results[len(report.Results)-1].ToTick))
			})
		})
	}
}

func TestTheLabReportsEachBedAsTheServerCountedIt(t *testing.T) {
	for _, version := range chosenVersions(t) {
		t.Run(version, func(t *testing.T) {
			onBench(t, practice.Config{Game: data.MustLoad(version), Scenario: "flat", ViewDistance: 5}, func(b *bench) {
				b.console.Remote("difficulty peaceful")
				b.Dragon, b.Only = true, []string{"dragon"}
				defer b.watchPlayer()()
				report := b.mustRun()
				if failed := failures(report); len(failed) > 0 || !report.Lab.Killed || !b.world.Fight().Killed {
					b.Fatalf("%+v, %+v", failed, report.Lab)
				}
				beds, hits := slices.DeleteFunc(report.Lab.Beds, func(bed selftest.Bed) bool { return bed.Damage == 0 }), b.world.Fight().Hits
				if len(beds) != len(hits) {
					b.Fatalf("the report has %+v, and the server %+v", beds, hits)
				}
				// A crystal may heal a point in the tick of a blast, and the last blast takes only what is left.
				for i, bed := range beds[:len(beds)-1] {
					if off := float64(bed.Damage) - float64(hits[i].Damage); off < -1.01 || off > 0.01 {
						b.Errorf("bed %d did %v, and is reported as %+v", i+1, hits[i].Damage, bed)
					}
				}
				b.Logf("%+v", beds)
			})
		})
	}
}

// rewording has the server run another command in place of each that holds a text.
func (b *bench) rewording(old, new string) {
	b.answer = func(line string) string { return b.console.Remote(strings.Replace(line, old, new, 1)) }
}

// lying has the server answer each command that holds a text, and run none of them.
func (b *bench) lying(about, answer string) {
	b.answer = func(line string) string {
		if strings.Contains(line, about) {
			return answer
		}
		return b.console.Remote(line)
	}
}

func playing(p *practice.Player) bool { return p.Mode() == proto.Survival && p.Pos().Y > float64(at.Y) }

func TestAServerThatMisbehavesFailsTheCheckAndIsStillPutBack(t *testing.T) {
	area := selftest.Areas(at)[0]
	protect := func(b *bench) { b.world.Overworld().Protect(area.From, area.To) }
	once := func(b *bench, when func(*practice.Player) bool, do func(*practice.Player)) {
		done := false
		b.eachTick = func(p *practice.Player) {
			if !done && playing(p) && when(p) {
				done = true
				do(p)
			}
		}
	}
	atMiddle := func(p *practice.Player) bool { return p.Pos().Sub(at.Feet()).Flat().Len() < 0.5 }
	for _, c := range []struct {
		fault, check, detail string
		spoil                func(*bench)
	}{
		{"a step is taken back", "soul sand", "the server moved the player", func(b *bench) {
			once(b, atMiddle, func(p *practice.Player) { p.Teleport(p.Pos()) })
		}},
		{"a step hurts", "soul sand", "in tick", func(b *bench) { once(b, atMiddle, func(p *practice.Player) { p.SetHealth(15) }) }},
		{"the player is kicked", "soul sand", "Flying is not enabled", func(b *bench) {
			once(b, atMiddle, func(p *practice.Player) { p.Kick(text.Literal("Flying is not enabled")) })
		}},
		{"the player is somewhere else", "slabs", "the server has the player at", func(b *bench) {
			asked := 0
			b.answer = func(line string) string {
				if strings.HasSuffix(line, " Pos") {
					if asked++; asked > 2 {
						return name + " has the following entity data: [0.0d, 5.0d, 0.0d]"
					}
				}
				return b.console.Remote(line)
			}
		}},
		{"a dig is refused", "dirt with the hand", "dirt", protect},
		{"a block is refused", "blocks that face a way", "", protect},
		{"a block is only shown", "a bucket of water", "Test failed", func(b *bench) { b.lying("if block", "Test failed") }},
		{"an ore drops something else", "diamond_ore with iron_pickaxe", "should have 1 diamond: the server counts 0", func(b *bench) { b.rewording("diamond_ore", "coal_ore") }},
		{"a craft costs more", "planks in the hand", "should have 2 oak_log: the server counts 1", func(b *bench) { b.rewording("oak_log 5", "oak_log 4") }},
		{"a chest loses items", "a chest", "should hold 75 items", func(b *bench) { b.lying("data get block", "0, 0, 0 has the following block data: []") }},
		{"portals are off", "to the Nether and back", "leads nowhere", func(b *bench) {
			b.eachTick = func(p *practice.Player) {
				if playing(p) && p.Dimension().BlockName(p.Pos().Block()) == "nether_portal" {
					p.Dimension().Fill(at.Offset(0, 3, 0), at.Offset(1, 5, 0), "air")
				}
			}
		}},
		{"a command is unknown", "a barrel", "<--[HERE]", func(b *bench) { b.rewording("give ", "present ") }},
		{"a failure has other words", "execute_command", "was not seen to be turned down", func(b *bench) { b.lying("no_such_item", "Oops!") }},
		{"a summons does nothing", "the tools for entities", "the pig to appear", func(b *bench) { b.lying("summon", "Summoned new Pig") }},
		{"a kick does nothing", "kick_player", "still on the server", func(b *bench) { b.lying("kick ", "Kicked") }},
	} {
		t.Run(c.fault, func(t *testing.T) {
			onBench(t, small("1.21.8"), func(b *bench) {
				b.Only = []string{c.check}
				c.spoil(b)
				defer b.watchLand()()
				defer b.watchPlayer()()
				report := b.mustRun()
				if failed := failures(report); len(failed) != 1 || failed[0].Name != c.check || failed[0].Verdict != selftest.Fail || !strings.Contains(failed[0].Detail, c.detail) {
					b.Errorf("got %+v", report.Results)
				}
			})
		})
	}
}

func TestTheTracesShowWhatWentWrong(t *testing.T) {
	onBench(t, small("1.21.8"), func(b *bench) {
		b.Only = []string{"a step up", "dirt with the hand"}
		area := selftest.Areas(at)[0]
		b.world.Overworld().Protect(area.From, area.To)
		dir := b.TempDir()
		folder, err := selftest.NewFolder(dir)
		if err != nil {
			b.Fatal(err)
		}
		b.Packets, b.Commands = folder.Packets, folder.Commands
		if err := folder.Close(b.mustRun()); err != nil {
			b.Fatal(err)
		}
		for file, want := range map[string]string{
			"failures.log": `^# digging: dirt[^#]* > \w+\{.*Pos:514 203 -512[^#]*$`,
			"commands.log": `> .*setblock 514 203 -512 dirt\n +\d+ < "Changed the block`,
			"report.json":  `"verdict": "fail"`,
		} {
			if got, _ := os.ReadFile(filepath.Join(dir, file)); !regexp.MustCompile(want).Match(got) || strings.Contains(string(got), "secret") {
				b.Errorf("%s is\n%s", file, got)
			}
		}
		if _, err := selftest.NewFolder(dir); err == nil {
			b.Error("a second test may replace the files")
		}
	})
}

func TestNothingOfAnyonesIsDestroyed(t *testing.T) {
	for _, c := range []struct {
		want  string
		spoil func(*bench)
	}{
		{"it has chest at 519 218 -505", func(b *bench) { b.world.Overworld().Put(geom.P(519, 218, -505), "chest") }},
		{"carries diamond", func(b *bench) {
			greet := b.world.Hooks.Joined
			b.world.Hooks.Joined = func(p *practice.Player) { greet(p); p.Give(item.Of(b.world.Game(), "diamond", 1)) }
		}},
		{"would be kicked", func(b *bench) {
			b.answer = func(line string) string {
				return "x has the following entity data: " + map[string]string{"Pos": "[0d,0d,0d]", "Rotation": "[0f,0f]", "Dimension": "overworld"}[strings.Fields(line)[4]]
			}
		}},
		{"RCON finds no such player", func(b *bench) { b.lying("", "No entity was found") }},
		{"password", func(b *bench) { b.RCON.Password = "wrong" }},
		{"on Peaceful", func(b *bench) { b.Dragon = true; b.console.Remote("difficulty hard") }},
		{"cannot be at 0 64 0", func(b *bench) { b.At = geom.P(0, 64, 0) }},
		{`no check or group called "dragon"`, func(b *bench) { b.Only = []string{"dragon"} }},
	} {
		t.Run(c.want, func(t *testing.T) {
			onBench(t, small("1.21.8"), func(b *bench) {
				c.spoil(b)
				defer b.watchLand()()
				defer b.watchPlayer()()
				if _, err := b.run(); err == nil || !strings.Contains(err.Error(), c.want) || fault.From(err).Hint == "" {
					b.Errorf("got %v", err)
				}
			})
		})
	}
}

func TestAnInterruptedTestPutsAllBack(t *testing.T) {
	onBench(t, small("1.21.8"), func(b *bench) {
		b.Only = []string{"to the Nether and back", "operator"}
		b.eachTick = func(p *practice.Player) {
			if playing(p) && p.Dimension() == b.world.Nether() {
				b.stop()
			}
		}
		defer b.watchLand()()
		defer b.watchPlayer()()
		if report := b.mustRun(); report.Count(selftest.Pass) != 1 || report.Count(selftest.Fail) > 0 || report.Undone != nil {
			b.Errorf("got %+v", report)
		}
	})
}

func TestWhatCannotBePutBackIsListedAsCommands(t *testing.T) {
	onBench(t, small("1.21.8"), func(b *bench) {
		b.Only = []string{"a ford", "a field", "ban_player and unban_player"}
		b.Observe = func(selftest.Result) { b.console.Remote("ban " + name) }
		intact := b.watchLand()
		report := b.mustRun()
		if cleanup := report.Results[2]; cleanup.Verdict != selftest.Fail || !strings.Contains(cleanup.Detail, "banned") {
			b.Errorf("got %+v", report.Results)
		}
		if !strings.Contains(b.console.Remote("banlist"), name) {
			b.Error("the admin's ban was lifted")
		}
		b.world.Do(func() { b.world.SetSpawn(at) }) // which loads the area, as an admin who went there would
		for _, line := range report.Undone {
			b.console.Remote(line)
		}
		intact()
	})
}

func TestAHungryPlayerIsFedBeforeALongJump(t *testing.T) {
	onBench(t, small("1.21.8"), func(b *bench) {
		b.console.Remote("difficulty normal")
		greet := b.world.Hooks.Joined
		b.world.Hooks.Joined = func(p *practice.Player) { greet(p); p.SetFood(2) }
		b.Only = []string{"a gap of three"}
		if failed := failures(b.mustRun()); len(failed) > 0 {
			b.Errorf("%+v", failed)
		}
	})
}
