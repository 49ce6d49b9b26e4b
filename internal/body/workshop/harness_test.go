package workshop

import (
	"maps"
	"strconv"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/window"
)

// Blocks within reach of the spawn, and one a walk away.
var (
	near    = geom.P(2, 5, 0)
	nearToo = geom.P(0, 5, 2)
	far     = geom.P(10, 5, 6)
)

// scene is an arena with a workshop.
type scene struct {
	*arena.Arena
	*Workshop
	t *testing.T
}

// newScene gives the player items, written as "3 stick, 1 coal".
func newScene(t *testing.T, config arena.Config, items string) scene {
	s := scene{arena.New(t, config), &Workshop{}, t}
	for _, stack := range s.stacks(items) {
		s.Give(stack.Name(), stack.Count)
	}
	s.Must(2+config.Latency, inventory.Tidy) // the round trip in which a bot learns that its server answers
	return s
}

// eachScene runs a test on every version, at 200 ms of latency.
func eachScene(t *testing.T, items string, test func(*testing.T, scene)) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		test(t, newScene(t, arena.Config{Game: game, Latency: 4}, items))
	})
}

func (s scene) stacks(items string) (stacks []item.Stack) {
	for fields := strings.Fields(strings.ReplaceAll(items, ",", "")); len(fields) > 0; fields = fields[2:] {
		count, _ := strconv.Atoi(fields[0])
		stacks = append(stacks, item.New(s.Item(fields[1]), count))
	}
	return stacks
}

func (s scene) container(pos geom.Pos, block, items string) {
	s.World.Put(pos, block)
	if err := s.World.SetContainer(pos, s.stacks(items)...); err != nil {
		s.t.Fatal(err)
	}
}

func counts(stacks []item.Stack) map[string]int {
	all := map[string]int{}
	for _, stack := range stacks {
		if !stack.Empty() {
			all[stack.Name()] += stack.Count
		}
	}
	return all
}

func (s scene) onTheGround() (stacks []item.Stack) {
	for _, e := range s.World.Entities() {
		if !e.Stack().Empty() {
			stacks = append(stacks, e.Stack())
		}
	}
	return stacks
}

// expectAtRest checks that nothing is open or half done, and that bot and server agree on every slot.
func (s scene) expectAtRest() {
	s.t.Helper()
	truth := s.Player.Inventory()
	if s.Player.OpenMenu() != "" || s.Bot.Windows.Open != nil {
		s.t.Errorf("a window is open: %q for the server, %v for the bot", s.Player.OpenMenu(), s.Bot.Windows.Open)
	}
	if grid := counts(truth.Slots[:window.HeadSlot]); len(grid) > 0 || !truth.Cursor.Empty() || !s.Bot.Inventory.Cursor.Empty() {
		s.t.Errorf("the grid holds %v and the cursor %v; the bot's cursor %v", grid, truth.Cursor, s.Bot.Inventory.Cursor)
	}
	for slot, stack := range truth.Slots {
		if believed := s.Bot.Inventory.Slots[slot]; !stack.Equal(believed) {
			s.t.Errorf("slot %d holds %v, but the bot believes %v", slot, stack, believed)
		}
	}
}

// expectOwned checks all that the server says the player has.
func (s scene) expectOwned(items string) {
	s.t.Helper()
	s.expectAtRest()
	s.expect("the inventory", counts(s.Player.Inventory().Slots[:]), items)
	s.expect("the ground", counts(s.onTheGround()), "")
}

func (s scene) expect(what string, got map[string]int, items string) {
	s.t.Helper()
	if !maps.Equal(got, counts(s.stacks(items))) {
		s.t.Errorf("%s: got %s, want %q", what, Tally(got), items)
	}
}

func (s scene) expectFailure(code fault.Code, words string, work bot.Work) {
	s.t.Helper()
	if line := s.Fails(code, 1200, work).Line(); !strings.Contains(line, words) {
		s.t.Errorf("the failure %q does not say %q", line, words)
	}
}

func (s scene) crafts(name string, count int) bot.Work {
	return func(t *bot.Task) error {
		_, err := s.Craft(t, s.Item(name), count)
		return err
	}
}

func (s scene) smelts(name string, count int, result *Smelted) bot.Work {
	return func(t *bot.Task) (err error) {
		*result, err = s.Smelt(t, Order{Input: s.Item(name), Count: count})
		return err
	}
}

func (s scene) moves(move func(*bot.Task, geom.Pos, *data.Item, int) (Visit, error), pos geom.Pos, name string, count int) bot.Work {
	return func(t *bot.Task) error {
		visit, err := move(t, pos, s.Game.Items().Named(name), count)
		t.SetResult(visit.Moved)
		return err
	}
}

// after runs something before the step that comes so many ticks into the next job.
func (s scene) after(ticks int, event func()) {
	s.EachTick = func() {
		if job := s.Bot.Job(); job != nil && job.Status().Ticks >= ticks {
			s.EachTick = nil
			event()
		}
	}
}
