package watch

import "time"

const (
	firstPause = 10 * time.Second
	// lull is the silence after which an exchange is over. It outlasts the slowest model's turn.
	lull = 10 * time.Minute
)

// exchange keeps two bots from answering each other for ever. Nothing tells a bot from a person, but a bot
// that gets no answer falls silent, while a person asks again. So after many exchanges the watchdog lets
// speech go unanswered for a moment. The pause doubles each time, until it outlasts the other's whole turn.
type exchange struct {
	// spoke is set when the bot has spoken since it last listened.
	spoke            bool
	count            int
	pause            time.Duration
	heardAt, resumes time.Duration
}

// admits reports whether speech that would wake the agent may do so.
func (x *exchange) admits(now time.Duration, limit int) bool {
	if now < x.resumes {
		return false
	}
	if now-max(x.heardAt, x.resumes) >= lull {
		*x = exchange{}
	}
	if x.heardAt = now; x.spoke {
		x.spoke = false
		x.count++
	}
	if x.count < limit {
		return true
	}
	x.count, x.pause = 0, max(firstPause, 2*x.pause)
	x.resumes = now + x.pause
	return false
}
