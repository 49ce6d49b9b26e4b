package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPracticeRunsWhatIsTypedUntilStop(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PRACTICE_PASSWORD", "from the environment")
	got := golem(t, t.TempDir(), "seed\nstop\n", "practice", "--listen", ":0", "--version", "1.16.5", "--scenario", "void", "--seed=-5",
		"--rcon", ":0", "--rcon-password", "env:PRACTICE_PASSWORD", "--dir", dir)
	for _, want := range []string{"version 1.16.5", "scenario void", "server on 127.0.0.1:", "RCON running on 127.0.0.1:", "Seed: [-5]"} {
		if got.status != 0 || !strings.Contains(got.out, want) {
			t.Errorf("%+v lacks %q", got, want)
		}
	}
	if saved, err := os.ReadFile(filepath.Join(dir, "server.properties")); !strings.Contains(string(saved), "rcon.password=from the environment\n") {
		t.Errorf("server.properties is %q, %v", saved, err)
	}
}

func TestPracticeRefusesInOneLine(t *testing.T) {
	busy := listen(t).Addr().String()
	for _, c := range []struct{ args, wants []string }{
		{[]string{"--listen", busy}, []string{"cannot listen on " + busy, "--listen"}},
		{[]string{"--rcon", busy, "--rcon-password", "p"}, []string{"cannot listen on " + busy, "--rcon"}},
		{[]string{"--rcon", ":0"}, []string{"--rcon-password"}},
		{[]string{"--version", "1.12"}, []string{`"1.12"`, "1.16.5"}},
		{[]string{"--scenario", "lava"}, []string{`"lava"`, "flat"}},
		{[]string{"--world", t.TempDir()}, []string{"no saved world", "level.dat"}},
	} {
		golem(t, t.TempDir(), "stop\n", append([]string{"practice", "--listen", ":0"}, c.args...)...).oneLine(t, c.wants...)
	}
}
