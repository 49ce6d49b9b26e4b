package data

import "math/rand/v2"

// Cause is the circumstances in which a block was broken or a mob died.
type Cause uint8

// The circumstances that change a drop.
const (
	WithSilkTouch Cause = 1 << iota
	WithShears
	ByPlayer
	OnFire
)

// Drop is one line of a loot table, without the bonuses of Fortune and Looting.
type Drop struct {
	// Item is the id of what is dropped.
	Item int32
	// The count is drawn evenly from Min to Max, inclusive. Less than 1 means nothing.
	Min, Max int
	// Chance is the probability of the line, 1 for a certain one.
	Chance float64
	// Otherwise marks a line that is tried only when the one before it failed its Chance.
	Otherwise bool
	// The line applies when any of Needs holds (or Needs is 0), and none of Unless.
	Needs, Unless Cause
	// A block's line applies only to the states in which Property, if set, has Value.
	Property, Value string
}

// Applies reports whether the line counts in the given circumstances.
func (d Drop) Applies(cause Cause) bool {
	return (d.Needs == 0 || d.Needs&cause != 0) && d.Unless&cause == 0
}

// Loot is the lines that apply to one block state or mob.
type Loot []Drop

// Yield is a number of one item.
type Yield struct {
	Item  int32
	Count int
}

// Roll draws what is dropped.
func (l Loot) Roll(cause Cause, random *rand.Rand) []Yield {
	var yields []Yield
	taken := false
	for _, d := range l {
		if !d.Applies(cause) || d.Otherwise && taken {
			continue
		}
		if taken = random.Float64() < d.Chance; !taken {
			continue
		}
		if count := d.Min + random.IntN(d.Max-d.Min+1); count > 0 {
			yields = append(yields, Yield{d.Item, count})
		}
	}
	return yields
}

// Mean returns how many of an item are dropped on average.
func (l Loot) Mean(item int32, cause Cause) float64 {
	mean, reached := 0.0, 1.0
	for _, d := range l {
		if !d.Applies(cause) {
			continue
		}
		if !d.Otherwise {
			reached = 1
		}
		for count := max(d.Min, 1); d.Item == item && count <= d.Max; count++ {
			mean += reached * d.Chance * float64(count) / float64(d.Max-d.Min+1)
		}
		reached *= 1 - d.Chance
	}
	return mean
}

// Drops is the loot of blocks and mobs.
type Drops struct {
	blocks            *Blocks
	byBlock, byEntity [][]Drop
}

// Block returns what a state drops when a tool that Harvests it breaks it. Both halves of a door, a
// bed or a tall plant go together, and only one of them has the drop.
func (d *Drops) Block(s State) Loot {
	block := d.blocks.Of(s)
	var loot Loot
	for _, drop := range d.byBlock[block.ID] {
		if drop.Property == "" || block.Get(s, drop.Property) == drop.Value {
			loot = append(loot, drop)
		}
	}
	return loot
}

// Mob returns what an adult drops when it dies. A sheep is taken to be white.
func (d *Drops) Mob(entity *Entity) Loot { return d.byEntity[entity.ID] }
