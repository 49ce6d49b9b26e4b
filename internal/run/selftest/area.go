package selftest

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/portal"
	"github.com/golem/golem/internal/body/travel/course"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

const (
	overworld = "minecraft:overworld"
	nether    = "minecraft:the_nether"
	end       = "minecraft:the_end"

	// The area has the same height in the Nether, where it must lie between the roof and the top of the world.
	lowestFloor, highestFloor = 130, 235
	farthest                  = 29_000_000

	// mark is the tag of the mob that is summoned.
	mark = "golem_selftest"
)

// Area is a box of blocks, both corners included.
type Area struct {
	Dimension string
	From, To  geom.Pos
}

func (a Area) String() string { return fmt.Sprintf("%v to %v in %s", a.From, a.To, a.Dimension) }

// Areas returns the boxes that a test at a place may fill.
func Areas(at geom.Pos) []Area { return []Area{areaIn(overworld, at), areaIn(nether, at)} }

func areaIn(dimension string, at geom.Pos) Area {
	if dimension == nether {
		at = portal.InNether(at)
	}
	const side = course.Reach + 1
	return Area{dimension, at.Offset(-side, 0, -side), at.Offset(side, course.Below+course.Above+2, side)}
}

func checkPlace(at geom.Pos) error {
	if at.Y < lowestFloor || at.Y > highestFloor || min(at.X, at.Z) < -farthest || max(at.X, at.Z) > farthest {
		return fault.New(fault.BadArgument, "the area cannot be at %v", at).WithHint("give --at a place in the open sky, with y from %d to %d", lowestFloor, highestFloor)
	}
	return nil
}

// inside leaves out the walls.
func (a Area) inside() Area {
	return Area{a.Dimension, a.From.Offset(1, 1, 1), a.To.Offset(-1, -1, -1)}
}

// origin is where a scene's feet are.
func (a Area) origin() geom.Pos {
	return a.inside().From.Offset(course.Reach, course.Below, course.Reach)
}

func (a Area) box() geom.Box {
	return geom.Box{Min: a.From.Corner(), Max: a.To.Offset(1, 1, 1).Corner()}
}

func (a Area) cells() iter.Seq[geom.Pos] {
	size := a.To.Sub(a.From).Offset(1, 1, 1)
	return func(yield func(geom.Pos) bool) {
		for i := 0; i < size.X*size.Y*size.Z && yield(a.From.Offset(i%size.X, i/size.X/size.Z, i/size.X%size.Z)); i++ {
		}
	}
}

func (a Area) selector(option string) string {
	size := a.To.Sub(a.From)
	return fmt.Sprintf("@e[%s,x=%d,y=%d,z=%d,dx=%d,dy=%d,dz=%d]", option, a.From.X, a.From.Y, a.From.Z, size.X, size.Y, size.Z)
}

// wiping removes a scene. The walls stay, to catch what its blocks drop.
func (a Area) wiping() []string {
	lines := []string{fmt.Sprintf("fill %v %v air", a.inside().From, a.inside().To)}
	for _, option := range []string{"tag=" + mark, "type=falling_block", "type=item", "type=experience_orb"} {
		lines = append(lines, "kill "+a.selector(option))
	}
	return lines
}

func (a Area) razing() []string {
	return append(a.wiping(), fmt.Sprintf("fill %v %v air", a.From, a.To))
}

func (s *scene) area() Area { return areaIn(s.dimension, s.At) }

// at counts from the origin.
func (s *scene) at(x, y, z int) geom.Pos { return s.area().origin().Offset(x, y, z) }

func (s *scene) commands(lines []string) {
	for _, line := range lines {
		s.command("%s", line)
	}
}

func (s *scene) setMode(mode string) {
	s.command("gamemode %s %s", mode, s.name)
	s.await(mode+" mode", 10*second, func(b *bot.Bot) bool { return int(b.Self.GameMode) == slices.Index(command.GameModes[:], mode) })
}

func (s *scene) teleport(to geom.Vec) {
	s.command("tp %s %f %f %f", s.name, to.X, to.Y, to.Z)
	s.await(fmt.Sprintf("a teleport to %v in %s", to, s.dimension), loadTicks, func(b *bot.Bot) bool {
		return b.Ready() && strings.TrimPrefix(s.dimension, "minecraft:") == b.Dimension && b.Body.Pos.Sub(to).Flat().Len() < 1
	})
}

