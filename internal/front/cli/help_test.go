package cli

import (
	"strings"
	"testing"
)

func TestHelpIsACommandAsWellAsAFlag(t *testing.T) {
	home := t.TempDir()
	for _, command := range []string{"", "run", "server start"} {
		words := strings.Fields(command)
		got, want := golem(t, home, "", append([]string{"help"}, words...)...), golem(t, home, "", append(words, "--help")...)
		if got != want || got.status != succeeded || !strings.Contains(got.out, "Usage: golem "+command) {
			t.Errorf("help %s gave %+v, and --help %+v", command, got, want)
		}
	}
	golem(t, home, "", "help", "rnu").oneLine(t, "rnu", "golem help")
}
