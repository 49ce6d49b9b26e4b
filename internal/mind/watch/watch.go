// Package watch is the watchdog: it hears all that happens around a bot, and decides what is worth a call
// to the model. It has no clock and knows nothing of the game, so its owner tells it of events and of time.
package watch

import (
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	// logSize is how many entries the log keeps.
	logSize = 200
	// maxGathered bounds one alarm, which keeps the latest events.
	maxGathered = 20
)

// Event is something that the bot noticed.
type Event struct {
	// Kind is Chat for all speech, which the watchdog sorts further.
	Kind Kind
	// Text may have been written by anyone.
	Text string
	// ID, unless it is zero, lets [Dog.Forget] find the event.
	ID int

	// Speaker and the rest describe speech. The name is shown unquoted, so it must be a mere name.
	Speaker string
	// Verified says that the server vouches for the speaker, and Owner that the user does too.
	Verified, Owner bool
	Whisper         bool
	// Distance is in blocks, or negative for a speaker who is out of sight.
	Distance float64
}

// Entry is a line of the log.
type Entry struct {
	SecondsAgo int    `json:"secondsAgo"`
	Kind       Kind   `json:"kind"`
	From       string `json:"from,omitempty"`
	Text       string `json:"text"`
	Wakes      bool   `json:"wakes,omitempty"`
	// Event is what was heard.
	Event Event `json:"-"`
	at    time.Duration
}

// Status is the watchdog at one moment.
type Status struct {
	Armed bool `json:"armed"`
	// Wakes counts the alarms so far, and Waiting the events that the next one will hold.
	Wakes   int `json:"wakes"`
	Waiting int `json:"waiting,omitempty"`
	// Following are the speakers who need not name the bot for now.
	Following []string `json:"following,omitempty"`
	// PausedSec is what is left of a pause in a long exchange.
	PausedSec int `json:"pausedSec,omitempty"`
}

// Dog is the watchdog of one bot. It is safe for concurrent use.
type Dog struct {
	mu     sync.Mutex
	config Config
	name   Pattern
	armed  bool
	now    time.Duration

	gathered []Event
	omitted  int
	due      time.Duration
	recent   []time.Duration // the wakes of the last minute
	wakes    int
	beatAt   time.Duration
	topics   map[string]time.Duration // when each ends, by speaker
	exchange exchange
	log      []Entry
}

// New returns a watchdog that is not armed.
func New(config Config) *Dog { return &Dog{config: config, topics: map[string]time.Duration{}} }

// Configure takes effect with the next event.
func (d *Dog) Configure(config Config) { d.locked(func() { d.config = config }) }

// Config returns the configuration in use.
func (d *Dog) Config() (config Config) {
	d.locked(func() { config = d.config })
	return config
}

// SetName tells the watchdog the bot's name.
func (d *Dog) SetName(name string) { d.locked(func() { d.name = nameOf(name) }) }

// Arm lets events wake the agent.
func (d *Dog) Arm() { d.locked(func() { d.armed = true }) }

// Disarm drops what has been gathered. Events are still logged.
func (d *Dog) Disarm() {
	d.locked(func() {
		d.armed, d.gathered, d.omitted = false, nil, 0
		clear(d.topics)
	})
}

// Hear logs an event, and gathers it for the next alarm if it deserves one.
func (d *Dog) Hear(e Event) { d.locked(func() { d.hear(e) }) }

func (d *Dog) hear(e Event) {
	wakes := d.config.WakeOn[e.Kind]
	if e.Kind == Chat {
		e.Kind, wakes = d.sort(e)
	}
	if wakes = wakes && d.armed; wakes && e.Speaker != "" {
		if wakes = e.Owner || d.exchange.admits(d.now, d.config.MaxExchanges); wakes {
			maps.DeleteFunc(d.topics, func(_ string, end time.Duration) bool { return end <= d.now })
			d.topics[e.Speaker] = d.now + seconds(d.config.TopicSec)
		}
	}
	d.log = append(d.log[max(0, len(d.log)-logSize+1):], Entry{Kind: e.Kind, From: e.Speaker, Text: e.Text, Wakes: wakes, Event: e, at: d.now})
	if !wakes {
		return
	}
	switch len(d.gathered) {
	case 0:
		d.due = d.now + seconds(d.config.GatherSec)
	case maxGathered:
		// A burning bot must not crowd out the one who is calling it.
		oldest := max(0, slices.IndexFunc(d.gathered, func(e Event) bool { return e.Kind != Mention }))
		d.gathered, d.omitted = slices.Delete(d.gathered, oldest, oldest+1), d.omitted+1
	}
	d.gathered = append(d.gathered, e)
}

