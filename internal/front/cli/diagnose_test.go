package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/record"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/run/selftest"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/internal/server/practice/console"
)

func TestDoctorPrintsTheFailingStageAndItsSetting(t *testing.T) {
	t.Setenv("PATH", "")
	t.Setenv("JAVA_HOME", "")
	closed := listen(t)
	closed.Close()
	got := golem(t, t.TempDir(), "", "doctor", closed.Addr().String())
	got.oneLine(t, "failed: port")
	if !regexp.MustCompile(`FAIL  port .*\n +change: .*server-port.*\n +hint: .*\nskip  version`).MatchString(got.out) {
		t.Errorf("got %s", got.out)
	}
	var report struct{ OK bool }
	if got := golem(t, t.TempDir(), "", "doctor", "--json", flatWorld(t)); json.Unmarshal([]byte(got.out), &report) != nil || !report.OK || got.status != 0 {
		t.Errorf("got %+v", got)
	}
}

// selftestOf returns a practice world on real ports, and the arguments that test it.
func selftestOf(t *testing.T, out string, more ...string) (*console.Server, []string) {
	server, err := console.Start(console.Launch{
		World: practice.Config{Scenario: "flat", ViewDistance: 2}, Listen: "127.0.0.1:0", RCON: "127.0.0.1:0", RCONPassword: "rcon-secret",
	})
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = server.Run(t.Context()) }()
	return server, append([]string{"selftest", server.Addr().String(), "--rcon", server.RCONAddr().String(), "--rcon-password", "rcon-secret", "--out", out}, more...)
}

func TestSelftestOverRealSockets(t *testing.T) {
	if testing.Short() {
		t.Skip("plays in real time")
	}
	t.Parallel()
	out := t.TempDir()
	_, args := selftestOf(t, out, "--only", "a shut door", "--only", "a chest", "--only", "kick_player")
	got := golem(t, t.TempDir(), "yes\n", args...)
	if got.status != 0 || !strings.Contains(got.out, "ok    movement    a shut door") || !strings.Contains(got.out, "4 passed, 0 failed") {
		t.Fatalf("%+v", got)
	}
	packets, err := os.Open(filepath.Join(out, "packets.zst"))
	if err != nil {
		t.Fatal(err)
	}
	defer packets.Close()
	if state, err := record.Replay(packets, nil); err != nil || state.Self.Name != "GolemTest" {
		t.Errorf("the trace does not replay: %v", err)
	}
}

func TestSelftestFailsWhereDiggingIsForbidden(t *testing.T) {
	if testing.Short() {
		t.Skip("plays in real time")
	}
	t.Parallel()
	out := t.TempDir()
	server, args := selftestOf(t, out, "--yes", "--json", "--at=-40,150,8", "--only", "torch with the hand")
	server.World().Do(func() { server.World().Overworld().Protect(geom.P(-50, 0, 0), geom.P(-30, 255, 20)) })
	got := golem(t, t.TempDir(), "", args...)
	var report selftest.Report
	if err := json.Unmarshal([]byte(got.out), &report); err != nil || got.status != 1 || report.Count(selftest.Fail) != 1 || !strings.Contains(got.err, "1 of 2 checks") {
		t.Errorf("%+v", got)
	}
	if _, err := os.Stat(filepath.Join(out, "failures.log")); err != nil {
		t.Error(err)
	}
}

func TestSelftestDoesNothingWithoutConsent(t *testing.T) {
	out, address := filepath.Join(t.TempDir(), "out"), listen(t).Addr().String()
	for _, answer := range []string{"", "no\n"} {
		got := golem(t, t.TempDir(), answer, "selftest", address, "--rcon", address, "--rcon-password", "x", "--dragon", "--out", out)
		if got.status != 1 || !strings.Contains(got.err, "505 200 -519 to 519 218 -505") || !strings.Contains(got.err, "DRAGON") || !strings.Contains(got.err, "nothing was changed") {
			t.Errorf("%+v", got)
		}
	}
	golem(t, t.TempDir(), "", "selftest", address).oneLine(t, "--rcon")
	golem(t, t.TempDir(), "", "selftest", address, "--at", "1,2").oneLine(t, "three numbers")
	if _, err := os.Stat(out); err == nil {
		t.Error("a folder was made")
	}
}
