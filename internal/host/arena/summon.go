package arena

import (
	"cmp"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/server/practice"
)

// Summon puts an entity's feet into a block. Its data, such as "{NoAI:1b}", may be empty.
func (a *Arena) Summon(kind string, pos geom.Pos, snbt string) *practice.Entity {
	a.tb.Helper()
	value, err := nbt.Parse(cmp.Or(snbt, "{}"))
	patch, ok := value.(nbt.Compound)
	if !ok {
		a.tb.Fatalf("%s is not a compound: %v", snbt, err)
	}
	e, err := a.World.Summon(kind, pos.Feet())
	if err == nil {
		err = e.MergeData(patch)
	}
	if err != nil {
		a.tb.Fatal(err)
	}
	return e
}
