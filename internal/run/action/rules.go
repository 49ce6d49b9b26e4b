package action

import (
	"fmt"
	"slices"
	"strings"

	"github.com/golem/golem/internal/body/portal"
)

// What the rules take along to the dragon.
const (
	// bedsWanted leaves some to spare: five or six do it.
	bedsWanted = 8
	// blocksWanted bridges lava, and the void around the End's platform. They are dirt, which wears out no
	// pickaxe, and are topped up once there are fewer than fewBlocks.
	blocksWanted, fewBlocks, mostBlocks = 36, 24, 80
	// walkable is how far, in blocks, the overworld is quicker than two portals.
	walkable = 400
)

// stage is what the rules are about at one time.
type stage struct {
	objective string
	targets   map[string]int
	// wishes are what to do, the most urgent first. Each names the starts of IDs, and of those that match
	// the first on offer is taken.
	wishes [][]string
}

// RulesPlan is the planner that needs no model.
func RulesPlan(o Observation) Plan {
	s := stageOf(o)
	plan := Plan{Objective: s.objective, Targets: map[string]int{}}
	if len(s.targets) > 0 {
		plan.Targets = s.targets
	}
	return plan
}

// RulesChoose is the chooser that needs no model. It returns the index of an action, and goes by their IDs alone.
func RulesChoose(o Observation, _ Plan, offered []Action) int {
	for _, wish := range stageOf(o).wishes {
		if i := slices.IndexFunc(offered, func(a Action) bool { return wished(a, wish) && !keepsFailing(o, a) }); i >= 0 {
			return i
		}
	}
	return len(offered) - 1
}

func wished(a Action, starts []string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(a.ID, start) })
}

// keepsFailing reports whether the last two actions were this one, and failed.
func keepsFailing(o Observation, a Action) bool {
	const patience = 2
	latest := o.Recent[max(len(o.Recent)-patience, 0):]
	return len(latest) == patience && !slices.ContainsFunc(latest, func(past Outcome) bool { return past.Action != a.ID || !past.Failed })
}

// anyStep matches the steps towards a plan's targets.
var anyStep = []string{"mine:", "hunt:", "craft:", "smelt:", "explore:"}

func inTurn(starts ...string) (wishes [][]string) {
	for _, start := range starts {
		wishes = append(wishes, []string{start})
	}
	return wishes
}

func stageOf(o Observation) stage {
	switch {
	case o.Win.Item != "":
		return stage{fmt.Sprintf("Work towards %d %s.", o.Win.Count, o.Win.Item), map[string]int{o.Win.Item: o.Win.Count}, [][]string{anyStep, {"explore"}}}
	case o.Win.Night:
		s := stage{"Dig a shelter at dusk, and stay in it until morning.", nil, inTurn("shelter", "wait:morning")}
		if o.Night && !o.Sheltered {
			s.wishes = inTurn("shelter", "explore")
		}
		return s
	case o.Dimension == end:
		return fightStage(o)
	case o.Dimension == nether:
		return netherStage(o)
	case slices.Contains(o.Milestones, crossedNether) && holdings(o.Inventory).count(anyBed) > 0:
		return descentStage(o)
	}
	return startStage(o)
}

