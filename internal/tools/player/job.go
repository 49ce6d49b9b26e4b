package player

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
)

type jobArgs struct {
	ID         int    `json:"id,omitempty" min:"1" jsonschema:"default: the latest"`
	Action     string `json:"action" enum:"wait,status,cancel" default:"wait"`
	AllChanges bool   `json:"allChanges,omitempty" jsonschema:"list every changed block"`
}

type jobReport struct {
	Job      int          `json:"job"`
	State    bot.JobState `json:"state"`
	Progress string       `json:"progress,omitempty"`
	Seconds  float64      `json:"seconds"`
	Replaced *bot.JobName `json:"replaced,omitempty"`
}

type changeReport struct {
	Changed  []changeGroup `json:"changed,omitempty"`
	Unlisted string        `json:"changedUnlisted,omitempty"`
}

func jobTool(sessions Sessions) *tool.Tool {
	spec := tool.Spec{Name: "mc_job", Description: "Wait for, check or cancel a job. Repeat wait while its state is running."}
	return newTool(sessions, spec, func(ctx context.Context, call *tool.Call, b *Body, args jobArgs) (tool.Result, error) {
		job, err := b.findJob(args.ID)
		if err != nil {
			return tool.Result{}, err
		}
		switch args.Action {
		case "wait":
			b.Do(func() { b.noteAwaited(job) })
			b.await(ctx, call, job)
		case "cancel":
			b.cancel(ctx, job)
		}
		shown := shownChanges
		if args.AllChanges {
			shown = math.MaxInt
		}
		result, err := b.report(job, shown)
		if args.Action == "cancel" && fault.Is(err, fault.Cancelled) {
			return tool.Result{Text: err.Error() + ".", Data: result.Data}, nil
		}
		return result, err
	})
}

func (b *Body) findJob(id int) (job *bot.Job, err error) {
	b.Do(func() {
		if job = b.lastJob; job == nil {
			err = fault.New(fault.NotFound, "no job has been started on this connection")
		} else if id != 0 && id != job.ID {
			if job = b.FindJob(id); job == nil {
				err = fault.New(fault.NotFound, "job %d is unknown or long past", id).WithHint("the latest is job %d", b.lastJob.ID)
			}
		}
	})
	return job, err
}

// describeJob is the answer about a job at any stage. Its error is the job's own.
func describeJob(job *bot.Job, shown int) (tool.Result, error) {
	status := job.Status()
	result, _ := status.Result.(tool.Result)
	report := jobReport{Job: job.ID, State: status.State, Seconds: seconds(status.Ticks), Replaced: status.Replaced}
	if status.State == bot.Running || status.State == bot.Suspended {
		report.State, report.Progress = bot.Running, status.Progress
		if status.State == bot.Suspended {
			report.Progress = "paused by a reflex; " + status.Progress
		}
		result = tool.Result{Text: runningText(job)}
		shown = 0 // the list comes with the end
	}
	changes := changeReport{Changed: groupChanges(status.Changes, shown)}
	if more := len(status.Changes) - shown; more > 0 && shown > 0 {
		changes.Unlisted = fmt.Sprintf("%d more positions: mc_job with allChanges lists them", more)
	}
	if status.Replaced != nil {
		result.Text += fmt.Sprintf(" This cancelled job %d (%s).", status.Replaced.ID, status.Replaced.Name)
	}
	result.Data = tool.Merged{report, result.Data, changes}
	return result, status.Err
}

func runningText(job *bot.Job) string {
	return fmt.Sprintf("%s is running as job %d. mc_job waits for it, and mc_stop ends it.", job.Name, job.ID)
}

// report is describeJob for an answer. If that cannot tell of the job's end, JobNews will.
func (b *Body) report(job *bot.Job, shown int) (result tool.Result, err error) {
	b.Do(func() {
		if b.noteAwaited(job); !job.Ended() && job == b.lastJob {
			b.unawaited = job
		}
		result, err = describeJob(job, shown)
	})
	return result, err
}

func (b *Body) noteAwaited(job *bot.Job) {
	if b.unawaited == job {
		b.unawaited = nil
	}
}

// JobNews words the end of a job that nobody was waiting for, once. A cancel is no news, being the model's
// own doing. It belongs on the bot's goroutine.
func (b *Body) JobNews() (news string, ok bool) {
	job := b.unawaited
	if job == nil || !job.Ended() {
		return "", false
	}
	b.unawaited = nil
	news = fmt.Sprintf("Job %d (%s) has ended: %s", job.ID, job.Name, tool.Conclude(describeJob(job, shownChanges)).ForModel())
	return news, job.Status().State != bot.Cancelled
}

func stopTool(sessions Sessions) *tool.Tool {
	spec := tool.Spec{Name: "mc_stop", Description: "Stop whatever the body is doing, and stay on the server."}
	return newTool(sessions, spec, func(ctx context.Context, _ *tool.Call, b *Body, _ noArgs) (tool.Result, error) {
		var job, reflex *bot.Job
		b.Do(func() {
			job, reflex = b.Job(), b.Reflex()
			b.Stop()
		})
		b.cancel(ctx, slices.DeleteFunc([]*bot.Job{job, reflex}, func(j *bot.Job) bool { return j == nil })...)
		if job == nil {
			return tool.Result{Text: "No job was running."}, nil
		}
		result, _ := describeJob(job, shownChanges) // its error is the cancel that was asked for
		return tool.Result{Text: fmt.Sprintf("Stopped job %d (%s).", job.ID, job.Name), Data: result.Data}, nil
	})
}

func seconds(ticks int) float64 { return tenths(float64(ticks) / bot.TicksPerSecond) }

func tenths[F float32 | float64](value F) float64 { return math.Round(float64(value)*10) / 10 }
