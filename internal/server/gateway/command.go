package gateway

import (
	"errors"
	"strings"
	"unicode/utf16"

	"github.com/golem/golem/internal/mc/proto"
)

const (
	commandName = "agent"
	// greedy makes a string take the rest of the line.
	greedy = 2
	// maxQueued is how many of a player's lines may wait. The server's check for spam never sees them.
	maxQueued = 16
)

// commandNodes have a plain string where /msg has a message. A client signs those, and one link missing from
// the chain of its signatures would end its chat.
var commandNodes = []proto.CommandNode{
	{Kind: proto.LiteralNode, Name: commandName, Executable: true, Children: []int{1}},
	{
		Kind: proto.ArgumentNode, Name: "subcommand", Executable: true,
		Parser: "brigadier:string", Options: proto.ParserOptions{Flags: greedy}, Suggestions: "ask_server",
	},
}

func (v *visit) agent() Agent { return v.config.Agent(v.id, v.player.Name) }

// addCommand needs to watch nothing else, as the server sends its tree again when a player's level changes.
func (v *visit) addCommand(tree proto.Frame) error {
	if v.agent() == nil {
		return v.pass(proto.Clientbound)
	}
	grafted, err := proto.Graft(v.codec.Game(), tree, commandNodes)
	if err == nil {
		err = v.client.WriteFrame(grafted)
	}
	if _, unsent := errors.AsType[*proto.PacketError](err); unsent {
		v.config.Log.Warn("/agent works, but cannot be completed", "player", v.player.Name, "error", err)
		return v.pass(proto.Clientbound)
	}
	return err
}

// takeCommand takes a use of /agent out of the stream. From a player who may not use it, the server gets it,
// and answers as for any unknown command.
func (v *visit) takeCommand(f proto.Frame) error {
	packet, _ := v.codec.Decode(proto.Serverbound, f) // the server will judge a malformed one
	switch p := packet.(type) {
	case *proto.SendCommand:
		// With a signature, it is meant for a command of the server's that has the same name.
		if name, line, _ := strings.Cut(p.Command, " "); name == commandName && len(p.Signatures) == 0 && v.agent() != nil {
			return errors.Join(v.acknowledge(p.LastSeen), v.run(line))
		}
	case *proto.SuggestionRequest:
		if line, ours := strings.CutPrefix(strings.TrimPrefix(p.Text, "/"), commandName+" "); ours {
			if agent := v.agent(); agent != nil {
				return v.suggest(p, agent.Complete(line))
			}
		}
	}
	return v.pass(proto.Serverbound)
}

// acknowledge passes on what a command said of the chat that the client has seen. Without that, the server's
// list of those messages would part from the client's, and the player's next would get them kicked.
func (v *visit) acknowledge(seen proto.LastSeen) error {
	if seen.Offset == 0 && len(seen.Latest) == 0 {
		return nil
	}
	return v.send(proto.Serverbound, &proto.ChatAck{Offset: seen.Offset, Latest: seen.Latest})
}

// run queues a line. A player's lines run in order, and beside the relay, which must not wait for them.
func (v *visit) run(line string) error {
	if v.lines == nil {
		v.lines = make(chan string, maxQueued)
		v.running.Go(func() {
			for line := range v.lines {
				if agent := v.agent(); agent != nil {
					agent.Run(line)
				}
			}
		})
	}
	select {
	case v.lines <- line:
		return nil
	default:
		return turnAway("disconnect.spam")
	}
}

func (v *visit) suggest(request *proto.SuggestionRequest, words []string) error {
	if v.codec.State(proto.Clientbound) != proto.Play {
		return nil // the request has crossed the start of a configuration
	}
	last := strings.LastIndexByte(request.Text, ' ') + 1
	answer := &proto.Suggestions{ID: request.ID, Start: javaLength(request.Text[:last]), Length: javaLength(request.Text[last:])}
	for _, word := range words {
		answer.Matches = append(answer.Matches, proto.Suggestion{Text: word})
	}
	return v.send(proto.Clientbound, answer)
}

func javaLength(s string) int { return len(utf16.Encode([]rune(s))) }
