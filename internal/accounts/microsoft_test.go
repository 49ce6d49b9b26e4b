package accounts_test

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golem/golem/internal/accounts"
	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/auth"
	"github.com/golem/golem/internal/mc/auth/authtest"
)

const chain = "token authenticate authorize login_with_xbox profile"

// withMicrosoft runs a test on a clock of its own, which moves only while everything waits.
func withMicrosoft(t *testing.T, test func(*testing.T, accounts.Store, *authtest.Microsoft)) {
	synctest.Test(t, func(t *testing.T) {
		s, m := newStore(t), authtest.NewMicrosoftInMemory(t)
		s.Transport = m
		t.Setenv(accounts.RelayVariable, m.URL)
		test(t, s, m)
	})
}

func signIn(t *testing.T, s accounts.Store) (accounts.Account, error) {
	t.Helper()
	return must(s.BeginMicrosoft(t.Context(), authtest.ClientID))(t).Await(t.Context())
}

func TestMicrosoftSignsInByCodeAndStaysSignedIn(t *testing.T) {
	withMicrosoft(t, func(t *testing.T, s accounts.Store, m *authtest.Microsoft) {
		m.Polls = []string{"authorization_pending", "slow_down", "authorization_pending"}
		steve := must(signIn(t, s))(t)
		if calls := m.Calls(); steve.Name != "Steve" || steve.UUID != m.Player.ID || calls != "devicecode token token token "+chain {
			t.Fatalf("%+v after %q", steve, calls)
		}
		wantJoin(t, s, "Steve", m.Service, "join")
		for range 2 { // the second needs the refresh token that the first has brought
			time.Sleep(24 * time.Hour)
			wantJoin(t, s, "Steve", m.Service, chain+" join")
		}
		m.Lapse()
		wantJoin(t, s, "Steve", m.Service, "join "+chain+" join")
		m.Player.Name = "Stephen"
		if renamed := must(s.Refresh(t.Context(), "Steve"))(t); renamed.Name != "Stephen" {
			t.Errorf("refreshed: %+v", renamed)
		}

		m.Revoke()
		wantFailure(t, failure(s.Refresh(t.Context(), steve.ID)), auth.Refused, "invalid_grant [secret]")
		if again := must(signIn(t, s))(t); again.ID != steve.ID {
			t.Errorf("a second sign-in made %+v", again)
		}
		m.Down = true
		wantFailure(t, failure(s.Refresh(t.Context(), steve.ID)), auth.Unavailable, "503")
		m.Down = false
		must(s.Refresh(t.Context(), steve.ID))(t)
		wantHidden(t, s, m.Secrets()...)
	})
}

func TestEachRefusalOnTheChainSaysWhatToDo(t *testing.T) {
	for words, spoil := range map[string]func(*authtest.Microsoft){
		"authorization_declined": func(m *authtest.Microsoft) { m.Polls = []string{"authorization_declined"} },
		"Microsoft family":       func(m *authtest.Microsoft) { m.XErr = 2148916238 },
		"error 7":                func(m *authtest.Microsoft) { m.XErr = 7 },
		auth.ApprovalURL:         func(m *authtest.Microsoft) { m.Unapproved = true },
		"must own the game":      func(m *authtest.Microsoft) { m.Player = nil },
	} {
		withMicrosoft(t, func(t *testing.T, s accounts.Store, m *authtest.Microsoft) {
			spoil(m)
			_, err := signIn(t, s)
			wantFailure(t, err, auth.Refused, words)
			if slices.ContainsFunc(m.Secrets(), func(token string) bool { return strings.Contains(err.Error(), token) }) {
				t.Errorf("%q has a token", err)
			}
			wantFailure(t, failure(s.Find("Steve")), fault.NotFound, "Steve")
		})
	}
}

func TestASignInNeedsAClientIDAndAPerson(t *testing.T) {
	withMicrosoft(t, func(t *testing.T, s accounts.Store, m *authtest.Microsoft) {
		wantFailure(t, failure(s.BeginMicrosoft(t.Context(), "")), configfile.Invalid, auth.ApprovalURL)
		wantFailure(t, failure(s.BeginMicrosoft(t.Context(), "typo")), auth.Refused, "check the client id")
		m.Polls = slices.Repeat([]string{"authorization_pending"}, 1000)
		wantFailure(t, failure(signIn(t, s)), fault.Timeout, authtest.UserCode)
	})
}
