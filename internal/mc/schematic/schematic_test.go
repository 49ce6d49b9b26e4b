package schematic_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/schematic"
)

func file(tb testing.TB, snbt string) []byte {
	root, err := nbt.Parse(snbt)
	if err != nil {
		tb.Fatal(err)
	}
	b, _ := nbt.AppendNamed(nil, root)
	return b
}

const (
	listed = `[{Name: "minecraft:air"}, {Name: "minecraft:stone"}, {Name: "minecraft:oak_log", Properties: {axis: "x"}}]`
	keyed  = `{"minecraft:air": 0, "minecraft:stone": 1, "minecraft:oak_log[axis=x]": 130}`
)

// Each holds stone, air and a log in a row to the south.
var formats = map[string]string{
	"Sponge 2": `{Version: 2, Width: 1s, Height: 1s, Length: 3s, Palette: ` + keyed + `, BlockData: [B; 1b, 0b, -126b, 1b]}`,
	"Sponge 3": `{Schematic: {Version: 3, Width: 1s, Height: 1s, Length: 3s, Blocks: {Palette: ` + keyed + `, Data: [B; 1b, 0b, -126b, 1b]}}}`,
	"structure": `{size: [1, 1, 3], palette: ` + listed + `,
		blocks: [{pos: [0, 0, 0], state: 1}, {pos: [0, 0, 1], state: 0}, {pos: [0, 0, 2], state: 2}]}`,
	"structure with variants": `{size: [1, 1, 3], palettes: [` + listed + `, []],
		blocks: [{pos: [0, 0, 0], state: 1}, {pos: [0, 0, 1], state: 0}, {pos: [0, 0, 2], state: 2}]}`,
	"Litematica": `{Regions: {
		a: {Position: {x: 5, y: 5, z: -3}, Size: {x: -1, y: 1, z: -2}, BlockStatePalette: ` + listed + `, BlockStates: [L; 1L]},
		b: {Position: {x: 5, y: 5, z: -2}, Size: {x: 1, y: -1, z: 1}, BlockStatePalette: ` + listed + `, BlockStates: [L; 2L]}}}`,
}

func TestEveryFormatGivesTheSameBlocks(t *testing.T) {
	blocks := data.Latest().Blocks()
	want := []schematic.Block{{State: blocks.MustParse("stone")}, {Pos: geom.P(0, 0, 1)}, {Pos: geom.P(0, 0, 2), State: blocks.MustParse("oak_log[axis=x]")}}
	for name, snbt := range formats {
		s, err := schematic.Read(data.Latest(), bytes.NewReader(file(t, snbt)))
		if err != nil || s.Size != geom.P(1, 1, 3) || !slices.Equal(s.Blocks, want) {
			t.Errorf("%s: got %+v, %v", name, s, err)
		}
	}
}

func TestBlocksAreRenamedOrNamedAsUnknownForTheVersion(t *testing.T) {
	game := data.MustLoad("1.16.5")
	s, err := schematic.Read(game, bytes.NewReader(file(t, `{Version: 2, Width: 5s, Height: 1s, Length: 1s, BlockData: [B; 0b, 1b, 2b, 3b, 1b],
		Palette: {"minecraft:dirt_path": 0, "minecraft:deepslate[axis=y]": 1, "minecraft:structure_void": 2, "minecraft:oak_leaves[waterlogged=true]": 3}}`)))
	if err != nil || len(s.Blocks) != 2 || game.Blocks().Of(s.Blocks[0].State).Name != "grass_path" || !slices.Equal(s.Unknown, []string{"minecraft:deepslate"}) {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestBrokenAndOversizedFilesAreRefusedWithTheReason(t *testing.T) {
	region := func(size, longs string) string {
		return `{Size: ` + size + `, BlockStatePalette: ` + listed + `, BlockStates: [L; ` + longs + `]}`
	}
	for snbt, want := range map[string]string{
		`{}`:                              "none of the known formats",
		`{Materials: "Alpha", Width: 1s}`: "MCEdit",
		`{Version: 4, Width: 1s}`:         "version 4",
		`{Version: 2, Width: -1s, Height: -1s, Length: -1s}`:                                                           "65535 by 65535 by 65535",
		`{Version: 2, Width: 2s, Height: 1s, Length: 1s, Palette: ` + keyed + `, BlockData: [B;1b]}`:                   "1 of its 2 blocks",
		`{Version: 2, Width: 1s, Height: 1s, Length: 1s, BlockData: [B; 7b]}`:                                          "not in the palette",
		`{size: [2147483647, 2147483647, 4]}`:                                                                          "its size is",
		`{size: [1, 1, 1], palette: ` + listed + `, blocks: [{pos: [0, 1, 0], state: 1}]}`:                             "outside its size",
		`{size: [1, 1, 1], blocks: [{}, {}]}`:                                                                          "2 blocks in 1 cells",
		`{Regions: {}}`:                                                                                                "no regions",
		`{Regions: {a: ` + region(`{x: 33, y: 1, z: 1}`, "0L") + `}}`:                                                  "32 of its 33 blocks",
		`{Regions: {a: ` + region(`{x: 1, y: 1, z: 1}`, "3L") + `}}`:                                                   "not in the palette",
		`{Regions: {a: ` + region(`{x: 1, y: 1, z: 1}`, "0L") + `, b: ` + region(`{x: 100, y: 50, z: 100}`, "") + `}}`: "cells to 500001",
	} {
		if _, err := schematic.Read(data.Latest(), bytes.NewReader(file(t, snbt))); !fault.Is(err, fault.BadArgument) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", snbt, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, snbt := range formats {
		f.Add(file(f, snbt))
	}
	f.Fuzz(func(t *testing.T, b []byte) {
		s, err := schematic.Read(data.Latest(), bytes.NewReader(b))
		if err != nil {
			return
		}
		for _, block := range s.Blocks {
			if block.Pos.Max(geom.Pos{}).Min(s.Size.Offset(-1, -1, -1)) != block.Pos || len(s.Blocks) > schematic.MaxVolume {
				t.Fatalf("%v, of %d blocks, is outside %v", block.Pos, len(s.Blocks), s.Size)
			}
		}
	})
}
