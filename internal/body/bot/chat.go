package bot

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/signing"
)

// keyRetry is the least time between two requests for a chat key, which services ration.
const keyRetry = 2 * time.Minute

// chat is what signing and acknowledging have to remember.
type chat struct {
	// These three start afresh with each server.
	window   signing.Window
	chain    signing.Chain
	commands *proto.CommandTree

	// early is used in place of the first two with Features.LoginKeys.
	early signing.Early

	key *signing.Key
	// keyErr is why the last request brought no key.
	keyErr error
	// keyDue is when to ask for a key, and zero if never.
	keyDue time.Time
}

// now is the bot's own clock if it has an epoch, and else the machine's, from which ticks would fall behind.
func (b *Bot) now() time.Time {
	if b.config.Epoch.IsZero() {
		return b.started.Add(time.Since(b.started)) // which no setting of the clock turns back
	}
	return b.config.Epoch.Add(time.Duration(b.Ticks) * TickLength)
}

// AwaitsChatKey reports whether chat should wait, as it could not be signed yet.
func (b *Bot) AwaitsChatKey() bool {
	return b.chat.key == nil && b.chat.keyErr == nil && !b.chat.keyDue.IsZero()
}

// Unsigned says why the bot does not sign its chat, or is nil if it does.
func (b *Bot) Unsigned() error {
	switch {
	case b.signs():
		return nil
	case b.config.Account == nil:
		return errors.New("an offline account has no key to sign with")
	case !b.account.challenged:
		return errors.New("the server has not checked the account, so it would take no key")
	}
	return cmp.Or(b.chat.keyErr, errors.New("the account has no key that it can use here"))
}

func (b *Bot) signs() bool {
	key := cmp.Or(b.chat.chain.Key, b.chat.early.Key)
	return key != nil && b.now().Before(key.Expires)
}

// fetchLoginKey gets the one key that an early version lets a player give, and then logs in.
func (b *Bot) fetchLoginKey() {
	b.account.ask(func(ctx context.Context) func() {
		key, err := b.config.Account.ChatKey(ctx)
		return func() {
			b.takeChatKey(key, err)
			b.chat.early.Key, b.chat.key, b.chat.keyDue = b.chat.key, nil, time.Time{}
			b.greet()
		}
	})
}

// startChat follows each JoinGame, since behind a proxy that is another server.
func (b *Bot) startChat() {
	b.chat.window, b.chat.chain, b.chat.commands = signing.Window{}, signing.Chain{}, nil
	// A server that has not checked the account knows the player by a UUID for which the key is not valid.
	checked := b.config.Account != nil && b.account.challenged && b.Self.UUID == b.config.UUID
	if checked && b.chat.keyDue.IsZero() && b.Has(&proto.ChatSession{}) {
		b.chat.keyDue = b.now()
	}
	b.announceKey()
}

// announceKey starts no second chain on one key: the server would ignore that, and keep to the first.
func (b *Bot) announceKey() {
	key, inUse := b.chat.key, b.chat.chain.Key
	if key == nil || !b.now().Before(key.Expires) || b.Dimension == "" { // between two servers, the next JoinGame does it
		return
	}
	if inUse == nil || key.Expires.After(inUse.Expires) || key.Expires.Equal(inUse.Expires) && !bytes.Equal(key.Public, inUse.Public) {
		var session *proto.ChatSession
		b.chat.chain, session = signing.NewChain(key, b.Self.UUID)
		b.offer(session)
	}
}

func (b *Bot) renewChatKey() {
	if b.chat.keyDue.IsZero() || b.account.answer != nil || b.stage == Ended || b.now().Before(b.chat.keyDue) {
		return
	}
	b.account.ask(func(ctx context.Context) func() {
		key, err := b.config.Account.ChatKey(ctx)
		return func() { b.takeChatKey(key, err) }
	})
}

func (b *Bot) takeChatKey(key *signing.Key, err error) {
	b.chat.keyDue = b.now().Add(keyRetry)
	switch {
	case err != nil:
		b.chat.keyErr = fmt.Errorf("the account's key could not be had: %w", err)
		b.log.Warn("no new chat key", "error", fault.From(err).Line())
	case key == nil:
		b.chat.keyErr, b.chat.keyDue = errors.New("the account's service issues no keys"), time.Time{}
	default:
		if b.chat.key, b.chat.keyErr = key, nil; key.RenewAt.After(b.chat.keyDue) {
			b.chat.keyDue = key.RenewAt
		}
		b.announceKey()
	}
}

// acknowledge keeps the server's list of signed messages short. A bot that does not sign only counts them.
func (b *Bot) acknowledge(p *proto.Chat) {
	var ack *proto.ChatAck
	if b.Game.Features.LoginKeys {
		ack = b.chat.early.Add(p.Sender, p.Signed.Signature)
	} else {
		ack = b.chat.window.Add(p.Signed.Signature, b.signs())
	}
	if ack != nil {
		b.offer(ack)
	}
}

// take returns the acknowledgement for the next message, and the signatures that Chain must cover.
func (c *chat) take(b *Bot) (proto.LastSeen, []*proto.Signature) {
	if b.Game.Features.LoginKeys {
		return c.early.Take(), nil
	}
	return c.window.Take()
}

func (c *chat) sign(b *Bot, text string, timestamp, salt int64, seen []*proto.Signature) (*proto.Signature, error) {
	if b.Game.Features.LoginKeys {
		return c.early.Sign(b.Self.UUID, text, timestamp, salt)
	}
	return c.chain.Sign(text, timestamp, salt, seen)
}

// seal dates, signs and acknowledges in a message or a command, and returns the bookkeeping as it will be
// once that has been sent.
func (b *Bot) seal(packet proto.Packet) (next chat, err error) {
	next = b.chat
	var seen []*proto.Signature
	switch p := packet.(type) {
	case *proto.SendChat:
		p.Timestamp = b.now().UnixMilli()
		if p.LastSeen, seen = next.take(b); b.signs() {
			p.Salt = rand.Int64()
			p.Signature, err = next.sign(b, p.Message, p.Timestamp, p.Salt, seen)
		}
	case *proto.SendCommand:
		p.Timestamp = b.now().UnixMilli()
		argument, text, signed := signing.Message(b.Game, next.commands, b.Self.OpLevel, p.Command)
		if signed = signed && b.signs(); signed || !b.Game.Features.BareCommands {
			p.LastSeen, seen = next.take(b)
		}
		if signed {
			p.Salt = rand.Int64()
			signature, err := next.sign(b, text, p.Timestamp, p.Salt, seen)
			if err != nil {
				return next, err
			}
			p.Signatures = []proto.ArgumentSignature{{Argument: argument, Signature: *signature}}
		}
	}
	return next, err
}
