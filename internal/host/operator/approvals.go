package operator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/policy"
)

// Approvals lists the calls that wait for a person, the oldest first.
func (o *Operator) Approvals() []policy.Approval { return o.approvals.Pending() }

// Answer lets a held call run, or rejects it, in the name of someone whom the caller has checked.
func (o *Operator) Answer(id string, approve bool, by string) (policy.Approval, error) {
	return o.approvals.Answer(id, approve, by)
}

// announce tells those who can answer that a call is held, and later what became of it.
func (o *Operator) announce(a policy.Approval) {
	o.note("approval "+string(a.State), cmp.Or(a.By, a.Sender), a.ID+": "+a.Action, nil)
	if o.config.Held != nil {
		o.config.Held(a)
	}
	to := audienceOf(a.Chat, a.Sender)
	if to.everyone {
		to = only(o.operators()...)
	}
	o.tell(to, a.Chat, approvalColor, o.describeApproval(a))
}

func (o *Operator) describeApproval(a policy.Approval) string {
	switch {
	case a.State == policy.Pending:
		return fmt.Sprintf("Held for approval: %s\nType %s approve %s or %[2]s reject %[3]s", a.Action, o.Prefix(), a.ID)
	case a.By != "":
		return fmt.Sprintf("%s %s %s.", a.By, a.State, a.ID)
	}
	return fmt.Sprintf("The approval %s is %s.", a.ID, a.State)
}

// operators names those in ops.json who may use the subcommands.
func (o *Operator) operators() (names []string) {
	ops, _ := o.console.Ops() // While the file cannot be read, nobody can answer either.
	for _, op := range ops {
		if o.Allows(op.Level) {
			names = append(names, op.Name)
		}
	}
	return names
}

// approvalsFor leaves out the calls of other players' private chats.
func (o *Operator) approvalsFor(who Speaker) []policy.Approval {
	return slices.DeleteFunc(o.Approvals(), func(a policy.Approval) bool {
		return !mayRead(who, a.Chat) && !strings.EqualFold(a.Sender, who.Name)
	})
}

func (o *Operator) approvalIDs(who Speaker) (ids []string) {
	for _, a := range o.approvalsFor(who) {
		ids = append(ids, a.ID)
	}
	return ids
}

func (o *Operator) mayAnswer(who Speaker, id string) bool {
	return slices.ContainsFunc(o.approvalIDs(who), func(held string) bool { return strings.EqualFold(held, id) })
}

func (o *Operator) approve(who Speaker, args []string) error {
	if args[0] != "" {
		return o.answerAs(who, args[0], true)
	}
	held := o.approvalsFor(who)
	for _, a := range held {
		o.reply(who, "%s", o.describeApproval(a))
	}
	if len(held) == 0 {
		o.reply(who, "No call is waiting for approval.")
	}
	return nil
}

func (o *Operator) reject(who Speaker, args []string) error { return o.answerAs(who, args[0], false) }

func (o *Operator) answerAs(who Speaker, id string, approve bool) error {
	if !o.mayAnswer(who, id) {
		return fault.New(fault.NotFound, "no call %.32q is waiting for you here", id).WithHint("approve alone lists those that are")
	}
	_, err := o.Answer(id, approve, who.Name)
	return err
}
