package decide

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/run/action"
)

// BadReply is the code of an answer that cannot be used.
const BadReply fault.Code = "bad_reply"

// In bytes. A plan is repeated in every request to the chooser.
const (
	maxReply = 32 << 10
	maxWords = 2000
)

// Key is what a model calls the action at an index of an offer.
func Key(index int) string { return "a" + strconv.Itoa(index) }

// ParseChoice returns the index that a reply names: by {"choice": KEY}, or by the key alone.
func ParseChoice(text string, offered int) (int, error) {
	var reply struct{ Choice string }
	if firstObject(text, &reply) != nil {
		reply.Choice = strings.Trim(text, " \t\r\n\"'`.")
	}
	for i := range offered {
		if reply.Choice == Key(i) {
			return i, nil
		}
	}
	return 0, fault.New(BadReply, "the choice %.60q was not offered", reply.Choice).WithHint("answer with one key from a0 to %s", Key(offered-1))
}

// ParsePlan reads a planner's reply. It does not check the plan against the game.
func ParsePlan(text string) (action.Plan, error) {
	var reply struct {
		action.Plan
		// Models give fractions, having seen them in positions elsewhere.
		Waypoint *struct{ X, Y, Z *float64 } `json:"waypoint"`
	}
	err := firstObject(text, &reply)
	plan := reply.Plan
	switch w := reply.Waypoint; {
	case err != nil:
	case len(plan.Objective)+len(plan.Notes) > maxWords:
		err = fmt.Errorf("objective and notes are longer than %d bytes", maxWords)
	case w != nil && (w.X == nil || w.Y == nil || w.Z == nil):
		err = errors.New("the waypoint needs x, y and z")
	case w != nil:
		block := func(v float64) int { return int(math.Floor(min(max(v, math.MinInt32), math.MaxInt32))) }
		plan.Waypoint = new(geom.P(block(*w.X), block(*w.Y), block(*w.Z)))
	}
	if err != nil {
		return action.Plan{}, fault.New(BadReply, "the plan is malformed: %.200s", err).WithHint("answer with %s", planShape)
	}
	if plan.Targets == nil {
		plan.Targets = map[string]int{}
	}
	return plan, nil
}

// firstObject passes over the words or the code fence that a model may put around its JSON.
func firstObject(text string, target any) error {
	start := strings.IndexByte(text, '{')
	if start < 0 {
		return errors.New("it has no JSON object")
	}
	err := json.NewDecoder(strings.NewReader(text[start:])).Decode(target)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s has a value of the wrong type, %s", strings.TrimPrefix(wrong.Field, "Plan."), wrong.Value)
	}
	return err
}
