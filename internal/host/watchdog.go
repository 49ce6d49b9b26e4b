package host

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/reflex"
	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mind/watch"
	"github.com/golem/golem/internal/settings"
	"github.com/golem/golem/internal/tools/player"
)

// jobSource is that of the notice that a job has ended.
const jobSource = "job"

var humanNeck = physics.Neck{MaxSpeed: 240, MaxAccel: 960}

// attend gives a new bot its reflexes and the session's watchdog, and keeps both in step with config.json.
// It runs on the bot's goroutine.
func (s *session) attend(body *player.Body) {
	var applied *settings.Player
	reflexes := reflex.Attach(body.Bot, reflex.Config{})
	follow := func() {
		if current := s.host.Settings(); current != applied {
			applied, body.Neck = current, physics.Neck{}
			if current.LimitTurns {
				body.Neck = humanNeck
			}
			reflexes.Configure(current.Reflexes)
			_, _ = s.configureDog(nil, false) // the changes were valid when they were made
		}
	}
	follow()
	s.dog.SetName(body.Self.Name)
	body.Watch(func() {
		if body.Ticks%bot.TicksPerSecond == 0 {
			follow()
		}
		body.Sense(s.dog)
		if alarm, due := s.dog.Advance(bot.TickLength); due {
			s.raise(alarm)
		}
		if news, ok := body.JobNews(); ok {
			s.inbox.Post(jobSource, news)
		}
	})
}

// raise wakes the agent, or reaches it at its next step. A session that has been told to leave stays quiet.
func (s *session) raise(alarm watch.Alarm) {
	s.locked(func() {
		if s.target != nil {
			s.authority.hear(alarm.Events...)
			s.inbox.Post(watch.Source, alarm.Text())
		}
	})
	s.host.config.Log.Info("wake", "session", s.name, "kind", alarm.Events[0].Kind, "events", len(alarm.Events))
}

// read notes that the model has fetched an event by itself.
func (s *session) read(e watch.Event) {
	s.dog.Forget(e.ID)
	s.locked(func() { s.authority.overhear(e) })
}

// Watchdog implements [player.Sessions].
func (h *Host) Watchdog(name string) (*watch.Dog, error) {
	s, err := h.session(name)
	if err != nil {
		return nil, err
	}
	return s.dog, nil
}

// Watching returns the state of a session's watchdog, which is unarmed if there is no such session.
func (h *Host) Watching(name string) watch.Status {
	if s := h.find(name); s != nil {
		return s.dog.Status()
	}
	return watch.Status{}
}

// ConfigureWatchdog implements [player.Sessions]. A conversation keeps the changes across a restart.
func (h *Host) ConfigureWatchdog(name string, patch configfile.Patch, reset bool) (watch.Config, error) {
	s, err := h.session(name)
	if err != nil {
		return watch.Config{}, err
	}
	defer s.changed()
	return s.configureDog(patch, reset)
}

func (s *session) configureDog(patch configfile.Patch, reset bool) (watch.Config, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	changes := s.watchChanges
	if reset {
		changes = nil
	}
	changes, config, err := settings.PatchWatch(s.host.Settings().Watch, changes, patch)
	if err == nil {
		s.watchChanges = changes
		s.dog.Configure(config)
	}
	return config, err
}