// startStage loots and takes beds, the nearest first, and then opens a portal.
func startStage(o Observation) stage {
	held := holdings(o.Inventory)
	s := stage{objective: "Loot the chests and take 8 beds, craft flint and steel, then complete a portal, light it and go through."}
	s.targets = map[string]int{anyBed: bedsWanted, anyBlock: blocksWanted}
	lighter := held["flint_and_steel"]+held["fire_charge"] > 0
	pickaxe := held["stone_pickaxe"]+held["iron_pickaxe"]+held["diamond_pickaxe"] > 0
	opened := slices.Contains(o.Milestones, litPortal) && o.NetherPortal != nil
	var supplies []string
	if !opened && (held["obsidian"] < 2*portal.FrameSize && !slices.Contains(o.Milestones, builtFrame) || !lighter && held["flint"]*held["iron_ingot"] == 0 || !pickaxe) {
		supplies = append(supplies, "loot:")
	}
	if held.count(anyBed) < bedsWanted {
		supplies = append(supplies, "take_bed:")
	}
	// What no chest gives has to be made.
	if !lighter && (held["flint"] > 0 && held["iron_ingot"] > 0 || len(o.Chests) == 0) {
		s.targets["flint_and_steel"] = 1
	}
	if !pickaxe && len(o.Chests) == 0 {
		s.targets["stone_pickaxe"] = 1
	}
	if slices.Contains(o.Milestones, builtFrame) {
		s.targets[anyBlock] = fewBlocks
	}
	s.wishes = [][]string{supplies}
	if !slices.Contains(o.Milestones, "has_bed") {
		s.wishes = append(s.wishes, []string{"travel:" + village})
	}
	s.wishes = append(s.wishes, anyStep)
	if o.EndPortal != nil && (o.EndPortal.Distance < walkable || held["obsidian"] < portal.FrameSize && !slices.Contains(o.Milestones, builtFrame)) {
		walk := descentStage(o)
		return stage{"Take 8 beds and a pickaxe, and go overland. " + walk.objective, s.targets, append(s.wishes, walk.wishes...)}
	}
	s.wishes = append(s.wishes, inTurn("enter:"+nether, "light_portal")...)
	if held["obsidian"] < 2*portal.FrameSize && !slices.Contains(o.Milestones, builtFrame) {
		s.wishes = append(s.wishes, []string{"travel:" + ruinedPortal})
	}
	s.wishes = append(s.wishes, inTurn("build_portal", "travel:nether_portal", "explore")...)
	return s
}

func netherStage(o Observation) stage {
	const patience = 3
	crossing := id(Travel, netherExit)
	if o.NetherExit == nil || o.Failures[crossing]+o.Failures[string(BuildPortal)] > patience {
		return stage{"There is no way on. Go back to the overworld, and walk.", topUp(o), inTurn("enter:", restock(o), "travel:nether_portal", "explore")}
	}
	s := stage{objective: "Cross the Nether to netherExit, build a portal there, light it and go through.", targets: topUp(o)}
	if lit := o.NetherPortal; lit != nil && lit.Sub(o.NetherExit.Pos).Corner().Flat().Len() <= 1.5*exitRadius {
		s.wishes = inTurn("enter:")
	}
	s.wishes = append(s.wishes, inTurn("light_portal", restock(o), "build_portal", crossing, "explore")...)
	return s
}

// last returns the outcome of the latest action, if there has been one.
func last(o Observation) Outcome {
	if len(o.Recent) == 0 {
		return Outcome{}
	}
	return o.Recent[len(o.Recent)-1]
}

// topUp wants more blocks after a trip has failed, which has nearly always run out of them over lava or the void.
func topUp(o Observation) map[string]int {
	if last(o).Failed {
		return map[string]int{anyBlock: min(holdings(o.Inventory).count(anyBlock)+fewBlocks, mostBlocks)}
	}
	return map[string]int{anyBlock: fewBlocks}
}

// restock starts to mine blocks when they run out or a trip has failed, and goes on until the plan has its fill.
func restock(o Observation) string {
	if mine := id(Mine, anyBlock); last(o).Failed || last(o).Action == mine || holdings(o.Inventory).count(anyBlock) < fewBlocks/2 {
		return mine
	}
	return "nothing"
}

func descentStage(Observation) stage {
	return stage{
		"Go to the End portal, dig down to it, and enter it.", map[string]int{anyBlock: fewBlocks},
		inTurn("travel:"+endPortal, "mine:", "dig_down", "enter:"+end, "explore"),
	}
}

func fightStage(o Observation) stage {
	s := stage{objective: "Wait near the fountain. When the dragon comes in to land, take cover and use one bed after another. Then enter the exit portal."}
	s.wishes = inTurn("escape:"+breath, "enter:", "wait:"+exitPortal, "bed_attack", "wait:"+landing, "travel:"+cover, "travel:"+theFountain, "mine:")
	if last(o).Action == id(Travel, theFountain) && last(o).Failed {
		s.targets = topUp(o)
	}
	return s
}