// hover has the player keep a place loaded, as a spectator, who neither falls nor is in the way.
func (s *scene) hover(a Area) {
	s.dimension = a.Dimension
	s.await("the player to be alive", loadTicks, (*bot.Bot).Ready)
	s.setMode("spectator")
	s.teleport(a.origin().Offset(0, course.Above-1, 0).Feet())
	s.await("the chunks of "+a.String(), loadTicks, func(b *bot.Bot) bool {
		return b.World.Loaded(a.From) && b.World.Loaded(a.To) && b.World.Loaded(geom.P(a.From.X, a.From.Y, a.To.Z)) && b.World.Loaded(geom.P(a.To.X, a.From.Y, a.From.Z))
	})
}

// claim puts up the walls, if there is nothing that they would destroy or shut in. Barriers cast no shadow.
func (s *scene) claim(dimension string) {
	a := areaIn(dimension, s.At)
	if s.hover(a); slices.Contains(s.claimed, dimension) {
		return
	}
	s.settle()
	s.see(func(b *bot.Bot) error {
		taken := func(what any, pos geom.Pos) error {
			return fault.New(fault.Denied, "the area from %v is not empty: it has %v at %v", a, what, pos).
				WithHint("choose open sky with --at; if a test that was killed left this, `fill` the area with air")
		}
		for pos := range a.cells() {
			if !b.Game.Blocks().Is(b.World.State(pos), data.Air) {
				return taken(b.BlockAt(pos).Name, pos)
			}
		}
		for _, e := range b.Entities.Near(a.box().Center(), a.box().Min.Dist(a.box().Max)) {
			if e.Box().Intersects(a.box()) {
				return taken(e, e.Pos.Block())
			}
		}
		return nil
	})
	if s.err == nil {
		s.claimed = append(s.claimed, dimension)
		s.fill(a.From, a.To, "barrier hollow")
	}
}

// empty begins a scene in a box, with nothing in it or on the player.
func (s *scene) empty(dimension string) {
	s.claim(dimension)
	s.commands(s.area().wiping())
	s.command("clear %s", s.name)
}

// room is a scene with a floor of stone under the origin.
func (s *scene) room(dimension string) {
	s.empty(dimension)
	s.fill(s.at(-course.Reach, -course.Below, -course.Reach), s.at(course.Reach, -1, course.Reach), "stone")
}

// enter ends the staging. The player is fed, since a hungry one cannot sprint.
func (s *scene) enter(feet geom.Pos, mode string) {
	const peckish = 18
	s.teleport(feet.Feet())
	s.setMode(mode)
	s.settle()
	hungry := false
	s.bot.Do(func() { hungry = s.bot.Self.Food < peckish && mode == "survival" })
	if hungry {
		s.give("cooked_beef", 3)
		s.settle()
		s.playWithout(func(t *bot.Task) (err error) {
			for err == nil && t.Self.Food < peckish {
				_, err = inventory.Eat(t, nil)
			}
			return err
		})
	}
}

// undoing lists what putBack does, for a person to do in its place.
func (r *rig) undoing() (lines []string) {
	for _, dimension := range r.claimed {
		for _, line := range areaIn(dimension, r.At).razing() {
			lines = append(lines, within(dimension, line))
		}
	}
	at := r.foundAt
	return append(lines, "clear "+r.name, within(at.Dimension, fmt.Sprintf("tp %s %f %f %f", r.name, at.X, at.Y, at.Z)), "gamemode "+r.foundMode+" "+r.name)
}

// putBack joins again if it must, since a command cannot change what is not loaded.
func (s *scene) putBack() {
	if s.bot.Err() != nil {
		s.leave()
		s.fail(s.join(s.ctx, nil))
	}
	for _, dimension := range slices.Backward(s.claimed) {
		a := areaIn(dimension, s.At)
		s.hover(a)
		s.commands(a.razing())
		s.await(fmt.Sprintf("%v to be air again", a), 10*second, func(b *bot.Bot) bool {
			for pos := range a.cells() {
				if !b.Game.Blocks().Is(b.World.State(pos), data.Air) {
					return false
				}
			}
			return true
		})
	}
	s.command("clear %s", s.name)
	s.dimension = s.foundAt.Dimension
	s.teleport(geom.V(s.foundAt.X, s.foundAt.Y, s.foundAt.Z))
	if s.setMode(s.foundMode); s.err == nil {
		s.report.Undone = nil
	}
}
