package schematic

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
)

// litematica joins the regions of a file, each of which is a box with a palette of its own.
func (r *reader) litematica(regions nbt.Compound) error {
	if len(regions) == 0 {
		return errors.New("it has no regions")
	}
	var low, end geom.Pos
	total := 0
	for i, name := range regions.Keys() {
		region := regions.Compound(name)
		// A region reaches from its position in the direction of each size's sign.
		signed := namedPos(region.Compound("Size"))
		size := signed.Max(geom.Pos{}.Sub(signed))
		corner := namedPos(region.Compound("Position")).Add(signed.Offset(1, 1, 1).Min(geom.Pos{}))
		cells, err := volume(size)
		if total += cells; err == nil && total > MaxVolume {
			err = fmt.Errorf("it brings the cells to %d", total)
		}
		if err == nil {
			err = r.region(region, corner, size)
		}
		if err != nil {
			return fmt.Errorf("region %d: %w", i+1, err)
		}
		if i == 0 {
			low, end = corner, corner
		}
		low, end = low.Min(corner), end.Max(corner.Add(size))
	}
	r.Size = end.Sub(low)
	for i := range r.Blocks {
		r.Blocks[i].Pos = r.Blocks[i].Pos.Sub(low)
	}
	return nil
}

// region reads indexes that, unlike those of a chunk, run on from one long into the next.
func (r *reader) region(region nbt.Compound, corner, size geom.Pos) error {
	p := r.listedPalette(region.List("BlockStatePalette"))
	longs, _ := region["BlockStates"].(nbt.LongArray)
	width, cells := max(2, bits.Len(uint(max(len(p), 1)-1))), size.X*size.Y*size.Z
	if 64*len(longs) < width*cells {
		return fmt.Errorf("it holds %d of its %d blocks", 64*len(longs)/width, cells)
	}
	for i := range cells {
		long, shift := i*width/64, i*width%64
		index := uint64(longs[long]) >> shift
		if shift+width > 64 {
			index |= uint64(longs[long+1]) << (64 - shift)
		}
		if err := r.add(corner.Add(cell(size, i)), p, int(index&(1<<width-1))); err != nil {
			return err
		}
	}
	return nil
}
