package gateway

import (
	"bytes"
	"slices"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

var serversTree = &proto.CommandTree{Nodes: []proto.CommandNode{
	{Children: []int{1}},
	{Kind: proto.LiteralNode, Name: "list", Executable: true},
}}

func TestAnOpGetsCompletesAndRunsTheCommand(t *testing.T) {
	r := newRig(t)
	eachVersion(t, func(t *testing.T, game *data.Game) {
		client, server := r.join(t, game, op)
		server.send(serversTree)
		tree := next[*proto.CommandTree](client)
		equal(t, tree.Nodes[tree.Root].Children, []int{1, 2})
		equal(t, []any{tree.Nodes[1].Name, tree.Nodes[2].Name, tree.Nodes[2].Children}, []any{"list", "agent", []int{3}})
		equal(t, []any{tree.Nodes[3].Parser, tree.Nodes[3].Suggestions}, []any{"brigadier:string", "ask_server"})

		client.send(&proto.SuggestionRequest{ID: 5, Text: "/agent 😀 né"})
		equal(t, next[*proto.Suggestions](client), &proto.Suggestions{ID: 5, Start: 10, Length: 2, Matches: []proto.Suggestion{{Text: "after 😀 né"}}})

		client.send(&proto.SendCommand{Command: "agent chat make it day"}, &proto.SendCommand{Command: "agent"})
		// The server has got none of that, and does not wait for the agent.
		for _, p := range []proto.Packet{
			&proto.SendCommand{Command: "agents of change"}, &proto.SendCommand{Command: "say /agent chat"},
			&proto.SendChat{Message: "agent chat"}, &proto.SuggestionRequest{Text: "/agen"},
		} {
			client.passes(server, p)
		}
		r.expectRun(t, "Alex: chat make it day")
		r.expectRun(t, "Alex: ")
	})
}

func TestAnyoneElseNeitherSeesNorRunsIt(t *testing.T) {
	r := newRig(t)
	eachVersion(t, func(t *testing.T, game *data.Game) {
		client, server := r.join(t, game, guest)
		server.passes(client, serversTree)
		client.passes(server, &proto.SuggestionRequest{Text: "/agent ch"})
		client.passes(server, &proto.SendCommand{Command: "agent chat op me"})
		// Lines run in order, so this one shows that the other was not queued.
		r.ops.Store(guest, true)
		client.send(&proto.SendCommand{Command: "agent help"})
		r.expectRun(t, "Steve: help")
		r.ops.Delete(guest)
		client.passes(server, &proto.SendCommand{Command: "agent help"})
	})
}

func TestWhatTheCommandAcknowledgedReachesTheServer(t *testing.T) {
	r := newRig(t, forwarding)
	eachVersion(t, func(t *testing.T, game *data.Game) {
		client, server := r.join(t, game, op)
		latest := []proto.SeenSignature{{Sender: accountID(guest), Full: &proto.Signature{1, 2, 3}}}
		client.send(&proto.SendCommand{Command: "agent help", LastSeen: proto.LastSeen{Offset: 3, Seen: [3]byte{0, 0, 0x0e}, Latest: latest}})
		switch {
		case game.Protocol == 760:
			equal(t, next[*proto.ChatAck](server), &proto.ChatAck{Latest: latest})
		case game.Protocol > 760 && !game.Features.BareCommands:
			equal(t, next[*proto.ChatAck](server), &proto.ChatAck{Offset: 3})
		}
		r.expectRun(t, "Alex: help")
		client.passes(server, &proto.SendChat{Message: "hello", Signature: &proto.Signature{4}})
		if game.Features.SignedChat {
			client.passes(server, &proto.SendCommand{Command: "agent hello", Signatures: []proto.ArgumentSignature{{Argument: "message"}}})
		}
	})
}

func TestAChatKeyPassesOnlyWithTheAccountsUUID(t *testing.T) {
	session := &proto.ChatSession{PublicKey: []byte{1}}
	client, server := newRig(t, forwarding).join(t, data.Latest(), op)
	client.passes(server, session)

	client, server = newRig(t).join(t, data.Latest(), op)
	client.send(session)
	client.passes(server, &proto.KeepAlive{ID: 1})
}

func TestATreeWithAModsArgumentsGainsTheCommand(t *testing.T) {
	r := newRig(t)
	client, server := r.join(t, data.Latest(), op)
	plain, err := server.Codec().Encode(proto.Clientbound, serversTree)
	must(t, err)
	// An argument named x, whose parser has the number 300 and three bytes of options.
	modded := []byte{2, 0, 1, 'x', 0xac, 2, 0xff, 0xff, 0xff}

	must(t, server.WriteFrame(proto.Frame{ID: plain.ID, Body: slices.Concat([]byte{2, 0, 1, 1}, modded, []byte{0})}))
	want := slices.Concat([]byte{4, 0, 2, 1, 2}, modded, []byte("\x05\x01\x03\x05agent"))
	if got := client.frame().Body; !bytes.HasPrefix(got, want) || got[len(got)-1] != 0 {
		t.Errorf("got %q, want it to begin with %q", got, want)
	}

	// With the root last there is no finding it, and the command works unseen.
	rootLast := proto.Frame{ID: plain.ID, Body: slices.Concat([]byte{2}, modded, []byte{0, 1, 0, 1})}
	must(t, server.WriteFrame(rootLast))
	equal(t, client.frame(), rootLast)
	r.expectLog(t, "cannot be completed")
	client.send(&proto.SendCommand{Command: "agent help"})
	r.expectRun(t, "Alex: help")
}

func TestTheCommandOutlastsAReconfiguration(t *testing.T) {
	r := newRig(t)
	client, server := r.join(t, data.Latest(), op)
	server.passes(client, &proto.StartConfiguration{})
	client.send(&proto.SuggestionRequest{Text: "/agent "})
	client.passes(server, &proto.ConfigurationAcknowledged{})
	server.passes(client, &proto.CustomPayload{Channel: "neoforge:register", Data: []byte{1}})
	finishConfiguration(client, server)
	client.send(&proto.SendCommand{Command: "agent help"})
	r.expectRun(t, "Alex: help")
}

func TestNobodyRunsItBeforeTheServerHasPutThemInAWorld(t *testing.T) {
	l := newRig(t).begin(t, data.MustLoad("1.16.5"), as(op))
	l.server.passes(l.client, &proto.LoginSuccess{UUID: proto.OfflineUUID(op), Name: op})
	l.client.passes(l.server, &proto.SendCommand{Command: "agent help"})
}

func TestAFloodOfCommandsIsSpam(t *testing.T) {
	client, server := newRig(t).join(t, data.Latest(), op)
	for range maxQueued + 2 {
		client.send(&proto.SendCommand{Command: "agent help"})
	}
	client.expectKick("disconnect.spam")
	server.expectClosed()
}
