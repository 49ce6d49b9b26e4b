package lockstep_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/body/workshop"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/internal/server/practice/terrain"
)

var relaySeeds = flag.Int("seeds", 0, "try the bad network with this many seeds on each version, and not just once on the newest")

var chest, table, furnace, plot = geom.P(2, 5, 2), geom.P(-2, 5, 2), geom.P(-2, 5, -2), geom.P(2, 5, -2)

func errorOf[T any](_ T, err error) error { return err }

// remote is a bot that plays through a relay.
type remote struct {
	t      *testing.T
	server *practice.Server
	relay  *relay
	bot    *bot.Bot
	random *rand.Rand
}

// troubles befall the relay in the middle of a job. Only some of them may fail it, with certain codes.
var troubles = []struct {
	name    string
	begin   func(*remote)
	excuses []fault.Code
}{
	{"latency alone", func(*remote) {}, nil},
	{"a stall of up to 2 s", func(r *remote) { r.stall(10 + r.random.IntN(31)) }, nil},
	{"a stall of up to 12 s", func(r *remote) { r.stall(60 + r.random.IntN(181)) }, []fault.Code{fault.Timeout, skill.Unconfirmed, bot.Disconnected}},
	{"a cut", func(r *remote) { r.relay.up.cut(r.random.Float64()); r.relay.down.cut(r.random.Float64()) }, []fault.Code{bot.Disconnected}},
	{"silence", func(r *remote) { r.stall(math.MaxInt) }, []fault.Code{fault.Timeout, skill.Unconfirmed, bot.Disconnected}},
}

// stall holds up one direction, or both.
func (r *remote) stall(ticks int) {
	which := r.random.IntN(3)
	if which != 0 {
		r.relay.up.stall = ticks
	}
	if which != 1 {
		r.relay.down.stall = ticks
	}
}

func chores(game *data.Game) map[string]bot.Work {
	named := game.Items().Named
	shop := func() *workshop.Workshop { return new(workshop.Workshop) }
	return map[string]bot.Work{
		"craft in hand":    func(t *bot.Task) error { return errorOf(shop().Craft(t, named("stick"), 12)) },
		"craft at a table": func(t *bot.Task) error { return errorOf(shop().Craft(t, named("chest"), 2)) },
		"take":             func(t *bot.Task) error { return errorOf(shop().Take(t, chest, named("oak_log"), 13)) },
		"put":              func(t *bot.Task) error { return errorOf(shop().Put(t, chest, named("oak_planks"), 21)) },
		"equip":            func(t *bot.Task) error { return errorOf(inventory.Equip(t, named("iron_helmet"))) },
		"walk":             func(t *bot.Task) error { return errorOf(travel.Go(t, path.Column{X: 12}, travel.Options{})) },
		"smelt": func(t *bot.Task) error {
			return errorOf(shop().Smelt(t, workshop.Order{Input: named("sand"), Count: 1, Fuel: []*data.Item{named("coal")}}))
		},
		"place and mine": func(t *bot.Task) error {
			if _, err := gather.Place(t, plot, named("oak_log"), skill.PlaceOptions{}, travel.Options{}); err != nil {
				return err
			}
			return errorOf(gather.Mine(t, []*data.Block{game.Blocks().Named("oak_log")}, 1, gather.Options{}))
		},
	}
}

func TestJobsEndCleanlyAndLoseNothingOnABadNetwork(t *testing.T) {
	switch {
	case testing.Short():
		t.Skip("plays thousands of ticks over TCP")
	case *relaySeeds == 0:
		newRemote(t, data.Latest(), 0).endure()
	default:
		datatest.Each(t, func(t *testing.T, game *data.Game) {
			for seed := range *relaySeeds {
				t.Run(fmt.Sprint(seed), func(t *testing.T) { newRemote(t, game, seed).endure() })
			}
		})
	}
}

// endure has each chore meet each trouble.
func (r *remote) endure() {
	works, lengths, outcomes := chores(r.server.Game()), map[string]int{}, map[fault.Code]int{}
	for _, trouble := range troubles {
		for _, name := range slices.Sorted(maps.Keys(works)) {
			what := name + ", " + trouble.name
			r.stock()
			before := r.worth()
			status := r.run(works[name], lengths[name], trouble.begin)
			if lengths[name] = cmp.Or(lengths[name], status.Ticks); status.Err != nil {
				failure := fault.From(status.Err)
				if outcomes[failure.Code]++; !slices.Contains(trouble.excuses, failure.Code) || failure.Hint == "" {
					r.t.Errorf("%s: %s", what, failure.Line())
				}
			}
			r.recover()
			if after := r.worth(); !maps.Equal(after, before) {
				r.t.Errorf("%s: there was %v, and is %v", what, before, after)
			}
			r.expectAgreement(what)
		}
	}
	if r.t.Logf("of %d jobs, these failed: %v", len(troubles)*len(works), outcomes); outcomes[bot.Disconnected] == 0 {
		r.t.Error("no job met a cut")
	}
}

