package accounts_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/zalando/go-keyring"

	"github.com/golem/golem/internal/accounts"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/auth"
	"github.com/golem/golem/internal/mc/auth/authtest"
	"github.com/golem/golem/internal/secret"
)

func formFor(y *authtest.Yggdrasil) accounts.Form {
	return accounts.Form{Type: accounts.Yggdrasil, Server: y.URL, Login: authtest.Login, Password: secret.New(authtest.Password)}
}

func withAlex(t *testing.T) (accounts.Store, *authtest.Yggdrasil) {
	s, y := newStore(t), authtest.NewYggdrasil(t)
	must(s.Add(t.Context(), formFor(y)))(t)
	y.Calls()
	return s, y
}

// wantJoin joins as a bot would, and checks what the service was asked on the way.
func wantJoin(t *testing.T, s accounts.Store, account string, service *authtest.Service, calls string) {
	t.Helper()
	ok(t, must(s.Identify(t.Context(), account))(t).Account.Join(t.Context(), "-1f"))
	if got := service.Calls(); got != calls {
		t.Errorf("the service was asked for %q, want %q", got, calls)
	}
}

func TestYggdrasilIsFoundFromItsHomePageAndRemembered(t *testing.T) {
	s, y := withAlex(t)
	alex := must(s.Find("Alex"))(t)
	if want := (accounts.Account{ID: alex.ID, Type: accounts.Yggdrasil, Name: "Alex", UUID: y.Players[0].ID, Login: authtest.Login, Server: y.Root, ServerName: "127.0.0.1"}); alex != want {
		t.Errorf("got %+v, want %+v", alex, want)
	}
	if again := must(s.Add(t.Context(), formFor(y)))(t); again != alex {
		t.Errorf("a second sign-in made %+v", again)
	}
	must(s.Change(t.Context(), "Alex", accounts.Form{Server: y.Root, ServerName: "Skins"}))(t)
	wantFailure(t, s.ForgetServer(y.Root), fault.Busy, "Alex")

	kept := must(os.ReadFile(filepath.Join(s.Home, accounts.File)))(t)
	ok(t, s.Remove(t.Context(), "Alex"))
	if servers := must(s.List())(t).Servers; len(servers) != 1 || servers[0].Name != "Skins" {
		t.Errorf("the servers are %+v", servers)
	}
	ok(t, s.ForgetServer(y.Root))
	wantFailure(t, s.ForgetServer(y.Root), fault.NotFound, y.Root)
	write(t, filepath.Join(s.Home, accounts.File), string(kept))
	wantFailure(t, failure(s.Identify(t.Context(), "Alex")), auth.Refused, "no password or token")
}

func TestYggdrasilUsesTheTokenThenARefreshThenThePassword(t *testing.T) {
	s, y := withAlex(t)
	wantJoin(t, s, "Alex", y.Service, "validate join")
	y.Lapse()
	wantJoin(t, s, "Alex", y.Service, "validate refresh join")
	wantJoin(t, s, "Alex", y.Service, "validate join")
	y.Revoke()
	y.Do(func() { y.Players[0].Name = "Alexa" })
	wantJoin(t, s, "Alex", y.Service, "validate refresh authenticate join")
	wantJoin(t, s, "Alexa", y.Service, "validate join")

	y.Do(func() { y.Down = true })
	wantFailure(t, failure(s.Identify(t.Context(), "Alexa")), auth.Unavailable, "503")
	if calls := y.Calls(); calls != "validate" {
		t.Errorf("a server that is down was asked for %q", calls)
	}
	y.Revoke()
	y.Do(func() { y.Down, y.Password = false, "another" })
	wantFailure(t, failure(s.Identify(t.Context(), "Alexa")), auth.Refused, "Invalid credentials. [secret]")
	must(s.Change(t.Context(), "Alexa", accounts.Form{Password: secret.New("another")}))(t)
	y.Calls()
	wantJoin(t, s, "Alexa", y.Service, "validate join")
	wantHidden(t, s, append(y.Secrets(), authtest.Password)...)
}

