package console

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/rcon"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/internal/server/practice/terrain"
)

func smallLaunch(dir string) Launch {
	return Launch{World: practice.Config{Game: data.MustLoad("1.21.8"), Scenario: "flat"}, Listen: ":0", RCON: ":0", RCONPassword: `pä:ss\`, Dir: dir}
}

// run returns a function that waits for the server's end.
func run(ctx context.Context, t *testing.T, launch Launch) (*Server, func()) {
	t.Helper()
	s, err := Start(launch)
	if err != nil {
		t.Fatal(err)
	}
	var running sync.WaitGroup
	running.Go(func() {
		if err := s.Run(ctx); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(running.Wait)
	return s, running.Wait
}

func TestRCONIsFoundThroughTheFolderAndCanStopTheServer(t *testing.T) {
	dir := t.TempDir()
	s, wait := run(t.Context(), t, smallLaunch(dir))
	written, err := settle(Launch{Dir: dir})
	if err != nil || written.listen != s.Addr().String() || written.rcon != s.RCONAddr().String() {
		t.Fatalf("server.properties gives %+v, %v", written, err)
	}

	stranger := rcon.NewClient(rcon.Config{Address: written.rcon, Password: "guess"})
	defer stranger.Close()
	if _, err := stranger.Run(t.Context(), "stop"); !fault.Is(err, rcon.WrongPassword) {
		t.Errorf("a wrong password gives %v", err)
	}
	client := rcon.NewClient(rcon.Config{Address: written.rcon, Password: written.password})
	defer client.Close()
	for _, exchange := range [][2]string{
		{"summon cow", "Summoned new Cow"},
		{"summon pig", "Summoned new Pig"},
		{"execute" + strings.Repeat(" as @e[type=!item,limit=2]", 10) + " run seed", strings.Repeat("Seed: [0]", 1024)},
		{"stop", "Stopping the server"},
	} {
		if got, err := client.Run(t.Context(), exchange[0]); got != exchange[1] || err != nil {
			t.Errorf("%.30s: got %.60q, %v", exchange[0], got, err)
		}
	}
	wait()
	log := readFile(t, dir, "logs/latest.log")
	if !strings.Contains(log, `! For help, type "help"`) || !strings.Contains(log, "RCON running on "+written.rcon) || strings.Contains(log, written.password) {
		t.Errorf("the log is\n%s", log)
	}
}

func TestTheTerminalTakesLinesAsShellsSendThem(t *testing.T) {
	var printed bytes.Buffer
	launch := smallLaunch("")
	launch.Echo, launch.Terminal = &printed, strings.NewReader("\uFEFFseed\r\n\n  /seed \nsay "+strings.Repeat("stop ", 30_000)+"\nstop\nseed")
	_, wait := run(t.Context(), t, launch)
	wait()
	r := rig{TB: t, printed: printed}
	r.same("the end of the log", r.logged()[5:],
		"Seed: [0]", "Seed: [0]", "Could not parse command: it is longer than 32767 bytes", "Stopping the server", "Stopping server")
}

func TestCancellingFreesThePorts(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	dir := t.TempDir()
	s, wait := run(ctx, t, smallLaunch(dir))
	cancel()
	wait()
	for _, address := range []net.Addr{s.Addr(), s.RCONAddr()} {
		listener, err := net.Listen("tcp", address.String())
		if err != nil {
			t.Fatal(err)
		}
		listener.Close()
	}
	if log := readFile(t, dir, "logs/latest.log"); !strings.HasSuffix(log, "]: Stopping server\n") {
		t.Errorf("the log is\n%s", log)
	}
}

func TestASecondStartLeavesTheFirstAlone(t *testing.T) {
	dir := t.TempDir()
	first, _ := run(t.Context(), t, smallLaunch(dir))
	_, err := Start(Launch{World: smallLaunch("").World, Dir: dir})
	if err == nil || !strings.HasPrefix(err.Error(), fmt.Sprintf("cannot listen on %v: ", first.Addr())) {
		t.Errorf("got %v", err)
	}
	if logs, _ := os.ReadDir(dir + "/logs"); len(logs) != 1 {
		t.Errorf("the logs are %v", logs)
	}
}

func TestExistingPropertiesAreAppliedAndNeverRewritten(t *testing.T) {
	for content, starts := range map[string]bool{"# mine\ndifficulty=hard\nonline-mode=true": true, "difficulty=nightmare": false} {
		dir := t.TempDir()
		writeFile(t, dir, propertiesName, content)
		launch := smallLaunch(dir)
		launch.World.Scenario, launch.World.Terrain = "", terrain.Flat(launch.World.Game)
		s, err := Start(launch)
		if (err == nil) != starts || readFile(t, dir, propertiesName) != content {
			t.Fatalf("%q: got %v, and the file %q", content, err, readFile(t, dir, propertiesName))
		}
		if starts {
			if got := s.Remote("difficulty"); got != "The difficulty is Hard" || !strings.Contains(readFile(t, dir, "logs/latest.log"), "WARN]: online-mode") {
				t.Errorf("got %q, or no warning", got)
			}
			s.release()
		}
	}
}
