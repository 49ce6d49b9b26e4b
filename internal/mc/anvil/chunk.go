package anvil

import (
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/world"
)

// oldestDataVersion is the first in which no index straddles two longs.
const oldestDataVersion = 2529

// first returns the first of a field's names that is present: 1.18 renamed most of them.
func first(c nbt.Compound, name, older string) string {
	if c.Has(name) {
		return name
	}
	return older
}

func (s *Save) decode(root nbt.Compound, pos geom.ChunkPos, column *world.Column) error {
	if root.Int("DataVersion") < oldestDataVersion {
		return errors.New("it was saved before 1.16; use Optimize World in a newer game")
	}
	if root.Has("Level") {
		root = root.Compound("Level")
	}
	if strings.TrimPrefix(root.String("Status"), "minecraft:") != "full" {
		return nil
	}
	for _, value := range root.List(first(root, "sections", "Sections")) {
		section, _ := value.(nbt.Compound)
		if err := s.decodeSection(section, column); err != nil {
			return fmt.Errorf("section %d: %w", section.Int("Y"), err)
		}
	}
	for _, value := range root.List(first(root, "block_entities", "TileEntities")) {
		fields, _ := value.(nbt.Compound)
		at := geom.P(fields.Int("x"), fields.Int("y"), fields.Int("z"))
		if at.Chunk() == pos && column.State(at.X, at.Y, at.Z) != data.AirState {
			column.SetBlockEntity(at, fields)
		}
	}
	return nil
}

func (s *Save) decodeSection(section nbt.Compound, column *world.Column) error {
	y, blocks := section.Int("Y")*16, section
	if section.Has("block_states") {
		blocks = section.Compound("block_states")
	}
	// A section with no palette holds only light.
	if palette := blocks.List(first(blocks, "palette", "Palette")); len(palette) > 0 {
		var states [world.SectionVolume]data.State
		if err := unpack(states[:], palette, s.state, blocks[first(blocks, "data", "BlockStates")], 4); err != nil {
			return err
		}
		column.SetSection(y, world.NewSection(s.game, &states))
	}
	if saved := section.Compound("biomes"); len(saved.List("palette")) > 0 {
		var biomes world.Biomes
		byName := func(v nbt.Value) world.Biome { name, _ := v.(nbt.String); return s.biome(string(name)) }
		if err := unpack(biomes[:], saved.List("palette"), byName, saved["data"], 1); err != nil {
			return fmt.Errorf("biomes: %w", err)
		}
		column.SetBiomes(y, biomes)
	}
	return nil
}

func unpack[T any](cells []T, saved nbt.List, resolve func(nbt.Value) T, packed nbt.Value, minBits int) error {
	palette := make([]T, len(saved))
	for i, entry := range saved {
		palette[i] = resolve(entry)
	}
	width := max(bits.Len(uint(len(palette)-1)), minBits)
	perLong := 64 / width
	longs, _ := packed.(nbt.LongArray)
	if want := (len(cells) + perLong - 1) / perLong; len(palette) == 1 {
		longs = make(nbt.LongArray, want)
	} else if len(longs) != want {
		return fmt.Errorf("%d longs where a palette of %d needs %d", len(longs), len(palette), want)
	}
	for i := range cells {
		index := int(longs[i/perLong] >> (i % perLong * width) & (1<<width - 1))
		if index >= len(palette) {
			return fmt.Errorf("index %d is outside a palette of %d", index, len(palette))
		}
		cells[i] = palette[index]
	}
	return nil
}

// state maps a saved block to the version in use. One that the version lacks becomes the plain
// form of a deepslate ore, or else stone if it is a full cube, water if it holds any, or air.
func (s *Save) state(value nbt.Value) data.State {
	entry, _ := value.(nbt.Compound)
	name, properties := entry.String("Name"), map[string]string{}
	for key := range entry.Compound("Properties") {
		properties[key] = entry.Compound("Properties").String(key)
	}
	blocks := s.game.Blocks()
	for _, name := range []string{name, strings.Replace(name, "deepslate_", "", 1)} {
		if state, ok := blocks.Resolve(name, properties); ok {
			return state
		}
	}
	newest := data.Latest().Blocks()
	switch state, known := newest.Resolve(name, properties); {
	case !known || newest.Is(state, data.FullCube):
		return blocks.Named("stone").Default
	case newest.Is(state, data.Water):
		return blocks.Named("water").Default
	}
	return data.AirState
}

// biome gives plains for a biome that the version lacks.
func (s *Save) biome(name string) world.Biome {
	registry := s.game.Registry("worldgen/biome")
	id, ok := registry.ID(strings.TrimPrefix(name, "minecraft:"))
	if !ok {
		id, _ = registry.ID("plains")
	}
	return world.Biome(id)
}