func TestBotsWhoseSessionHasLapsedRenewItOnce(t *testing.T) {
	s, y := withAlex(t)
	var joins []func()
	for range 4 {
		who := must(s.Identify(t.Context(), "Alex"))(t)
		joins = append(joins, func() {
			if err := who.Account.Join(t.Context(), "ab"); err != nil {
				t.Error(err)
			}
		})
	}
	y.Lapse()
	var joining sync.WaitGroup
	for _, join := range joins {
		joining.Go(join)
	}
	joining.Wait()
	if calls := y.Calls(); strings.Count(calls, "refresh") != 1 || strings.Contains(calls, "authenticate") {
		t.Errorf("the server was asked for %q", calls)
	}
}

func TestOneOfSeveralCharactersIsChosenByName(t *testing.T) {
	s, y := newStore(t), authtest.NewYggdrasil(t)
	y.Players = append(y.Players, &authtest.Player{ID: uuid.New(), Name: "Robin"})
	form := formFor(y)
	wantFailure(t, failure(s.Add(t.Context(), form)), fault.BadArgument, "Alex, Robin")
	form.Name = "Sam"
	wantFailure(t, failure(s.Add(t.Context(), form)), auth.Refused, "Alex, Robin")
	form.Name = "robin"
	must(s.Add(t.Context(), form))(t)
	y.Calls()
	y.Revoke()
	wantJoin(t, s, "Robin", y.Service, "validate refresh authenticate refresh join")
}

func TestAPasswordNeverFollowsAnEditToAnotherServer(t *testing.T) {
	s, y := withAlex(t)
	other := authtest.NewYggdrasil(t)
	wantFailure(t, failure(s.Change(t.Context(), "Alex", accounts.Form{Server: other.Root})), fault.BadArgument, "password")
	path := filepath.Join(s.Home, accounts.File)
	write(t, path, strings.ReplaceAll(string(must(os.ReadFile(path))(t)), y.Root, other.Root))
	y.Revoke()
	wantJoin(t, s, "Alex", y.Service, "validate refresh authenticate join")
	if calls := other.Calls(); calls != "" {
		t.Errorf("the other server was asked for %q", calls)
	}
}

func TestWithoutASafePlaceNoPasswordIsSentOrKept(t *testing.T) {
	s, y := newStore(t), authtest.NewYggdrasil(t)
	keyring.MockInitWithError(errors.New("no secret service"))
	wantFailure(t, failure(s.Add(t.Context(), formFor(y))), secret.Unavailable, accounts.PassphraseVariable)
	if calls := y.Calls(); calls != "" {
		t.Errorf("the server was asked for %q", calls)
	}
	wantHidden(t, s, authtest.Password, authtest.Login)
}

func TestAVaultWithoutItsKeyIsLeftAsItIs(t *testing.T) {
	s, y := withAlex(t)
	path := filepath.Join(s.Home, accounts.VaultFile)
	sealed := string(must(os.ReadFile(path))(t))
	write(t, path, sealed[:len(sealed)-1])
	wantFailure(t, failure(s.Identify(t.Context(), "Alex")), secret.Unavailable, "damaged")
	write(t, path, sealed)
	keyring.MockInit()
	wantFailure(t, failure(s.Add(t.Context(), formFor(y))), secret.Unavailable, "the key to vault.age")
	if string(must(os.ReadFile(path))(t)) != sealed {
		t.Error("the vault has changed")
	}
	must(s.Identify(t.Context(), "Golem"))(t)
	ok(t, os.Remove(path))
	must(s.Change(t.Context(), "Alex", formFor(y)))(t)
}

func TestAPassphraseStandsInForTheKeyring(t *testing.T) {
	if testing.Short() {
		t.Skip("scrypt is slow by design")
	}
	s, y := newStore(t), authtest.NewYggdrasil(t)
	keyring.MockInitWithError(errors.New("no secret service"))
	t.Setenv(accounts.PassphraseVariable, "open sesame")
	must(s.Add(t.Context(), formFor(y)))(t)
	wantHidden(t, s, append(y.Secrets(), authtest.Password, "open sesame")...)
	for passphrase, words := range map[string]string{"": "locked with a passphrase", "open barley": "not its own"} {
		t.Setenv(accounts.PassphraseVariable, passphrase)
		wantFailure(t, failure(s.Identify(t.Context(), "Alex")), secret.Unavailable, words)
	}
	write(t, filepath.Join(s.Home, "phrase"), "open sesame\n")
	t.Setenv(accounts.PassphraseVariable, "file:phrase")
	must(s.Identify(t.Context(), "Alex"))(t)
}
