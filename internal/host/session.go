package host

import (
	"context"
	"maps"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/reflex"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/tools/player"
	"github.com/golem/golem/internal/workspace"
)

// MaxSessions bounds the bots of one host.
const MaxSessions = 1024

var humanNeck = physics.Neck{MaxSpeed: 240, MaxAccel: 960}

// session is the place of one bot. The host's lock guards it.
type session struct {
	body       *player.Body
	seat       *seat
	connecting bool
	// notify is set when a conversation owns the session.
	notify func(source, text string)
}

// Body implements [player.Sessions].
func (h *Host) Body(name string) (body *player.Body) {
	h.locked(func() {
		if s := h.sessions[name]; s != nil {
			body = s.body
		}
	})
	return body
}

// Connect implements [player.Sessions]. The session keeps its bot until the new one has joined, and for
// good if that is the same player on the same server.
func (h *Host) Connect(ctx context.Context, name string, target player.Target) (*player.Body, error) {
	if err := bot.CheckName(target.Account); err != nil {
		return nil, err
	}
	s, err := h.beginConnecting(name)
	if err != nil {
		return nil, err
	}
	defer h.running.Done()
	defer h.locked(func() { s.connecting = false })
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(h.life, cancel)()

	address, err := h.locate(ctx, target.Address)
	if err != nil {
		return nil, err
	}
	old, taken := s.body, newSeat(h.config.Home, address, target.Account) // only this call can change s.body
	if old != nil && old.Err() != nil {
		s.seat.leave() // sooner than the bot's goroutine might
	} else if old != nil && s.seat.isSameAs(taken) {
		return old, nil
	}
	if h.config.Lockstep == nil {
		if err := taken.take(name); err != nil {
			return nil, err
		}
	}
	body, err := h.join(ctx, address, target)
	if err != nil {
		taken.leave()
		return nil, err
	}
	if old != nil {
		old.Close()
	}
	h.locked(func() {
		s.body, s.seat = body, taken
		if notify := s.notify; notify != nil {
			body.LeftRunning = func(job *bot.Job) { go h.announce(job, notify) }
		}
	})
	h.running.Go(func() {
		defer taken.leave()
		h.live(body)
	})
	return body, nil
}

func (h *Host) beginConnecting(name string) (*session, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	s, err := h.session(name)
	switch {
	case err != nil:
		return nil, err
	case h.life.Err() != nil:
		return nil, fault.New(fault.Cancelled, "Golem is shutting down")
	case s.connecting:
		return nil, fault.New(fault.Busy, "this session is already joining a server").WithHint("wait for that call's answer")
	}
	s.connecting = true
	h.running.Add(1)
	return s, nil
}

// session finds or makes one, under the lock. Those whose bots have left give way when there is no room.
func (h *Host) session(name string) (*session, error) {
	if s := h.sessions[name]; s != nil {
		return s, nil
	}
	if len(h.sessions) >= MaxSessions {
		maps.DeleteFunc(h.sessions, func(_ string, s *session) bool {
			return !s.connecting && s.notify == nil && (s.body == nil || s.body.Err() != nil)
		})
	}
	if len(h.sessions) >= MaxSessions {
		return nil, fault.New(fault.Busy, "there are already %d sessions", MaxSessions).WithHint("end one with mc_disconnect")
	}
	h.sessions[name] = &session{}
	return h.sessions[name], nil
}

func (h *Host) locate(ctx context.Context, typed string) (proto.Address, error) {
	if h.config.Lockstep != nil {
		return proto.Address{}, nil
	}
	return h.config.Dialer.Locate(ctx, typed)
}

func (h *Host) join(ctx context.Context, address proto.Address, target player.Target) (body *player.Body, err error) {
	config := bot.Config{Name: target.Account, ViewDistance: h.Settings.ViewDistance, Log: h.config.Log.With("bot", target.Account)}
	if h.Settings.LimitTurns {
		config.Neck = humanNeck
	}
	body = &player.Body{Settings: h.Settings, Workspace: workspace.Workspace(h.config.Workspace)}
	if world := h.config.Lockstep; world != nil {
		body.StepWorld = world.Step
		body.Bot, err = world.Join(ctx, config, 0)
	} else {
		body.Bot, err = bot.Connect(ctx, h.config.Dialer, address.String(), strings.TrimSpace(target.Version), config)
	}
	if err != nil {
		return nil, err
	}
	body.Do(func() { reflex.Attach(body.Bot, h.Settings.Reflexes) })
	return body, nil
}

// live keeps a bot going until it leaves or the host closes.
func (h *Host) live(body *player.Body) {
	if body.StepWorld == nil {
		_ = body.Run(h.life) // the tools report why it ended
		return
	}
	select {
	case <-body.Done():
	case <-h.life.Done():
		body.Close()
	}
}