func newRemote(t *testing.T, game *data.Game, seed int) *remote {
	server, err := practice.New(practice.Config{Game: game, Terrain: terrain.Flat(game), NoMonsters: true, ViewDistance: 2})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	r := &remote{t: t, server: server, random: rand.New(rand.NewPCG(uint64(seed), uint64(game.Protocol)))}
	r.join()
	return r
}

func (r *remote) player() *practice.Player { return r.server.Player(bot.DefaultName) }

func (r *remote) step() {
	r.server.Step()
	r.relay.down.step()
	r.bot.Step()
	r.relay.up.step()
}

func (r *remote) until(what string, ticks int, condition func() bool) {
	r.t.Helper()
	for ; !condition(); ticks-- {
		if ticks == 0 {
			r.t.Fatalf("no end of %s; the connection's error is %v", what, r.bot.Err())
		}
		r.step()
	}
}

// settle lets what is under way arrive, and be answered.
func (r *remote) settle() {
	for range 3 * (2*relayDelay + 2) {
		r.step()
	}
}

func (r *remote) join() {
	var client, server proto.Stream
	r.relay, client, server = newRelay(r.t)
	r.server.Accept(server, "127.0.0.1")
	r.bot = bot.New(client, r.server.Game(), proto.Address{Host: "relay"}, bot.Config{})
	r.t.Cleanup(r.bot.Close)
	r.until("the login", 200, r.bot.Ready)
	r.settle()
}

// stock sets the same scene before each job.
func (r *remote) stock() {
	game, world := r.server.Game(), r.server.Overworld()
	world.Put(plot, "air")
	world.Put(furnace, "air")
	world.Put(furnace, "furnace")
	world.Put(table, "crafting_table")
	world.Put(chest, "chest")
	if err := world.SetContainer(chest, item.Of(game, "oak_log", 50)); err != nil {
		r.t.Fatal(err)
	}
	for _, e := range world.Entities() {
		if e.Player() == nil {
			e.Discard()
		}
	}
	slots := r.player().Inventory().Slots[:]
	clear(slots)
	copy(slots[20:], []item.Stack{
		item.Of(game, "oak_log", 9), item.Of(game, "oak_planks", 64), item.Of(game, "sand", 3), item.Of(game, "coal", 3), item.Of(game, "iron_helmet", 1),
	})
	r.player().Teleport(r.server.Spawn().Feet())
	r.settle()
}

// run has the trouble begin at a tick of the job's, which takes so many without any.
func (r *remote) run(work bot.Work, ticks int, trouble func(*remote)) bot.Status {
	job, moment := r.bot.Start("the chore", work), 1+r.random.IntN(max(ticks, 1))
	r.until("the job", 2000, func() bool {
		if moment--; moment == 0 {
			trouble(r)
		}
		return job.Ended()
	})
	return job.Status()
}

// recover waits for the line to clear or the bot to give it up, and then joins again if need be.
func (r *remote) recover() {
	r.until("the stall", 2000, func() bool { return max(r.relay.up.stall, r.relay.down.stall) == 0 || r.bot.Err() != nil })
	if r.settle(); r.bot.Err() != nil {
		r.join()
	}
}

// worth adds up all items, wherever they are, in units that no chore changes. Fuel is left out.
func (r *remote) worth() map[string]int {
	world, inv := r.server.Overworld(), r.player().Inventory()
	stacks := slices.Concat(inv.Slots[:], []item.Stack{inv.Cursor}, world.Container(chest), world.Container(furnace))
	for _, e := range world.Entities() {
		stacks = append(stacks, e.Stack())
	}
	if world.BlockName(plot) == "oak_log" {
		stacks = append(stacks, item.Of(r.server.Game(), "oak_log", 1))
	}
	total := map[string]int{}
	for _, stack := range stacks {
		total["sticks"] += stack.Count * map[string]int{"stick": 1, "oak_planks": 2, "oak_log": 8, "chest": 16}[stack.Name()]
		total["sand"] += stack.Count * map[string]int{"sand": 1, "glass": 1}[stack.Name()]
		total["helmets"] += stack.Count * map[string]int{"iron_helmet": 1}[stack.Name()]
	}
	return total
}

func (r *remote) expectAgreement(what string) {
	p, b := r.player(), r.bot
	if !b.Idle() || b.Keys != (bot.Keys{}) || b.Windows.Open != nil || p.OpenMenu() != "" || !p.Cursor().Empty() {
		r.t.Errorf("%s: the keys are %+v, the menu %q and the cursor %v", what, b.Keys, p.OpenMenu(), p.Cursor())
	}
	if !slices.EqualFunc(b.Inventory.Slots[:], p.Inventory().Slots[:], item.Stack.Equal) || b.Inventory.Selected != p.Inventory().Selected {
		r.t.Errorf("%s: the bot sees %v, and the server %v", what, b.Inventory, *p.Inventory())
	}
	if world := r.server.Overworld(); b.World.State(plot) != world.State(plot) || b.Body.Pos.Dist(p.Pos()) > 0.1 {
		r.t.Errorf("%s: the bot is at %v and sees %s; the server has %v and %s", what, b.Body.Pos, b.BlockAt(plot).Name, p.Pos(), world.BlockName(plot))
	}
}
