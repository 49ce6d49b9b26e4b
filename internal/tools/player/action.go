package player

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mind/tool"
)

// work is what a job does. If it fails halfway, its result says what it had achieved.
type work = func(t *bot.Task) (tool.Result, error)

// deed is what a call comes to: an answer, or work.
type deed struct {
	answer tool.Result
	work   work
	// beside marks work that leaves the body alone, and so cancels no job.
	beside bool
	// endless, if set, describes work that goes on until it is stopped, so that nobody waits for it.
	endless string
}

func answer(result tool.Result) (deed, error) { return deed{answer: result}, nil }

func asJob(w work) (deed, error) { return deed{work: w}, nil }

func besideJob(w work) (deed, error) { return deed{work: w, beside: true}, nil }

func refuse(err error) (deed, error) { return deed{}, err }

// action is a tool that works on a body in the game.
type action struct {
	name string
	tool func(Sessions) *tool.Tool
	// prepare takes arguments that the gate has read.
	prepare func(*Body, json.RawMessage) (deed, error)
}

// newAction makes an action of a function that runs on the bot's goroutine.
func newAction[A any](spec tool.Spec, prepare func(*Body, A) (deed, error)) action {
	return action{
		name: spec.Name,
		tool: func(sessions Sessions) *tool.Tool {
			return newTool(sessions, spec, func(ctx context.Context, call *tool.Call, b *Body, args A) (tool.Result, error) {
				return b.perform(ctx, call, func() (deed, error) { return prepare(b, args) })
			})
		},
		prepare: func(b *Body, arguments json.RawMessage) (deed, error) {
			var args A
			if err := json.Unmarshal(arguments, &args); err != nil {
				return refuse(err)
			}
			return prepare(b, args)
		},
	}
}

// perform prepares a deed, starts its work and waits for as long as the caller can.
func (b *Body) perform(ctx context.Context, call *tool.Call, prepare func() (deed, error)) (tool.Result, error) {
	var (
		d   deed
		job *bot.Job
	)
	err := b.inGame()
	if err == nil {
		b.Do(func() {
			if d, err = prepare(); err == nil && d.work != nil {
				job = b.start(call.Tool.Name, d)
			}
		})
	}
	if job == nil {
		return d.answer, err
	}
	if d.endless != "" {
		b.awaitStart(ctx, call, job)
	} else {
		b.await(ctx, call, job)
	}
	if ctx.Err() != nil {
		b.cancel(ctx, job)
	}
	if d.beside && job.Ended() {
		status := job.Status()
		result, _ := status.Result.(tool.Result)
		return result, status.Err
	}
	result, err := b.report(job, shownChanges)
	if d.endless != "" {
		result.Text = strings.Replace(result.Text, runningText(job), d.endless+" Do not wait for it: it goes on until mc_stop or another job.", 1)
	}
	return result, err
}

func (b *Body) start(name string, d deed) *bot.Job {
	run := func(t *bot.Task) error {
		before := snapshotOf(t)
		result, err := d.work(t)
		if !d.beside {
			result.Data = tool.Merged{result.Data, before.aftermath(t)}
		}
		t.SetResult(result)
		return err
	}
	if d.beside {
		return b.Beside(name, run)
	}
	b.lastJob = b.Start(name, run)
	return b.lastJob
}
