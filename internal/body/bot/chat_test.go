package bot_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/signing"
	"github.com/golem/golem/internal/mc/text"
)

func newKey() *signing.Key {
	return &signing.Key{Private: rsaKey(), Public: []byte{1}, RenewAt: time.Now().Add(40 * time.Hour), Expires: time.Now().Add(48 * time.Hour)}
}

// online returns a puppet whose bot stands at the spawn, and has asked for its key.
func online(t *testing.T, key func() (*signing.Key, error)) *puppet {
	account := service{join: func(context.Context, string) error { return nil }, key: key}
	p := puppetFor(t, data.Latest(), bot.Config{UUID: proto.OfflineUUID(bot.DefaultName), Account: account})
	p.encrypt(p.challenge(true))
	p.login()
	p.configure()
	p.enter(selfID)
	return p
}

func (p *puppet) say(message string) *proto.SendChat {
	p.must(p.bot.Send(&proto.SendChat{Message: message}))
	p.step(1)
	said := heard[*proto.SendChat](p)
	return said[len(said)-1]
}

func (p *puppet) chatter(n int) {
	p.send(&proto.Chat{Kind: proto.ChatPlayer, Sender: uuid.Max, Content: text.Literal("hi"), Signed: proto.SignedBody{Signature: &proto.Signature{byte(n)}}})
	p.step(1)
}

// after lets time pass, and the bot talk to its account if that is due.
func (p *puppet) after(wait time.Duration) {
	time.Sleep(wait)
	p.step(1)
	p.consult()
}

func TestABotWithoutAKeyCountsEverySignedMessageOnce(t *testing.T) {
	p := playing(t, data.Latest())
	const messages = 200
	total := 0
	for i := range messages {
		p.chatter(i)
		if p.chatter(i); i == 10 || i == messages-1 { // a whisper to oneself comes twice
			said := p.say("hello")
			if total += said.LastSeen.Offset; said.Signature != nil || said.LastSeen.Seen != [3]byte{} {
				t.Errorf("it sent %+v", said)
			}
		}
	}
	for _, ack := range heard[*proto.ChatAck](p) {
		total += ack.Offset
	}
	if total != messages {
		t.Errorf("%d of %d were acknowledged", total, messages)
	}
}

func TestChatWaitsForTheKeyAndASessionBeginsOnEachServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keys := make(chan *signing.Key)
		p := online(t, func() (*signing.Key, error) { return <-keys, nil })
		p.bot.Beside("say", func(t *bot.Task) error {
			_, err := skill.Say(t, "hello")
			return err
		})
		p.step(5)
		keys <- newKey()
		p.consult()
		first := heard[*proto.ChatSession](p)
		if said := heard[*proto.SendChat](p); len(first) != 1 || len(said) != 1 || said[0].Signature == nil {
			t.Fatalf("the bot sent %v", p.heard)
		}

		p.chatter(1)
		if p.bot.Send(&proto.SendChat{Message: strings.Repeat("x", 300)}) == nil || p.say("short").LastSeen.Offset != 1 {
			t.Error("a message that was not sent has used up an acknowledgement")
		}
		p.send(&proto.StartConfiguration{})
		p.step(1)
		p.configure()
		p.send(&proto.JoinGame{Entity: selfID, Registries: p.registries, ViewDistance: 2, Arrival: arrival("overworld")})
		p.step(1)
		if sessions := heard[*proto.ChatSession](p); len(sessions) != 2 || sessions[1].ID == first[0].ID || p.say("again").LastSeen.Seen != [3]byte{} {
			t.Errorf("on the second server the bot sent %v", p.heard)
		}
	})
}

func TestTheKeyIsRenewedAndNeverUsedPastItsEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			key, asked = newKey(), 0
			failure    error
		)
		p := online(t, func() (*signing.Key, error) {
			asked++
			return key, failure
		})
		p.consult()
		p.heard = nil
		if p.after(39 * time.Hour); asked != 1 {
			t.Errorf("the key was asked for %d times before it was due", asked)
		}
		p.after(time.Hour)
		if p.after(time.Second); asked != 2 || heard[*proto.ChatSession](p) != nil {
			t.Errorf("after %d requests that brought the same key, the bot sent %v", asked, p.heard)
		}
		failure = errors.New("down")
		if p.after(time.Hour); p.say("still").Signature == nil {
			t.Error("a key that is still good was dropped")
		}
		if p.after(7 * time.Hour); p.say("late").Signature != nil || !errors.Is(p.bot.Unsigned(), failure) {
			t.Errorf("past the key's end: %v", p.bot.Unsigned())
		}
		key, failure = newKey(), nil
		p.after(time.Hour)
		if said := p.say("new"); len(heard[*proto.ChatSession](p)) != 1 || said.Signature == nil || said.Timestamp != time.Now().UnixMilli() {
			t.Errorf("with a new key the bot sent %v", p.heard)
		}
	})
}

func TestARefusalOfUnsignedChatIsExplained(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for why, p := range map[string]*puppet{"offline account": playing(t, data.MustLoad("1.20.1")), "issues no keys": online(t, nil)} {
			p.consult()
			for _, work := range []bot.Work{
				func(t *bot.Task) (err error) { _, err = skill.Say(t, "hello"); return err },
				func(t *bot.Task) (err error) { _, err = skill.Command(t, "me waves"); return err },
			} {
				job := p.bot.Beside("say", work)
				p.step(1)
				p.send(&proto.Chat{Content: text.Translate("chat.disabled.missingProfileKey")})
				wantFailure(t, p.finish(job), skill.Refused, "signed chat", why)
			}
		}
	})
}
