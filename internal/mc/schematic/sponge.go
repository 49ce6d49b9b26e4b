package schematic

import (
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
)

func (r *reader) sponge(root nbt.Compound) error {
	names, indexes := root.Compound("Palette"), root["BlockData"]
	switch version := root.Int("Version"); version {
	case 1, 2:
	case 3:
		names, indexes = root.Compound("Blocks").Compound("Palette"), root.Compound("Blocks")["Data"]
	default:
		return fmt.Errorf("it has version %d of the Sponge format", version)
	}
	unsigned := func(key string) int { return root.Int(key) & 0xffff }
	r.Size = geom.P(unsigned("Width"), unsigned("Height"), unsigned("Length"))
	cells, err := volume(r.Size)
	if err != nil {
		return err
	}
	p := palette{}
	for _, written := range names.Keys() {
		p[names.Int(written)] = r.entry(splitState(written))
	}
	rest, _ := indexes.(nbt.ByteArray)
	for i := range cells {
		index, n := binary.Uvarint(rest)
		if n <= 0 {
			return fmt.Errorf("it holds %d of its %d blocks", i, cells)
		}
		if err := r.add(cell(r.Size, i), p, int(index)); err != nil {
			return err
		}
		rest = rest[n:]
	}
	return nil
}

// splitState takes apart "minecraft:oak_log[axis=y]".
func splitState(written string) (name string, properties map[string]string) {
	name, list, _ := strings.Cut(strings.TrimSuffix(written, "]"), "[")
	properties = map[string]string{}
	for pair := range strings.SplitSeq(list, ",") {
		if key, value, ok := strings.Cut(pair, "="); ok {
			properties[key] = value
		}
	}
	return name, properties
}
