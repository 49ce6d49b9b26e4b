package action

import (
	"fmt"
	"slices"
	"strings"
)

// RulesPlan is the planner that needs no model.
func RulesPlan(o Observation) Plan {
	if o.Win.Night {
		return Plan{Objective: "Dig a shelter at dusk, and stay in it until morning.", Targets: map[string]int{}}
	}
	return Plan{Objective: fmt.Sprintf("Work towards %d %s.", o.Win.Count, o.Win.Item), Targets: map[string]int{o.Win.Item: o.Win.Count}}
}

// RulesChoose is the chooser that needs no model. It returns the index of an action, and goes by their IDs alone.
func RulesChoose(o Observation, _ Plan, offered []Action) int {
	for _, wishes := range append(wishes(o), []Kind{Explore}) {
		if i := slices.IndexFunc(offered, func(a Action) bool { return wished(a, wishes) && !keepsFailing(o, a) }); i >= 0 {
			return i
		}
	}
	return len(offered) - 1
}

// wishes lists what to do, the most urgent first. Each entry is a kind or a whole ID, and of those that
// stand together the first on offer is taken.
func wishes(o Observation) [][]Kind {
	switch {
	case !o.Win.Night:
		return [][]Kind{{Mine, Hunt, Craft, Smelt, "explore:"}}
	case o.Sheltered || !o.Night:
		return [][]Kind{{Wait}}
	}
	return [][]Kind{{Shelter}}
}

func wished(a Action, wishes []Kind) bool {
	return slices.ContainsFunc(wishes, func(wish Kind) bool { return strings.HasPrefix(a.ID, string(wish)) })
}

// keepsFailing reports whether the last two actions were this one, and failed.
func keepsFailing(o Observation, a Action) bool {
	const patience = 2
	last := o.Recent[max(len(o.Recent)-patience, 0):]
	return len(last) == patience && !slices.ContainsFunc(last, func(past Outcome) bool { return past.Action != a.ID || !past.Failed })
}
