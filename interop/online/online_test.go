//go:build interop

// Package online_test logs in to a server of minecraft-protocol's in online mode, which asks the mocks of
// package authtest in place of the real services, and has it check signed chat.
package online_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"

	"github.com/golem/golem/internal/accounts"
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/auth/authtest"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/secret"
	"github.com/golem/golem/interop/peer"
)

type server struct{ *peer.Peer }

// witnessed is what the server knows of the last player who joined.
type witnessed struct {
	Name, UUID string
	Encrypted  bool
	// Accepted is the player's messages and commands, and Faults the reasons for which it was kicked.
	Accepted, Faults                        []string
	WidestWindow, Checksums, Unacknowledged int
}

func startPeer(t *testing.T) server { return server{peer.Start(t, "server.mjs")} }

func (s server) listen(version string, service *authtest.Service) (address string) {
	var port int
	s.Call("start", map[string]any{"version": version, "sessionUrl": service.SessionURL, "voucherKey": authtest.VoucherKey()}, &port)
	return fmt.Sprintf("127.0.0.1:%d", port)
}

func (s server) seen() (w witnessed) {
	s.Call("seen", nil, &w)
	return w
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(fault.From(err).Line())
	}
}

// signedIn returns a store with Alex, who is the mock's.
func signedIn(t *testing.T) (accounts.Store, *authtest.Yggdrasil) {
	keyring.MockInit()
	t.Setenv(accounts.PassphraseVariable, "")
	store, y := accounts.Store{Home: t.TempDir()}, authtest.NewYggdrasil(t)
	_, err := store.Add(t.Context(), accounts.Form{Type: accounts.Yggdrasil, Server: y.URL, Login: authtest.Login, Password: secret.New(authtest.Password)})
	check(t, err)
	return store, y
}

func connect(t *testing.T, store accounts.Store, account, address string) (*bot.Bot, error) {
	t.Helper()
	config, err := store.Identify(t.Context(), account)
	check(t, err)
	b, err := bot.Connect(t.Context(), proto.Dialer{}, address, "", config)
	if err == nil {
		t.Cleanup(b.Close)
	}
	return b, err
}

func TestOnlyAnAccountOfTheServersServiceGetsIn(t *testing.T) {
	store, y := signedIn(t)
	s := startPeer(t)
	address := s.listen(data.Latest().Name, y.Service)
	_, err := connect(t, store, "Golem", address)
	wantRefusal(t, err, "online-mode=false")

	_, err = connect(t, store, "Alex", s.listen(data.Latest().Name, authtest.NewYggdrasil(t).Service))
	wantRefusal(t, err, "another service")
}

func wantRefusal(t *testing.T, err error, hint string) {
	t.Helper()
	if !fault.Is(err, bot.Rejected) || !strings.Contains(fault.From(err).Hint, hint) {
		t.Errorf("got %#v, want a refusal with the hint %q", err, hint)
	}
}
