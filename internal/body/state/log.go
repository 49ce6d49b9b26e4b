package state

import (
	"slices"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/excerpt"
	"github.com/golem/golem/internal/mc/geom"
)

const (
	// LogSize is how many of the latest events a Log is sure to hold.
	LogSize = 512
	// maxText, in bytes, has room for the longest line of a server's help.
	maxText = 4096
)

// Kind is what an Event tells of.
type Kind string

// Messages. All of their text is untrusted.
const (
	// Chat and Whisper come from the player whose Sender the server vouches for.
	Chat    Kind = "chat"
	Whisper Kind = "whisper"
	// System is any line without such a sender: a command's answer, the console, or chat that a plugin has
	// formatted.
	System Kind = "system"
	Title  Kind = "title"
	// Echo is the bot's own message, come back.
	Echo Kind = "echo"
)

// Things that have happened.
const (
	Join        Kind = "join"
	Leave       Kind = "leave"
	Hurt        Kind = "hurt"
	Death       Kind = "death"
	Respawn     Kind = "respawn"
	Teleport    Kind = "teleport"
	WorldChange Kind = "world_change"
	Pickup      Kind = "pickup"
	// Broke is a tool or a piece of armour wearing out.
	Broke Kind = "broke"
	// Advancement has its id as the Item.
	Advancement Kind = "advancement"
	// Credits is the server's word that the player has left the End by its exit.
	Credits Kind = "credits"
	// Reflex is something that the body did by itself, such as eating or fighting.
	Reflex Kind = "reflex"
	// Warning is a kind of packet that had to be skipped.
	Warning Kind = "warning"
)

// Event is one entry of the Log.
type Event struct {
	// Seq counts from 1, without gaps.
	Seq  int
	Tick int
	Kind Kind
	// Text is a player's message without their name, a system line as shown, or what happened.
	Text string
	// Pos is where the bot was.
	Pos geom.Pos

	// Sender and Name are the player who spoke, joined or left. The name is from the player list, never
	// from the message, and is "" for a sender who is not on it.
	Sender uuid.UUID
	Name   string
	// Claimed is the name with which a System line begins, as in "<Alex> hello". Anyone may be able to
	// forge it, so it grants nothing.
	Claimed string

	// Amount is the health lost, the blocks moved or the items picked up.
	Amount float64
	// Cause is the type of damage, such as "fall", where the version tells it.
	Cause string
	// Entity is the attacker or the item picked up, or 0.
	Entity int32
	Item   string
}

// Log is the latest events, oldest first.
type Log struct{ events []Event }

// Last returns the Seq of the latest event, or 0.
func (l *Log) Last() int {
	if len(l.events) == 0 {
		return 0
	}
	return l.events[len(l.events)-1].Seq
}

// Since returns the events after seq that the log still holds. They do not change once their tick is
// over, so they may be passed to another goroutine.
func (l *Log) Since(seq int) []Event {
	newer := min(max(l.Last()-max(seq, 0), 0), len(l.events))
	return slices.Clip(l.events[len(l.events)-newer:])
}

// Note logs something that no packet tells of.
func (s *State) Note(kind Kind, text string) { s.log(Event{Kind: kind, Text: text}) }

func (s *State) log(e Event) {
	l := &s.Log
	e.Seq, e.Tick, e.Pos, e.Text = l.Last()+1, s.Ticks, s.Self.Pos.Block(), clip(e.Text)
	if len(l.events) == 2*LogSize {
		l.events = slices.Clone(l.events[LogSize:])
	}
	l.events = append(l.events, e)
}

// reword changes the text of an event of the present tick.
func (l *Log) reword(kind Kind, tick int, text string) {
	for i := len(l.events) - 1; i >= 0 && l.events[i].Tick == tick; i-- {
		if l.events[i].Kind == kind {
			l.events[i].Text = text
			return
		}
	}
}

func clip(text string) string { return excerpt.Bytes(text, maxText) }
