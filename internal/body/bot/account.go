package bot

import (
	"context"
	"fmt"

	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/signing"
)

// Account is the service that vouches for a player. Its methods may block, and are called beside the bot.
type Account interface {
	// Join lets the server with this hash find the player at the service.
	Join(ctx context.Context, serverHash string) error
	// ChatKey returns the key to sign chat with, or nil if the service issues none.
	ChatKey(ctx context.Context) (*signing.Key, error)
}

// account is the bot's side of a talk with its Account, which has one question open at a time.
type account struct {
	// answer brings what the bot is to do next. It is nil while no question is open.
	answer chan func()
	cancel context.CancelFunc
	// challenged is set once the server has said that it checks accounts.
	challenged bool
}

// ask runs a question on a goroutine of its own, in place of any that is open. What it returns runs in a later step.
func (a *account) ask(question func(context.Context) (then func())) {
	a.hangUp()
	ctx, cancel := context.WithCancel(context.Background())
	answer := make(chan func(), 1)
	a.answer, a.cancel = answer, cancel
	go func() { answer <- question(ctx) }()
}

func (a *account) hangUp() {
	if a.answer != nil {
		a.cancel()
		a.answer = nil
	}
}

func (b *Bot) hearAccount() {
	select {
	case then := <-b.account.answer:
		b.account.hangUp()
		then()
	default:
	}
}

// encrypt answers without a session join if the player is offline. A world that is open to LAN asks for
// one like any server, but lets the player in if it cannot find it.
func (b *Bot) encrypt(p *proto.EncryptionRequest) {
	response, secret, err := p.Answer()
	if err == nil {
		err = b.chat.early.Prove(p, response)
	}
	if err != nil {
		b.end(b.lost(err))
		return
	}
	respond := func() {
		b.offer(response)
		if err := b.session.Encrypt(secret); err != nil {
			b.end(b.lost(err))
		}
	}
	if b.account.challenged = p.Authenticate; !p.Authenticate || b.config.Account == nil {
		respond()
		return
	}
	b.account.ask(func(ctx context.Context) func() {
		if err := b.config.Account.Join(ctx, p.ServerHash(secret)); err != nil {
			return func() { b.end(fmt.Errorf("%s checks accounts: %w", b.address, err)) }
		}
		return respond
	})
}

// unprovenHint is for a kick that follows the server's check of the account.
func (b *Bot) unprovenHint() string {
	if b.config.Account == nil {
		return "it checks accounts, and this one is offline: join with a Microsoft or Yggdrasil account, or have online-mode=false set in its server.properties"
	}
	return "if it could not verify the name, it asks another service than this account's: use the kind of account that it takes"
}
