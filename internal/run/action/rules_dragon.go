package action

import (
	"slices"

	"github.com/golem/golem/internal/body/portal"
)

// What the rules take along to the dragon.
const (
	// Five or six beds do it if they come quickly, and a slow chooser needs bedsWanted. Up to mostBeds are
	// taken if the next is within handy blocks.
	bedsWanted, mostBeds, handy = 8, 10, 24
	// blocksWanted bridges lava, and later the void around the End's platform. The first are dirt, which wears
	// out no pickaxe. In the Nether they are topped up by fewBlocks at a time.
	blocksWanted, fewBlocks, mostBlocks = 32, 24, 80
	// cornerBlocks is what a new frame takes, with one to stand on.
	cornerBlocks = 4
	// walkable is how far, in blocks, the overworld is quicker than two portals.
	walkable = 400
)

// startStage gathers supplies, and then opens a portal if there is obsidian for two.
func startStage(o Observation) stage {
	// mostGaps is what a ruined frame is reckoned to lack.
	const mostGaps = 4
	s, obsidian := supplyStage(o), o.Inventory["obsidian"]
	framed := slices.Contains(o.Milestones, builtFrame)
	enough := framed && obsidian >= portal.FrameSize || obsidian >= 2*portal.FrameSize
	repair := !enough && o.RuinedPortal != nil && obsidian >= portal.FrameSize+mostGaps
	if o.EndPortal != nil && (o.EndPortal.Distance < walkable || !enough && !repair) {
		s.objective += " With obsidian for two portals go by the Nether, and else overland."
		s.wishes = append(s.wishes, descentStage(o).wishes...)
		return s
	}
	s.objective += " Then complete a portal, light it and go through."
	s.wishes = append(s.wishes, inTurn("enter:"+nether, "light_portal")...)
	if repair {
		s.wishes = append(s.wishes, inTurn("travel:"+ruinedPortal)...)
	}
	s.wishes = append(s.wishes, inTurn("build_portal", "travel:nether_portal", "explore")...)
	return s
}

// supplyStage loots and takes beds, the nearest first, and makes what no chest gives.
func supplyStage(o Observation) stage {
	held, framed := holdings(o.Inventory), slices.Contains(o.Milestones, builtFrame)
	s := stage{objective: "Loot the chests, take 8 to 10 beds, mine blocks and craft flint and steel.", targets: map[string]int{anyBed: bedsWanted, anyBlock: blocksWanted}}
	if framed {
		s.targets[anyBlock] = fewBlocks
	}
	lighter, makings := held["flint_and_steel"]+held["fire_charge"] > 0, held["flint"] > 0 && held["iron_ingot"] > 0
	pickaxe := held["stone_pickaxe"]+held["iron_pickaxe"]+held["diamond_pickaxe"] > 0
	if !lighter && (makings || len(o.Chests) == 0 && held["obsidian"] >= portal.FrameSize) {
		s.targets["flint_and_steel"] = 1
	}
	if !pickaxe && len(o.Chests) == 0 {
		s.targets["stone_pickaxe"] = 1
	}
	var errands []string
	if !pickaxe || !lighter && !makings || !framed && held["obsidian"] < 2*portal.FrameSize {
		errands = append(errands, "loot:")
	}
	if beds := held.count(anyBed); beds < bedsWanted || beds < mostBeds && len(o.Beds) > 0 && o.Beds[0].Distance <= handy {
		errands = append(errands, "take_bed:")
	}
	if s.wishes = [][]string{errands}; held.count(anyBed) == 0 {
		s.wishes = append(s.wishes, inTurn("travel:"+village)...)
	}
	s.wishes = append(s.wishes, anyStep)
	return s
}

func netherStage(o Observation) stage {
	const patience = 3
	crossing := id(Travel, netherExit)
	if o.NetherExit == nil || o.NetherExit.Distance > 2*exitRadius && o.Inventory["obsidian"] < portal.FrameSize ||
		o.Failures[crossing]+o.Failures[string(BuildPortal)] > patience {
		return stage{"There is no way on. Go back to the overworld, and walk.", topUp(o), inTurn("enter:", "travel:nether_portal", "mine:", "explore")}
	}
	s := stage{objective: "Cross the Nether to netherExit, build a portal there, light it and go through.", targets: topUp(o)}
	if lit := o.NetherPortal; lit != nil && lit.Sub(o.NetherExit.Pos).Corner().Flat().Len() <= 1.5*exitRadius {
		s.wishes = inTurn("enter:")
	}
	s.wishes = slices.Concat(s.wishes, inTurn("light_portal"), [][]string{restock(o)}, inTurn("build_portal", crossing, "explore"))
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

// restock wishes for blocks while the crossing has failed, and from when they run low until there are enough.
// Near the exit, those for the frame will do.
func restock(o Observation) []string {
	mine, blocks := id(Mine, anyBlock), holdings(o.Inventory).count(anyBlock)
	low := blocks < fewBlocks/2 || blocks < fewBlocks && last(o).Action == mine
	if o.NetherExit.Distance <= exitRadius {
		low = blocks < cornerBlocks
	}
	if low || o.Failures[id(Travel, netherExit)] > 0 {
		return []string{mine}
	}
	return nil
}

// descentStage mines only the blocks for the End that the shaft will not yield. It then mines some to
// spare, since the climb back to the portal's edge may use them up.
func descentStage(o Observation) stage {
	s := stage{"Go to the End portal, dig down to it, and enter it.", map[string]int{anyBlock: blocksWanted}, inTurn("travel:" + endPortal)}
	blocks := holdings(o.Inventory).count(anyBlock)
	if o.EndPortal != nil {
		blocks += (o.Position.Y - o.EndPortal.Y) * 3 / 4
	}
	if blocks < fewBlocks || blocks < blocksWanted && last(o).Action == id(Mine, anyBlock) {
		s.wishes = append(s.wishes, inTurn("mine:")...)
	}
	s.wishes = append(s.wishes, inTurn("dig_down", "enter:"+end, "explore")...)
	return s
}

func fightStage(o Observation) stage {
	s := stage{objective: "Lay a bed on the fountain and wait near it. When the dragon comes in to land, take cover and use one bed after another. Then enter the exit portal."}
	s.wishes = inTurn("escape:"+breath, "enter:", "wait:"+exitPortal, "bed_attack", "lay_bed", "wait:"+landing, "travel:"+cover, "travel:"+theFountain, "mine:")
	if last(o).Action == id(Travel, theFountain) && last(o).Failed {
		s.targets = topUp(o)
	}
	return s
}
