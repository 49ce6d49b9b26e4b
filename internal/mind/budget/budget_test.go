package budget_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/budget"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/settings"
)

var (
	priced = &models.Model{Key: "p.m", Price: &models.Price{Input: 1250, Output: 6250}}
	// A request is estimated at 10 tokens, and with its reply costs 120 tokens and $0.25.
	request = llm.Request{System: strings.Repeat("x", 40)}
	reply   = llmtest.Step{Text: "hi", Usage: llm.Usage{Input: 100, Output: 20}}
)

func ask(t *testing.T, run *budget.Run, entry *models.Model, step llmtest.Step) error {
	model := llmtest.NewModel(step)
	_, err := run.Meter(model, entry).Complete(t.Context(), request, nil)
	if fault.Is(err, budget.Exceeded) && len(model.Requests()) > 0 {
		t.Error("a request over the budget was sent")
	}
	return err
}

func TestEachLimitStopsARunAndNamesItsKey(t *testing.T) {
	for key, limits := range map[string]settings.Budget{
		"budget.run.tokens": {Run: settings.Spend{Tokens: 245}},
		"budget.run.usd":    {Run: settings.Spend{USD: 0.5}},
		"budget.day.tokens": {Day: settings.Spend{Tokens: 245}},
		"budget.day.usd":    {Day: settings.Spend{USD: 0.5}},
	} {
		home := t.TempDir()
		run := budget.New(home, limits).Run()
		if first, second := ask(t, run, priced, reply), ask(t, run, priced, reply); first != nil || second != nil {
			t.Fatalf("%s: %v, %v", key, first, second)
		}
		err := ask(t, run, priced, reply)
		if !fault.Is(err, budget.Exceeded) || !strings.Contains(err.Error(), "240 tokens and $0.5000") || !strings.Contains(fault.From(err).Hint, key) {
			t.Errorf("%s: %v", key, err)
		}
		if err := ask(t, budget.New(home, limits).Run(), priced, reply); (err == nil) != strings.Contains(key, "run") {
			t.Errorf("%s, in a new run after a restart: %v", key, err)
		}
	}
}

func TestDayEndsAtMidnight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := budget.New(t.TempDir(), settings.Budget{Day: settings.Spend{Tokens: 100}})
		now := time.Now()
		midnight := time.Date(now.Year(), now.Month(), now.Day()+1, 0, 0, 0, 0, time.Local)
		first := ask(t, b.Run(), priced, reply)
		time.Sleep(time.Until(midnight) - time.Second)
		late := ask(t, b.Run(), priced, reply)
		time.Sleep(time.Second)
		if next := ask(t, b.Run(), priced, reply); first != nil || !fault.Is(late, budget.Exceeded) || next != nil {
			t.Errorf("got %v, %v, %v", first, late, next)
		}
	})
}

func TestMoneyBudgetNeedsAPrice(t *testing.T) {
	unpriced := &models.Model{Key: "p.m"}
	if err := ask(t, budget.New(t.TempDir(), settings.Budget{Day: settings.Spend{USD: 1}}).Run(), unpriced, reply); !fault.Is(err, budget.Unpriced) {
		t.Errorf("got %v", err)
	}
	if err := ask(t, budget.New(t.TempDir(), settings.Budget{Day: settings.Spend{Tokens: 999}}).Run(), unpriced, reply); err != nil {
		t.Errorf("a budget of tokens: %v", err)
	}
}

func TestReplyWithoutACountIsEstimatedAndARefusalIsFree(t *testing.T) {
	text := strings.Repeat("x", 80)
	for _, c := range []struct {
		step llmtest.Step
		want int
	}{
		{llmtest.Step{Text: text, Cut: true}, 30},
		{llmtest.Step{Text: text, Usage: llm.Usage{Input: -5}}, 30},
		{llmtest.Step{Status: 429}, 0},
	} {
		run := budget.New(t.TempDir(), settings.Budget{}).Run()
		if _ = ask(t, run, priced, c.step); run.Spent().Tokens != c.want {
			t.Errorf("%+v cost %v", c.step, run.Spent())
		}
	}
}

func TestHoldersOfOneHomeLoseNoSpend(t *testing.T) {
	home := t.TempDir()
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			if err := ask(t, budget.New(home, settings.Budget{}).Run(), priced, reply); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if today, err := budget.New(home, settings.Budget{}).Today(); err != nil || today != (budget.Spend{Tokens: 960, USD: 2}) {
		t.Errorf("got %v, %v", today, err)
	}
}

func TestBrokenAccountIsKeptAndStopsOnlyALimitedDay(t *testing.T) {
	home := t.TempDir()
	path := filepath.Join(home, budget.FileName)
	if err := os.WriteFile(path, []byte("{oops"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := ask(t, budget.New(home, settings.Budget{Day: settings.Spend{Tokens: 999}}).Run(), priced, reply); !strings.Contains(fmt.Sprint(err), budget.FileName) {
		t.Errorf("with a limit: %v", err)
	}
	if err := ask(t, budget.New(home, settings.Budget{}).Run(), priced, reply); err != nil {
		t.Errorf("without one: %v", err)
	}
	if text, _ := os.ReadFile(path); string(text) != "{oops" {
		t.Errorf("the file became %s", text)
	}
}
