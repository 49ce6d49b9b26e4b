package practice

import (
	"strings"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
)

// Replace changes a block as a command does: what it held is not dropped, and it stays even where
// nothing supports it, so that a door can be set half by half. It reports whether anything changed.
func (d *Dimension) Replace(pos geom.Pos, state data.State) bool {
	old := d.State(pos)
	if c := d.container(pos, old); c != nil && old != state {
		clear(c.slots)
	}
	if !d.write(pos, state) {
		return false
	}
	if d.states.Is(state, data.Fire) && d.lightPortal(pos) {
		return true
	}
	if d.states.Is(state, data.Water|data.Lava|data.Falling) {
		d.disturb(pos)
		return true
	}
	d.write(pos, d.joined(pos, state))
	for _, face := range geom.Faces {
		d.react(pos.Side(face))
	}
	return true
}

// BlockData returns a block entity as the game saves it, or nil. Containers have one, and so does
// any block that had one in a loaded world.
func (d *Dimension) BlockData(pos geom.Pos) nbt.Compound {
	c, saved := d.container(pos, d.State(pos)), d.blocks.BlockEntity(pos)
	if c == nil && saved == nil {
		return nil
	}
	id := d.BlockName(pos)
	if strings.HasSuffix(id, "shulker_box") {
		id = "shulker_box"
	}
	fields := nbt.Merge(nbt.Compound{"id": nbt.String(namespace + id)}, saved)
	fields["x"], fields["y"], fields["z"] = nbt.Int(pos.X), nbt.Int(pos.Y), nbt.Int(pos.Z)
	if c != nil {
		items := nbt.List{}
		for slot, stack := range c.slots {
			if !stack.Empty() {
				entry := d.srv.stackData(stack)
				entry["Slot"], items = nbt.Byte(slot), append(items, entry)
			}
		}
		fields["Items"] = items
	}
	return fields
}

// MergeBlockData lays a patch over BlockData, and reports whether that changed it. Of all keys only
// Items has an effect; the others are merely kept.
func (d *Dimension) MergeBlockData(pos geom.Pos, patch nbt.Compound) bool {
	before := d.BlockData(pos)
	if before == nil {
		return false
	}
	fields := nbt.Merge(before, patch)
	fields["id"] = before["id"]
	if c := d.container(pos, d.State(pos)); c != nil && patch.Has("Items") {
		clear(c.slots)
		for _, value := range fields.List("Items") {
			if entry, ok := value.(nbt.Compound); ok && entry.Int("Slot") >= 0 && entry.Int("Slot") < len(c.slots) {
				c.slots[entry.Int("Slot")] = d.srv.stackOf(entry)
			}
		}
	}
	d.blocks.SetBlockEntity(pos, fields)
	d.edited[pos.Chunk()] = true
	return !nbt.Equal(before, d.BlockData(pos))
}
