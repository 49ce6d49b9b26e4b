package eval

import (
	"context"
	"log/slog"
	"time"

	"github.com/golem/golem/internal/fault"
)

// Cluster carries orders from an evaluation to workers on other machines.
type Cluster interface {
	// Check is Worker.Check on any one worker.
	Check(context.Context, Order) error
	// Play is Worker.Deliver, on another worker if one is lost. An order that is being played, or has been
	// won or lost, is not played again but has the same answer. The end of the context withdraws it.
	Play(context.Context, Order) (run string, err error)
	// Serve has a worker play so many orders at once, until the context ends.
	Serve(ctx context.Context, w *Worker, parallel int) error
	Close()
}

// Queue is where the orders wait.
type Queue struct {
	Address, Namespace, Name string
	// Patience is how long a worker may be silent before its orders go to another.
	Patience time.Duration
}

// Dial connects to a cluster. Temporal's SDK takes minutes to compile, so only the program's main package
// imports it, and sets this.
var Dial = func(context.Context, Queue, *slog.Logger) (Cluster, error) {
	return nil, fault.New(fault.Failed, "this build lacks Temporal")
}
