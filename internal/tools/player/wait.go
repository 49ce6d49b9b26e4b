package player

import (
	"context"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mind/tool"
)

// progressPause is how often a waiting call looks for news of its job. It hears of the end at once.
const progressPause = time.Second / 2

const (
	// startTicks is how long endless work is watched, so that a start that fails is an answer.
	startTicks = 5
	// unwindTime bounds the wait for cancelled work, which needs a tick or two.
	unwindTime = time.Second
)

// await returns when the job ends or the caller can wait no longer. Meanwhile it passes on the progress.
func (b *Body) await(ctx context.Context, call *tool.Call, job *bot.Job) {
	var reported tool.Progress
	b.until(ctx, call.Due(), job, progressPause, func() bool {
		if progress := job.Status().Progress; progress != reported.Message {
			reported = tool.Progress{Done: reported.Done + 1, Message: progress}
			call.Report(reported)
		}
		return false
	})
}

func (b *Body) awaitStart(ctx context.Context, call *tool.Call, job *bot.Job) {
	b.until(ctx, call.Due(), job, bot.TickLength, func() bool { return job.Status().Ticks >= startTicks })
}

// cancel ends jobs, and returns once the body is at rest, even if the context has ended.
func (b *Body) cancel(ctx context.Context, jobs ...*bot.Job) {
	ctx, release := context.WithTimeout(context.WithoutCancel(ctx), unwindTime)
	defer release()
	for _, job := range jobs {
		job.Cancel()
	}
	for _, job := range jobs {
		b.until(ctx, nil, job, progressPause, func() bool { return false })
	}
}

// until lets ticks pass until the job ends, the caller gives up, or enough says so, which is asked after each pause.
func (b *Body) until(ctx context.Context, due <-chan struct{}, job *bot.Job, pause time.Duration, enough func() bool) {
	for !job.Ended() && !enough() {
		if b.StepWorld != nil {
			if pause = 0; b.StepWorld(ctx) != nil {
				return
			}
		}
		select {
		case <-job.Done():
		case <-time.After(pause):
		case <-due:
			return
		case <-ctx.Done():
			return
		}
	}
}
