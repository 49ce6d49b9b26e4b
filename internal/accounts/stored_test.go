package accounts

import (
	"os"
	"testing"
	"time"
)

func TestAStoredVaultOpensWhole(t *testing.T) {
	t.Setenv(PassphraseVariable, "correct horse")
	home := t.TempDir()
	if err := os.CopyFS(home, os.DirFS("testdata/stored-1")); err != nil {
		t.Fatal(err)
	}
	v, err := openVault(t.Context(), home)
	if err != nil {
		t.Fatal(err)
	}
	defer v.close()
	want := credential{
		Service: "https://skins.example.com", Client: "client", Login: "ann@example.com", Password: "password",
		Refresh: "refresh", Token: "token", Expires: time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC),
	}
	if got := v.Credentials["acc-1"]; got != want {
		t.Errorf("got %+v", got)
	}
}
