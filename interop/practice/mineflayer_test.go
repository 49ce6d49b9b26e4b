//go:build interop

// Package practice_test plays on the practice world with a client that others wrote.
package practice_test

import (
	"net"
	"slices"
	"sync"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/interop/peer"
)

const viewDistance = 2

type args = map[string]any

// game is a practice world that runs in real time, with mineflayer beside it.
type game struct {
	*practice.Server
	*peer.Peer
	t    *testing.T
	port int
}

// start fails the test at its end if the server has corrected a client, or mineflayer has complained.
func start(t *testing.T, config practice.Config) *game {
	config.ViewDistance = viewDistance
	server, err := practice.New(config)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var running sync.WaitGroup
	running.Go(func() { server.Run(t.Context()) })
	running.Go(func() {
		if err := server.Serve(listener); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(func() {
		running.Wait()
		if err := server.Err(); err != nil {
			t.Error(err)
		}
		for _, c := range server.Corrections() {
			t.Errorf("correction: %v", c)
		}
	})
	return &game{server, peer.Start(t, "mineflayer.mjs"), t, listener.Addr().(*net.TCPAddr).Port}
}

func (g *game) join(name string) (player *practice.Player) {
	var protocol int32
	if g.Call("join", args{"name": name, "port": g.port}, &protocol); protocol != g.Game().Protocol {
		g.t.Errorf("mineflayer speaks protocol %d, want %d", protocol, g.Game().Protocol)
	}
	g.Do(func() { player = g.Player(name) })
	return player
}

func (g *game) expectNoProblems() {
	var problems []string
	if g.Call("problems", nil, &problems); len(problems) > 0 {
		g.t.Errorf("mineflayer reported %q", problems)
	}
}

func TestMineflayerPlaysADayOfSurvival(t *testing.T) {
	// The games mostly wait for the clock, so all run at once however few cores there are.
	var games sync.WaitGroup
	for _, version := range []string{"1.16.5", "1.21.8", "26.1"} {
		games.Go(func() { t.Run(version, func(t *testing.T) { play(t, data.MustLoad(version)) }) })
	}
	games.Wait()
}

func play(t *testing.T, version *data.Game) {
	g := start(t, practice.Config{Game: version, Scenario: "peaceful", Seed: 4})
	ann := g.join("Ann")
	g.chopATree(ann)
	table, chest, furnace := g.makeCamp(ann)
	g.craftAPickaxe(ann, table)
	g.smeltFromAChest(ann, chest, furnace)
	g.sleep(ann, table)
	g.dieAndRespawn(ann, table)
	g.meet(ann)
	g.expectNoProblems()
}

func (g *game) chopATree(p *practice.Player) {
	var stump geom.Pos
	var found bool
	if g.Do(func() { stump, found = openOak(g.Server) }); !found {
		g.t.Fatal("no oak stands in the open near the spawn of this seed")
	}
	g.Call("chop", args{"name": p.Name(), "stump": stump, "count": 3}, nil)
	g.Do(func() {
		if left := g.Overworld().BlockName(stump); left != "air" || p.Count("oak_log") != 3 {
			g.t.Errorf("the stump is %s and the player has %d logs", left, p.Count("oak_log"))
		}
	})
}

// openOak returns the nearest stump on level ground. On a slope a log may fall under the leaves or
// into a cave, where the pathfinder cannot follow.
func openOak(s *practice.Server) (stump geom.Pos, found bool) {
	const radius, side = 2, 5
	w, blocks := s.Overworld().Blocks(), s.Game().Blocks()
	for stump := range w.Nearest(s.Spawn(), 24, world.StatesOf(blocks.Named("oak_log"))) {
		open := true
		for i := range side * side {
			pos := stump.Offset(i%side-radius, 0, i/side-radius)
			roomy := blocks.Is(w.State(pos), data.NoCollision) && blocks.Is(w.State(pos.Up()), data.Air)
			open = open && (pos == stump || roomy && blocks.Of(w.State(pos.Down())).Name == "grass_block")
		}
		if open {
			return stump, true
		}
	}
	return geom.Pos{}, false
}

// makeCamp walks the player to a levelled place that has a chest and a furnace, and room for a table.
func (g *game) makeCamp(p *practice.Player) (table, chest, furnace geom.Pos) {
	camp := g.Spawn().Offset(6, 0, 6)
	g.Call("walk", args{"name": p.Name(), "to": camp}, nil)
	g.Do(func() {
		feet, d := p.Pos().Block(), g.Overworld()
		if feet.X != camp.X || feet.Z != camp.Z {
			g.t.Errorf("the walk to %v ended at %v", camp, feet)
		}
		table, chest, furnace = feet.Offset(2, 0, 0), feet.Offset(0, 0, 2), feet.Offset(-2, 0, 0)
		d.Fill(feet.Offset(-2, -1, -2), feet.Offset(2, -1, 2), "stone")
		d.Fill(feet.Offset(-2, 0, -2), feet.Offset(2, 2, 2), "air")
		d.Put(chest, "chest")
		d.Put(furnace, "furnace")
		if err := d.SetContainer(chest, item.Of(g.Game(), "iron_ore", 1), item.Of(g.Game(), "coal", 1)); err != nil {
			g.t.Error(err)
		}
	})
	return table, chest, furnace
}

func (g *game) craftAPickaxe(p *practice.Player, table geom.Pos) {
	g.Call("craft", args{"name": p.Name(), "item": "oak_planks", "times": 3}, nil)
	g.Call("craft", args{"name": p.Name(), "item": "stick", "times": 1}, nil)
	g.Call("craft", args{"name": p.Name(), "item": "crafting_table", "times": 1}, nil)
	g.Call("place", args{"name": p.Name(), "item": "crafting_table", "on": table.Down()}, nil)
	g.Call("craft", args{"name": p.Name(), "item": "wooden_pickaxe", "times": 1, "table": table}, nil)
	g.expectItems(p, map[string]int{"wooden_pickaxe": 1, "oak_planks": 3, "stick": 2, "crafting_table": 0})
}

func (g *game) smeltFromAChest(p *practice.Player, chest, furnace geom.Pos) {
	g.Call("swap", args{"name": p.Name(), "chest": chest, "put": "wooden_pickaxe", "take": []string{"iron_ore", "coal"}}, nil)
	g.Call("stoke", args{"name": p.Name(), "furnace": furnace, "input": "iron_ore", "fuel": "coal"}, nil)
	for range 180 { // most of the cooking need not take real time
		g.Step()
	}
	g.Call("takeProduct", args{"name": p.Name()}, nil)
	g.expectItems(p, map[string]int{"iron_ingot": 1, "iron_ore": 0, "coal": 0, "wooden_pickaxe": 0})
	g.Do(func() {
		stored := slices.DeleteFunc(g.Overworld().Container(chest), item.Stack.Empty)
		if len(stored) != 1 || stored[0].Name() != "wooden_pickaxe" {
			g.t.Errorf("the chest holds %v", stored)
		}
	})
}

func (g *game) sleep(p *practice.Player, bed geom.Pos) {
	g.Do(func() {
		g.Overworld().Put(bed, "red_bed[facing=north]")
		g.SetDayTime(14000)
	})
	g.Call("sleep", args{"name": p.Name(), "bed": bed}, nil)
	for range 90 {
		g.Step()
	}
	g.Call("rise", args{"name": p.Name()}, nil)
}

func (g *game) dieAndRespawn(p *practice.Player, bed geom.Pos) {
	g.Do(p.Kill)
	var at geom.Vec
	g.Call("respawn", args{"name": p.Name()}, &at)
	g.Do(func() {
		if at.Dist(bed.Feet()) > 3 || at.Dist(p.Pos()) > 0.01 {
			g.t.Errorf("mineflayer is back at %v and the server has it at %v; the bed is at %v", at, p.Pos(), bed)
		}
	})
}

func (g *game) meet(p *practice.Player) {
	other := g.join("Bob")
	var seenAt geom.Vec
	g.Call("greet", args{"name": other.Name(), "other": p.Name()}, &seenAt)
	g.Do(func() {
		if seenAt.Dist(p.Pos()) > 0.01 {
			g.t.Errorf("the other player is seen at %v, and stands at %v", seenAt, p.Pos())
		}
	})
}

// expectItems checks some counts, both on the server and as mineflayer believes them.
func (g *game) expectItems(p *practice.Player, want map[string]int) {
	g.t.Helper()
	var believed map[string]int
	g.Call("inventory", args{"name": p.Name()}, &believed)
	g.Do(func() {
		for name, count := range want {
			if p.Count(name) != count || believed[name] != count {
				g.t.Errorf("%s: the server has %d and mineflayer %d, want %d", name, p.Count(name), believed[name], count)
			}
		}
	})
}
