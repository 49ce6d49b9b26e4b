package signing_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/signing"
)

// ledger is a server's side of the window: 20 places, and then what the player has not yet passed over.
type ledger struct {
	t    *rapid.T
	sent []*proto.Signature
	seen map[*proto.Signature]bool
}

func (l *ledger) advance(offset int) {
	if offset > len(l.sent)-20 {
		l.t.Fatalf("%d were acknowledged of %d", offset, len(l.sent)-20)
	}
	l.sent = l.sent[offset:]
}

func (l *ledger) check(update proto.LastSeen, signed []*proto.Signature) {
	l.advance(update.Offset)
	var meant []*proto.Signature
	sum := int32(1)
	for i, signature := range l.sent[:20] {
		if update.Seen[i/8]>>(i%8)&1 == 0 {
			if l.seen[signature] {
				l.t.Fatalf("place %d was seen before", i)
			}
			continue
		}
		hash := int32(1)
		for _, b := range signature {
			hash = 31*hash + int32(int8(b))
		}
		sum, meant, l.seen[signature] = 31*sum+hash, append(meant, signature), true
	}
	if !slices.Equal(meant, signed) || update.Checksum != max(uint8(sum), 1) {
		l.t.Fatalf("%+v is not of the messages that the server means", update)
	}
}

func TestTheWindowAgreesWithAServerWhateverIsStillOnItsWay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var (
			window   signing.Window
			underWay []*proto.Signature
			count    uint32
		)
		server := ledger{t, make([]*proto.Signature, 20), map[*proto.Signature]bool{}}
		t.Repeat(map[string]func(*rapid.T){
			"send": func(t *rapid.T) {
				for range rapid.IntRange(1, 70).Draw(t, "messages") {
					signature := new(proto.Signature)
					count++
					binary.BigEndian.PutUint32(signature[:], count*2654435761)
					server.sent, underWay = append(server.sent, signature), append(underWay, signature)
				}
			},
			"receive": func(t *rapid.T) {
				arrived, seen := rapid.IntRange(0, len(underWay)).Draw(t, "arrived"), rapid.Bool().Draw(t, "seen")
				for _, signature := range underWay[:arrived] {
					if ack := window.Add(signature, seen); ack != nil {
						server.advance(ack.Offset)
					}
				}
				if underWay = underWay[arrived:]; len(server.sent) > 20+64+len(underWay) {
					t.Fatalf("%d are unacknowledged", len(server.sent)-20)
				}
			},
			"say": func(*rapid.T) { server.check(window.Take()) },
		})
	})
}

func TestAnOddTreeSignsOnlyWhatIsCertain(t *testing.T) {
	literal := func(name string, children ...int) proto.CommandNode {
		return proto.CommandNode{Kind: proto.LiteralNode, Name: name, Children: children, Executable: true}
	}
	argument := func(parser string, children ...int) proto.CommandNode {
		return proto.CommandNode{Kind: proto.ArgumentNode, Name: "text", Parser: parser, Children: children, Executable: true}
	}
	tree := &proto.CommandTree{Nodes: []proto.CommandNode{
		{Children: []int{1, 4, 6, 8}},
		1: literal("shout", 2, 3), argument("message"), literal("off"),
		4: literal("loop", 5, 5), argument("game_profile", 5, 5, 2),
		6: literal("at", 7), argument("vec3", 2),
		8: {Kind: proto.LiteralNode, Name: "run", Redirect: new(0)},
	}}
	for line, want := range map[string]string{
		"shout out  loud": "out  loud", "shout off": "", "at 1 2 3 hi": "", "run shout hi": "", "loop" + strings.Repeat(" a", 100): "", "": "",
	} {
		if _, text, found := signing.Message(data.Latest(), tree, 0, line); text != want || found != (want != "") {
			t.Errorf("/%s signs %q, want %q", line, text, want)
		}
	}
}
