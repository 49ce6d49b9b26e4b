package state

import (
	"regexp"
	"strings"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/proto"
)

// A server adds spamCost for each message or command, takes off 1 in each of its ticks, and kicks a
// player who is above 200. The bot stops at half of that, since packets can arrive in bursts.
const (
	spamCost  = 20
	spamLimit = 100
)

// MayChat reports whether a message or a command can be sent now with no risk of a kick for spam.
func (s *State) MayChat() bool { return s.chatCoolAt-s.Clock.Elapsed+spamCost <= spamLimit }

func (s *State) applyChat(packet proto.Packet) bool {
	switch p := packet.(type) {
	case *proto.Chat:
		// Plugins redraw the action bar several times a second, which would crowd out all else.
		if p.Kind != proto.ChatActionBar {
			s.log(s.message(p))
		}
	case *proto.Title:
		if title := s.Plain(p.Text); strings.TrimSpace(title) != "" {
			s.log(Event{Kind: Title, Text: title})
		}
	case *proto.CodeOfConduct:
		s.log(Event{Kind: System, Text: p.Text})
	default:
		return false
	}
	return true
}

func (s *State) message(p *proto.Chat) Event {
	own := p.Type == proto.TypeWhisperEcho || p.Type == proto.TypeTeamEcho
	if p.Kind != proto.ChatPlayer || p.Sender == uuid.Nil {
		e := Event{Kind: System, Text: s.Plain(p.Line())}
		if e.Claimed = s.claimedSender(e.Text); own || e.Claimed == s.Self.Name {
			e.Kind = Echo
		}
		return e
	}
	e := Event{Kind: Chat, Sender: p.Sender, Name: s.Players.byID[p.Sender].Name, Text: s.Plain(p.Content)}
	switch {
	case own || p.Sender == s.Self.UUID:
		e.Kind, e.Sender, e.Name = Echo, s.Self.UUID, s.Self.Name
	case p.Type == proto.TypeWhisper:
		e.Kind = Whisper
	}
	return e
}

// speaker matches "<Alex> ", "[Admin] Alex: ", "Alex » ", "Alex whispers to you: " and "【VIP】Alex：".
var speaker = regexp.MustCompile(`^` + ranks + `(?:<` + ranks + `(\w{1,16})> |(\w{1,16})(?: whispers to you)? ?(?:[:»>] |：))`)

const ranks = `(?:[\[【][^\]】]*[\]】] ?)*`

func (s *State) claimedSender(line string) string {
	match := speaker.FindStringSubmatch(line)
	if match == nil {
		return ""
	}
	// A bare word before a colon, such as "Usage", is a name only if someone has it.
	if _, online := s.Players.Named(match[2]); match[2] != "" && (online || match[2] == s.Self.Name) {
		return match[2]
	}
	return match[1]
}
