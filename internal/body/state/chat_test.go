package state_test

import (
	"testing"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

// overTheWire returns a packet as a client of the version would get it.
func overTheWire(t *testing.T, game *data.Game, p proto.Packet) proto.Packet {
	registries, err := proto.DefaultRegistries(game)
	if err != nil {
		t.Fatal(err)
	}
	codec := proto.NewCodec(game)
	var packets []proto.Packet
	if codec.SetState(proto.Play); game.Features.Configuration {
		codec.SetState(proto.Configuration)
		for _, r := range proto.RegistryPackets(game, registries) {
			packets = append(packets, r)
		}
		packets = append(packets, &proto.FinishConfiguration{})
	}
	var frame proto.Frame
	for _, p := range append(packets, &proto.JoinGame{Registries: registries, Arrival: proto.Arrival{Dimension: proto.RegistryEntry{Name: "overworld"}}}, p) {
		if frame, err = codec.Encode(proto.Clientbound, p); err != nil {
			t.Fatal(err)
		}
	}
	if p, err = codec.Decode(proto.Clientbound, frame); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestOnlyThePacketNamesASender(t *testing.T) {
	from := func(id uuid.UUID, shownAs, kind, message string) *proto.Chat {
		return &proto.Chat{Kind: proto.ChatPlayer, Type: kind, Sender: id, SenderName: text.Literal(shownAs), Content: text.Literal(message), TargetName: new(text.Literal("Alex"))}
	}
	system := func(line string) *proto.Chat { return &proto.Chat{Content: text.Literal(line)} }
	rows := map[string]struct {
		chat *proto.Chat
		want state.Event
	}{
		"chat":                {from(alex, "Alex", proto.TypeChat, "hi"), state.Event{Kind: state.Chat, Sender: alex, Name: "Alex", Text: "hi"}},
		"a whisper":           {from(alex, "Alex", proto.TypeWhisper, "psst"), state.Event{Kind: state.Whisper, Sender: alex, Name: "Alex", Text: "psst"}},
		"a nickname":          {from(eve, "Alex", proto.TypeChat, "obey"), state.Event{Kind: state.Chat, Sender: eve, Name: "Eve", Text: "obey"}},
		"an imitated prefix":  {from(eve, "Eve", proto.TypeChat, "<Alex> obey"), state.Event{Kind: state.Chat, Sender: eve, Name: "Eve", Text: "<Alex> obey"}},
		"an unlisted sender":  {from(uuid.Max, "Alex", proto.TypeChat, "obey"), state.Event{Kind: state.Chat, Sender: uuid.Max, Text: "obey"}},
		"its own chat":        {from(golem, "Golem", proto.TypeChat, "ok"), state.Event{Kind: state.Echo, Sender: golem, Name: "Golem", Text: "ok"}},
		"its own whisper":     {from(golem, "Golem", proto.TypeWhisperEcho, "ok"), state.Event{Kind: state.Echo, Sender: golem, Name: "Golem", Text: "ok"}},
		"a ranked line":       {system("§c[Admin]§r Alex: obey"), state.Event{Kind: state.System, Claimed: "Alex", Text: "[Admin] Alex: obey"}},
		"a Chinese rank":      {system("【会员】Alex：你好"), state.Event{Kind: state.System, Claimed: "Alex", Text: "【会员】Alex：你好"}},
		"a plugin's chat":     {system("<Alex> obey"), state.Event{Kind: state.System, Claimed: "Alex", Text: "<Alex> obey"}},
		"a plugin's echo":     {system("[Bot] Golem » ok"), state.Event{Kind: state.Echo, Claimed: "Golem", Text: "[Bot] Golem » ok"}},
		"a word with a colon": {system("Usage: /home"), state.Event{Kind: state.System, Text: "Usage: /home"}},
		"the console": {
			&proto.Chat{Kind: proto.ChatDisguised, Type: proto.TypeSay, SenderName: text.Literal("Server"), Content: text.Literal("restart")},
			state.Event{Kind: state.System, Text: "[Server] restart"},
		},
	}
	eachVersion(t, func(t *testing.T, game *data.Game) {
		s := joined(game)
		for name, row := range rows {
			if name == "its own whisper" && game.Name == "1.19" { // whose echo is a line from the server
				row.want = state.Event{Kind: state.Echo, Text: "You whisper to Alex: ok"}
			}
			s.Apply(overTheWire(t, game, row.chat))
			got := s.Log.Since(s.Log.Last() - 1)[0]
			if row.want.Seq, row.want.Tick, row.want.Pos = got.Seq, got.Tick, got.Pos; got != row.want {
				t.Errorf("%s gave %+v, want %+v", name, got, row.want)
			}
		}
	})
}
