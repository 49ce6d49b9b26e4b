//go:build interop

// Package schematic_test reads and builds schematics that other people's programs wrote.
package schematic_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/build"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/schematic"
	"github.com/golem/golem/interop/peer"
)

func read(t *testing.T, game *data.Game, file []byte, want []data.State) *schematic.Schematic {
	t.Helper()
	s, err := schematic.Read(game, bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	got := make([]data.State, s.Size.X*s.Size.Y*s.Size.Z)
	for _, block := range s.Blocks {
		got[(block.Pos.Y*s.Size.Z+block.Pos.Z)*s.Size.X+block.Pos.X] = block.State
	}
	if !slices.Equal(got, want) {
		t.Errorf("a schematic of %v holds other blocks; these are unknown: %v", s.Size, s.Unknown)
	}
	return s
}

func TestWhatOthersWriteIsReadBlockForBlock(t *testing.T) {
	game, size, random := data.MustLoad("1.21.4"), geom.P(7, 5, 11), rand.New(rand.NewPCG(1, 2))
	// With 300 kinds an index takes two bytes in one format, and straddles longs in the other.
	var states []data.State
	var names []string
	for len(states) < size.X*size.Y*size.Z {
		if state := data.State(1 + 90*random.IntN(300)); game.Blocks().Of(state).Name != "structure_void" {
			states, names = append(states, state), append(names, game.Blocks().Format(state))
		}
	}
	var files map[string][]byte
	peer.Start(t, "schematics.mjs").Call("write", map[string]any{"version": game.Name, "size": size, "states": states, "names": names}, &files)
	if root, _ := nbt.ReadFile(bytes.NewReader(files["Nucleation, Sponge 3"])); root.Compound("Schematic").Int("Version") != 3 {
		t.Error("no file has version 3 of the Sponge format")
	}
	for writer, file := range files {
		t.Run(writer, func(t *testing.T) { read(t, game, file, states) })
	}
}

func TestAHouseSavedByWorldEditIsReadAndBuilt(t *testing.T) {
	game := data.MustLoad("1.16.5")
	var house struct {
		File   []byte
		States []data.State
	}
	peer.Start(t, "schematics.mjs").Call("house", map[string]any{"version": game.Name}, &house)
	saved, corner := read(t, game, house.File, house.States), geom.P(2, 5, 2)

	a, design := arena.New(t, arena.Config{Game: game, Mode: proto.Creative}), build.NewDesign(game)
	design.Paste(saved, corner, 0)
	var result build.Result
	job := a.Start(func(t *bot.Task) (err error) {
		result, err = build.Run(t, design, build.Options{})
		return err
	})
	err := a.Finish(3600*bot.TicksPerSecond, job)
	blocks, right := 0, 0
	for _, block := range saved.Blocks {
		if block.State != data.AirState {
			if blocks++; game.Blocks().Of(block.State).Has(a.World.State(corner.Add(block.Pos))) {
				right++
			}
		}
	}
	t.Logf("the practice world holds %d of %d blocks after %s", right, blocks, bot.Seconds(job.Status().Ticks))
	if err != nil || result.Scaffolding != nil || result.Placed != blocks || right != blocks {
		t.Errorf("it reports %+v", result)
	}
}
