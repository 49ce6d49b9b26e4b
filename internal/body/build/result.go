package build

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// Incomplete is the code of a build after which the world does not match the design.
const Incomplete fault.Code = "incomplete"

// shownCells is how many positions a Gap lists, and shownGaps how many gaps a list has before the rest are merged.
const shownCells, shownGaps = 8, 12

// Preview is what a build would take, as far as the world is in view.
type Preview struct {
	From geom.Pos `json:"from"`
	To   geom.Pos `json:"to"`
	// Place and Clear count the cells that lack their block, and those that must be dug out.
	Place int `json:"toPlace"`
	Clear int `json:"toClear,omitempty"`
	// Materials is the items that it takes, and Short how many of them are not carried.
	Materials map[string]int `json:"materials,omitempty"`
	Short     map[string]int `json:"short,omitempty"`
	// Obstacles are the cells that it would have to leave as they are.
	Obstacles []Gap `json:"obstacles,omitempty"`
}

// Result is what the world holds after a build.
type Result struct {
	Complete bool     `json:"complete"`
	From     geom.Pos `json:"from"`
	To       geom.Pos `json:"to"`
	// Placed and Cleared count the cells that have become right: with a block, and with air.
	Placed  int `json:"placed"`
	Cleared int `json:"cleared,omitempty"`
	// Already counts the blocks that were right from the start.
	Already int `json:"already,omitempty"`
	// StandIns counts the cells that an undo could fill only with something else, as in "dirt for grass_block".
	StandIns map[string]int `json:"standIns,omitempty"`
	// Refused is what the server did not allow, and Missing all else that is not as designed.
	Missing []Gap `json:"missing,omitempty"`
	Refused []Gap `json:"refused,omitempty"`
	// Short is the items that it would take to finish.
	Short map[string]int `json:"short,omitempty"`
	// Scaffolding is what could not be taken down.
	Scaffolding []Gap `json:"scaffoldingLeft,omitempty"`
	// Changes is the part of the job's ledger that was made on the site, for Reverse.
	Changes []bot.Change `json:"-"`
}

// Gap is cells that are not as they should be, for one reason.
type Gap struct {
	Block string     `json:"block"`
	Count int        `json:"count"`
	Code  fault.Code `json:"code,omitempty"`
	// Why is the reason for the first of them.
	Why string   `json:"why,omitempty"`
	At  [][3]int `json:"at"`
}

func addGap(gaps []Gap, pos geom.Pos, block string, why *fault.Error) []Gap {
	same := func(g Gap) bool { return g.Block == block && g.Code == why.Code }
	if len(gaps) >= shownGaps && !slices.ContainsFunc(gaps, same) {
		block = "others"
	}
	i := slices.IndexFunc(gaps, same)
	if i < 0 {
		i, gaps = len(gaps), append(gaps, Gap{Block: block, Code: why.Code, Why: why.Line()})
	}
	if gaps[i].Count++; len(gaps[i].At) < shownCells {
		gaps[i].At = append(gaps[i].At, [3]int{pos.X, pos.Y, pos.Z})
	}
	return gaps
}

// Survey returns what Run would have to do. It changes nothing and takes no time.
func Survey(b *bot.Bot, design *Design, options Options) (Preview, error) {
	if err := design.check(b); err != nil {
		return Preview{}, err
	}
	s := newSite(b, design, options)
	p := Preview{From: s.design.low, To: s.design.high, Materials: s.materials()}
	p.Short = s.short(p.Materials)
	for _, pos := range s.design.positions() {
		if s.done(pos) {
			continue
		}
		if why := s.obstacle(pos); why != nil {
			p.Obstacles = addGap(p.Obstacles, pos, s.blocks.Of(s.wanted(pos)).Name, fault.From(why))
		} else if s.obstructed(pos) {
			p.Clear++
		}
		if s.wanted(pos) != data.AirState {
			p.Place++
		}
	}
	return p, nil
}

func (s site) short(materials map[string]int) map[string]int {
	short := map[string]int{}
	for name, count := range materials {
		if lacking := count - s.stock(s.bot.Game.Items().Named(name)); lacking > 0 {
			short[name] = lacking
		}
	}
	return short
}

