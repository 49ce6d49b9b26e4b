package practice

import (
	"fmt"
	"maps"
	"slices"

	"github.com/golem/golem/internal/mc/text"
)

// Kind names a rule that a client can break.
type Kind string

// The kinds of correction. Floating, InvalidMove, Spam, IllegalChat, KeepAliveMissed and BadPacket
// end the connection; the others undo or ignore what the client did.
const (
	TooFast         Kind = "too_fast"
	ThroughBlocks   Kind = "through_blocks"
	Floating        Kind = "floating"
	InvalidMove     Kind = "invalid_move"
	OutOfReach      Kind = "out_of_reach"
	DigTooFast      Kind = "dig_too_fast"
	Protected       Kind = "protected"
	BadPlacement    Kind = "bad_placement"
	WrongMode       Kind = "wrong_mode"
	WindowDesync    Kind = "window_desync"
	Spam            Kind = "spam"
	IllegalChat     Kind = "illegal_chat"
	KeepAliveMissed Kind = "keep_alive_missed"
	BadPacket       Kind = "bad_packet"
)

// keptCorrections bounds the list, which a client could otherwise grow without end.
const keptCorrections = 1000

// Correction is one time that the server overruled or kicked a client.
type Correction struct {
	Tick int64 `json:"tick"`
	// Player is the player's name, or the address of a client that had not yet given one.
	Player string `json:"player"`
	Kind   Kind   `json:"kind"`
	Detail string `json:"detail"`
}

func (c Correction) String() string {
	return fmt.Sprintf("tick %d: %s: %s: %s", c.Tick, c.Player, c.Kind, c.Detail)
}

// Corrections returns the first thousand corrections, oldest first.
func (s *Server) Corrections() []Correction { return slices.Clone(s.corrections) }

// CorrectionCounts returns how many corrections of each kind there have been.
func (s *Server) CorrectionCounts() map[Kind]int { return maps.Clone(s.correctionCounts) }

// ClearCorrections forgets the corrections so far.
func (s *Server) ClearCorrections() {
	s.corrections = nil
	clear(s.correctionCounts)
}

func (s *Server) correct(who string, kind Kind, detail string) {
	s.correctionCounts[kind]++
	if len(s.corrections) < keptCorrections {
		s.corrections = append(s.corrections, Correction{s.tick, who, kind, detail})
	}
}

func (p *Player) correct(kind Kind, format string, args ...any) {
	p.srv.correct(p.name, kind, fmt.Sprintf(format, args...))
}

// expel counts a correction and kicks the player with the official server's message.
func (p *Player) expel(kind Kind, reasonKey, format string, args ...any) {
	p.correct(kind, format, args...)
	p.Kick(text.Translate(reasonKey))
}
