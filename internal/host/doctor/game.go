package doctor

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/tools/player"
)

const lookupTime = 10 * time.Second

// visit is the way to a game server, of which each stage needs the one before.
type visit struct {
	*exam
	// typed is the address as it was given, in the setting called source.
	typed, source string
	account       string
	dialer        proto.Dialer

	address proto.Address
	game    *data.Game
}

func (x *exam) game(ctx context.Context) {
	v := &visit{exam: x, typed: x.Address, source: "ADDRESS", account: x.Account, dialer: proto.Dialer{Resolver: x.Resolver}}
	if v.isHomeServer() {
		v.typed, v.source, v.account = x.server.Address, serverKey("server.address"), cmp.Or(x.Account, x.server.Account)
	}
	stages := []string{"dns", "port", "version", "login"}
	if v.typed == "" {
		x.skip("give an ADDRESS, or set server.address", stages...)
		return
	}
	for i, passes := range []func(context.Context) bool{v.resolve, v.knock, v.detect, v.join} {
		if !passes(ctx) {
			x.skip("needs "+stages[i], stages[i+1:]...)
			return
		}
	}
}

func (x *exam) isHomeServer() bool {
	return x.server != nil && (x.Address == "" || x.Address == x.server.Address)
}

func (v *visit) resolve(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, 2*lookupTime)
	defer cancel()
	var err error
	if v.address, err = v.dialer.Locate(ctx, v.typed); err != nil {
		v.blame(Fail, "dns", v.source, err)
		return false
	}
	if net.ParseIP(v.address.Host) != nil {
		v.ok("dns", "%s needs no look-up", v.address.Host)
		return true
	}
	found, err := v.Resolver.LookupHost(ctx, v.address.Host)
	route, hint := v.address.Host, "check the spelling of the host name, and this machine's DNS"
	if typed, _ := proto.ParseAddress(v.typed); typed.Host != v.address.Host {
		route, hint = fmt.Sprintf("%s, by the SRV record of %s,", v.address, typed.Host), "mend the SRV record, or give a port to pass it over"
	}
	if err != nil {
		v.blame(Fail, "dns", v.source, fault.New(proto.Unreachable, "%s has no address: %w", route, err).WithHint("%s", hint))
		return false
	}
	v.ok("dns", "%s is %s", route, strings.Join(found, ", "))
	return true
}

func (v *visit) knock(ctx context.Context) bool {
	began := time.Now()
	stream, err := v.dialer.Dial(ctx, v.address)
	if err != nil {
		v.blame(Fail, "port", v.source+", or server-port in server.properties", err)
		return false
	}
	defer stream.Close()
	v.ok("port", "%s accepts a connection in %d ms", v.address, time.Since(began).Milliseconds())
	return true
}

func (v *visit) detect(ctx context.Context) bool {
	var err error
	switch v.game, err = v.dialer.Detect(ctx, v.address, v.Version); {
	case fault.Is(err, data.UnsupportedVersion) || err != nil && v.Version != "":
		v.blame(Fail, "version", "--version, or the server's own version", err)
	case err != nil:
		v.blame(Fail, "version", v.source+", or --version", err)
	case v.Version != "":
		v.ok("version", "%s (protocol %d), as given", v.game.Name, v.game.Protocol)
	default:
		v.ok("version", "%s (protocol %d)", v.game.Name, v.game.Protocol)
	}
	return err == nil
}

// join goes through a host, whose lock keeps it from kicking a bot of this home that is playing.
func (v *visit) join(ctx context.Context) bool {
	if !v.canHost {
		v.skip("needs the home", "login")
		return false
	}
	h, err := host.New(host.Config{Home: v.Home, Dialer: v.dialer})
	if err != nil {
		v.blame(Fail, "login", homeSetting, err)
		return false
	}
	defer h.Close()
	began := time.Now()
	body, err := h.Connect(ctx, "doctor", player.Target{Address: v.address.String(), Version: v.game.Name, Account: v.account})
	if fault.Is(err, fault.Busy) {
		v.skip(fault.From(err).Message+"; try another with --account", "login")
		return false
	} else if err != nil {
		v.blame(Fail, "login", v.loginSetting(err), err)
		return false
	}
	if v.isHomeServer() {
		v.joinedAt = began
	}
	body.Do(func() { v.describe(body.Bot) })
	return true
}

func (v *visit) loginSetting(err error) string {
	switch said := strings.ToLower(err.Error()); {
	case strings.Contains(strings.ReplaceAll(said, "-", ""), "whitelist"):
		return "the server's whitelist.json"
	case strings.Contains(said, "banned"):
		return "the server's banned-players.json or banned-ips.json"
	case strings.Contains(said, "is full"):
		return "max-players in server.properties"
	case v.Version != "" && (strings.Contains(said, "outdated") || strings.Contains(said, "incompatible")):
		return "--version"
	case v.Account == "" && v.isHomeServer():
		return serverKey("server.account")
	}
	return "--account, or the default of `golem accounts`"
}

func (v *visit) describe(b *bot.Bot) {
	v.ok("login", "%s stands at %v in %s, on %.40q", b.Self.Name, b.Body.Pos.Block(), b.Dimension, b.Server.Brand)
	if err := b.Unsigned(); err != nil && b.Server.EnforcesSecureChat && !b.AwaitsChatKey() {
		v.blame(Warn, "login", "--account, or enforce-secure-profile in server.properties", fmt.Errorf("the server takes only signed chat: %w", err))
	}
	if skipped := b.Skipped(); len(skipped) > 0 {
		v.blame(Warn, "login", "the server's mods or proxy", fault.New(fault.Failed, "some packets could not be read: %v", skipped).WithHint("`golem selftest` saves a trace for a bug report"))
	}
}
