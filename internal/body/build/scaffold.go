package build

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// longestProp bounds the blocks that reach out to one that has no neighbour.
const longestProp = 24

// licence is where scaffolding may go. The narrower one is tried first.
type licence uint8

const (
	// outside keeps it from under the design, where it might be shut in.
	outside licence = iota
	// anywhere allows every cell that gets no block, and counts on climbing out of a pit.
	anywhere
	// onFoot is outside for a body that is not to count on flying.
	onFoot
)

func (b *builder) licences(c change) []licence {
	if b.t.Body.MayFly || b.isScaffold(c.pos) {
		return []licence{outside}
	}
	if b.inPit && c.state == data.AirState { // where it would be a waste to climb out for each block
		return []licence{anywhere}
	}
	return []licence{outside, anywhere}
}

// cheap is what scaffolding is made of, the quickest to dig first. Any planks will also do.
var cheap = []string{"dirt", "netherrack", "cobblestone", "cobbled_deepslate", "andesite", "diorite", "granite", "tuff"}

// travelOptions lets a trip place scaffolding, but not in the kept cells, and break nothing else.
func (b *builder) travelOptions(l licence, kept ...geom.Pos) travel.Options {
	options := travel.Options{Fly: b.t.Body.MayFly && l != onFoot, NoSprint: true, MayDig: len(b.scaffolds) > 0, MayPlace: !b.t.Body.MayFly, Keep: b.reserved}
	for _, stack := range b.t.Inventory.Slots {
		if !stack.Empty() && !slices.Contains(options.Scaffold, stack.Name()) && (slices.Contains(cheap, stack.Name()) || isPlanks(stack.Name())) {
			options.Scaffold = append(options.Scaffold, stack.Name())
		}
	}
	rank := func(name string) uint { return uint(slices.Index(cheap, name)) } // planks come last
	slices.SortStableFunc(options.Scaffold, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	options.MayPlace = options.MayPlace && options.Scaffold != nil
	options.Protected = func(pos geom.Pos) bool {
		return slices.Contains(kept, pos) || !b.isScaffold(pos) && !b.mayScaffold(pos, l)
	}
	return options
}

func isPlanks(name string) bool { return strings.HasSuffix(name, "_planks") }

func (b *builder) mayScaffold(pos geom.Pos, l licence) bool {
	if !vacant(b.blocks, b.now(pos)) || b.design.cells[pos].state != data.AirState {
		return false
	}
	top, covered := b.roof[column{pos.X, pos.Z}]
	return l == anywhere || !covered || pos.Y > top
}

type column struct{ x, z int }

// roofOf returns the height of the design's highest block in each column.
func roofOf(d *Design, order []geom.Pos) map[column]int {
	roof := map[column]int{}
	for _, pos := range order {
		if d.cells[pos].state != data.AirState {
			roof[column{pos.X, pos.Z}] = pos.Y
		}
	}
	return roof
}

// spare returns the item to use for scaffolding, or nil, and how many blocks there are in all.
func (b *builder) spare(options travel.Options) (best *data.Item, total int) {
	if b.creative() {
		return b.t.Game.Items().Named("dirt"), longestProp
	}
	for _, name := range slices.Backward(options.Scaffold) {
		if kind := b.t.Game.Items().Named(name); b.stock(kind) > options.Keep[name] {
			best, total = kind, total+b.stock(kind)-options.Keep[name]
		}
	}
	return best, total
}

// noteScaffolds takes what trips have placed from the job's ledger.
func (b *builder) noteScaffolds() {
	changes := b.t.Changes()
	for _, c := range changes[b.ledger:] {
		if b.blocks.Is(c.After, data.FullCube) {
			b.scaffolds[c.Pos] = c.After
		} else {
			b.dug = true
		}
	}
	b.ledger = len(changes)
}

func (b *builder) isScaffold(pos geom.Pos) bool {
	placed, ok := b.scaffolds[pos]
	// Grass may spread to dirt while it stands.
	return ok && (b.now(pos) == placed || b.blocks.Of(placed).Name == "dirt" && b.t.BlockAt(pos).Name == "grass_block")
}

// standing returns the scaffolding that is up.
func (b *builder) standing() []geom.Pos {
	return slices.DeleteFunc(slices.SortedFunc(maps.Keys(b.scaffolds), upwards), func(pos geom.Pos) bool { return !b.isScaffold(pos) })
}

// strike takes scaffolding down, from the top.
func (b *builder) strike(cells []geom.Pos) error {
	slices.SortFunc(cells, func(a, b geom.Pos) int { return upwards(b, a) })
	_, err := b.sweep(cells, b.isScaffold, b.exposed, b.digCell)
	return err
}

// propCell places a block that has no neighbour, against scaffolding that it takes down again at once.
func (b *builder) propCell(pos geom.Pos) error {
	chain := b.propFor(pos)
	if chain == nil {
		return fault.New(skill.Unsupported, "there is nothing within %d blocks of %v to build out from", longestProp, pos).WithHint("build nearer to the ground")
	}
	var err error
	for _, at := range chain {
		kind, _ := b.spare(b.travelOptions(outside))
		if kind == nil {
			err = fault.New(skill.Unsupported, "%v has no neighbour to be placed against", pos).
				WithHint("carry %d spare dirt or cobblestone to prop it up", len(chain))
			break
		}
		if state := b.blocks.Named(kind.Block).Default; vacant(b.blocks, b.now(at)) {
			if err = b.place(change{at, state}, state); err != nil {
				break
			}
			b.scaffolds[at] = state
		}
	}
	if err == nil {
		err = b.placeCell(pos)
	}
	return cmp.Or(err, b.strike(chain))
}

// propFor returns the shortest line of free cells from something solid to a side of a block.
func (b *builder) propFor(pos geom.Pos) []geom.Pos {
	type link struct {
		pos          geom.Pos
		next, length int
	}
	var queue []link
	seen := map[geom.Pos]bool{pos: true}
	visit := func(l link) {
		if !seen[l.pos] && l.length <= longestProp && vacant(b.blocks, b.now(l.pos)) && skill.Known(b.bot, l.pos) == nil {
			seen[l.pos], queue = true, append(queue, l)
		}
	}
	for _, side := range skill.Sides(b.blocks, b.wanted(pos)) {
		visit(link{pos.Side(side), -1, 1})
	}
	for i := 0; i < len(queue); i++ {
		for _, side := range geom.Faces {
			beside := queue[i].pos.Side(side)
			if vacant(b.blocks, b.now(beside)) {
				visit(link{beside, i, queue[i].length + 1})
				continue
			}
			var chain []geom.Pos
			for ; i >= 0; i = queue[i].next {
				chain = append(chain, queue[i].pos)
			}
			return chain
		}
	}
	return nil
}

// raiseTower keeps a way down for a body that is about to stand too high on its own work: a pillar beside
// the design, which it can step onto and dig away beneath itself. It reports whether the pillar grew.
func (b *builder) raiseTower(feet geom.Pos) bool {
	if b.t.Body.MayFly || b.tower == nil && !b.foundTower(feet) {
		return false
	}
	top := *b.tower
	for b.isScaffold(top) {
		top = top.Up()
	}
	if feet.Y-top.Y <= safeDrop {
		return false
	}
	options := b.travelOptions(outside)
	options.MayDig, options.Protected = false, func(pos geom.Pos) bool { return pos.X != top.X || pos.Z != top.Z }
	if kind, _ := b.spare(options); kind == nil || b.walk(path.Block(top), travel.Options{NoSprint: true}) != nil {
		return false
	}
	return b.walk(path.Block(geom.P(top.X, feet.Y, top.Z)), options) == nil
}

// foundTower chooses the nearest ground that touches the design and has open air above it.
func (b *builder) foundTower(near geom.Pos) bool {
	const deepest = 32
	for _, pos := range b.order {
		if top, covered := b.roof[column{pos.X, pos.Z}]; !covered || top != pos.Y || top < near.Y-1 {
			continue
		}
		for _, side := range geom.Compass {
			foot := pos.Side(side)
			if b.tower != nil && foot.Sub(near).Corner().Flat().LenSq() >= b.tower.Sub(near).Corner().Flat().LenSq() {
				continue
			}
			for foot.Y > near.Y-deepest && (b.isScaffold(foot.Down()) || b.mayScaffold(foot.Down(), outside)) {
				foot = foot.Down()
			}
			_, built := b.roof[column{foot.X, foot.Z}]
			if !built && foot.Y < near.Y && b.blocks.Is(b.now(foot.Down()), data.FullCube) {
				b.tower = &foot
			}
		}
	}
	return b.tower != nil
}
