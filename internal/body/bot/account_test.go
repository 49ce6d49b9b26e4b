package bot_test

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/signing"
	"github.com/golem/golem/internal/mc/text"
)

var rsaKey = sync.OnceValue(func() *rsa.PrivateKey {
	key, _ := rsa.GenerateKey(rand.Reader, signing.KeyBits) // fails only for a bad size
	return key
})

// service is an account whose answers a test decides.
type service struct {
	join func(ctx context.Context, hash string) error
	key  func() (*signing.Key, error)
}

func (s service) Join(ctx context.Context, hash string) error { return s.join(ctx, hash) }

func (s service) ChatKey(context.Context) (*signing.Key, error) {
	if s.key == nil {
		return nil, nil
	}
	return s.key()
}

// consult lets the account answer, and the bot hear of it. It is for use under synctest.
func (p *puppet) consult() {
	synctest.Wait()
	p.step(1)
}

func (p *puppet) challenge(authenticate bool) *proto.EncryptionRequest {
	request, err := proto.NewEncryptionRequest(rsaKey(), authenticate)
	p.must(err)
	p.consult()
	p.send(request)
	p.step(1)
	p.consult()
	return request
}

func (p *puppet) encrypt(request *proto.EncryptionRequest) (hash string) {
	secret, err := request.Open(rsaKey(), heard[*proto.EncryptionResponse](p)[0])
	p.must(errors.Join(err, p.Encrypt(secret)))
	return request.ServerHash(secret)
}

func TestAnOfflinePlayerAnswersEncryptionAsALANWorldExpects(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, authenticate := range []bool{false, true} {
			p := newPuppet(t, data.Latest())
			p.encrypt(p.challenge(authenticate))
			p.login()
			p.configure()
			p.enter(selfID)
		}
		p := newPuppet(t, data.Latest())
		p.encrypt(p.challenge(true))
		p.send(&proto.Disconnect{Reason: text.Translate("multiplayer.disconnect.unverified_username")})
		p.step(1)
		wantFailure(t, p.bot.Err(), bot.Rejected, "Microsoft or Yggdrasil", "online-mode=false")
	})
}

func TestTheSessionIsJoinedBeforeTheServerIsAnswered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		joined := make(chan string)
		p := puppetFor(t, data.Latest(), bot.Config{Account: service{join: func(_ context.Context, hash string) error {
			joined <- hash
			return nil
		}}})
		request := p.challenge(true)
		if p.step(20); heard[*proto.EncryptionResponse](p) != nil {
			t.Error("the server was answered first")
		}
		told := <-joined
		if p.consult(); p.encrypt(request) != told {
			t.Errorf("the service was told of %s, which is not this login", told)
		}
	})
}

func TestAServiceThatRefusesOrHangsEndsTheLogin(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		refusing := bot.Config{Account: service{join: func(context.Context, string) error {
			return fault.New(fault.Denied, "banned").WithHint("appeal")
		}}}
		p := puppetFor(t, data.Latest(), refusing)
		p.challenge(true)
		wantFailure(t, p.bot.Err(), fault.Denied, "checks accounts", "banned", "appeal")

		p = puppetFor(t, data.Latest(), refusing)
		p.encrypt(p.challenge(false)) // for which the service is not asked

		p = puppetFor(t, data.Latest(), bot.Config{Account: service{join: func(ctx context.Context, _ string) error {
			<-ctx.Done()
			return ctx.Err()
		}}})
		p.challenge(true)
		p.step(patience)
		wantFailure(t, p.bot.Err(), fault.Timeout, "the account's service")
	})
}
