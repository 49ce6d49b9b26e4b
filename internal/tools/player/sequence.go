package player

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
)

type sequenceArgs struct {
	Steps []struct {
		Tool string                     `json:"tool"`
		Args map[string]json.RawMessage `json:"args,omitempty"`
	} `json:"steps" min:"1" max:"64"`
	StopOnError bool `json:"stopOnError" default:"true"`
}

// step is one call of a sequence, which the gate has passed.
type step struct {
	action
	arguments json.RawMessage
}

type stepReport struct {
	Tool string          `json:"tool"`
	OK   bool            `json:"ok"`
	Text string          `json:"text,omitempty"`
	Data json.RawMessage `json:"data,omitempty"`
}

func sequenceTool(sessions Sessions) *tool.Tool {
	spec := tool.Spec{Name: "mc_sequence", Destructive: true, Description: "Run in-game mc_ tools in order, as one job."}
	return newTool(sessions, spec, func(ctx context.Context, call *tool.Call, b *Body, args sequenceArgs) (tool.Result, error) {
		steps := make([]step, len(args.Steps))
		for i, given := range args.Steps {
			var err error
			if steps[i], err = vetStep(ctx, call, given.Tool, given.Args); err != nil {
				return tool.Result{}, fmt.Errorf("nothing was done, because of step %d: %w", i+1, err)
			}
		}
		return b.perform(ctx, call, func() (deed, error) {
			return asJob(func(t *bot.Task) (tool.Result, error) { return b.runSteps(t, steps, args.StopOnError) })
		})
	})
}

func vetStep(ctx context.Context, call *tool.Call, name string, args map[string]json.RawMessage) (step, error) {
	arguments, _ := json.Marshal(args) // they were JSON a moment ago
	inner, err := call.Vet(ctx, name, arguments)
	if err != nil {
		return step{}, err
	}
	i := slices.IndexFunc(actions, func(a action) bool { return a.name == inner.Tool.Name })
	switch {
	case i < 0:
		return step{}, fault.New(fault.BadArgument, "%s cannot be a step", name).WithHint("call it by itself")
	case inner.Caller != call.Caller:
		return step{}, fault.New(fault.BadArgument, "a step cannot choose its session").WithHint("give session to mc_sequence")
	}
	return step{actions[i], inner.Arguments}, nil
}

func (b *Body) runSteps(t *bot.Task, steps []step, stopOnError bool) (tool.Result, error) {
	var (
		total   tool.Result
		reports []stepReport
		first   error
	)
	for i, s := range steps {
		t.Part(fmt.Sprintf("step %d of %d (%s)", i+1, len(steps), s.name))
		d, err := s.prepare(b, s.arguments)
		result := d.answer
		switch {
		case d.endless != "" && i < len(steps)-1:
			err = fault.New(fault.BadArgument, "it would never end").WithHint("make it the last step")
		case d.work != nil:
			result, err = d.work(t)
		}
		outcome := tool.Conclude(result, err)
		report := stepReport{Tool: s.name, OK: err == nil, Text: outcome.Text}
		if string(outcome.Data) != "{}" {
			report.Data = outcome.Data
		}
		if err != nil {
			report.Text = "" // its data begins with the failure
		}
		reports, total.Images = append(reports, report), append(total.Images, result.Images...)
		if err != nil && (first == nil || bot.Stopped(err)) {
			first = fmt.Errorf("step %d of %d (%s): %w", i+1, len(steps), s.name, err)
		}
		if err != nil && (stopOnError || bot.Stopped(err)) {
			break
		}
	}
	total.Text, total.Data = fmt.Sprintf("All %d steps are done.", len(steps)), map[string]any{"steps": reports}
	return total, first
}
