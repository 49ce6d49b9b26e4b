package inventory

import (
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
)

// Why items could not be moved.
const (
	// Missing means that there are too few of an item.
	Missing fault.Code = "missing_item"
	// Full means that there is no room for an item.
	Full fault.Code = "no_room"
	// Refused means that the server undid or ignored the action.
	Refused fault.Code = "refused"
	// Closed means that a window was shut by the server, or for a reflex.
	Closed fault.Code = "window_closed"
	// Unreadable means that a window holds an item that could not be decoded.
	Unreadable fault.Code = "unreadable_item"
	// NotHungry means that the game lets the player eat nothing now.
	NotHungry fault.Code = "not_hungry"
)

// Lacking is the failure of having none of an item.
func Lacking(kind *data.Item) error {
	return fault.New(Missing, "there is no %s in the inventory", kind.Name).WithHint("get some with mc_obtain")
}

// NoRoom is the failure of an inventory that is too full for an item.
func NoRoom(kind *data.Item) error {
	return fault.New(Full, "the inventory has no room for %s", kind.Name).
		WithHint("toss something with mc_act, or put it in a chest with mc_container")
}

// Refusal is the failure of an action that the server kept undoing, such as "craft stick".
func Refusal(action string) error {
	return fault.New(Refused, "the server would not let the player %s", action).
		WithHint("a plugin or a rule of this server probably forbids it; trying again will not help")
}
