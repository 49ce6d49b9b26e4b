package home_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/golem/golem/internal/home"
)

func TestFlagThenEnvironmentThenDefault(t *testing.T) {
	user := t.TempDir()
	t.Chdir(user)
	t.Setenv("HOME", user)
	t.Setenv("USERPROFILE", user)
	config, err := os.UserConfigDir()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]string{
		{"flag", "env", filepath.Join(user, "flag")},
		{"", "~/env", filepath.Join(user, "env")},
		{"", "", filepath.Join(config, "golem")},
	} {
		t.Setenv("GOLEM_HOME", c[1])
		if got, err := home.Find(c[0]); err != nil || got != c[2] {
			t.Errorf("%q gave %q, %v", c, got, err)
		}
	}
	if err := os.WriteFile("models.json", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := home.Find("models.json"); err == nil {
		t.Error("a file was taken as the home")
	}
}
