package anvil_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/anvil"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
)

const (
	plain = 3 // the scheme of a chunk that is not compressed
	// afterTables is the entry of a chunk that begins in the third sector, and has all that it can have.
	afterTables = 2<<8 | 255
)

func record(body []byte) []byte {
	return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(body)+1)), []byte{plain}, body)
}

// openRegion opens a world of one chunk.
func openRegion(tb testing.TB, dir string, entry uint32, record []byte) (*anvil.Save, error) {
	region := slices.Concat(binary.BigEndian.AppendUint32(nil, entry), make([]byte, 8192-4), record)
	if err := os.MkdirAll(filepath.Join(dir, "region"), 0o700); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "region", "r.0.0.mca"), region, 0o600); err != nil {
		tb.Fatal(err)
	}
	return anvil.Open(dir, data.Latest())
}

func TestAChunkThatNestsTooDeepIsRefused(t *testing.T) {
	_, err := openRegion(t, t.TempDir(), afterTables, record(bytes.Repeat([]byte{0x0a, 0, 0}, 100_000)))
	if !fault.Is(err, anvil.Damaged) || !strings.Contains(err.Error(), "nested more than") {
		t.Errorf("got %v", err)
	}
}

func FuzzRegion(f *testing.F) {
	const stone, log = `{Name: "minecraft:stone"}`, `{Name: "minecraft:oak_log", Properties: {axis: "x"}}`
	longs := "[L; " + strings.Repeat("1L, ", 255) + "16L]"
	for _, snbt := range []string{
		`{DataVersion: 2586, Level: {Status: "full", Sections: [{Y: 0b, Palette: [` + stone + `, ` + log + `], BlockStates: ` + longs + `}]}}`,
		`{DataVersion: 3955, Status: "minecraft:full", block_entities: [{x: 0, y: -64, z: 0, id: "chest"}], sections: [
			{Y: -4b, block_states: {palette: [` + stone + `]}, biomes: {palette: ["minecraft:plains", "minecraft:desert"], data: [L; 5L]}}]}`,
	} {
		root, err := nbt.Parse(snbt)
		if err != nil {
			f.Fatal(err)
		}
		body, _ := nbt.AppendNamed(nil, root)
		if _, err := openRegion(f, f.TempDir(), afterTables, record(body)); err != nil {
			f.Fatal(err)
		}
		f.Add(uint32(afterTables), record(body))
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, entry uint32, record []byte) {
		save, err := openRegion(t, dir, entry, record)
		if err == nil {
			_, err = save.Column(geom.ChunkPos{})
		}
		if err != nil && fault.From(err).Hint == "" {
			t.Errorf("%v comes with no advice", err)
		}
	})
}
