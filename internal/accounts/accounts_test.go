package accounts_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/zalando/go-keyring"

	"github.com/golem/golem/internal/accounts"
	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/auth/authtest"
	"github.com/golem/golem/internal/secret"
)

const ownUUID = "01234567-89ab-cdef-0123-456789abcdef"

// newStore has an empty keyring in memory, and no passphrase.
func newStore(t *testing.T) accounts.Store {
	keyring.MockInit()
	t.Setenv(accounts.PassphraseVariable, "")
	return accounts.Store{Home: filepath.Join(t.TempDir(), "home")}
}

// must is used as must(f())(t).
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		ok(t, err)
		return value
	}
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(fault.From(err).Line())
	}
}

func failure[T any](_ T, err error) error { return err }

// wantFailure also requires a hint, and that no password is repeated.
func wantFailure(t *testing.T, err error, code fault.Code, words string) {
	t.Helper()
	if !fault.Is(err, code) {
		t.Fatalf("got %v, want the code %s", err, code)
	}
	if f := fault.From(err); f.Hint == "" || !strings.Contains(f.Line(), words) || strings.Contains(f.Line(), authtest.Password) {
		t.Errorf("%q lacks a hint or %q, or has the password", f.Line(), words)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	ok(t, configfile.Replace(path, []byte(content)))
}

// wantHidden searches a listing and every file of the home.
func wantHidden(t *testing.T, s accounts.Store, secrets ...string) {
	t.Helper()
	seen := string(must(json.Marshal(must(s.List())(t)))(t))
	ok(t, filepath.WalkDir(s.Home, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			seen += string(must(os.ReadFile(path))(t))
		}
		return err
	}))
	for _, hidden := range secrets {
		if strings.Contains(seen, hidden) {
			t.Errorf("%q can be read", hidden)
		}
	}
}

func TestAnEmptyHomePlaysAsGolemAndIsNotWritten(t *testing.T) {
	s := newStore(t)
	for account, want := range map[string]string{"": "Golem", "Stranger": "Stranger"} {
		if who := must(s.Identify(t.Context(), account))(t); who.Name != want || who.Account != nil {
			t.Errorf("%q is %+v", account, who)
		}
	}
	wantFailure(t, failure(s.Identify(t.Context(), "acc-missing")), fault.BadArgument, "neither a saved account")
	if _, err := os.Stat(s.Home); err == nil {
		t.Error("reading has made the home")
	}
}

func TestAnOfflineUUIDFollowsTheNameUnlessItIsChosen(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	const notch = "b50ad385-829d-3141-a216-7e7d7539ba7f" // as servers log it
	if renamed := must(s.Change(ctx, "Golem", accounts.Form{Name: "Notch"}))(t); renamed.UUID.String() != notch || renamed.OwnUUID {
		t.Errorf("renamed: %+v", renamed)
	}
	must(s.Add(ctx, accounts.Form{Type: accounts.Offline, Name: "小鲸鱼", UUID: new(strings.ReplaceAll(ownUUID, "-", "")), Default: true}))(t)
	must(s.Change(ctx, "", accounts.Form{Name: "Whale"}))(t)
	if who := must(s.Identify(ctx, ""))(t); who.Name != "Whale" || who.UUID.String() != ownUUID {
		t.Errorf("the default is %+v", who)
	}
	wantFailure(t, failure(s.Change(ctx, "whale", accounts.Form{Name: "Notch", UUID: new("")})), fault.BadArgument, "already")
	ok(t, s.Remove(ctx, "Whale"))
	if who := must(s.Identify(ctx, ""))(t); who.Name != "Notch" {
		t.Errorf("the default is now %+v", who)
	}
	if _, err := os.Stat(filepath.Join(s.Home, accounts.VaultFile)); err == nil {
		t.Error("offline accounts have made a vault")
	}
}

func TestAccountsOfOneNameAreToldApartByID(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	first := must(s.Add(ctx, accounts.Form{Type: accounts.Offline, Name: "Ann"}))(t)
	second := must(s.Add(ctx, accounts.Form{Type: accounts.Offline, Name: "Ann", UUID: new(ownUUID)}))(t)
	wantFailure(t, failure(s.Identify(ctx, "Ann")), fault.BadArgument, first.ID+", "+second.ID)
	must(s.Change(ctx, second.ID, accounts.Form{Default: true}))(t)
	if found := must(s.Find("Ann"))(t); found != second {
		t.Errorf("the default does not win: %+v", found)
	}
}

func TestBadFormsChangeNothing(t *testing.T) {
	s := newStore(t)
	before, password := must(s.List())(t), secret.New(authtest.Password)
	for words, form := range map[string]accounts.Form{
		"not a type":        {Type: "mojang", Name: "Ann"},
		"with a code":       {Type: accounts.Microsoft},
		`"" is not`:         {Type: accounts.Offline},
		`"a b" is not`:      {Type: accounts.Offline, Name: "a b"},
		"1 to 16":           {Type: accounts.Offline, Name: strings.Repeat("a", 17)},
		"not a UUID":        {Type: accounts.Offline, Name: "Ann", UUID: new("12")},
		"only a Yggdrasil":  {Type: accounts.Offline, Name: "Ann", Password: password},
		"only an offline":   {Type: accounts.Yggdrasil, UUID: new(ownUUID)},
		"all three":         {Type: accounts.Yggdrasil, Login: "ann", Password: password},
		"plain web address": {Type: accounts.Yggdrasil, Server: "file:///api", Login: "ann", Password: password},
		"512 bytes":         {Type: accounts.Yggdrasil, Login: strings.Repeat("a", 513)},
	} {
		wantFailure(t, failure(s.Add(t.Context(), form)), fault.BadArgument, words)
	}
	if after := must(s.List())(t); !reflect.DeepEqual(after, before) {
		t.Errorf("the accounts are now %+v", after)
	}
}

func TestAFileWithAMistakeIsNamedAndKept(t *testing.T) {
	s := newStore(t)
	path := filepath.Join(s.Home, accounts.File)
	for content, words := range map[string]string{
		`{"version": 2}`:  "version",
		`{"accounts": 3}`: "must be a list",
		`{"accounts": [` + "\n" + `{"innerID": "a", "type": "offline", "name": "Ann", "uuid": "x"}]}`: "accounts.json:2: accounts[0]",
		`{"accounts": [{"innerID": "a", "type": "yggdrasil", "name": "Ann", "serverId": "gone"}]}`:    "no authentication server",
	} {
		write(t, path, content)
		wantFailure(t, failure(s.Identify(t.Context(), "")), configfile.Invalid, words)
		wantFailure(t, failure(s.Add(t.Context(), accounts.Form{Type: accounts.Offline, Name: "Bob"})), configfile.Invalid, words)
		if now := must(os.ReadFile(path))(t); string(now) != content {
			t.Errorf("the file has become %s", now)
		}
	}
}

func TestAccountsAddedAtOnceAreAllKept(t *testing.T) {
	s := newStore(t)
	var adding sync.WaitGroup
	for i := range 8 {
		adding.Go(func() {
			if _, err := s.Add(t.Context(), accounts.Form{Type: accounts.Offline, Name: fmt.Sprint("Bot", i)}); err != nil {
				t.Error(err)
			}
		})
	}
	adding.Wait()
	if listing := must(s.List())(t); len(listing.Accounts) != 9 {
		t.Errorf("there are %+v", listing.Accounts)
	}
}
