package action

import (
	"fmt"
	"slices"
	"strings"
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
