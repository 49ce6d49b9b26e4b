package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"

	"github.com/golem/golem/internal/accounts"
	"github.com/golem/golem/internal/mc/auth/authtest"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/settings"
)

// homeWithKeyring keeps the vault's key in memory.
func homeWithKeyring(t *testing.T) string {
	keyring.MockInit()
	t.Setenv(accounts.PassphraseVariable, "")
	return t.TempDir()
}

// shows requires a success that has printed each of the texts, and no password.
func (o outcome) shows(t *testing.T, wants ...string) {
	t.Helper()
	if o.status != 0 || strings.Contains(o.out+o.err, authtest.Password) {
		t.Fatalf("%+v", o)
	}
	for _, want := range wants {
		if !strings.Contains(o.out+o.err, want) {
			t.Errorf("%q is not in:\n%s%s", want, o.out, o.err)
		}
	}
}

func listedAccounts(t *testing.T, home string) (listing accounts.Listing) {
	t.Helper()
	if o := golem(t, home, "", "accounts", "--json"); json.Unmarshal([]byte(o.out), &listing) != nil {
		t.Fatalf("%+v", o)
	}
	return listing
}

func TestAccountsAreManagedFromTheCommandLine(t *testing.T) {
	home, y := homeWithKeyring(t), authtest.NewYggdrasil(t)
	golem(t, home, "", "accounts").shows(t, "Golem", "default")
	golem(t, home, "", "accounts", "add", "offline", "Ann").shows(t, proto.OfflineUUID("Ann").String())
	golem(t, home, "", "accounts", "add", "offline", "Bob", "--uuid", "1").oneLine(t, "not a UUID")
	golem(t, home, "", "accounts", "add", "microsoft").oneLine(t, "microsoftClientId", "approve")
	add := []string{"accounts", "add", "yggdrasil", y.URL, authtest.Login, "--server-name", "Skins"}
	if o := golem(t, home, "", add...); o.status == 0 || !strings.Contains(o.err, "no password") {
		t.Errorf("without a password: %+v", o)
	}
	golem(t, home, "\ufeff"+authtest.Password+"\r\n", add...).shows(t, "Alex", authtest.Login+" (Skins)", "no https")
	golem(t, home, "", "accounts", "default", "alex").shows(t, "default, "+authtest.Login)
	golem(t, home, "", "accounts", "sign-in", "Ann").oneLine(t, "offline account")
	golem(t, home, "", "accounts", "remove", "Ann").shows(t)
	golem(t, home, "", "accounts", "sign-in", "Ann").oneLine(t, "no account")
	if got := listedAccounts(t, home); len(got.Accounts) != 2 || got.Default != got.Accounts[1].ID {
		t.Errorf("there are %+v", got)
	}
}

func whaleCraft(t *testing.T, files map[string]string) (dir string) {
	host := t.TempDir()
	t.Setenv("DSH_HOME", host)
	dir = filepath.Join(host, "whale_craft")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Cleanup(func() {
		now := map[string]string{}
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			content, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
			now[entry.Name()] = string(content)
		}
		if !reflect.DeepEqual(now, files) {
			t.Errorf("the originals have become %q", now)
		}
	})
	return dir
}

func TestMovingInKeepsThePlayerAndListsTheRest(t *testing.T) {
	home, y := homeWithKeyring(t), authtest.NewYggdrasil(t)
	const own = "01234567-89ab-cdef-0123-456789abcdef"
	whaleCraft(t, map[string]string{
		"config.json": `{"commandWhitelist": ["tp", "/^gi.+/"], "memoryDir": null, "expressMode": "local", "rulesFollowVersion": false,
			"allowAllCommands": true, "mcMode": {"allowOtherTools": ["web"], "denyOtherTools": []}}`,
		"accounts.json": fmt.Sprintf(`{"version": 1, "seeded": true, "defaultAccount": "acc-0000000b",
			"authServers": [{"id": "skins-01ab", "name": "Skins", "url": %q, "builtin": false}],
			"accounts": [
				{"innerID": "acc-0000000a", "type": "offline", "name": "DeepSeek", "uuid": null, "login": null, "id": null, "serverId": null},
				{"innerID": "acc-0000000b", "type": "offline", "name": "小鲸鱼", "uuid": %q, "login": null, "id": null, "serverId": null},
				{"innerID": "acc-0000000c", "type": "yggdrasil", "name": "Alex", "uuid": %q, "login": %q, "id": "7", "serverId": "skins-01ab"},
				{"innerID": "acc-0000000d", "type": "yggdrasil", "name": "Robin", "uuid": null, "login": "robin", "id": null, "serverId": "skins-01ab"},
				{"innerID": "acc-0000000e", "type": "offline", "name": "a_name_of_more_than_sixteen", "uuid": null}
			]}`, y.Root, own, y.Players[0].ID, authtest.Login),
	})
	if err := os.WriteFile(filepath.Join(home, settings.PlayerFile), []byte(`{"allowAllCommands": false}`), 0o600); err != nil {
		t.Fatal(err)
	}
	golem(t, home, authtest.Password+"\n", "init", "--from-whale-craft").shows(t,
		"The default player is 小鲸鱼", "golem accounts sign-in acc-0000000d", "a_name_of_more_than_sixteen",
		"Not copied: expressMode", "Not copied: mcMode.denyOtherTools", "Not copied: allowAllCommands")

	now, err := settings.LoadPlayer(home)
	if err != nil || len(now.CommandWhitelist) != 2 || now.RulesFollowVersion || now.AllowAllCommands || len(now.Mode.AllowOtherTools) != 1 || now.Warnings != nil {
		t.Errorf("the settings are %+v, %v", now, err)
	}
	store := accounts.Store{Home: home}
	for account, want := range map[string]string{"": own, "DeepSeek": proto.OfflineUUID("DeepSeek").String(), "Alex": y.Players[0].ID.String()} {
		if who, err := store.Identify(t.Context(), account); err != nil || who.UUID.String() != want {
			t.Errorf("%q is %+v, %v", account, who, err)
		}
	}
	if _, err := store.Identify(t.Context(), "Robin"); err == nil {
		t.Error("an account without a password can join")
	}
	golem(t, home, "", "accounts", "default", "DeepSeek").shows(t, "needs sign-in")
	before := listedAccounts(t, home)
	golem(t, home, "", "init", "--from-whale-craft").shows(t, "Nothing had to change")
	if after := listedAccounts(t, home); len(after.Accounts) != 4 || !reflect.DeepEqual(after, before) {
		t.Errorf("a second run left %+v", after)
	}
}

func TestMovingInWithoutUsableAccounts(t *testing.T) {
	home, dir := homeWithKeyring(t), whaleCraft(t, map[string]string{"config.json": "{}"})
	golem(t, dir, "", "init", "--from-whale-craft").oneLine(t, "originals")
	golem(t, home, "", "init", "--from-whale-craft", t.TempDir()).oneLine(t, "DSH_HOME")
	golem(t, home, "", "init", dir).oneLine(t, "--from-whale-craft")
	golem(t, home, "", "init", "--from-whale-craft", dir).shows(t, "The default player is DeepSeek")

	home, dir = t.TempDir(), whaleCraft(t, map[string]string{"config.json": "[", "accounts.json": `{"accounts": [`})
	golem(t, home, "", "init", "--from-whale-craft", dir).shows(t, "config.json:1", "accounts.json:1")
	if got := listedAccounts(t, home).Accounts; len(got) != 1 || got[0].Name != "Golem" {
		t.Errorf("a damaged file gave %+v", got)
	}
}
