package operator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/filelock"
	"github.com/golem/golem/internal/host/operator/chats"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/mind/workflow"
)

const (
	runWorkflow = "run_workflow"
	// scheduleSender is who asks for a scheduled run.
	scheduleSender = "[schedule]"
)

// trigger is a wish to run a workflow.
type trigger struct {
	kind              workflow.Trigger
	id, input, sender string
	// caller is the turn that called run_workflow, if it was one of Golem's own.
	caller *turn
}

// Workflows lists the workflows in force.
func (o *Operator) Workflows() []workflow.Status { return o.board.Statuses() }

// RunWorkflow runs a workflow by hand, and returns its answer.
func (o *Operator) RunWorkflow(ctx context.Context, id, input, sender string) (string, error) {
	finish, err := o.beginWorkflow(ctx, trigger{kind: workflow.Manual, id: id, input: input, sender: sender})
	if err != nil {
		return "", err
	}
	return finish()
}

func (o *Operator) loadWorkflows() (warnings []string, err error) {
	workflows, warnings, err := workflow.Load(o.config.Home, func(key string) error {
		_, err := o.findModel(key)
		return err
	})
	if err == nil {
		o.board.Set(workflows)
	}
	return warnings, err
}

func (o *Operator) fire(id string) {
	o.background.Go(func() {
		finish, err := o.beginWorkflow(o.life, trigger{kind: workflow.Scheduled, id: id, sender: scheduleSender})
		if err == nil {
			_, err = finish()
		}
		if err != nil && o.life.Err() == nil {
			o.config.Log.Warn("a scheduled workflow failed", "workflow", id, "error", fault.From(err).Line())
		}
	})
}

// beginWorkflow claims a workflow. The caller must go on to finish, which runs the model.
func (o *Operator) beginWorkflow(ctx context.Context, by trigger) (finish func() (string, error), err error) {
	ctx, stop := o.during(ctx)
	claimed, err := o.board.Begin(by.id, by.kind, func() { stop(fault.New(fault.Cancelled, "the workflow %s was cancelled", by.id)) })
	if err != nil {
		stop(nil)
		return nil, err
	}
	end := func(text string, err error) {
		stop(nil)
		if err := claimed.End(text, err).Save(o.config.Home); err != nil {
			o.config.Log.Warn("a workflow's result was not kept", "workflow", claimed.ID, "error", err)
		}
	}
	r, err := o.workflowRun(claimed.Workflow, by)
	var lock io.Closer
	if err == nil {
		lock, err = o.holdWorkflow(claimed.ID)
	}
	if err != nil {
		end("", err)
		return nil, err
	}
	prompt := claimed.Prompt
	if by.input != "" {
		prompt += "\n\nInput: " + by.input
	}
	history := append(by.caller.snapshot(), chats.Request("workflow:"+claimed.ID, prompt))
	return func() (string, error) {
		started := time.Now()
		text, err := r.converse(ctx, history)
		err = causeOf(ctx, err)
		_ = lock.Close() // at worst, the lock ends with the process
		end(text, err)
		r.conclude("workflow", claimed.ID, started, text, err)
		return text, err
	}, nil
}

// holdWorkflow keeps other processes of the home, such as golem mcp, from running the workflow too.
func (o *Operator) holdWorkflow(id string) (io.Closer, error) {
	lock, err := filelock.Try(filelock.In(o.config.Home, "workflow-"+id))
	if errors.Is(err, filelock.ErrHeld) {
		return nil, fault.New(workflow.Busy, "%s: another Golem is running the workflow %s", workflow.Busy, id).WithHint("wait until it has ended")
	}
	return lock, err
}

// workflowRun takes the settings and permissions of the workflow's chat, which need not have been made.
func (o *Operator) workflowRun(w *workflow.Workflow, by trigger) (*run, error) {
	var own chats.Overrides
	if chat, err := o.chats.Find(w.Chat); err == nil {
		own = chat.Overrides()
	}
	r, err := o.newRun(w.Chat, by.sender, chats.Overrides{
		Model: cmp.Or(w.Model, own.Model), SystemPrompt: cmp.Or(w.SystemPrompt, own.SystemPrompt), UserPrompt: cmp.Or(w.UserPrompt, own.UserPrompt),
	})
	if err != nil {
		return nil, err
	}
	r.label = "workflow " + w.ID
	if t := by.caller; t != nil {
		r.allowance, r.depth, r.consulted = t.allowance, t.depth, true
		// It reads its caller's context, so it is no more public than that.
		if !t.audience.everyone {
			r.audience = t.audience
		}
	}
	return r, nil
}

type runWorkflowArgs struct {
	ID    string `json:"id" jsonschema:"one of the workflows listed"`
	Input string `json:"input,omitempty" max:"32000" jsonschema:"added to the workflow's prompt"`
}

func (o *Operator) runWorkflowTool(t *turn) *tool.Tool {
	var listed []string
	for _, w := range o.Workflows() {
		if w.Enabled && w.AllowSessionCall {
			listed = append(listed, "\n- "+strings.TrimSuffix(w.ID+": "+w.Description, ": "))
		}
	}
	spec := tool.Spec{Name: runWorkflow, Modes: operatorMode, Description: "Run a workflow that the admin has defined, and get its answer. " +
		"It reads a copy of this conversation. Workflows:" + cmp.Or(strings.Join(listed, ""), " none at present.")}
	return tool.New(spec, func(ctx context.Context, call *tool.Call, args runWorkflowArgs) (tool.Result, error) {
		by := trigger{kind: workflow.SessionCall, id: args.ID, input: args.Input, sender: senderOf(call), caller: t}
		if t == nil {
			return o.runWorkflowForOutsider(ctx, call, by)
		}
		finish, err := o.beginWorkflow(ctx, by)
		if err != nil {
			return tool.Result{}, err
		}
		text, err := finish()
		return tool.Result{Text: text}, err
	})
}

// runWorkflowForOutsider lets a workflow outlast a call over MCP or HTTP, which must answer soon.
func (o *Operator) runWorkflowForOutsider(ctx context.Context, call *tool.Call, by trigger) (tool.Result, error) {
	finish, err := o.beginWorkflow(o.life, by)
	if err != nil {
		return tool.Result{}, err
	}
	var text string
	ended := make(chan error, 1)
	o.background.Go(func() {
		var err error
		text, err = finish()
		ended <- err
	})
	select {
	case err := <-ended:
		return tool.Result{Text: text}, err
	case <-call.Due():
	case <-ctx.Done():
	}
	return tool.Result{Text: fmt.Sprintf("The workflow %s is still running. It will answer in the game.", by.id), Data: map[string]string{"state": "running"}}, nil
}
