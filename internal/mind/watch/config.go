package watch

import "regexp"

// Kind is why something might deserve a wake.
type Kind string

// The kinds of speech, from the most to the least pointed.
const (
	// Mention is a whisper, or speech with the bot's name or one of its patterns.
	Mention Kind = "mention"
	// Topic is more from someone who has lately woken the bot.
	Topic  Kind = "topic"
	Nearby Kind = "nearby"
	Chat   Kind = "chat"
)

// The other kinds.
const (
	Damage     Kind = "damage"
	Death      Kind = "death"
	Teleport   Kind = "teleport"
	Disconnect Kind = "disconnect"
	// Push is knockback, or a small correction by the server.
	Push      Kind = "push"
	Pickup    Kind = "pickup"
	Join      Kind = "join"
	Leave     Kind = "leave"
	Heartbeat Kind = "heartbeat"
)

// Kinds lists every kind.
var Kinds = []Kind{Mention, Topic, Nearby, Chat, Damage, Death, Teleport, Disconnect, Push, Pickup, Join, Leave, Heartbeat}

// Config says what wakes the agent, and how often. It is not changed once it is in use.
type Config struct {
	// AutoArm arms the watchdog on joining a server.
	AutoArm bool          `json:"autoArm"`
	WakeOn  map[Kind]bool `json:"wakeOn"`
	// Mentions count as the bot's name does.
	Mentions   []Pattern `json:"mentions"`
	NearBlocks int       `json:"nearBlocks"`
	// GatherSec lets a sentence that is typed in pieces cost one wake.
	GatherSec         int `json:"gatherSec"`
	TopicSec          int `json:"topicSec"`
	MaxWakesPerMinute int `json:"maxWakesPerMinute"`
	HeartbeatSec      int `json:"heartbeatSec"`
	// MaxExchanges is how often in a row the bot may be answered and answer again before it pauses.
	MaxExchanges int `json:"maxExchanges"`
	// Reconnect joins again after a lost connection.
	Reconnect bool `json:"reconnect"`
}

// Defaults returns the configuration of a home that has none.
func Defaults() Config {
	wakeOn := map[Kind]bool{
		Mention: true, Topic: true, Nearby: true, Damage: true, Death: true, Teleport: true, Disconnect: true,
		Chat: false, Push: false, Pickup: false, Join: false, Leave: false, Heartbeat: false,
	}
	return Config{
		AutoArm: true, WakeOn: wakeOn, Mentions: []Pattern{}, NearBlocks: 16, GatherSec: 2, TopicSec: 120,
		MaxWakesPerMinute: 6, HeartbeatSec: 300, MaxExchanges: 12, Reconnect: true,
	}
}

// Pattern is a regular expression that ignores letter case.
type Pattern struct {
	source   string
	compiled *regexp.Regexp
}

// Compile reads a pattern in RE2 syntax.
func Compile(source string) (Pattern, error) {
	compiled, err := regexp.Compile("(?i)" + source)
	return Pattern{source, compiled}, err
}

// MarshalText gives the pattern as it was written.
func (p Pattern) MarshalText() ([]byte, error) { return []byte(p.source), nil }

// nameOf matches a player's name as a word. \b knows only ASCII, so Chinese may touch the name.
func nameOf(player string) Pattern {
	pattern, _ := Compile(`\b` + regexp.QuoteMeta(player) + `\b`) // quoted, so it compiles
	return pattern
}
