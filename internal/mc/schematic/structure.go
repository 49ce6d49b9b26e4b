package schematic

import (
	"fmt"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
)

func (r *reader) structure(root nbt.Compound) error {
	r.Size = listedPos(root["size"])
	cells, err := volume(r.Size)
	if err != nil {
		return err
	}
	listed, blocks := root.List("palette"), root.List("blocks")
	if variants := root.List("palettes"); len(variants) > 0 { // a shipwreck has one for each kind of wood
		listed, _ = variants[0].(nbt.List)
	}
	if len(blocks) > cells {
		return fmt.Errorf("it lists %d blocks in %d cells", len(blocks), cells)
	}
	p := r.listedPalette(listed)
	for _, value := range blocks {
		block, _ := value.(nbt.Compound)
		pos := listedPos(block["pos"])
		if room := r.Size.Sub(pos); min(pos.X, pos.Y, pos.Z) < 0 || min(room.X, room.Y, room.Z) < 1 {
			return fmt.Errorf("a block at %v lies outside its size", pos)
		}
		if err := r.add(pos, p, block.Int("state")); err != nil {
			return err
		}
	}
	return nil
}

// listedPos reads three numbers. Anything else gives a position that no check lets through.
func listedPos(value nbt.Value) geom.Pos {
	list, _ := nbt.AsList(value)
	if len(list) != 3 {
		return geom.P(-1, -1, -1)
	}
	axes := nbt.Compound{"x": list[0], "y": list[1], "z": list[2]}
	return namedPos(axes)
}

func namedPos(axes nbt.Compound) geom.Pos {
	return geom.P(int(int32(axes.Int("x"))), int(int32(axes.Int("y"))), int(int32(axes.Int("z"))))
}
