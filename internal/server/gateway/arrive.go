package gateway

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/auth"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

// loginTimeout is the official server's.
const loginTimeout = 30 * time.Second

var (
	playerName = regexp.MustCompile(`^\w{1,16}$`)
	// Forge marks itself with one field after the host. A server in BungeeCord's mode would read a second as
	// the player's UUID.
	plainHost = regexp.MustCompile(`^[^\x00]*(\x00[^\x00]*\x00?)?$`)
)

// arrive answers a request for the status, or else proves who the player is and begins their login at the server.
func (v *visit) arrive(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, loginTimeout)
	defer cancel()
	hello, err := await[*proto.Handshake](ctx, v)
	if err != nil {
		return err
	}
	if hello.Intent == proto.IntentStatus {
		return v.passStatus(ctx, hello)
	}
	game, err := data.ForProtocol(hello.Protocol)
	if err != nil {
		return turnAwayf("This server's gateway takes releases from %s to %s.", data.Versions()[0], data.Latest().Name)
	}
	if v.codec.SetGame(game); !plainHost.MatchString(hello.Host) {
		return turnAwayf("Connect directly, not through a proxy that forwards players.")
	}
	start, err := await[*proto.LoginStart](ctx, v)
	if err != nil {
		return err
	}
	if err := v.identify(ctx, start); err != nil {
		return err
	}
	if err := v.config.check(); err != nil {
		return misconfigured(err)
	}
	if err := v.dial(ctx, hello); err != nil {
		return &refusal{text.Literal("The game server cannot be reached. Try again in a moment."), err}
	}
	return v.send(proto.Serverbound, &proto.LoginStart{Name: v.player.Name, UUID: v.player.UUID, Key: v.player.Key})
}

func await[P proto.Packet](ctx context.Context, v *visit) (none P, err error) {
	f, err := v.client.AwaitFrame(ctx)
	if err != nil {
		return none, err
	}
	packet, err := v.codec.Decode(proto.Serverbound, f)
	p, expected := packet.(P)
	if !expected {
		return none, cmp.Or(err, fmt.Errorf("the client sent %T in place of %T", packet, none))
	}
	return p, nil
}

// dial gives the server the client's own handshake, with its host and any mark of a mod loader.
func (v *visit) dial(ctx context.Context, hello *proto.Handshake) error {
	stream, err := v.dialer.Dial(ctx, v.config.Backend)
	if err != nil {
		return err
	}
	v.server = proto.NewConn(stream)
	v.codec.SetState(proto.Handshaking)
	return v.send(proto.Serverbound, hello)
}

// passStatus passes on a request and a ping, each with its answer.
func (v *visit) passStatus(ctx context.Context, hello *proto.Handshake) error {
	if err := v.dial(ctx, hello); err != nil {
		return err
	}
	for _, d := range []proto.Direction{proto.Serverbound, proto.Clientbound, proto.Serverbound, proto.Clientbound} {
		from, to := v.ends(d)
		if _, err := from.AwaitFrame(ctx); err != nil {
			return err
		}
		if err := from.PassTo(to); err != nil {
			return err
		}
	}
	return nil
}

// identify settles who the player is. Nothing that the client says of its UUID counts.
func (v *visit) identify(ctx context.Context, start *proto.LoginStart) (err error) {
	if !playerName.MatchString(start.Name) {
		return turnAwayf("A name has 1 to 16 letters, digits or underscores.")
	}
	account := auth.Vouched{Profile: auth.Profile{Name: start.Name}}
	if !v.config.Offline {
		if account, err = v.authenticate(ctx, start); err != nil {
			return err
		}
	}
	v.stream.known, v.player.Name, v.player.UUID = true, account.Name, proto.OfflineUUID(account.Name)
	if v.keepsAccount() {
		v.player.UUID, v.player.Properties, v.player.Key = account.ID, account.Properties, start.Key
	}
	return nil
}

// keepsAccount reports whether the server learns the UUID of the account, for which alone its chat key is valid.
func (v *visit) keepsAccount() bool { return v.config.forwards() && !v.config.Offline }

func (v *visit) authenticate(ctx context.Context, start *proto.LoginStart) (none auth.Vouched, err error) {
	request, err := proto.NewEncryptionRequest(v.key, true)
	if err != nil {
		return none, err
	}
	if err := v.send(proto.Clientbound, request); err != nil {
		return none, err
	}
	response, err := await[*proto.EncryptionResponse](ctx, v)
	if err != nil {
		return none, err
	}
	var secret []byte
	if start.Key != nil {
		secret, err = request.OpenSigned(v.key, response, start.Key)
	} else {
		secret, err = request.Open(v.key, response)
	}
	if err != nil {
		return none, err
	}
	if err := v.client.Encrypt(secret); err != nil {
		return none, err
	}
	account, err := auth.HasJoined(ctx, v.config.SessionServer, start.Name, request.ServerHash(secret))
	if fault.Is(err, auth.Refused) {
		return none, turnAway("multiplayer.disconnect.unverified_username")
	} else if err != nil {
		return none, &refusal{text.Translate("multiplayer.disconnect.authservers_down"), err}
	}
	return account, nil
}
