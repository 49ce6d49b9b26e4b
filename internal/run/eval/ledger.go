package eval

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/budget"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/run/eval/store"
)

// What the store holds under the ID of an evaluation.
const (
	budgetKey = "budget.json"
	// spentKeys has the sum of each process that has played. Since none writes another's, they need no lock.
	spentKeys = "spent"
	// begunKeys has the name of each run from before its start, so that one which was lost is still known.
	begunKeys = "begun"
	// runKeys has the workers' evidence.
	runKeys = "runs"
)

// ledger is one process's view of the budget, which it shares with all that have played or are playing.
type ledger struct {
	store        store.Store
	eval, ownKey string

	mu          sync.Mutex
	limit       budget.Spend
	own, others budget.Spend
	// unsaved means that the store lacks some of own.
	unsaved bool
	// stale is when the others are to be read again.
	stale time.Time
}

func newLedger(s store.Store, eval string) *ledger {
	return &ledger{store: s, eval: eval, ownKey: path.Join(eval, spentKeys, randomID()+".json")}
}

func randomID() string { return strings.ToLower(rand.Text()[:12]) }

// Admit refuses a request that would pass the budget, and any request while the spending is not known.
func (l *ledger) Admit(entry *models.Model, next budget.Spend) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	err := l.save()
	if err == nil && !time.Now().Before(l.stale) {
		err = l.read(context.Background())
	}
	if err != nil {
		return fault.New(budget.Exceeded, "stopped, since the suite's spending cannot be kept: %v", err)
	} else if err := budget.CheckPrice(entry, l.limit.USD); err != nil {
		return err
	}
	spent := l.own.Plus(l.others)
	if after := spent.Plus(next); l.limit.Tokens > 0 && after.Tokens > l.limit.Tokens || l.limit.USD > 0 && after.USD > l.limit.USD {
		return fault.New(budget.Exceeded, "stopped at the suite's budget of %s: %v are spent, and the next request needs about %v", Allowance(l.limit), spent, next).
			WithHint(`raise the suite's "budget"`)
	}
	return nil
}

// Charge enters a reply.
func (l *ledger) Charge(cost budget.Spend) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.own, l.unsaved = l.own.Plus(cost), true
	_ = l.save() // the next Admit tries again, and reports it
}

func (l *ledger) save() (err error) {
	if l.unsaved {
		err = putJSON(context.Background(), l.store, l.ownKey, l.own)
		l.unsaved = err != nil
	}
	return err
}

// spent reads the store afresh. An evaluation that it does not have is a fault.NotFound.
func (l *ledger) spent(ctx context.Context) (budget.Spend, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	err := l.read(ctx)
	return l.own.Plus(l.others), err
}

func (l *ledger) read(ctx context.Context) error {
	// However many workers there are and however slow the store is, reading takes a fifth of the time at most.
	const rest = 4
	began := time.Now()
	var limit, others budget.Spend
	if err := getJSON(ctx, l.store, path.Join(l.eval, budgetKey), &limit); err != nil {
		return err
	}
	keys, err := l.store.List(ctx, path.Join(l.eval, spentKeys))
	if err != nil {
		return err
	}
	for _, key := range keys {
		if key == l.ownKey {
			continue
		}
		var theirs budget.Spend
		if err := getJSON(ctx, l.store, key, &theirs); err != nil {
			return err
		}
		others = others.Plus(theirs)
	}
	l.limit, l.others, l.stale = limit, others, time.Now().Add(rest*time.Since(began))
	return nil
}

// Allowance puts a budget into words.
func Allowance(limit budget.Spend) string {
	var parts []string
	if limit.USD > 0 {
		parts = append(parts, fmt.Sprintf("$%g", limit.USD))
	}
	if limit.Tokens > 0 {
		parts = append(parts, fmt.Sprintf("%d tokens", limit.Tokens))
	}
	return strings.Join(parts, " and ")
}

func putJSON(ctx context.Context, s store.Store, key string, value any) error {
	content, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.Put(ctx, key, content)
}

func getJSON(ctx context.Context, s store.Store, key string, target any) error {
	content, err := s.Get(ctx, key)
	if err != nil {
		return err
	} else if err := json.Unmarshal(content, target); err != nil {
		return fmt.Errorf("%s in %s is damaged: %w", key, s, err)
	}
	return nil
}
