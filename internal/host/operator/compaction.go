package operator

import (
	"context"
	"fmt"
	"slices"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/operator/chats"
	"github.com/golem/golem/internal/mind/compact"
)

func (r *run) compaction() compact.Options {
	return compact.Options{TargetTokens: r.settings.Compaction.TargetTokens, KeepRecent: r.settings.Compaction.KeepRecent}
}

// compact has the catalog's compaction model summarise a chat that the caller has claimed.
func (r *run) compact(ctx context.Context, chat *chats.Chat) (report string, err error) {
	model, err := r.open(ctx, r.catalog.Compact)
	if err != nil {
		return "", err
	}
	before := chat.Context()
	after, err := compact.Compact(ctx, model, before, r.compaction())
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("Compacted %s from about %d tokens to %d.", chat.ID, compact.Estimate(before), compact.Estimate(after)), chat.Replace(after)
}

// compactIfDue summarises what came before the request that ends a chat. The run can go on without.
func (r *run) compactIfDue(ctx context.Context, chat *chats.Chat) {
	if err := r.compactEarlier(ctx, chat); err != nil && ctx.Err() == nil {
		r.config.Log.Warn("a chat was not compacted", "chat", chat.ID, "error", fault.From(err).Line())
	}
}

func (r *run) compactEarlier(ctx context.Context, chat *chats.Chat) error {
	all, threshold := chat.Context(), r.settings.Compaction.ThresholdTokens
	earlier, request := all[:len(all)-1], all[len(all)-1:]
	if !r.settings.Compaction.Auto || compact.Estimate(earlier) < threshold {
		return nil
	}
	model, err := r.open(ctx, r.catalog.Compact)
	if err != nil {
		return err
	}
	shorter, err := compact.Auto(ctx, model, earlier, threshold, r.compaction())
	if err != nil || compact.Estimate(shorter) == compact.Estimate(earlier) {
		return err
	}
	return chat.Replace(slices.Concat(shorter, request))
}
