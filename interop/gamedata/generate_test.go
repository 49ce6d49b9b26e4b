//go:build interop

package gamedata

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
)

const packageDir = "../../internal/mc/data"

func generated(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	names := []string{"releases.go"}
	for _, version := range datatest.Versions() {
		tables, _ := fs.Glob(os.DirFS(dir), "tables/"+version+"/*") // the pattern is sound
		names = append(names, tables...)
	}
	files := map[string][]byte{}
	for _, name := range names {
		var err error
		if files[name], err = os.ReadFile(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	return files
}

func TestCommittedTablesAreWhatTheGeneratorMakes(t *testing.T) {
	out := t.TempDir()
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"run", "./gen", "-out", out}, datatest.Versions()...)...)
	cmd.Dir = packageDir
	if printed, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	if !maps.EqualFunc(generated(t, out), generated(t, packageDir), bytes.Equal) {
		t.Error("the tables are stale; run go generate ./internal/mc/data")
	}
}

// The data set's loot has the wrong chances and counts, but it was read from the game's own tables and
// so names the right items.
func TestBlocksDropTheItemsThatTheGamesLootTablesName(t *testing.T) {
	game := data.MustLoad("1.20.1")
	var tables []struct {
		Block string
		Drops []struct{ Item string }
	}
	readJSON(t, &tables, "minecraft-data/minecraft-data/data/pc/1.20/blockLoot.json")
	for _, table := range tables {
		want, got := map[string]bool{}, map[string]bool{}
		for _, drop := range table.Drops {
			want[drop.Item] = true
		}
		block := game.Blocks().Named(table.Block)
		for state := block.First; state <= block.Last; state++ {
			for _, drop := range game.Drops().Block(state) {
				got[game.Items().ByID(drop.Item).Name] = true
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("%s drops %v, want %v", block.Name, slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
		}
	}
}
