package trial

import (
	"context"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/budget"
	"github.com/golem/golem/internal/run/decide"
	"github.com/golem/golem/internal/run/evidence"
)

var errInterrupted = fault.New(fault.Cancelled, "the run was interrupted")

// giveUp ends the run on a decision that could not be had.
func (r *run) giveUp(ctx context.Context, err error) {
	switch {
	case ctx.Err() != nil:
		r.end(evidence.Stopped, evidence.OnUser, errInterrupted)
	case fault.Is(err, decide.BadReply) || fault.Is(err, fault.BadArgument):
		r.end(evidence.BadReply, evidence.OnModel, err)
	case fault.Is(err, budget.Exceeded):
		r.end(evidence.OverBudget, evidence.OnUser, err)
	default:
		r.end(evidence.ProviderFailed, evidence.OnProvider, err)
	}
}

// lose ends the run at a limit. The body is to blame if failed actions took most of the time or the choices.
func (r *run) lose(ending evidence.Ending, format string, args ...any) {
	blame := evidence.OnModel
	if t := r.log.Tally(); 2*t.FailedMS > t.GameMS || 2*t.FailedActions > t.Choices {
		blame = evidence.OnBody
	}
	r.end(ending, blame, fault.New(fault.Code(ending), format, args...))
}

// end keeps the first ending that it is given.
func (r *run) end(ending evidence.Ending, blame evidence.Blame, err error) {
	if r.over() {
		return
	}
	if r.outcome = (evidence.Outcome{Ending: ending, Blame: blame}); err != nil {
		r.outcome.Error = fault.From(err)
	}
}

func (r *run) over() bool { return r.outcome.Ending != "" }
