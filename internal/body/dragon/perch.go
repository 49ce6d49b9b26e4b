package dragon

import (
	"cmp"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// perchLimit is the damage that the dragon bears while it sits. Any more and it takes off.
const perchLimit = 50

// perchDamage is what some beds can be counted on to take from the perched dragon, less what it heals
// between them. The second drives it off.
func perchDamage(beds int) float64 { return [...]float64{0, 54, 92}[min(beds, 2)] }

// blastProof reports whether a blast does the player no harm. Nothing covers the body from a bed at the perched head.
func blastProof(b *bot.Bot) bool { return b.Server.Difficulty == 0 }

// Cornered reports whether the dragon sits on the fountain, weak enough for the beds in hand to finish it there.
// Any other wound would have healed by the next landing.
func (k *Tracker) Cornered() bool {
	const luck = 20
	beds := carriedBeds(k.bot)
	return k.Perched() && blastProof(k.bot) && beds > 0 && float64(k.health) <= perchDamage(beds)+luck
}

// stand is a bed on the fountain's rim, raised towards the head on a pile of blocks.
type stand struct {
	site
	pile []geom.Pos
}

// rubble returns the kind of block to pile up next, and how many there are in all.
func rubble(b *bot.Bot) (next *data.Item, total int) {
	for _, name := range travel.Rubble {
		if kind := b.Game.Items().Named(name); kind != nil && b.Inventory.Count(kind) > 0 {
			next, total = cmp.Or(next, kind), total+b.Inventory.Count(kind)
		}
	}
	return next, total
}

// stands returns those that can be built from where the body is, with the bed wholly below a height.
func stands(b *bot.Bot, ceiling float64) (all []stand) {
	const rim, farthest = 2.5, 5
	_, blocks := rubble(b)
	free := func(s data.State) bool { return b.Game.Blocks().Is(s, data.Air|data.Replaceable) }
	for x := -farthest; x <= farthest; x++ {
		for z := -farthest; z <= farthest; z++ {
			out := geom.P(x, 0, z).Corner()
			if out.Len() < rim {
				continue
			}
			ground, _ := b.World.Highest(x, z, func(s data.State) bool { return !free(s) })
			s := stand{site: site{geom.P(x, ground+1, z), geom.LookAt(geom.Vec{}, out).Facing()}}
			if eye := b.Body.Eye(); eye.Dist(s.foot.Down().Box().Nearest(eye)) > b.Self.BlockReach() {
				continue
			}
			for ; float64(s.foot.Y+1) < ceiling && len(s.pile) <= blocks && skill.InReach(b, s.foot); s.foot = s.foot.Up() {
				if free(b.World.State(s.pillow())) {
					all = append(all, s)
				}
				s.pile = append(s.pile, s.foot)
			}
		}
	}
	return all
}

// bestStand returns the one that does most, if its bed is the last or is sure to kill. Otherwise the bed must not
// drive the dragon off, and keeps well short of that if the next will easily do the rest.
func (k *Tracker) bestStand() (best stand, found bool) {
	// doubt allows for the estimate of the head, and for what heals while the stand is built.
	const doubt, easily, moderate = 8, 15, 30
	// perBlock is what heals while one is placed.
	const perBlock = 0.7
	f, health := k.present(), float64(k.health)
	bearable := min(perchLimit-k.borne-1, max(health-easily, moderate))
	last, most := carriedBeds(k.bot) == 1, 0.0
	// The neck breaks what it touches, and its height is known better than its swing.
	for _, s := range stands(k.bot, f.head().Y) {
		damage := f.damage(s.pillow())
		fits := last || damage <= bearable || damage >= health+doubt || bearable < leastDamage
		if worth := damage - perBlock*float64(len(s.pile)); fits && worth > most && inTheOpen(k.bot, s.pillow(), f.head()) {
			best, most = s, worth
		}
	}
	return best, most > 0
}

func inTheOpen(b *bot.Bot, pillow geom.Pos, head geom.Vec) bool {
	way := head.Sub(pillow.Center())
	_, hidden := b.World.Raycast(pillow.Center(), way, way.Len(), b.Game.Blocks().Shape)
	return !hidden
}

// confront goes to the side of the bowl that the head is on. The breath falls outside it.
func (k *Tracker) confront(t *bot.Task) error {
	const bowl, out, leeway = 2, 1.5, 1.2
	fountain, _ := Fountain(t.World)
	best := fountain.Feet().Add(direction(k.Head().Sub(fountain.Feet()).Flat()).Scale(out))
	var goals path.Any
	for x := -bowl; x <= bowl; x++ {
		for z := -bowl; z <= bowl; z++ {
			if pos := fountain.Offset(x, 0, z); pos.Feet().Dist(best) <= leeway {
				goals = append(goals, path.Block(pos))
			}
		}
	}
	// With no way there, a bed from this side may still do.
	if err := walk(t, goals, nil); !fault.Is(err, path.NoRoute) {
		return err
	}
	return nil
}

// strike uses one bed under the head of the perched dragon.
func (k *Tracker) strike(t *bot.Task) (Blast, error) {
	// The dragon turns its head only while it looks for a player, which it does for little over a second.
	const looking = 2 * bot.TicksPerSecond
	still := func() bool { return !k.in(proto.DragonScanning) }
	if _, err := t.Until(looking, still); err != nil {
		return Blast{}, err
	}
	if err := k.confront(t); err != nil {
		return Blast{}, err
	}
	s, found := k.bestStand()
	if !found || !k.Perched() {
		return Blast{}, fault.New(NoWindow, "the dragon's head is not over the rim").WithHint("wait for the next landing")
	}
	for _, pos := range s.pile {
		kind, _ := rubble(t.Bot)
		if _, err := skill.Place(t, pos, kind, skill.PlaceOptions{}); err != nil {
			return Blast{}, err
		}
	}
	if err := s.lay(t); err != nil {
		return Blast{}, err
	}
	return k.ignite(t, s.site)
}