// obstacle returns what keeps a cell from being finished however the work goes, or nil.
func (s site) obstacle(pos geom.Pos) error {
	switch kind, count := s.needs(pos); {
	case count > 0 && kind == nil:
		return fault.New(fault.BadArgument, "no item places %s", s.blocks.Of(s.wanted(pos)).Name)
	case s.obstructed(pos):
		return s.forbidden(pos)
	case s.wanted(pos) == data.AirState && s.blocks.Is(s.now(pos), data.Water|data.Lava):
		return fault.New(InTheWay, "there is %s at %v", s.bot.BlockAt(pos).Name, pos).WithHint("fill it with blocks first, and then clear those")
	}
	return nil
}

// look takes note of the cells that are in view.
func (b *builder) look() {
	for _, pos := range b.order {
		if state, loaded := b.t.World.Lookup(pos); loaded {
			if _, seen := b.lastSeen[pos]; !seen && b.done(pos) {
				b.already[pos] = true
			}
			b.lastSeen[pos] = state
		}
	}
}

func (b *builder) result() Result {
	r := Result{From: b.design.low, To: b.design.high, Short: b.short(b.materials()), StandIns: map[string]int{}}
	for _, pos := range b.order {
		wanted, designed := b.wanted(pos), b.design.cells[pos].state
		switch name := b.blocks.Of(wanted).Name; {
		case !b.done(pos):
			if why := fault.From(b.whyNot(pos)); why.Code == skill.Refused {
				r.Refused = addGap(r.Refused, pos, name, why)
			} else {
				r.Missing = addGap(r.Missing, pos, name, why)
			}
		case wanted != designed:
			r.StandIns[b.blocks.Of(b.now(pos)).Name+" for "+b.blocks.Of(designed).Name]++
		case b.already[pos] && wanted != data.AirState:
			r.Already++
		case wanted != data.AirState:
			r.Placed++
		case !b.already[pos]:
			r.Cleared++
		}
	}
	for _, pos := range b.standing() {
		r.Scaffolding = addGap(r.Scaffolding, pos, b.t.BlockAt(pos).Name, fault.From(cmp.Or[error](b.setback[pos], errNotReached)))
	}
	r.Complete = r.Missing == nil && r.Refused == nil
	return r
}

var errNotReached = fault.New(Incomplete, "the work ended before it")

func (b *builder) whyNot(pos geom.Pos) error {
	wanted := b.wanted(pos)
	if side, _, _ := otherHalf(b.blocks, wanted); follows(b.blocks, wanted) && !b.obstructed(pos) && !follows(b.blocks, b.wanted(pos.Side(side))) {
		return b.whyNot(pos.Side(side))
	}
	kind, count := b.needs(pos)
	_, seen := b.lookup(pos)
	switch obstacle := b.obstacle(pos); {
	case !seen:
		return skill.Known(b.bot, pos)
	case fault.Is(b.setback[pos], skill.Refused):
		return b.setback[pos]
	case b.changes[pos] >= changesPerCell:
		return fault.New(fault.Failed, "%v keeps ending up as %s", pos, b.blocks.Format(b.now(pos))).WithHint("the block may need other ground, or lie otherwise there")
	case obstacle != nil && b.changes[pos] == 0:
		return obstacle
	case count > 0 && b.stock(kind) == 0:
		return fault.New(inventory.Missing, "there is no %s left", kind.Name)
	case b.setback[pos] != nil:
		return b.setback[pos]
	case count > 0 && !b.obstructed(pos) && !b.supported(pos):
		return fault.New(skill.Unsupported, "nothing would hold %s at %v", b.blocks.Format(wanted), pos).WithHint("give it a floor or a wall, and room")
	}
	return errNotReached
}

// verdict returns the failure that goes with a result, or nil.
func (b *builder) verdict(r Result) error {
	if r.Complete {
		return nil
	}
	count := func(gaps []Gap) (total int) {
		for _, g := range gaps {
			total += g.Count
		}
		return total
	}
	hint := slices.Concat(r.Missing, r.Refused)[0].Why
	if len(r.Short) > 0 {
		hint = "get " + Amounts(r.Short) + " more, then build the same again: what stands is kept"
	}
	return fault.New(Incomplete, "the build is incomplete: %d placed, %d missing, %d refused", r.Placed, count(r.Missing), count(r.Refused)).WithHint("%s", hint)
}

// Amounts writes counts of items as "12 cobblestone, 1 oak_door".
func Amounts(counts map[string]int) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[name], name))
	}
	return strings.Join(parts, ", ")
}
