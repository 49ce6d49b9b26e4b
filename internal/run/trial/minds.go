package trial

import (
	"cmp"
	"context"
	"math/rand/v2"
	"net/url"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/budget"
	"github.com/golem/golem/internal/mind/llm/decisions"
	"github.com/golem/golem/internal/mind/llm/provider"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/run/decide"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/settings"
)

const (
	// modelTimeout bounds a silence, unless the provider has a timeoutMs.
	modelTimeout      = 120 * time.Second
	defaultRetryPause = 2 * time.Second
)

func isBaseline(name string) bool { return name == decide.RulesName || name == decide.RandomName }

// findModels gives a baseline that chooses the rules for a planner, so that it spends nothing unasked.
func findModels(home, plannerName, chooserName string) (planner, chooser evidence.Model, err error) {
	if plannerName == "" && isBaseline(chooserName) {
		plannerName = decide.RulesName
	}
	if planner, _, err = findModel(home, plannerName, models.UsualPlanner); err == nil {
		chooser, _, err = findModel(home, chooserName, models.UsualChooser)
	}
	return planner, chooser, err
}

// findModel takes the empty name for the usual model if the home has it, and else for the home's default.
func findModel(home, name, usual string) (evidence.Model, *models.Model, error) {
	if isBaseline(name) {
		return evidence.Model{Name: name}, nil, nil
	}
	catalog, err := models.Load(home)
	if fault.Is(err, fault.NotFound) {
		return evidence.Model{}, nil, fault.From(err).WithHint("run `golem init --openrouter-key SOURCE`, or play without a model by --chooser rules")
	} else if err != nil {
		return evidence.Model{}, nil, err
	}
	entry, err := catalog.Find(cmp.Or(name, usual))
	if err != nil && name != "" {
		return evidence.Model{}, nil, err
	}
	entry = cmp.Or(entry, catalog.Default)
	address, _ := url.Parse(entry.Provider.BaseURL) // which the catalog has checked
	return evidence.Model{Name: entry.Key, Upstream: entry.Upstream, API: string(entry.Provider.Type), Host: address.Host, ReasoningLevel: entry.ReasoningLevel}, entry, nil
}

// openMinds fetches the keys of the planner and the chooser, for a run that has got so far.
func (r *run) openMinds(ctx context.Context, past evidence.Tally) error {
	account := r.means.Account
	if account == nil {
		server, err := settings.LoadServer(r.means.Home)
		if err != nil {
			return err
		}
		account = budget.New(r.means.Home, server.Budget).Resume(budget.Spend{Tokens: past.Tokens(), USD: past.USD()})
	}
	chance := rand.New(rand.NewPCG(uint64(*cmp.Or(r.config.World.Seed, new(int64))), uint64(past.Choices)))
	planner, err := r.openMind(ctx, r.config.Planner, account, chance)
	if err != nil {
		return err
	}
	var plans bool
	if r.planner, plans = planner.(decide.Planner); !plans {
		return fault.New(fault.BadArgument, "%s only picks among options, and cannot plan", r.config.Planner.Name).WithHint("give it to --chooser")
	}
	r.chooser, err = r.openMind(ctx, r.config.Chooser, account, chance)
	return err
}

func (r *run) openMind(ctx context.Context, frozen evidence.Model, account *budget.Run, chance *rand.Rand) (decide.Chooser, error) {
	switch frozen.Name {
	case decide.RulesName:
		return decide.Rules{}, nil
	case decide.RandomName:
		return decide.Random{Rand: chance}, nil
	}
	now, entry, err := findModel(r.means.Home, frozen.Name, "")
	if err != nil {
		return nil, err
	} else if now != frozen {
		return nil, fault.New(fault.BadArgument, "%s was %s when the run began, and is now %s", frozen.Name, frozen.Describe(), now.Describe()).
			WithHint("put it back in %s: a run keeps its models", models.FileName)
	}
	if err := account.Admit(entry, 0); fault.Is(err, budget.Unpriced) {
		return nil, err
	}
	caller := decide.Caller{Entry: entry, Account: account, Record: r.record, Pause: cmp.Or(r.means.RetryPause, defaultRetryPause)}
	if entry.Provider.Type == models.Decisions {
		client, err := decisions.Open(ctx, entry, cmp.Or(entry.Provider.Timeout, modelTimeout))
		return decide.Decisions{Caller: caller, Client: client}, err
	}
	model, err := provider.Open(ctx, entry, modelTimeout)
	return decide.Chat{Caller: caller, Model: model}, err
}
