package host

import (
	"cmp"
	"context"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mind/memory"
	"github.com/golem/golem/internal/tools/player"
)

// Connect implements [player.Sessions]. The session keeps its bot until the new one has joined, and for
// good if that is the same player on the same server.
func (h *Host) Connect(ctx context.Context, name string, target player.Target) (*player.Body, error) {
	s, err := h.session(name)
	if err != nil {
		return nil, err
	}
	s.locked(func() {
		s.stopRejoining()
		s.drops, target.Account = 0, cmp.Or(target.Account, s.account)
	})
	body, err := s.connect(ctx, target, nil)
	if err == nil {
		s.armIfAutomatic()
	}
	return body, err
}

func (s *session) armIfAutomatic() {
	if s.dog.Config().AutoArm {
		s.dog.Arm()
	}
}

// Disconnect implements [player.Sessions]. It also ends any attempt to join.
func (h *Host) Disconnect(name string) (left *player.Body) {
	s := h.find(name)
	if s == nil {
		return nil
	}
	var (
		body *player.Body
		held *seat
	)
	s.locked(func() {
		s.stopRejoining()
		s.endStay()
		s.stay, s.endStay = context.WithCancel(context.Background())
		body, held, s.target = s.body, s.seat, nil
	})
	s.dog.Disarm()
	if body != nil && body.Err() == nil {
		left = body
		body.Close()
		held.leave()
	}
	s.changed()
	return left
}

// connect joins the target or, given a transfer, where the target has sent the player.
func (s *session) connect(ctx context.Context, target player.Target, transfer *bot.Transfer) (*player.Body, error) {
	h := s.host
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var stay context.Context
	s.locked(func() { stay = s.stay })
	defer context.AfterFunc(stay, cancel)()
	defer context.AfterFunc(h.life, cancel)()
	select {
	case s.joining <- struct{}{}:
		defer func() { <-s.joining }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}

	config, err := h.identify(ctx, target.Account)
	if err != nil {
		return nil, err
	}
	config.Transfer = transfer
	address, err := h.locate(ctx, target.Address)
	if err != nil {
		return nil, err
	}
	old, taken := s.body, newSeat(h.config.Home, address, config.Name) // only who is joining can change s.body
	if old != nil && old.Err() != nil {
		s.seat.leave() // sooner than the bot's goroutine might
	} else if old != nil && s.seat.isSameAs(taken) {
		return old, nil
	}
	if h.config.Lockstep == nil {
		if err := taken.take(s.name); err != nil {
			return nil, err
		}
	}
	body, err := s.join(ctx, address, target.Version, config)
	if err != nil {
		taken.leave()
		return nil, err
	}
	wanted := false
	s.locked(func() {
		if wanted = stay.Err() == nil; wanted {
			s.body, s.seat, s.target = body, taken, &target
		}
	})
	if !wanted || !h.spawn(func() { s.live(body, taken) }) {
		body.Close()
		taken.leave()
		return nil, fault.New(fault.Cancelled, "joining %s was called off", address)
	}
	if old != nil {
		old.Close()
	}
	s.changed()
	return body, nil
}

func (h *Host) locate(ctx context.Context, typed string) (proto.Address, error) {
	if h.config.Lockstep != nil {
		return proto.Address{}, nil
	}
	return h.config.Dialer.Locate(ctx, typed)
}

func (s *session) join(ctx context.Context, address proto.Address, version string, config bot.Config) (body *player.Body, err error) {
	h, current := s.host, s.host.Settings()
	config.ViewDistance, config.Log = current.ViewDistance, h.config.Log.With("bot", config.Name)
	body = &player.Body{Settings: h.Settings, Memory: func() memory.Tree { return h.Memory(s.name) }, Assets: h.assets, Read: s.read}
	if world := h.config.Lockstep; world != nil {
		body.StepWorld = world.Step
		body.Bot, err = world.Join(ctx, config, 0)
	} else {
		body.Bot, err = bot.Connect(ctx, h.config.Dialer, address.String(), strings.TrimSpace(version), config)
	}
	if err != nil {
		return nil, err
	}
	body.Do(func() { s.attend(body) })
	h.config.Log.Info("joined", "session", s.name, "server", address, "as", config.Name)
	return body, nil
}

// live keeps a bot going until it leaves or the host closes.
func (s *session) live(body *player.Body, held *seat) {
	life := s.host.life
	if body.StepWorld == nil {
		_ = body.Run(life) // which Err returns too
	} else {
		select {
		case <-body.Done():
		case <-life.Done():
			body.Close()
		}
	}
	held.leave()
	s.host.config.Log.Info("left", "session", s.name, "reason", body.Err())
	if life.Err() == nil {
		s.lost(body)
	}
}
