package host

import (
	"context"
	"slices"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/agent"
	"github.com/golem/golem/internal/mind/budget"
	"github.com/golem/golem/internal/mind/compact"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/settings"
)

const (
	// A compaction leaves 1/shrinkage of the threshold, with keptRecent messages as they were.
	shrinkage  = 4
	keptRecent = 6
	// maxEarlier is how many of the messages that were compacted away are kept for people to read.
	maxEarlier = 500
)

// minds are the models of one turn, which share its budget.
type minds struct{ player, summariser llm.Model }

// openMinds reads the home's files afresh, so a change to them counts from the next turn.
func (h *Host) openMinds(ctx context.Context, key string) (m minds, err error) {
	server, err := settings.LoadServer(h.config.Home)
	if err != nil {
		return m, err
	}
	catalog, err := models.Load(h.config.Home)
	if err != nil {
		return m, err
	}
	entry, err := catalog.Find(key)
	if err != nil {
		return m, err
	}
	run := budget.New(h.config.Home, server.Budget).Run()
	open := func(entry *models.Model) (llm.Model, error) {
		model, err := h.config.OpenModel(ctx, entry, server.RequestTimeout)
		return run.Meter(model, entry), err
	}
	if m.player, err = open(entry); err != nil || catalog.Compact == catalog.Default {
		return minds{m.player, m.player}, err
	}
	m.summariser, err = open(catalog.Compact)
	return m, err
}

// CheckModel says why a conversation could not use the model with a key of models.json. It calls none.
func (h *Host) CheckModel(ctx context.Context, key string) error {
	_, err := h.openMinds(ctx, key)
	return err
}

// Spending returns what every model of the home has cost today, and the limits.
func (h *Host) Spending() (today budget.Spend, limits settings.Budget, err error) {
	server, err := settings.LoadServer(h.config.Home)
	if err != nil {
		return today, limits, err
	}
	today, err = budget.New(h.config.Home, server.Budget).Today()
	return today, server.Budget, err
}

// compact summarises a history that has reached the threshold, and reports whether that made it shorter. It
// runs within a turn, so nothing else changes the history.
func (c *Conversation) compact(ctx context.Context, summariser llm.Model, thresholdTokens int) bool {
	before := c.messages()
	after, err := compact.Auto(ctx, summariser, before, thresholdTokens, compact.Options{TargetTokens: thresholdTokens / shrinkage, KeepRecent: keptRecent})
	if err != nil && ctx.Err() == nil {
		c.hear(agent.Event{Kind: agent.Warning, Text: fault.From(err).Line()})
	}
	if compact.Estimate(after) == compact.Estimate(before) {
		return false
	}
	c.update(func() {
		for _, m := range before[:len(before)-len(after)+1] {
			m.Images, m.Native = nil, nil
			c.earlier = append(c.earlier, m)
		}
		c.earlier = slices.Clone(c.earlier[max(0, len(c.earlier)-maxEarlier):])
		c.history = slices.Concat(after, c.history[len(before):])
	})
	return true
}
