package decide

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/decisions"
	"github.com/golem/golem/internal/run/action"
	"github.com/golem/golem/internal/run/evidence"
)

const (
	planShape = `{"objective": "one sentence", "targets": {"item_name": 1}, "waypoint": {"x": 0, "y": 64, "z": 0} or null, "notes": "for your next call"}`

	plannerPrompt = action.Briefing + `
You are asked again after each milestone and each failed action, with your last plan.
Answer with one JSON object and nothing else: ` + planShape

	instructions = "You play Minecraft. Pick the action that does most for the plan's objective and the goal, and keeps the player alive. " +
		"Do not repeat one that keeps failing."

	chooserPrompt = instructions + ` Answer with one JSON object and nothing else: {"choice": "a0"}, with one of the keys of "options".`
)

// Ballot is what a chat model chooses from, as JSON.
type Ballot struct {
	Situation
	Options map[string]any `json:"options"`
}

func options(offered []action.Action) map[string]any {
	byKey := make(map[string]any, len(offered))
	for i, a := range offered {
		byKey[Key(i)] = a
	}
	return byKey
}

// Chat is any chat model, in either role.
type Chat struct {
	Caller
	Model llm.Model
}

// Plan implements Planner.
func (c Chat) Plan(ctx context.Context, s Situation, check func(action.Plan) error) (plan action.Plan, err error) {
	err = c.converse(ctx, evidence.Planner, plannerPrompt, s, func(text string) (err error) {
		if plan, err = ParsePlan(text); err != nil {
			return err
		}
		if err := check(plan); err != nil {
			return fault.New(BadReply, "%w", err).WithHint("%s", fault.From(err).Hint)
		}
		return nil
	})
	return plan, err
}

// Choose implements Chooser.
func (c Chat) Choose(ctx context.Context, s Situation, offered []action.Action) (index int, err error) {
	err = c.converse(ctx, evidence.Chooser, chooserPrompt, Ballot{s, options(offered)}, func(text string) (err error) {
		index, err = ParseChoice(text, len(offered))
		return err
	})
	return index, err
}

func (c Chat) converse(ctx context.Context, role evidence.Role, system string, shown any, accept func(string) error) error {
	question, err := json.Marshal(shown)
	if err != nil {
		return err
	}
	var req llm.Request
	return c.ask(ctx, exchange{
		role: role, accept: accept,
		request: func(refused *evidence.Reply) (any, int) {
			req = llm.Request{System: system, JSON: true, Messages: []llm.Message{{Role: llm.User, Text: string(question)}}}
			if refused != nil {
				// Some providers refuse an empty turn, which would make a model's silence their failure.
				said := cmp.Or(strings.TrimSpace(refused.Text), "(no answer)")
				req.Messages = append(req.Messages, llm.Message{Role: llm.Assistant, Text: said}, llm.Message{Role: llm.User, Text: refused.Error.Line()})
			}
			return chatRequest{req.Messages, req.System}, req.EstimateTokens()
		},
		send: func(ctx context.Context, reply *evidence.Reply) error {
			answer, err := c.Account.Meter(c.Model, c.Entry).Complete(ctx, req, nil)
			reply.Text, reply.Reasoning, reply.Usage = answer.Message.Text, answer.Message.Reasoning, answer.Usage
			return err
		},
	})
}

// Decisions is a chooser behind the decisions API.
type Decisions struct {
	Caller
	Client *decisions.Client
}

// Choose implements Chooser.
func (d Decisions) Choose(ctx context.Context, s Situation, offered []action.Action) (index int, err error) {
	state, err := json.Marshal(s)
	if err != nil {
		return 0, err
	}
	question := decisions.Question{State: string(state), Instructions: instructions, Criteria: options(offered)}
	err = d.ask(ctx, exchange{
		role:    evidence.Chooser,
		request: func(*evidence.Reply) (any, int) { return question, question.EstimateTokens() },
		send: func(ctx context.Context, reply *evidence.Reply) error {
			answer, err := d.Client.Choose(ctx, question)
			if err != nil {
				return err
			}
			reply.Text, reply.Usage, reply.Probabilities = answer.Choice, answer.Usage, map[string]float64{}
			for key := range question.Criteria {
				if p, given := answer.Probabilities[key]; given {
					reply.Probabilities[key] = p
				}
			}
			return d.Account.Charge(d.Entry, answer.Usage)
		},
		accept: func(text string) (err error) {
			index, err = ParseChoice(text, len(offered))
			return err
		},
	})
	return index, err
}
