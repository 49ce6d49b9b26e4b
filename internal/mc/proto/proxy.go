package proto

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/wire"
)

// Graft returns the frame of a CommandTree with one more command, whose nodes count from its own first.
// The server's nodes keep their bytes. Those after the root, which the game puts first, are not even
// read, so they may have a mod's types of argument. Any error is a *PacketError.
func Graft(game *data.Game, tree Frame, command []CommandNode) (Frame, error) {
	in, out := wire.Codec{Game: game}, wire.Codec{Game: game}
	in.Read(tree.Body)
	count := wire.Count(&in, 0)
	wire.VarInt(&out, new(count+len(command)))
	nodes := in.Bytes()
	for i := 0; i < count && in.Err() == nil; i++ {
		var root CommandNode
		before := nodes[:len(nodes)-len(in.Bytes())]
		root.fields(&in, wire.VarInt[int])
		if root.Kind != RootNode || in.Err() != nil {
			continue
		}
		after, isRoot := bytes.CutSuffix(in.Bytes(), binary.AppendUvarint(nil, uint64(i)))
		if !isRoot {
			continue
		}
		root.Children = append(root.Children, count)
		wire.InPlace(&out, before)
		root.fields(&out, wire.VarInt[int])
		wire.InPlace(&out, after)
		for _, node := range command {
			node.fields(&out, func(c *wire.Codec, index *int) { wire.VarInt(c, new(count+*index)) })
		}
		if wire.VarInt(&out, &i); out.Err() != nil {
			return Frame{}, &PacketError{Name: "declare_commands", Err: out.Err()}
		}
		return Frame{tree.ID, out.Bytes()}, nil
	}
	in.Fail("it has no root")
	return Frame{}, &PacketError{Name: "declare_commands", Err: in.Err()}
}

// ForwardingChannel is that of the LoginPluginRequest with which a server asks for Velocity's modern forwarding.
const ForwardingChannel = "velocity:player_info"

// Forwarded is a player for whom a proxy vouches.
type Forwarded struct {
	// Address is the player's IP address.
	Address    string
	UUID       uuid.UUID
	Name       string
	Properties []Property
	// Key is that of the player's LoginStart, or nil.
	Key *ChatSession
}

// The forms of forwarding. A server names the latest that it knows.
const (
	forwardPlain = 1 + iota
	forwardKey
	forwardKeyAndHolder
	forwardLateKey // which has no key, but tells the server to expect one during play
)

// Answer signs the player's profile with the secret that the proxy and the server share.
func (p Forwarded) Answer(game *data.Game, request *LoginPluginRequest, secret string) (*LoginPluginResponse, error) {
	c := &wire.Codec{Game: game}
	form := forwardPlain
	switch {
	case c.Since(wire.V1_19_3):
		form = forwardLateKey
	case p.Key != nil:
		form = pick(c.Since(wire.V1_19_1), forwardKeyAndHolder, forwardKey)
	}
	if len(request.Data) != 1 || int(request.Data[0]) < form {
		form = forwardPlain
	}
	wire.VarInt(c, &form)
	wire.String(c, &p.Address)
	wire.UUID(c, &p.UUID)
	wire.String(c, &p.Name)
	wire.List(c, &p.Properties, property)
	if form == forwardKey || form == forwardKeyAndHolder {
		p.Key.key(c)
	}
	if form == forwardKeyAndHolder && wire.Present(c, true) {
		wire.UUID(c, &p.UUID)
	}
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(c.Bytes())
	return &LoginPluginResponse{ID: request.ID, Understood: true, Data: slices.Concat(mac.Sum(nil), c.Bytes())}, c.Err()
}
