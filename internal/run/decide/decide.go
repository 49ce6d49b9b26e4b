// Package decide holds the two who play a run: a planner, which sets the course, and a chooser, which picks
// one offered action. Each is a model or a baseline. A model has no tools and no history: it is shown the
// situation, and its answer is only ever a plan or a key.
package decide

import (
	"context"
	"math/rand/v2"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/run/action"
)

// Situation is what a model is shown, as JSON.
type Situation struct {
	Observation action.Observation `json:"observation"`
	// Plan is the one in force, and is zero before the first.
	Plan action.Plan `json:"plan,omitzero"`
	// Reason tells a planner why it is asked.
	Reason string `json:"reason,omitempty"`
}

// Planner sets the objective, the targets and the waypoint. It must not return a plan that check refuses.
type Planner interface {
	Plan(ctx context.Context, s Situation, check func(action.Plan) error) (action.Plan, error)
}

// Chooser returns the index of one of the actions.
type Chooser interface {
	Choose(ctx context.Context, s Situation, offered []action.Action) (int, error)
}

// The names of the baselines.
const (
	RulesName  = "rules"
	RandomName = "random"
)

// Rules is the baseline that follows a fixed recipe.
type Rules struct{}

// Plan implements Planner.
func (Rules) Plan(_ context.Context, s Situation, check func(action.Plan) error) (action.Plan, error) {
	plan := action.RulesPlan(s.Observation)
	return plan, check(plan)
}

// Choose implements Chooser.
func (Rules) Choose(_ context.Context, s Situation, offered []action.Action) (int, error) {
	return action.RulesChoose(s.Observation, s.Plan, offered), nil
}

// Random is the baseline that shows what the offers achieve by themselves.
type Random struct{ *rand.Rand }

// Plan implements Planner, with a waypoint nearby and no targets.
func (r Random) Plan(_ context.Context, s Situation, check func(action.Plan) error) (action.Plan, error) {
	const reach = 64
	step := geom.P(r.IntN(2*reach)-reach, 0, r.IntN(2*reach)-reach)
	plan := action.Plan{Objective: "Wander.", Targets: map[string]int{}, Waypoint: new(s.Observation.Position.Add(step))}
	return plan, check(plan)
}

// Choose implements Chooser.
func (r Random) Choose(_ context.Context, _ Situation, offered []action.Action) (int, error) {
	return r.IntN(len(offered)), nil
}
