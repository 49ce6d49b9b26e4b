package bot

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/golem/golem/internal/fault"
)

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

// kick is the reason that a server gave for ending the connection.
type kick struct{ key, text string }

func (k kick) Error() string { return fmt.Sprintf("%.300q", k.text) }

// Plugins and proxies send the words, and not the game's key for them.
var finalKick = regexp.MustCompile(`(?i)duplicate_login|name_taken|another location|already (connected|logged|online|playing)|\bbanned|white-?listed`)

// Unwelcome reports whether err is a kick after which joining again would be wrong: a ban, the whitelist,
// or a second login under the player's name, which it would kick in turn.
func Unwelcome(err error) bool {
	k, kicked := errors.AsType[kick](err)
	return kicked && finalKick.MatchString(k.key+" "+k.text)
}

func cancelled(job, why string) error {
	return fault.New(fault.Cancelled, "%s was cancelled%s", job, why)
}
