package bot

import (
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/proto"
)

func (b *Bot) greet() {
	intent := proto.IntentLogin
	if b.config.Transfer != nil {
		intent = proto.IntentTransfer
	}
	b.offer(b.address.Handshake(b.Game, intent), &proto.LoginStart{Name: b.Self.Name, UUID: b.Self.UUID, Key: b.chat.early.LoginKey()})
}

// answerJoining carries on a login, a configuration or a respawn.
func (b *Bot) answerJoining(packet proto.Packet) {
	switch p := packet.(type) {
	case *proto.EncryptionRequest:
		b.encrypt(p)
	case *proto.LoginPluginRequest:
		b.offer(&proto.LoginPluginResponse{ID: p.ID})
	case *proto.CookieRequest:
		value, found := b.cookies[p.Key]
		b.offer(&proto.CookieResponse{Key: p.Key, Found: found, Value: value})
	case *proto.StoreCookie:
		b.storeCookie(p)
	case *proto.LoginSuccess:
		b.loggedIn(p)
	case *proto.KnownPacks:
		b.offer(&proto.KnownPacks{}) // so that the server sends its registries in full
	case *proto.CodeOfConduct:
		b.offer(&proto.AcceptCodeOfConduct{})
	case *proto.ResourcePack:
		b.answerPack(p)
	case *proto.FinishConfiguration:
		b.offer(p)
		b.enter(Loading)
	case *proto.StartConfiguration:
		b.offer(&proto.ConfigurationAcknowledged{})
		b.enter(Configuring)
	case *proto.JoinGame:
		if !b.Game.Features.Configuration {
			b.introduce()
		}
		b.startChat()
		b.startLoading(stance{})
	case *proto.Respawn:
		b.startLoading(b.motion.stance)
	}
}

func (b *Bot) startLoading(told stance) {
	b.Keys, b.motion, b.link.respawnAt = Keys{}, motion{stance: told}, 0
	b.Neck = physics.Neck{MaxSpeed: b.Neck.MaxSpeed, MaxAccel: b.Neck.MaxAccel} // no turn outlasts the wait for a world
	b.enter(Loading)
}

func (b *Bot) loggedIn(p *proto.LoginSuccess) {
	b.Self.Name, b.Self.UUID = p.Name, p.UUID
	if tap := b.config.Tap; tap != nil {
		tap.Begin(b.Game, p.Name, p.UUID)
		b.session.Tap = func(d proto.Direction, s proto.State, f proto.Frame) { tap.Frame(b.Ticks, d, s, f) }
	}
	if !b.Game.Features.Configuration {
		b.enter(Loading)
		return
	}
	b.offer(&proto.LoginAcknowledged{})
	b.enter(Configuring)
	b.introduce()
}

func (b *Bot) introduce() {
	const wholeSkin = 0x7f
	b.offer(proto.Brand("golem"), &proto.ClientSettings{
		Locale: "en_us", ViewDistance: b.config.ViewDistance, ChatColors: true, SkinParts: wholeSkin, RightHanded: true, Listed: true,
	})
}

// answerPack downloads nothing, as a bot has no use for textures. Many servers kick a player who declines.
func (b *Bot) answerPack(p *proto.ResourcePack) {
	b.offer(&proto.ResourcePackStatus{ID: p.ID, Status: proto.PackAccepted}, &proto.ResourcePackStatus{ID: p.ID, Status: proto.PackLoaded})
}

// kickHints go by the end of the translation key of the game's own reasons.
var kickHints = map[string]string{
	"not_whitelisted":    "have an operator add the player to the whitelist",
	"banned":             "ask an operator to pardon the player",
	"missing_public_key": "it takes only players who can sign their chat: join with a Microsoft account, or have enforce-secure-profile=false set in its server.properties",
	"transfers_disabled": "connect to its address directly",
	"server_full":        "try again when someone has left",
	"duplicate_login":    "someone else has joined under this name; choose another rather than connect again",
	"outdated_client":    "leave the version out to have it detected",
	"outdated_server":    "leave the version out to have it detected",
	"incompatible":       "leave the version out to have it detected",
}

func (b *Bot) kicked(p *proto.Disconnect) error {
	reason := kick{key: p.Reason.Translate, text: b.Plain(p.Reason)}
	hint, known := kickHints[strings.TrimSuffix(strings.TrimPrefix(p.Reason.Translate, "multiplayer.disconnect."), ".reason")]
	if b.stage == LoggingIn && b.account.challenged && !known && !Unwelcome(reason) {
		hint = b.unprovenHint()
	} else if !known {
		hint = "deal with that reason, then connect again"
	}
	return fault.New(b.endCode(Rejected), "%s kicked %s during %s: %w", b.address, b.Self.Name, b.stage, reason).WithHint("%s", hint)
}
