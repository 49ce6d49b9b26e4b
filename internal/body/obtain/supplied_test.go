package obtain

import (
	"fmt"
	"testing"

	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/reflex"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/server/practice"
)

// Seeded land lacks the sources of half the items. Here whatever the bot explores for is set out ahead of
// it, which shows that the plans can be carried out, and nothing about finding things.
func TestItemsAreGotWhenTheirSourcesTurnUp(t *testing.T) {
	game := data.MustLoad(*version)
	for _, kind := range sampled(t, game) {
		t.Run(kind.Name, func(t *testing.T) {
			a := arena.New(t, arena.Config{Game: game, Server: practice.Config{Scenario: "flat", ViewDistance: 4}})
			a.Server.SetDayTime(18_000) // or the undead would burn
			a.Server.FreezeTime(true)
			reflex.Attach(a.Bot, reflex.All())
			job, last := a.Start(get(a, kind.Name, 1, nil)), ""
			a.EachTick = func() {
				var source string
				progress := job.Status().Progress
				if *trace && progress != last {
					t.Log(clock(a.Bot.Ticks), a.Bot.Body.Pos.Block(), progress)
				}
				if _, err := fmt.Sscanf(progress, "explore for %s", &source); err == nil && progress != last && progress[len(progress)-1] == ')' {
					feet := a.Bot.Body.Pos.Block()
					setOut(a, source, geom.P(feet.X+4, 5, feet.Z-legLength))
				}
				last = progress
			}
			if err := a.Finish(90*minute, job); err != nil || inventory.Owned(a.Player.Inventory(), kind) == 0 {
				t.Errorf("not held after %s: %v", clock(a.Bot.Ticks), err)
			}
		})
	}
}

// setOut puts a few mobs, a grove, a bed of plants or a patch of ground into flat land.
func setOut(a *arena.Arena, source string, corner geom.Pos) {
	blocks := a.Bot.Game.Blocks()
	block := blocks.Named(source)
	if block == nil {
		a.Summon(source, corner, "{}")
		return
	}
	state := block.Default
	if len(a.Bot.Game.Drops().Block(state)) == 0 || block.Get(state, "age") != "" {
		state = block.Last
	}
	if block.Get(block.First, "berries") != "" {
		state = block.First
	}
	name := blocks.Format(state)
	for n := range 64 {
		switch at := corner.Offset(n%8, 0, n/8); {
		case blocks.Is(state, data.Log):
			if n%4 == 0 && n/8%4 == 0 {
				a.World.Fill(at.Offset(-1, 3, -1), at.Offset(1, 5, 1), "oak_leaves[distance=1]")
				a.World.Fill(at, at.Offset(0, 4, 0), name)
			}
		case blocks.Is(state, data.FullCube|data.Water):
			a.World.Put(at.Down(), name)
		case n%2 == 0 && n/8%2 == 0:
			a.World.Put(at, name)
		}
	}
}
