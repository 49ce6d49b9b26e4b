// Package budget limits the tokens and the money that models spend, in one run and in one day.
//
// A request is refused if what has been spent, with the request's own estimated size, is over a limit.
// How long a reply will be is not known, so each run may pass a limit by its last reply.
package budget

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/settings"
)

const (
	// Exceeded means that a request was not sent, since it would pass a limit.
	Exceeded fault.Code = "budget_exceeded"
	// Unpriced means that money is limited, but the model has no price.
	Unpriced fault.Code = "model_unpriced"
)

// Spend is tokens, in and out together, and what they cost. Those of an unpriced model cost nothing.
type Spend struct {
	Tokens int     `json:"tokens"`
	USD    float64 `json:"usd"`
}

// Plus returns the sum.
func (s Spend) Plus(t Spend) Spend { return Spend{s.Tokens + t.Tokens, s.USD + t.USD} }

func (s Spend) String() string {
	if s.USD == 0 {
		return fmt.Sprintf("%d tokens", s.Tokens)
	}
	return fmt.Sprintf("%d tokens and $%.4f", s.Tokens, s.USD)
}

// Budget is a home's limits and its account of the day, which every process of that home shares. It is
// safe for concurrent use.
type Budget struct {
	limits settings.Budget
	ledger ledger
}

// New touches no file.
func New(home string, limits settings.Budget) *Budget {
	return &Budget{limits: limits, ledger: ledger{home: home}}
}

// Today returns what the home has spent since local midnight.
func (b *Budget) Today() (Spend, error) { return b.ledger.today() }

// Run starts the account of one run.
func (b *Budget) Run() *Run { return &Run{budget: b} }

// Resume is [Budget.Run] for a run that another process has begun.
func (b *Budget) Resume(spent Spend) *Run { return &Run{budget: b, spent: spent} }

// Pool is a further allowance, on which several runs draw. It must be safe for concurrent use.
type Pool interface {
	// Admit refuses a request to a model, whose input will cost about so much.
	Admit(entry *models.Model, next Spend) error
	Charge(Spend)
}

// RunIn is [Budget.Run] for a run that must also keep within a pool.
func (b *Budget) RunIn(pool Pool) *Run { return &Run{budget: b, pool: pool} }

// Run is the account of one run, over all the models that it uses. It is safe for concurrent use.
type Run struct {
	budget *Budget
	pool   Pool
	mu     sync.Mutex
	spent  Spend
}

// Spent returns what the run has spent so far.
func (r *Run) Spent() Spend {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.spent
}

// Meter returns the model with its requests charged to the run and the day. The entry gives its price.
func (r *Run) Meter(model llm.Model, entry *models.Model) llm.Model {
	return &metered{run: r, model: model, entry: entry}
}

// Admit refuses a request of so many tokens, for a model that is no [llm.Model] and so has no [Run.Meter].
func (r *Run) Admit(entry *models.Model, input int) error {
	m := metered{run: r, entry: entry}
	return m.admit(m.cost(input, 0))
}

// Charge enters the reply to a request that [Run.Admit] has let pass.
func (r *Run) Charge(entry *models.Model, usage llm.Usage) error {
	m := metered{run: r, entry: entry}
	return m.charge(m.cost(max(usage.Input, 0), max(usage.Output, 0)))
}

type metered struct {
	run   *Run
	model llm.Model
	entry *models.Model
}

func (m *metered) Complete(ctx context.Context, req llm.Request, stream func(llm.Delta)) (llm.Reply, error) {
	input := req.EstimateTokens()
	if err := m.run.Admit(m.entry, input); err != nil {
		return llm.Reply{}, err
	}
	var streamed []byte
	reply, err := m.model.Complete(ctx, req, func(d llm.Delta) {
		if streamed = append(streamed, d.Text+d.Reasoning...); stream != nil {
			stream(d)
		}
	})
	usage := reply.Usage
	switch {
	case err != nil && len(streamed) == 0 && !fault.Is(err, llm.CutShort):
		return reply, err
	case usage.Input+usage.Output <= 0:
		// A reply that broke off is billed too, and some servers give no count.
		written := llm.Message{Text: string(streamed), Calls: reply.Message.Calls}
		usage = llm.Usage{Input: input, Output: llm.Request{Messages: []llm.Message{written}}.EstimateTokens()}
	}
	if unrecorded := m.run.Charge(m.entry, usage); unrecorded != nil {
		return llm.Reply{}, errors.Join(unrecorded, err)
	}
	return reply, err
}

func (m *metered) cost(input, output int) Spend {
	cost := Spend{Tokens: input + output}
	if m.entry.Price != nil {
		cost.USD = m.entry.Price.Cost(input, output)
	}
	return cost
}

func (m *metered) admit(next Spend) error {
	b := m.run.budget
	if err := CheckPrice(m.entry, max(b.limits.Run.USD, b.limits.Day.USD)); err != nil {
		return err
	}
	if pool := m.run.pool; pool != nil {
		if err := pool.Admit(m.entry, next); err != nil {
			return err
		}
	}
	if err := within("run", b.limits.Run, m.run.Spent(), next, "ask for less at once"); err != nil || !b.limitsDay() {
		return err
	}
	today, err := b.Today()
	if err != nil {
		return err
	}
	return within("day", b.limits.Day, today, next, "wait until midnight")
}

// CheckPrice refuses a model that a limit in dollars could not count. Zero is no limit.
func CheckPrice(entry *models.Model, limit float64) error {
	if entry.Price != nil || limit == 0 {
		return nil
	}
	return fault.New(Unpriced, "a money budget is set, but model %s has no price", entry.Key).
		WithHint(`give it "price": {"input": N, "output": N} in %s, in dollars a million tokens (0 for a local model)`, models.FileName)
}

func within(period string, limit settings.Spend, spent, next Spend, remedy string) error {
	var unit, amount string
	switch after := spent.Plus(next); {
	case limit.Tokens > 0 && after.Tokens > limit.Tokens:
		unit, amount = "tokens", fmt.Sprintf("%d tokens", limit.Tokens)
	case limit.USD > 0 && after.USD > limit.USD:
		unit, amount = "usd", fmt.Sprintf("$%g", limit.USD)
	default:
		return nil
	}
	return fault.New(Exceeded, "stopped at the budget of %s a %s: %v are spent, and the next request needs about %v", amount, period, spent, next).
		WithHint("%s, or raise budget.%s.%s in %s", remedy, period, unit, settings.ServerFile)
}

// charge fails only if a limit depends on the day's account, so a read-only home works without one.
func (m *metered) charge(cost Spend) error {
	r := m.run
	r.mu.Lock()
	r.spent = r.spent.Plus(cost)
	r.mu.Unlock()
	if r.pool != nil {
		r.pool.Charge(cost)
	}
	if err := r.budget.ledger.add(cost); err != nil && r.budget.limitsDay() {
		return err
	}
	return nil
}

func (b *Budget) limitsDay() bool { return b.limits.Day != settings.Spend{} }
