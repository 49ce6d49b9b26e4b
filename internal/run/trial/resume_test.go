package trial

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/properties"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/verify"
	"github.com/golem/golem/internal/server/official"
	"github.com/golem/golem/internal/server/official/officialtest"
	"github.com/golem/golem/internal/server/practice"
)

// doomedDir names the folder of a run in a process that is to be killed.
const doomedDir = "TRIAL_TEST_DOOMED"

func TestMain(m *testing.M) {
	officialtest.BeJava()
	m.Run()
}

func TestTheStopFileEndsARunAfterItsActionAndResumeGoesOnFromThere(t *testing.T) {
	long(t)
	for _, version := range []string{"1.16.5", "26.1"} {
		spec, means := digging(t, 3, "", "rules"), meansOf(t.TempDir())
		spec.World.Version, means.Progress = version, stopAfter(t, spec.Dir, 1)
		_, first := ends(t, spec.Dir, evidence.Stopped, evidence.OnUser)(Run(t.Context(), spec, means))
		if results := all[*evidence.Result](first); len(results) != 1 || results[0].Gained["dirt"] != 1 {
			t.Fatalf("the action was not finished: %+v", results)
		}
		means.Progress = stopAfter(t, spec.Dir, 2)
		ends(t, spec.Dir, evidence.Stopped, evidence.OnUser)(Resume(t.Context(), spec.Dir, means))
		got, run := ends(t, spec.Dir, evidence.Won, "")(Resume(t.Context(), spec.Dir, meansOf(t.TempDir())))
		last := all[*evidence.Offer](run)[2].Observation
		if got.Choices != 3 || got.Resumptions != 2 || got.NewBuilds != 0 || last.Inventory["dirt"] != 2 || len(last.Recent) != 2 || run.Events[len(first.Events)].Prev != first.Last().Hash {
			t.Errorf("%s: %+v, having seen %+v", version, got.Tally, last)
		}
	}
}

func TestARunThatIsInterruptedInMidTurnCanBeResumed(t *testing.T) {
	long(t)
	spec := digging(t, 1, "", "rules")
	staged(t, spec, func(r *run, _ practiceStage) {
		r.chooser = picking("wait")
		r.bot.Watch(func() {
			if r.bot.Aim(geom.Rotation{Yaw: r.bot.Body.Look.Yaw + 170}); r.bot.Body.Look.Yaw > 90 {
				r.end(evidence.Stopped, evidence.OnUser, errInterrupted)
			}
		})
	})
	ends(t, spec.Dir, evidence.Won, "")(Resume(t.Context(), spec.Dir, meansOf(t.TempDir())))
}

func TestAChangeOfBuildIsRecordedAndAWorldThatDiffersIsRefused(t *testing.T) {
	long(t)
	stopped := func(change func(*evidence.Config)) string {
		spec, means := digging(t, 2, "", "rules"), meansOf(t.TempDir())
		means.Progress = stopAfter(t, spec.Dir, 1)
		r, err := prepare(t.Context(), spec, means)
		if err == nil {
			err = r.openStage(t.Context(), nil)
		}
		if change(&r.config); err == nil {
			r.log, err = evidence.Create(r.dir, r.config)
		}
		if err != nil || r.join(t.Context()) != nil {
			t.Fatal(err)
		}
		ends(t, spec.Dir, evidence.Stopped, evidence.OnUser)(r.play(t.Context(), "the run begins"))
		return spec.Dir
	}
	dir := stopped(func(c *evidence.Config) { c.Build.Version = "v0.0.1" })
	ends(t, dir, evidence.Won, "")(Resume(t.Context(), dir, meansOf(t.TempDir())))
	if report, _ := verify.Dir(dir, verify.Options{}); report.Tally.NewBuilds != 1 || !strings.Contains(strings.Join(report.Disclosures, "\n"), "another build") {
		t.Errorf("%+v", report)
	}
	dir = stopped(func(c *evidence.Config) { c.World.Scenario = "void" })
	if _, err := Resume(t.Context(), dir, meansOf(t.TempDir())); err == nil || !strings.Contains(err.Error(), "cannot be rebuilt") {
		t.Errorf("got %v", err)
	}
}

