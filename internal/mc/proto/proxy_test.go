package proto_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

// FuzzGraft holds a grafted tree to the one that decoding, adding and encoding would give.
func FuzzGraft(f *testing.F) {
	game, codec := data.Latest(), proto.NewCodec(data.Latest())
	codec.SetState(proto.Play)
	encode := func(tb testing.TB, tree *proto.CommandTree) proto.Frame {
		frame, err := codec.Encode(proto.Clientbound, tree)
		if err != nil {
			tb.Fatal(err)
		}
		return frame.Clone()
	}
	word := proto.CommandNode{Kind: proto.LiteralNode, Name: "word"}
	id := encode(f, &proto.CommandTree{Nodes: []proto.CommandNode{{}}}).ID
	for _, root := range []int{0, 1, 126, 127, 128} {
		nodes := slices.Insert(slices.Repeat([]proto.CommandNode{word}, max(root, 1)), root, proto.CommandNode{})
		f.Add(encode(f, &proto.CommandTree{Nodes: nodes, Root: root}).Body)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		given := proto.Frame{ID: id, Body: body}
		grafted, err := proto.Graft(game, given, []proto.CommandNode{{Kind: proto.LiteralNode, Name: "new", Children: []int{1}}, word})
		packet, _ := codec.Decode(proto.Clientbound, given)
		tree, sound := packet.(*proto.CommandTree)
		if !sound || slices.IndexFunc(tree.Nodes, func(n proto.CommandNode) bool { return n.Kind == proto.RootNode }) != tree.Root ||
			!bytes.Equal(encode(t, tree).Body, body) {
			return
		}
		count, root := len(tree.Nodes), &tree.Nodes[tree.Root]
		root.Children = append(root.Children, count)
		tree.Nodes = append(tree.Nodes, proto.CommandNode{Kind: proto.LiteralNode, Name: "new", Children: []int{count + 1}}, word)
		if want := encode(t, tree); err != nil || !bytes.Equal(grafted.Body, want.Body) {
			t.Errorf("got %x, %v; want %x", grafted.Body, err, want.Body)
		}
	})
}
