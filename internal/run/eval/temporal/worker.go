package temporal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/activity"
	sdk "go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/eval"
)

// Each names a workflow and its activity.
const (
	checkName = "golem.check"
	trialName = "golem.trial"
)

// The types of failure.
const (
	// faultType has a fault.Error as its details.
	faultType = "fault"
	// unfinishedType has the eval.Delivery of a run that was cut short. As a failure, it lets the order be given again.
	unfinishedType = "unfinished"
	// leftType is from a worker that was told to stop.
	leftType = "left"
)

const (
	// maxAttempts keeps a trial that crashes its worker from crashing them all.
	maxAttempts = 5
	// beats is how many heartbeats fit into the evaluation's patience.
	beats = 5
	// stopTimeout is for the trials to leave their worlds, and for an official server to save.
	stopTimeout = time.Minute
)

// carry is the workflow. Only the loss of a worker is tried again, since each attempt costs money.
func carry(ctx workflow.Context, o eval.Order, patience time.Duration) (delivery eval.Delivery, err error) {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		// Temporal demands a limit, though a trial ends by its task's and a lost one by its silence.
		StartToCloseTimeout: 7 * 24 * time.Hour,
		HeartbeatTimeout:    patience,
		RetryPolicy:         &sdk.RetryPolicy{MaximumAttempts: maxAttempts},
	})
	name := workflow.GetInfo(ctx).WorkflowType.Name
	err = workflow.ExecuteActivity(ctx, name, o).Get(ctx, &delivery)
	if err == nil && name == trialName && !delivery.Ending.Final() {
		err = sdk.NewNonRetryableApplicationError(string(delivery.Ending), unfinishedType, nil, delivery)
	}
	return delivery, err
}

// play is the work of an activity.
type play func(context.Context, eval.Order) (eval.Delivery, error)

func (c *cluster) Serve(ctx context.Context, w *eval.Worker, parallel int) error {
	// A workflow that stuck to a lost worker would wait for it, and these are too short to be worth keeping.
	worker.SetStickyWorkflowCacheSize(0)
	serving, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	for _, line := range []struct {
		queue, name string
		do          play
	}{
		{c.checks(), checkName, func(ctx context.Context, o eval.Order) (eval.Delivery, error) {
			return eval.Delivery{}, w.Check(ctx, o)
		}},
		{c.queue.Name, trialName, w.Deliver},
	} {
		poller := worker.New(c.client, line.queue, worker.Options{
			MaxConcurrentActivityExecutionSize: parallel,
			DisableEagerActivities:             true, // which would jump the queue
			WorkerStopTimeout:                  stopTimeout,
			OnFatalError:                       fail,
		})
		poller.RegisterWorkflowWithOptions(carry, workflow.RegisterOptions{Name: line.name})
		poller.RegisterActivityWithOptions(c.activity(serving, line.do), activity.RegisterOptions{Name: line.name})
		if err := poller.Start(); err != nil {
			return fault.New(fault.Failed, "Temporal at %s: %w", c.queue.Address, err)
		}
		defer poller.Stop()
	}
	if <-serving.Done(); ctx.Err() == nil {
		return context.Cause(serving)
	}
	return nil
}

// activity adds the heartbeats, and hands the order back when serving ends.
func (c *cluster) activity(serving context.Context, do play) play {
	return func(ctx context.Context, o eval.Order) (eval.Delivery, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(serving, cancel)()
		go func() {
			c.beat(ctx)
			cancel()
		}()
		delivery, err := do(ctx, o)
		switch {
		case err == nil:
			return delivery, nil
		case ctx.Err() != nil:
			return delivery, sdk.NewApplicationErrorWithOptions("the worker has left the order", leftType, sdk.ApplicationErrorOptions{Category: sdk.ApplicationErrorCategoryBenign})
		}
		host, _ := os.Hostname() // the process's number will do
		refusal := fault.From(fmt.Errorf("on the worker %d@%s, %w", os.Getpid(), host, err))
		return delivery, sdk.NewNonRetryableApplicationError(refusal.Message, faultType, nil, refusal)
	}
}

// beat returns once the order is no longer this worker's. The SDK's own heartbeat would either hear of that late,
// or give up a trial for one slow answer.
func (c *cluster) beat(ctx context.Context) {
	info := activity.GetInfo(ctx)
	ticks := time.Tick(info.HeartbeatTimeout / beats)
	for heard := time.Now(); time.Since(heard) < info.HeartbeatTimeout; {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
		bounded, cancel := context.WithTimeout(ctx, info.HeartbeatTimeout)
		err := c.client.RecordActivityHeartbeat(bounded, info.TaskToken)
		cancel()
		if _, gone := errors.AsType[*serviceerror.NotFound](err); gone || sdk.IsCanceledError(err) {
			return
		} else if err == nil {
			heard = time.Now()
		}
	}
}