// sort finds the most pointed kind of some speech, and whether any kind that fits it wakes.
func (d *Dog) sort(e Event) (kind Kind, wakes bool) {
	matches := func(p Pattern) bool { return p.compiled != nil && p.compiled.MatchString(e.Text) }
	for _, candidate := range []struct {
		kind Kind
		fits bool
	}{
		{Chat, true},
		{Nearby, e.Distance >= 0 && e.Distance <= float64(d.config.NearBlocks)},
		{Topic, d.topics[e.Speaker] > d.now},
		{Mention, e.Whisper || matches(d.name) || slices.ContainsFunc(d.config.Mentions, matches)},
	} {
		if candidate.fits {
			kind, wakes = candidate.kind, wakes || d.config.WakeOn[candidate.kind]
		}
	}
	return kind, wakes
}

// Spoke tells the watchdog that the bot has said something.
func (d *Dog) Spoke() { d.locked(func() { d.exchange.spoke = true }) }

// Attended tells the watchdog that the user is there, which ends any pause in a long exchange.
func (d *Dog) Attended() { d.locked(func() { d.exchange = exchange{} }) }

// Forget takes an event out of the next alarm, since the agent has learnt of it in another way.
func (d *Dog) Forget(id int) {
	d.locked(func() {
		d.gathered = slices.DeleteFunc(d.gathered, func(e Event) bool { return e.ID == id && id != 0 })
	})
}

// Advance lets time pass, and returns an alarm if one is due. One that the rate limit holds back is not
// lost: it goes on gathering.
func (d *Dog) Advance(elapsed time.Duration) (alarm Alarm, due bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.now += elapsed; d.now >= d.beatAt+seconds(d.config.HeartbeatSec) {
		d.beatAt = d.now
		d.hear(Event{Kind: Heartbeat, Text: "still on the server"})
	}
	if len(d.gathered) == 0 || d.now < d.due {
		return alarm, false
	}
	d.recent = slices.DeleteFunc(d.recent, func(at time.Duration) bool { return at <= d.now-time.Minute })
	if len(d.recent) >= d.config.MaxWakesPerMinute {
		return alarm, false
	}
	return d.raise(), true
}

// Flush returns what has been gathered, at once. It is for when no more time will pass, or the agent is
// listening anyway.
func (d *Dog) Flush() (alarm Alarm, due bool) {
	d.locked(func() {
		if due = len(d.gathered) > 0; due {
			alarm = d.raise()
		}
	})
	return alarm, due
}

func (d *Dog) raise() Alarm {
	alarm := Alarm{Events: d.gathered, Omitted: d.omitted}
	d.gathered, d.omitted, d.recent = nil, 0, append(d.recent[max(0, len(d.recent)-d.config.MaxWakesPerMinute):], d.now)
	d.wakes++
	return alarm
}

// Status describes the watchdog.
func (d *Dog) Status() (s Status) {
	d.locked(func() {
		s = Status{Armed: d.armed, Wakes: d.wakes, Waiting: len(d.gathered), PausedSec: int(max(0, d.exchange.resumes-d.now).Seconds())}
		for _, speaker := range slices.Sorted(maps.Keys(d.topics)) {
			if d.topics[speaker] > d.now {
				s.Following = append(s.Following, speaker)
			}
		}
	})
	return s
}

// Log returns the latest entries, oldest first.
func (d *Dog) Log(limit int) []Entry {
	d.mu.Lock()
	defer d.mu.Unlock()
	entries := append([]Entry{}, d.log[max(0, len(d.log)-limit):]...)
	for i := range entries {
		entries[i].SecondsAgo = int((d.now - entries[i].at).Seconds())
	}
	return entries
}

func (d *Dog) locked(f func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	f()
}

func seconds(n int) time.Duration { return time.Duration(n) * time.Second }
