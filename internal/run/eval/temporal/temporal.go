// Package temporal carries an evaluation's orders to its workers through a Temporal server.
//
// Each order is a workflow of one activity, named after the evaluation, the trial and the round. The server
// keeps one workflow under a name and takes one result for an activity, so a trial has one answer however many
// workers have begun it, and an evaluation that was killed finds its orders again. Only the order, the run's name
// and failures pass through the server: keys stay with the workers, and the evidence goes to the store.
package temporal

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	sdk "go.temporal.io/sdk/temporal"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/eval"
)

// keyVariable holds the key of a server that demands one. With it, the connection uses TLS.
const keyVariable = "TEMPORAL_API_KEY"

// callTimeout bounds the calls that someone is waiting for: the first, and those after an interruption.
const callTimeout = 10 * time.Second

type cluster struct {
	client client.Client
	queue  eval.Queue
}

// Dial is an eval.Dial.
func Dial(ctx context.Context, queue eval.Queue, logger *slog.Logger) (eval.Cluster, error) {
	options := client.Options{HostPort: queue.Address, Namespace: queue.Namespace, Logger: log.NewStructuredLogger(logger)}
	if key := os.Getenv(keyVariable); key != "" {
		options.Credentials = client.NewAPIKeyStaticCredentials(key)
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	c, err := client.DialContext(ctx, options)
	if err != nil {
		return nil, fault.New(fault.Failed, "Temporal at %s cannot be used: %w", queue.Address, err).
			WithHint("check --temporal and %s, or start a server with `temporal server start-dev`", keyVariable)
	}
	return &cluster{c, queue}, nil
}

func (c *cluster) Close() { c.client.Close() }

// checks is a queue of its own, so that a check does not wait behind hours of trials.
func (c *cluster) checks() string { return c.queue.Name + ".checks" }

func (c *cluster) Check(ctx context.Context, o eval.Order) error {
	_, err := c.order(ctx, checkName, c.checks(), fmt.Sprintf("%s/check/%s", o.Eval, rand.Text()), o)
	return err
}

func (c *cluster) Play(ctx context.Context, o eval.Order) (string, error) {
	return c.order(ctx, trialName, c.queue.Name, fmt.Sprintf("%s/%s/%d", o.Eval, o.ID(), o.Round), o)
}

// order starts a workflow, or finds the one that has the ID and has not failed, and waits for it.
func (c *cluster) order(ctx context.Context, name, queue, id string, o eval.Order) (string, error) {
	var delivery eval.Delivery
	workflow, err := c.client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: id, TaskQueue: queue,
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
		WorkflowIDReusePolicy:    enums.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE_FAILED_ONLY,
	}, name, o, c.queue.Patience)
	if err == nil {
		err = workflow.Get(ctx, &delivery)
	}
	if err == nil {
		return delivery.Run, nil
	} else if ctx.Err() != nil {
		c.withdraw(id)
		return "", ctx.Err()
	}
	var refusal fault.Error
	switch failure, _ := errors.AsType[*sdk.ApplicationError](err); {
	case sdk.IsTimeoutError(err), failure != nil && failure.Type() == leftType:
		return "", fault.New(fault.Timeout, "its worker was lost %d times", maxAttempts).WithHint("see the workers' logs, or raise --patience")
	case failure != nil && failure.Type() == unfinishedType && failure.Details(&delivery) == nil:
		return delivery.Run, nil
	case failure != nil && failure.Type() == faultType && failure.Details(&refusal) == nil:
		return "", &refusal
	}
	return "", fault.New(fault.Failed, "Temporal at %s: %w", c.queue.Address, err)
}

// withdraw terminates, which unlike cancelling needs no worker. One that plays the order hears of it at its next heartbeat.
func (c *cluster) withdraw(id string) {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	_ = c.client.TerminateWorkflow(ctx, id, "", "the evaluation has stopped") // if it goes on, it keeps to the budget and is found again
}
