package gateway

import (
	"context"
	"errors"
	"time"

	"github.com/golem/golem/internal/mc/proto"
)

const (
	// burst is how many frames one direction passes before the other has its turn.
	burst = 64
	// maxBacklog is how many bytes may wait for one end before the other is held back.
	maxBacklog = 1 << 20
	// A stream does not say when it has room again, so a full one is looked at this often.
	backlogPoll = 5 * time.Millisecond
	// maxStall is how long an end may leave the other held back: the game's own read timeout.
	maxStall = 30 * time.Second
)

// relay passes frames both ways until either end has closed.
func (v *visit) relay(ctx context.Context) error {
	var heldSince [2]time.Time
	for ctx.Err() == nil {
		var busy bool
		var retry <-chan time.Time
		for _, d := range [...]proto.Direction{proto.Clientbound, proto.Serverbound} {
			if !v.backedUp(d) {
				more, err := v.passBurst(d)
				if err != nil {
					return err
				}
				heldSince[d], busy = time.Time{}, busy || more
			} else if retry = time.After(backlogPoll); heldSince[d].IsZero() {
				heldSince[d] = time.Now()
			} else if time.Since(heldSince[d]) > maxStall {
				return proto.ErrBacklog
			}
		}
		if busy {
			continue
		}
		select {
		case <-v.client.Stream().Ready():
		case <-v.server.Stream().Ready():
		case <-retry:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// backedUp reports whether a direction must wait. A client that does not read gets no more completions either.
func (v *visit) backedUp(d proto.Direction) bool {
	_, to := v.ends(d)
	return to.Stream().Backlog() > maxBacklog || v.stream.Backlog() > 2*maxBacklog+proto.MaxFrame
}

func (v *visit) passBurst(d proto.Direction) (more bool, err error) {
	from, _ := v.ends(d)
	for i := 0; i < burst && !v.backedUp(d); i++ {
		f, ok, err := from.ReadFrame()
		if ok {
			err = v.handle(d, f)
		} else if _, unreadable := errors.AsType[*proto.PacketError](err); unreadable && v.codec.State(d) != proto.Login {
			err = v.pass(d) // mods raise the limits on size, and the other end may judge
		} else if err == nil {
			return false, nil
		}
		if err != nil {
			return false, err
		}
	}
	return true, nil
}

// handle deals with the frame that has just been read.
func (v *visit) handle(d proto.Direction, f proto.Frame) error {
	name, state := v.codec.Name(d, f), v.codec.State(d)
	switch {
	case state == proto.Login && d == proto.Clientbound:
		return v.serverLoggingIn(name, f)
	case state == proto.Login:
		return v.clientLoggingIn(name, f)
	case name == "finish_configuration", name == "start_configuration", name == "configuration_acknowledged":
		return v.follow(d, f)
	case name == "chat_session_update" && !v.keepsAccount():
		return nil // the server would kick the player for a key that is not valid for the UUID that it knows
	case d == proto.Clientbound && name == "login":
		v.playing = true
	case d == proto.Clientbound && name == "declare_commands":
		return v.addCommand(f)
	case d == proto.Clientbound, !v.playing:
	case name == "chat", name == "chat_command", name == "chat_command_signed", name == "tab_complete":
		return v.takeCommand(f)
	}
	return v.pass(d)
}

// pass sends on the frame that has just been read, as it came.
func (v *visit) pass(d proto.Direction) error {
	from, to := v.ends(d)
	return from.PassTo(to)
}

// follow is pass for a frame that changes the state.
func (v *visit) follow(d proto.Direction, f proto.Frame) error {
	if _, err := v.codec.Decode(d, f); err != nil {
		return err
	}
	return v.pass(d)
}
