package host

import (
	"context"
	"fmt"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/auth"
	"github.com/golem/golem/internal/mind/watch"
	"github.com/golem/golem/internal/tools/player"
)

const (
	// firstBackOff is just over the four seconds for which Bukkit's servers refuse a second login.
	firstBackOff = 5 * time.Second
	maxBackOff   = 2 * time.Minute
	maxRejoins   = 10
	// steadyTicks is how long a connection must last for its loss to start the back-off afresh.
	steadyTicks = 5 * 60 * bot.TicksPerSecond
)

// lost deals with the end of a connection, unless that was asked for. The model hears of the first loss in
// a row and of the last, so a server that kicks at every join cannot run up a bill.
func (s *session) lost(body *player.Body) {
	if s.followTransfer(body) {
		return
	}
	var (
		steady, unasked, first bool
		rejoin                 func(back func())
	)
	body.Do(func() { steady = body.Ticks >= steadyTicks })
	s.locked(func() {
		if unasked = s.body == body && s.target != nil; steady {
			s.drops = 0
		}
		if first = s.drops == 0; unasked && s.dog.Config().Reconnect && body.StepWorld == nil && !bot.Unwelcome(body.Err()) {
			rejoin = s.beginRejoining()
		}
	})
	switch {
	case !unasked:
	case rejoin == nil:
		s.giveUp(body.Err())
	case first:
		s.tell(fmt.Sprintf("%v. Golem is joining again by itself.", body.Err()))
		rejoin(func() { s.tell("back on " + body.Address().String() + ". A job that was running has ended.") })
	default:
		rejoin(func() {})
	}
	s.changed()
}

// followTransfer reports whether the session is on the server that the last has sent it to. Its target
// stays as it was, so a later rejoin starts from there. Each counts as a drop, which ends a circle of them.
func (s *session) followTransfer(body *player.Body) bool {
	transfer := bot.Transferred(body.Err())
	if transfer == nil {
		return false
	}
	var (
		steady bool
		target *player.Target
	)
	ctx, cancel := context.WithCancel(s.host.life)
	defer cancel()
	body.Do(func() { steady = body.Ticks >= steadyTicks })
	s.locked(func() {
		if steady {
			s.drops = 0
		}
		if s.body == body && s.drops < maxRejoins {
			target, s.endRejoin = s.target, cancel
			s.drops++
		}
	})
	if target == nil {
		return false
	}
	next, err := s.connect(ctx, *target, transfer)
	if err != nil {
		s.host.config.Log.Info("could not follow a transfer", "session", s.name, "error", err)
		return false
	}
	s.tell("the server has sent the player on to " + next.Address().String() + ". A job that was running has ended.")
	return true
}

// beginRejoining runs under the lock, and returns the work of joining the target with back-off.
func (s *session) beginRejoining() (rejoin func(back func())) {
	ctx, cancel := context.WithCancel(s.host.life)
	s.endRejoin = cancel
	target := *s.target
	return func(back func()) {
		defer cancel()
		err := error(fault.New(bot.Disconnected, "%s keeps ending the connection", target.Address))
		for wait, more := s.backOff(); more && !bot.Unwelcome(err) && !fault.Is(err, auth.Refused); wait, more = s.backOff() {
			select {
			case <-time.After(wait):
			case <-ctx.Done():
				return
			}
			if _, err = s.connect(ctx, target, nil); err == nil {
				back()
			}
			if err == nil || ctx.Err() != nil {
				return
			}
			s.host.config.Log.Info("could not join again", "session", s.name, "error", err)
		}
		s.giveUp(fmt.Errorf("gave up joining again: %w", err))
		s.changed()
	}
}

func (s *session) backOff() (wait time.Duration, more bool) {
	s.locked(func() {
		wait, more = min(firstBackOff<<min(s.drops, maxRejoins), maxBackOff), s.drops < maxRejoins
		s.drops++
	})
	return wait, more
}

// stopRejoining runs under the lock.
func (s *session) stopRejoining() {
	if s.endRejoin != nil {
		s.endRejoin()
	}
	if s.body == nil || s.body.Err() != nil {
		s.target = nil
	}
}

func (s *session) giveUp(err error) {
	s.tell(fault.From(err).Line())
	s.locked(s.stopRejoining)
}

// tell raises an alarm about the connection at once, since no ticks pass without one.
func (s *session) tell(text string) {
	s.dog.Hear(watch.Event{Kind: watch.Disconnect, Text: text})
	if alarm, due := s.dog.Flush(); due {
		s.raise(alarm)
	}
}

// Rejoining reports whether a session has lost its connection and is trying to get it back.
func (h *Host) Rejoining(name string) (trying bool) {
	if s := h.find(name); s != nil {
		s.locked(func() { trying = s.target != nil && (s.body == nil || s.body.Err() != nil) })
	}
	return trying
}
