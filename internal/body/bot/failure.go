package bot

import "github.com/golem/golem/internal/fault"

// Why a task was stopped, besides fault.Cancelled.
const (
	Died         fault.Code = "died"
	WorldChanged fault.Code = "world_changed"
	// Disconnected is the code of every end of a connection that had reached play.
	Disconnected fault.Code = "disconnected"
)

// Rejected means that the server turned the player away. Joining can also fail with fault.Timeout,
// proto.Unreachable, proto.NotMinecraft and data.UnsupportedVersion.
const Rejected fault.Code = "rejected"

// OutOfReach means that a block or entity is too far away, or hidden behind a block.
const OutOfReach fault.Code = "out_of_reach"

// Stopped reports whether err means that the task was cancelled, or has lost its life, its world or
// its connection. Such an error is passed up, where any other might be worth another try.
func Stopped(err error) bool {
	return fault.Is(err, fault.Cancelled) || fault.Is(err, Died) || fault.Is(err, WorldChanged) || fault.Is(err, Disconnected)
}

func cancelled(job, why string) error {
	return fault.New(fault.Cancelled, "%s was cancelled%s", job, why)
}
