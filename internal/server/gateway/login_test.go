package gateway

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/binary"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/signing"
	"github.com/golem/golem/internal/mc/text"
)

func TestAModLoadersHandshakePasses(t *testing.T) {
	r := newRig(t)
	eachVersion(t, func(t *testing.T, game *data.Game) {
		l := r.begin(t, game, caller{name: guest, account: guest, host: "\x00FML2\x00"})
		equal(t, l.hello, &proto.Handshake{Protocol: int(game.Protocol), Host: "example.test\x00FML2\x00", Port: 25565, Intent: proto.IntentLogin})
		mods := bytes.Repeat([]byte("mod "), maxGreeting)
		l.server.passes(l.client, &proto.LoginPluginRequest{ID: 1, Channel: "fml:loginwrapper", Data: mods})
		l.client.passes(l.server, &proto.LoginPluginResponse{ID: 1, Understood: true, Data: mods})
		l.play(proto.OfflineUUID(guest))
	})
}

func TestTheServerHearsTheNameThatTheServiceVouchesFor(t *testing.T) {
	l := newRig(t).begin(t, data.Latest(), caller{name: "sTEVE", account: guest})
	equal(t, l.start, &proto.LoginStart{Name: guest, UUID: proto.OfflineUUID(guest)})
}

func TestAnotherAccountCannotTakeAName(t *testing.T) {
	newRig(t).knock(t, data.Latest(), caller{name: op, account: guest}).expectKick("unverified_username")
}

func TestNobodyJoinsWhileTheServiceIsDown(t *testing.T) {
	down := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }))
	defer down.Close()
	r := newRig(t, func(c *Config) { c.SessionServer = down.URL })
	r.knock(t, data.Latest(), as(op)).expectKick("authservers_down")
	r.expectLog(t, "status 502")
}

func TestBadGreetingsAreRefused(t *testing.T) {
	r, game := newRig(t, func(c *Config) { c.Offline = true }), data.Latest()
	r.knock(t, game, caller{name: guest, host: "\x00127.0.0.1\x00" + accountID(op).String()}).expectKick("not through a proxy")
	r.knock(t, game, as("[terminal]")).expectKick("1 to 16 letters")

	client := r.dial(t, game)
	client.send(&proto.Handshake{Protocol: 47, Intent: proto.IntentLogin})
	client.expectKick("to " + game.Name)

	for _, bytes := range [][]byte{[]byte("\xff\xff\xff\xff"), {1, 0x7f}, append([]byte{0xff, 0xff, 0x7f}, make([]byte, maxGreeting)...)} {
		client := r.dial(t, game)
		must(t, client.Stream().Write(bytes))
		client.expectClosed()
	}
}

func TestAClientSendsOnlyAnswersDuringTheLogin(t *testing.T) {
	r := newRig(t)
	for _, p := range []proto.Packet{&proto.LoginStart{Name: op}, &proto.LoginAcknowledged{}} {
		l := r.begin(t, data.Latest(), as(guest))
		l.client.send(p)
		l.server.expectClosed()
	}
}

func TestTheServersOwnRefusalReachesThePlayer(t *testing.T) {
	l := newRig(t).begin(t, data.Latest(), as(guest))
	l.server.send(&proto.Disconnect{Reason: text.Literal("You are banned")})
	must(t, l.server.Close())
	l.client.expectKick("You are banned")
}

func TestAServerThatDoesNotFitTheSetUpGetsNoPlayer(t *testing.T) {
	plain, forwards := newRig(t), newRig(t, forwarding)
	for log, c := range map[string]struct {
		*rig
		answer proto.Packet
	}{
		"set online-mode=false":         {plain, &proto.EncryptionRequest{}},
		"put its secret in":             {plain, &proto.LoginPluginRequest{Channel: proto.ForwardingChannel}},
		"changes names or UUIDs":        {plain, &proto.LoginSuccess{UUID: proto.OfflineUUID(op), Name: guest}},
		"without asking for forwarding": {forwards, &proto.LoginSuccess{UUID: accountID(guest), Name: guest}},
	} {
		l := c.begin(t, data.Latest(), as(guest))
		l.server.send(c.answer)
		l.client.expectKick("not set up properly")
		l.server.expectClosed()
		c.expectLog(t, log)
	}
}

func TestForwardingSignsTheAccountsProfile(t *testing.T) {
	private, err := rsa.GenerateKey(rand.Reader, signing.KeyBits)
	must(t, err)
	public, err := x509.MarshalPKIXPublicKey(&private.PublicKey)
	must(t, err)
	key := &signing.Key{Private: private, Public: public, Voucher: []byte("v"), FirstVoucher: []byte("v"), Expires: time.UnixMilli(9)}
	id := accountID(guest)
	profile := slices.Concat([]byte("\x09127.0.0.1"), id[:], []byte("\x05Steve\x01\x08textures\x06a skin\x01\x06signed"))
	keyed := slices.Concat(profile, []byte{7: 9}, binary.AppendUvarint(nil, uint64(len(public))), public, []byte("\x01v"))

	r := newRig(t, forwarding)
	for _, c := range []struct {
		version string
		key     *signing.Key
		latest  []byte
		form    byte
		want    []byte
	}{
		{"1.16.5", nil, nil, 1, profile},
		{"1.19", nil, []byte{2}, 1, profile},
		{"1.19", key, []byte{3}, 2, keyed},
		{"1.19.2", key, []byte{2}, 1, profile},
		{"1.19.2", key, []byte{4}, 3, slices.Concat(keyed, []byte{1}, id[:])},
		{"1.19.3", nil, []byte{3}, 1, profile},
		{data.Latest().Name, nil, []byte{9}, 4, profile},
	} {
		l := r.begin(t, data.MustLoad(c.version), caller{name: guest, account: guest, key: c.key})
		signed, mac := append([]byte{c.form}, c.want...), hmac.New(sha256.New, []byte(sharedSecret))
		mac.Write(signed)
		equal(t, l.askForwarding(c.latest...), append(mac.Sum(nil), signed...))
		equal(t, l.start.Key != nil, c.key != nil)
		l.play(id)
	}

	stolen := *key
	stolen.Public, err = x509.MarshalPKIXPublicKey(&r.key.PublicKey)
	must(t, err)
	r.knock(t, data.MustLoad("1.19.2"), caller{name: guest, account: guest, key: &stolen}).expectClosed()
}
