package cli

import (
	"slices"
	"strings"
	"testing"
)

func TestTheShellIsOfferedCommandsAndFlags(t *testing.T) {
	for line, want := range map[string]string{"golem de": "demo", "golem demo --fa": "--fast", "golem chat --mode o": "operator"} {
		t.Setenv("COMP_LINE", line)
		if got := golem(t, t.TempDir(), ""); got.status != 0 || !slices.Equal(strings.Fields(got.out), []string{want}) {
			t.Errorf("%q: %+v", line, got)
		}
	}
}
