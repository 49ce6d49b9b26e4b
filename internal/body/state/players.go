package state

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/proto"
)

// Player is someone on the server's list of who is online, whether near or not.
type Player struct {
	UUID     uuid.UUID
	Name     string
	GameMode proto.GameMode
	Latency  int // milliseconds
}

// Players is the list of who is online, the bot included.
type Players struct {
	byID     map[uuid.UUID]Player
	listedAt int // the tick in which the bot was added
}

// All returns the players by name.
func (ps *Players) All() []Player {
	return slices.SortedFunc(maps.Values(ps.byID), func(a, b Player) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), slices.Compare(a.UUID[:], b.UUID[:]))
	})
}

// Named finds a player by name, in any case.
func (ps *Players) Named(name string) (Player, bool) {
	for _, p := range ps.All() {
		if strings.EqualFold(p.Name, name) {
			return p, true
		}
	}
	return Player{}, false
}

func (s *State) applyPlayers(packet proto.Packet) bool {
	switch p := packet.(type) {
	case *proto.PlayerList:
		for _, listed := range p.Players {
			s.list(listed, p.Parts)
		}
	case *proto.PlayerListRemove:
		for _, id := range p.Players {
			if player, ok := s.Players.byID[id]; ok {
				delete(s.Players.byID, id)
				s.logPresence(Leave, player, " left")
			}
		}
	default:
		return false
	}
	return true
}

func (s *State) list(listed proto.ListedPlayer, parts proto.ListParts) {
	player, known := s.Players.byID[listed.UUID]
	if !known {
		if parts&proto.ListAdd == 0 || len(s.Players.byID) >= maxEntities {
			return
		}
		player = Player{UUID: listed.UUID, Name: listed.Name}
		s.logPresence(Join, player, " joined")
	}
	if parts&proto.ListGameMode != 0 {
		player.GameMode = listed.GameMode
	}
	if parts&proto.ListLatency != 0 {
		player.Latency = listed.Latency
	}
	if s.Players.byID == nil {
		s.Players.byID = map[uuid.UUID]Player{}
	}
	s.Players.byID[listed.UUID] = player
}

// logPresence leaves out those who were there first: a server lists them no later than the bot itself.
func (s *State) logPresence(kind Kind, player Player, did string) {
	if _, listed := s.Players.byID[s.Self.UUID]; listed && s.Players.listedAt != s.Ticks {
		s.log(Event{Kind: kind, Sender: player.UUID, Name: player.Name, Text: player.Name + did})
	} else if player.UUID == s.Self.UUID {
		s.Players.listedAt = s.Ticks
	}
}
