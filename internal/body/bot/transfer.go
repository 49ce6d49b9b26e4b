package bot

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

const (
	// maxCookies, of 5 KiB at most, is what a server may store. Further ones are dropped.
	maxCookies = 256
	// maxTransfers is how many one Connect follows.
	maxTransfers = 5
)

// Transfer is a server's wish that the player go on to another. It ends the connection, and is found in
// the error by Transferred. To follow it, pass it to Connect in the Config.
type Transfer struct {
	from    proto.Address
	to      proto.Transfer
	game    *data.Game
	cookies map[string][]byte
}

func (t *Transfer) Error() string {
	return fmt.Sprintf("%s sends the player on to %.80q", t.from, t.target())
}

func (t *Transfer) target() string { return net.JoinHostPort(t.to.Host, strconv.Itoa(t.to.Port)) }

// Transferred returns the transfer that ended a connection, or nil.
func Transferred(err error) *Transfer {
	t, _ := errors.AsType[*Transfer](err)
	return t
}

const transferHint = "connect to that address, if it is to be trusted"

func (b *Bot) transferred(p *proto.Transfer) error {
	game := data.MustLoad(b.Game.Name) // without this server's tags and recipes
	return fault.New(b.endCode(Rejected), "%w", &Transfer{b.address, *p, game, b.cookies}).WithHint(transferHint)
}

// follow lets a server send the player to its own host or a public one, and so never into the user's network.
func (t *Transfer) follow(ctx context.Context, dialer proto.Dialer) (stream proto.Stream, address proto.Address, err error) {
	typed := t.target()
	if t.to.Port == proto.DefaultPort {
		typed = t.to.Host // which the game looks up as an SRV record
	}
	if address, err = dialer.Locate(ctx, typed); err == nil {
		dialer.PublicOnly = address.Host != t.from.Host
		stream, err = dialer.Dial(ctx, address)
	}
	if err != nil && ctx.Err() == nil {
		err = fault.New(proto.Unreachable, "%s: %w", t.Error(), err).WithHint(transferHint)
	}
	return stream, address, err
}

func (b *Bot) storeCookie(p *proto.StoreCookie) {
	if b.cookies == nil {
		b.cookies = map[string][]byte{}
	}
	if _, replaces := b.cookies[p.Key]; replaces || len(b.cookies) < maxCookies {
		b.cookies[p.Key] = p.Value
	}
}