func TestAKilledRunStillReadsAndCanBeResumed(t *testing.T) {
	spec := digging(t, 3, "", "rules")
	if spec.Dir = os.Getenv(doomedDir); spec.Dir != "" {
		_, err := Run(t.Context(), spec, Means{Home: t.TempDir(), Progress: func(e evidence.Event, s Status) {
			if _, chosen := e.Data.(*evidence.Choice); chosen && s.Choices == 2 {
				fmt.Println("now")
				_, _ = os.Stdin.Read(make([]byte, 1)) // until the kill
			}
		}})
		t.Fatal(err)
	}
	dir := filepath.Join(t.TempDir(), "run")
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^"+t.Name()+"$")
	child.Env = append(os.Environ(), doomedDir+"="+dir, "TMPDIR="+t.TempDir())
	_, _ = child.StdinPipe() // both fail only once it has started
	output, _ := child.StdoutPipe()
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	if line, err := bufio.NewReader(output).ReadString('\n'); line != "now\n" {
		t.Fatalf("%q, %v", line, err)
	}
	if _, err := Resume(t.Context(), dir, meansOf(t.TempDir())); !fault.Is(err, fault.Busy) {
		t.Errorf("resumed a run that was going on: %v", err)
	}
	if err := child.Process.Kill(); err != nil || child.Wait() == nil {
		t.Fatal(err)
	}
	// A kill may also come within a write.
	for name, part := range map[string]string{evidence.EventsFile: `{"seq":9,"ti`, evidence.PacketsFile(1): "\x90\x01"} {
		file, err := os.OpenFile(filepath.Join(dir, name), os.O_APPEND|os.O_WRONLY, 0)
		if _, _ = file.WriteString(part); err != nil || file.Close() != nil {
			t.Fatal(err)
		}
	}

	if report, err := verify.Dir(dir, verify.Options{}); err != nil || !report.Sound || report.Won || report.Tally.Choices != 2 {
		t.Fatalf("%+v, %v", report, err)
	}
	_, run := ends(t, dir, evidence.Won, "")(Resume(t.Context(), dir, meansOf(t.TempDir())))
	if resume := all[*evidence.Resume](run)[0]; !resume.Killed || resume.TornBytes != 12 {
		t.Errorf("%+v", resume)
	}
}

func serveWorld(t *testing.T, scenario string) (*practice.Server, evidence.World) {
	server, err := practice.New(practice.Config{Game: data.MustLoad(DefaultVersion), Scenario: scenario, ViewDistance: 2})
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = server.Serve(listener) }()
	go server.Run(t.Context())
	return server, evidence.World{Kind: evidence.Joined, Address: listener.Addr().String()}
}

func TestAJoinedServerThatKicksThePlayerIsToBlameAndTheRunCanGoOn(t *testing.T) {
	t.Parallel()
	spec, means := digging(t, 1, "", "rules"), meansOf(t.TempDir())
	server, world := serveWorld(t, "flat")
	spec.World, means.Progress = world, func(e evidence.Event, _ Status) {
		if _, chosen := e.Data.(*evidence.Choice); chosen {
			twin := digging(t, 1, "", "rules")
			twin.World = world
			if _, err := Run(t.Context(), twin, meansOf(means.Home)); !fault.Is(err, fault.Busy) {
				t.Errorf("a second run took the same account: %v", err)
			}
			server.Do(func() { server.Player("Golem").Kick(text.Literal("restarting")) })
		}
	}
	ends(t, spec.Dir, evidence.Disconnected, evidence.OnServer)(Run(t.Context(), spec, means))
	if _, run := ends(t, spec.Dir, evidence.Won, "")(Resume(t.Context(), spec.Dir, meansOf(means.Home))); !strings.Contains(run.Label(), "practice world") {
		t.Errorf("it is labelled %q", run.Label())
	}
}

func TestAJoinedLabMustBeDeclared(t *testing.T) {
	long(t)
	t.Parallel()
	spec := digging(t, 1, "", "rules")
	_, spec.World = serveWorld(t, labScenario)
	if _, err := Run(t.Context(), spec, meansOf(t.TempDir())); err == nil || !strings.Contains(err.Error(), "combat lab") {
		t.Errorf("got %v", err)
	}
}

func TestAnOfficialRunMakesSavesAndChecksAWorldOfItsName(t *testing.T) {
	t.Parallel()
	spec := Spec{Dir: filepath.Join(t.TempDir(), "nether-final-09"), Task: builtIn(t, "dragon"), World: evidence.World{Kind: evidence.Official}, Chooser: "rules"}
	ctx, interrupt := context.WithCancel(t.Context())
	means := Means{Home: t.TempDir(), Order: officialtest.NewMirror(t).Order("", ""), Launch: officialtest.Launch(t), Progress: func(_ evidence.Event, s Status) {
		if s.Choices > 0 {
			interrupt()
		}
	}}
	if got, err := Run(ctx, spec, means); err != nil || got.Ending != evidence.Stopped {
		t.Fatalf("%+v, %v", got, err)
	}
	settings, _ := properties.Read(official.DirIn(means.Home, "1.16.5"))
	if settings.Text("level-name") != "nether-final-09" || settings.Text("level-seed") != "8398967436125155523" || settings.Text("difficulty") != "peaceful" {
		t.Errorf("the server had %+v", settings)
	}
	if run, _ := evidence.Read(spec.Dir); run.Config.Route.EndPortal.X != -1130 {
		t.Errorf("the route is %+v", run.Config.Route)
	}
	expectShared(t, spec.Dir)
	// The stand-in is the practice world, which must not pass for the official server.
	report, err := verify.Dir(spec.Dir, verify.Options{})
	failed := slices.DeleteFunc(slices.Clone(report.Checks), func(c verify.Check) bool { return c.Result != verify.Failed })
	if err != nil || len(failed) != 1 || failed[0].Name != "server" || !slices.Contains(report.Checks, verify.Check{Name: "world's record", Result: verify.Unmet, Detail: "its End was never entered"}) {
		t.Errorf("%+v, %v", report, err)
	}
	spec.Dir = filepath.Join(t.TempDir(), "nether-final-09")
	if _, err := Run(t.Context(), spec, means); err == nil || !strings.Contains(err.Error(), "already") {
		t.Errorf("an old world was played again: %v", err)
	}
}
