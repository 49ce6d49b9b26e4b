package policy

import (
	"cmp"
	"context"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
)

// Check returns the gate's check for the operator's tools. Those of a player answer to other rules.
func (s *Store) Check(approvals *Approvals, describe func(*tool.Call) (Action, error)) tool.Check {
	return func(ctx context.Context, call *tool.Call) error {
		if call.Caller.Mode != tool.Operator {
			return nil
		}
		action, err := describe(call)
		if err != nil {
			return err
		}
		chat := cmp.Or(call.Caller.Chat, Global)
		decision := s.Decide(chat, action)
		if decision.Verdict == Confirm {
			request := Approval{Chat: chat, Sender: call.Caller.Sender, Tool: call.Tool.Name, Action: action.Summary, Rule: decision.Rule}
			if err := approvals.await(ctx, call, request); err != nil {
				return err
			}
			decision = s.Decide(chat, action) // The file may have been reloaded meanwhile.
		}
		if decision.Verdict == Deny {
			return fault.New(fault.Denied, "%.200q is not permitted in chat %s: %s", decision.Subject, chat, decision.Reason()).
				WithHint("do not look for another way; say that it is not permitted, which an admin can change in %s", File)
		}
		return nil
	}
}
