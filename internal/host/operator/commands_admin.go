package operator

import (
	"fmt"
	"slices"
	"strings"

	"github.com/golem/golem/internal/excerpt"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/policy"
	"github.com/golem/golem/internal/mind/workflow"
)

const momentLayout = "2006-01-02 15:04:05 MST"

func (o *Operator) reloadPermissions(who Speaker, _ []string) error {
	err := o.policy.Reload()
	return o.reportReload(who, policy.File, o.policy.Warnings(), err)
}

func (o *Operator) reloadWorkflows(who Speaker, _ []string) error {
	warnings, err := o.loadWorkflows()
	return o.reportReload(who, workflow.FileName, warnings, err)
}

func (o *Operator) reportReload(who Speaker, file string, warnings []string, err error) error {
	if err != nil {
		return fmt.Errorf("the last good %s stays in force: %w", file, err)
	}
	o.reply(who, "%s", strings.Join(slices.Concat([]string{"Reloaded " + file + "."}, warnings), "\n"))
	return nil
}

func (o *Operator) workflowIDs(Speaker) (ids []string) {
	for _, w := range o.Workflows() {
		ids = append(ids, w.ID)
	}
	return ids
}

func (o *Operator) listWorkflows(who Speaker, _ []string) error {
	var lines []string
	for _, w := range o.Workflows() {
		facts := slices.Concat([]string{w.Chat}, w.Schedules)
		if !w.Enabled {
			facts = append(facts, "disabled")
		}
		if w.Running {
			facts = append(facts, "running")
		}
		if !w.Next.IsZero() {
			facts = append(facts, "next "+w.Next.Format(momentLayout))
		}
		if w.Last != nil && !w.Last.OK {
			facts = append(facts, "its last run failed")
		}
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s (%s) %s", w.ID, strings.Join(facts, ", "), w.Description)))
	}
	if lines == nil {
		return fault.New(fault.NotFound, "there are no workflows").WithHint("define some in %s, then use workflow reload", workflow.FileName)
	}
	o.reply(who, "%s", strings.Join(lines, "\n"))
	return nil
}

// showLastResult is for a report that was made while nobody was online. It passes over other players' private
// chats, and over runs that a model called for, which may have read any chat.
func (o *Operator) showLastResult(who Speaker, args []string) error {
	results, err := workflow.Results(o.config.Home)
	if err != nil {
		return err
	}
	for _, r := range slices.Backward(results) {
		if !strings.EqualFold(r.Workflow, args[0]) || r.Trigger == workflow.SessionCall || !mayRead(who, r.Chat) {
			continue
		}
		outcome := "answered"
		if !r.OK {
			outcome = "failed"
		}
		o.reply(who, "%s ran at %s, and %s:\n%s", r.Workflow, r.Started.Local().Format(momentLayout), outcome, excerpt.Runes(r.Text, maxShownAnswer))
		return nil
	}
	return fault.New(fault.NotFound, "there is no result of %.64q for you", args[0]).WithHint("workflow list says when each runs next")
}

func (o *Operator) runWorkflowByHand(who Speaker, args []string) error {
	finish, err := o.beginWorkflow(o.life, trigger{kind: workflow.Manual, id: args[0], input: args[1], sender: who.Name})
	if err != nil {
		return err
	}
	o.reply(who, "Running the workflow %s.", args[0])
	o.beside(who, finish)
	return nil
}

func (o *Operator) cancelWorkflow(who Speaker, args []string) error {
	err := o.board.Cancel(args[0])
	if err == nil {
		o.reply(who, "Cancelled the workflow %s.", args[0])
	}
	return err
}
