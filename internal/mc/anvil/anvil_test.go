package anvil_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/anvil"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/sampledata"
)

func TestEveryFinishedChunkOfTheGamesWorldsLoads(t *testing.T) {
	if testing.Short() {
		t.Skip("reads three worlds")
	}
	for name, want := range map[string]int{"world-1.16": 253, "world-1.18.1": 593, "world-1.21.1": 16} {
		game := data.MustLoad("1.16.5")
		save, err := anvil.Open(sampledata.Path(t, name), game)
		if err != nil {
			t.Fatal(err)
		}
		finished := 0
		for _, pos := range save.Chunks() {
			column, err := save.Column(pos)
			if err != nil {
				t.Fatal(err)
			}
			if _, ok := column.Highest(0, 0, nil); ok {
				finished++
			}
			if at := save.Spawn(); at.Chunk() == pos && !game.Blocks().Is(column.State(at.X, at.Y-1, at.Z), data.FullCube) {
				t.Errorf("%s: nothing is under the spawn %v", name, at)
			}
		}
		if finished != want {
			t.Errorf("%s: %d finished chunks, want %d", name, finished, want)
		}
	}
}

func TestDamageNamesTheFileAndTheChunk(t *testing.T) {
	for _, record := range []string{"", "\x7f\x00\x00\x00\x02", "\x00\x00\x00\x03\x02no", "\x00\x00\x00\x01\x09", "\x00\x00\x00\x02\x03\x0a"} {
		dir := filepath.Join(t.TempDir(), "region")
		region := append(make([]byte, 8192), record...)
		copy(region[4:], []byte{0, 0, 2, 1})
		if err := os.Mkdir(dir, 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, "r.1.0.mca"), region, 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := anvil.Open(filepath.Dir(dir), data.Latest())
		if !fault.Is(err, anvil.Damaged) || !strings.Contains(err.Error(), "r.1.0.mca: chunk") || !strings.Contains(err.Error(), "33") {
			t.Errorf("%q: %v", record, err)
		}
	}
}
