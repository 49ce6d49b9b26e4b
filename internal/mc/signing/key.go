// Package signing is a player's side of signed chat: the key, the chain that numbers and signs the
// player's messages, and the window of other people's messages that each one acknowledges.
package signing

import (
	"crypto"
	"crypto/rsa"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/golem/golem/internal/mc/proto"
)

// KeyBits is the size of every player's key, which the fixed length of a signature in a packet implies.
const KeyBits = 2048

// Key is a player's key, as an account service has issued it.
type Key struct {
	Private *rsa.PrivateKey
	// Public is in PKIX form.
	Public []byte
	// Voucher is the service's signature of the player's UUID, Expires and Public.
	Voucher []byte
	// FirstVoucher leaves out the UUID. Only 1.19 takes it.
	FirstVoucher []byte
	// From RenewAt on, the service hands out a new key.
	RenewAt, Expires time.Time
}

func (k *Key) sign(parts ...[]byte) (*proto.Signature, error) {
	digest := sha256.Sum256(slices.Concat(parts...))
	signature, err := rsa.SignPKCS1v15(nil, k.Private, crypto.SHA256, digest[:])
	if err != nil {
		return nil, fmt.Errorf("sign with the chat key: %w", err)
	}
	return (*proto.Signature)(signature), nil
}
