package selftest

import (
	"context"
	"fmt"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/dragon"
	"github.com/golem/golem/internal/body/portal"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

const (
	labBeds    = 8
	fightTicks = 15 * 60 * second
	// labDistance is how far east of the fountain the fight begins.
	labDistance = 14
)

// Lab is a fight for which the player was given their things and the dragon told to land. It is no full run.
type Lab struct {
	Beds   []Bed `json:"beds"`
	Killed bool  `json:"killed"`
}

// Bed is one blast.
type Bed struct {
	Tick int `json:"tick"`
	// Damage and DragonHealth are the server's word. Expected follows from where Golem reckoned the head to be.
	Damage       float32 `json:"damage"`
	Expected     float64 `json:"expected"`
	DragonHealth float32 `json:"dragonHealth"`
	PlayerHealth float32 `json:"playerHealth"`
}

var dragonChecks = []check{
	{"dragon", "the End portal", (*scene).enterEnd},
	{"dragon", "the combat lab", (*scene).fight},
	{"dragon", "the exit portal", (*scene).leaveEnd},
}

func (s *scene) enterEnd() {
	s.room(overworld)
	middle := s.at(0, -1, 0)
	s.fill(middle.Offset(-1, 0, -1), middle.Offset(1, 0, 1), "end_portal")
	s.enter(s.at(4, 0, 0), "survival")
	s.playWithout(func(t *bot.Task) error { return portal.EnterEnd(t, middle) }, state.Hurt, state.Warning)
	platform := geom.P(100, 49, 0)
	s.expectPlayer(end, "the platform", func(feet geom.Vec) bool { return feet.Dist(platform.Feet()) < 3 })
}

// standOnIsland returns the fountain.
func (s *scene) standOnIsland() (fountain geom.Pos) {
	s.hover(areaIn(end, geom.P(labDistance/2, 100, 0)))
	var ground int
	s.await("the fountain", loadTicks, func(b *bot.Bot) (found bool) {
		ground, _ = b.World.Highest(labDistance, 0, func(block data.State) bool { return !b.Game.Blocks().Is(block, data.NoCollision) })
		fountain, found = dragon.Fountain(b.World)
		return found
	})
	s.enter(geom.P(labDistance, ground+1, 0), "survival")
	return fountain
}

func (s *scene) fight() {
	s.standOnIsland()
	s.await("a living dragon, of which a world has only one", loadTicks, func(b *bot.Bot) bool { return b.Dragon() != nil })
	s.command("clear %s", s.name)
	s.give("iron_pickaxe", 1)
	s.give("cobblestone", 64)
	s.give("white_bed", labBeds)
	if s.settle(); s.err != nil {
		return
	}
	lab := new(Lab)
	s.finish(s.bot.Start, fightTicks, func(t *bot.Task) error {
		defer dragon.ShunBreath(t.Bot)()
		tracker := dragon.Track(t.Bot)
		for err := t.Tick(); !tracker.Slain(); err = s.round(t, tracker, lab) {
			// A cover that is fouled, or a head that stays away, only costs a landing.
			if err != nil && !fault.Is(err, dragon.NoCover) && !fault.Is(err, dragon.NoWindow) {
				return err
			}
			if err := t.Tick(); err != nil {
				return err
			}
		}
		lab.Killed = true
		return nil
	})
	s.report.Lab = lab
}

// round does the next thing in the fight.
func (s *scene) round(t *bot.Task, tracker *dragon.Tracker, lab *Lab) error {
	switch beast := tracker.Dragon(); {
	case beast == nil || beast.DragonPhase() == proto.DragonDying:
		return nil
	case !dragon.Armed(t.Bot):
		return differs("the beds are spent, and the dragon has %.0f health left", tracker.Health())
	case tracker.Cornered(): // which needs no cover
	case !tracker.Inbound():
		if err := tracker.StandBy(t); err != nil || beast.DragonPhase() != proto.DragonCircling {
			return err
		}
		return s.callDown(t, beast)
	case !dragon.Covered(t.Bot):
		return dragon.TakeCover(t)
	}
	blast, err := tracker.Attack(t, 0)
	if err == nil {
		lab.Beds = append(lab.Beds, Bed{t.Ticks, blast.Damage, blast.Expected, tracker.Health(), t.Self.Health})
	}
	return err
}

// callDown spares the wait for a landing, which can take many minutes.
func (s *scene) callDown(t *bot.Task, beast *state.Entity) error {
	line := within(end, fmt.Sprintf("data merge entity %v {DragonPhase:%d}", beast.UUID, proto.DragonApproaching))
	return t.Await(func(ctx context.Context) error {
		_, err := s.Run(ctx, line)
		return err
	})
}

func (s *scene) leaveEnd() {
	fountain := s.standOnIsland()
	exit := fountain.Side(geom.East)
	s.await("the exit portal to open", 30*second, func(b *bot.Bot) bool { return b.BlockAt(exit).Name == "end_portal" })
	s.expectBlock(exit, "end_portal")
	s.playWithout(func(t *bot.Task) error { return portal.EnterEnd(t, exit) }, state.Warning)
	s.expectPlayer(overworld, "the spawn", func(geom.Vec) bool { return true })
}
