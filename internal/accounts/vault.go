package accounts

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"filippo.io/age"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/filelock"
	"github.com/golem/golem/internal/secret"
)

const (
	// VaultFile holds every password and token of a home, encrypted with age.
	VaultFile = "vault.age"
	// PassphraseVariable names, in the environment, the vault's passphrase or a source of it.
	PassphraseVariable = "GOLEM_VAULT_PASSPHRASE"
	// keyringEntry holds a key and not the secrets themselves, since Windows has no room there for a token.
	keyringEntry = "vault"
	// workFactor makes scrypt take 64 MiB. It is paid at each online login, so it is a quarter of age's default.
	workFactor = 16
	// maxWorkFactor admits a vault that the age program has written, and none that would exhaust memory.
	maxWorkFactor = 18
)

// credential is what signs one account in. It names the service itself, so that no edit of accounts.json
// or of a setting can send it elsewhere.
type credential struct {
	// Service is a Yggdrasil server's root, or the relay to Microsoft, if any.
	Service string `json:"service,omitempty"`
	// Client is Yggdrasil's client token, or Microsoft's client id.
	Client   string    `json:"client"`
	Login    string    `json:"login,omitempty"`
	Password string    `json:"password,omitempty"`
	Refresh  string    `json:"refresh,omitempty"`
	Token    string    `json:"token"`
	Expires  time.Time `json:"expires,omitzero"`
}

// vault is the open file, which is locked against other processes and goroutines until it is closed:
// renewing a token ends the old one, so two must not do it at once.
type vault struct {
	Version int `json:"version"`
	// Credentials are by account id.
	Credentials map[string]credential `json:"credentials"`

	path   string
	lock   io.Closer
	sealer age.Recipient
}

func openVault(ctx context.Context, home string) (*vault, error) {
	lock, err := filelock.WaitContext(ctx, filelock.In(home, VaultFile))
	if err != nil {
		return nil, err
	}
	v := &vault{Version: formatVersion, Credentials: map[string]credential{}, path: filepath.Join(home, VaultFile), lock: lock}
	if err := v.read(ctx); err != nil {
		v.close()
		return nil, err
	}
	return v, nil
}

func (v *vault) close() { _ = v.lock.Close() } // the lock ends with its file in any case

func (v *vault) read(ctx context.Context) error {
	sealed, err := os.ReadFile(v.path)
	fresh := errors.Is(err, fs.ErrNotExist)
	if err != nil && !fresh {
		return err
	}
	// A vault stays with the kind of key that it was made with, which its header names.
	var key age.Identity
	if fresh && os.Getenv(PassphraseVariable) != "" || bytes.HasPrefix(sealed, []byte("age-encryption.org/v1\n-> scrypt ")) {
		key, v.sealer, err = passphraseKey(ctx, filepath.Dir(v.path))
	} else {
		key, v.sealer, err = keyringKey(ctx, fresh)
	}
	if err != nil || fresh {
		return err
	}
	plain, err := age.Decrypt(bytes.NewReader(sealed), key)
	if err != nil || json.NewDecoder(plain).Decode(v) != nil || v.Credentials == nil {
		return fault.New(secret.Unavailable, "%s cannot be opened: the passphrase or the keyring's key is not its own, or it is damaged", v.path).
			WithHint("check %s, or delete the file and sign the accounts in again", PassphraseVariable)
	}
	if v.Version != formatVersion {
		return fault.New(configfile.Invalid, "%s has the format %d", v.path, v.Version).WithHint("update Golem")
	}
	return nil
}

func passphraseKey(ctx context.Context, home string) (age.Identity, age.Recipient, error) {
	passphrase, err := secret.Parse(os.Getenv(PassphraseVariable), home).Resolve(ctx)
	if err != nil {
		return nil, nil, err
	}
	identity, identityErr := age.NewScryptIdentity(passphrase.Reveal())
	recipient, recipientErr := age.NewScryptRecipient(passphrase.Reveal())
	if errors.Join(identityErr, recipientErr) != nil { // only an empty one is refused
		return nil, nil, fault.New(secret.Unavailable, "%s is locked with a passphrase", VaultFile).WithHint("set %s before Golem starts", PassphraseVariable)
	}
	identity.SetMaxWorkFactor(maxWorkFactor)
	recipient.SetWorkFactor(workFactor)
	return identity, recipient, nil
}

func keyringKey(ctx context.Context, mayCreate bool) (age.Identity, age.Recipient, error) {
	stored, err := secret.FromKeyring(ctx, keyringEntry)
	if mayCreate && fault.Is(err, fault.NotFound) {
		var made *age.X25519Identity
		if made, err = age.GenerateX25519Identity(); err == nil {
			stored = secret.New(made.String())
			err = secret.ToKeyring(ctx, keyringEntry, stored)
		}
	}
	if err != nil && mayCreate {
		return nil, nil, fault.New(secret.Unavailable, "there is no safe place for a password or a token: %w", err).
			WithHint("unlock the keyring, or set %s to keep them under a passphrase", PassphraseVariable)
	}
	identity, unreadable := age.ParseX25519Identity(stored.Reveal())
	if unreadable != nil { // and may be quoted in that error
		if err == nil {
			err = errors.New("the keyring's entry is damaged")
		}
		return nil, nil, fault.New(secret.Unavailable, "the key to %s cannot be had: %w", VaultFile, err).
			WithHint("unlock the keyring, or delete the file and sign the accounts in again")
	}
	return identity, identity.Recipient(), nil
}

func (v *vault) save() error {
	var sealed bytes.Buffer
	plain, err := age.Encrypt(&sealed, v.sealer)
	if err != nil {
		return err
	}
	if err := errors.Join(json.NewEncoder(plain).Encode(v), plain.Close()); err != nil {
		return err
	}
	return configfile.Replace(v.path, sealed.Bytes())
}
