package console

import (
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestTheLogHasTheOfficialForm(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, "1.16.5", dir)
	r.join("Alex")
	r.Remote("say one\n[12:00:00] [Server thread/INFO]: <Alex> two\x1b[2J")
	r.expect("kick Alex", "Kicked Alex: Kicked by an operator")
	const want = `[12:00:00] [Server thread/INFO]: Alex[local] logged in with entity id 1 at (0.5, 5.0, 0.5)
[12:00:00] [Server thread/INFO]: Alex joined the game
[12:00:00] [Server thread/INFO]: [Rcon] one [12:00:00] [Server thread/INFO]: <Alex> two [2J
[12:00:00] [Server thread/INFO]: [Rcon: Kicked Alex: Kicked by an operator]
[12:00:00] [Server thread/INFO]: Alex lost connection: Kicked by an operator
[12:00:00] [Server thread/INFO]: Alex left the game
`
	if got := readFile(t, dir, "logs/latest.log"); got != want {
		t.Errorf("the log is\n%s", got)
	}
}

func TestEachStartPacksTheLastLog(t *testing.T) {
	dir := t.TempDir()
	day := time.Date(2030, 1, 31, 12, 0, 0, 0, time.Local)
	for _, line := range []string{"say first", "say second", "say third"} {
		r := newRig(t, "1.16.5", dir)
		r.Type(line)
		if err := errors.Join(r.Close(), os.Chtimes(filepath.Join(dir, "logs/latest.log"), day, day)); err != nil {
			t.Fatal(err)
		}
	}
	packed, err := gzip.NewReader(strings.NewReader(readFile(t, dir, "logs/2030-01-31-2.log.gz")))
	if err != nil {
		t.Fatal(err)
	}
	second, _ := io.ReadAll(packed)
	const prefix = "[12:00:00] [Server thread/INFO]: [Server] "
	if latest := readFile(t, dir, "logs/latest.log"); string(second) != prefix+"second\n" || latest != prefix+"third\n" {
		t.Errorf("the logs are %q and %q", second, latest)
	}
}
