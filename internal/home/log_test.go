package home

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestLogIsAppendedToAndMovedAsideWhenFull(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("MC_LOG", "")
	if log := LogOf(dir); string(log) != filepath.Join(dir, "logs", "golem.log") {
		t.Errorf("the log is %s", log)
	}
	path := filepath.Join(dir, "new", "mine.log")
	t.Setenv("MC_LOG", path)
	fmt.Fprintln(LogOf(dir), "one")
	if err := os.Truncate(path, maxLogSize); err != nil {
		t.Fatal(err)
	}
	fmt.Fprintln(LogOf(dir), "two")
	fmt.Fprintln(LogOf(dir), "three")
	content, _ := os.ReadFile(path)
	if old, err := os.Stat(path + ".1"); err != nil || old.Size() != maxLogSize || string(content) != "two\nthree\n" {
		t.Errorf("the log has %.40q; the old one: %v", content, err)
	}
}
