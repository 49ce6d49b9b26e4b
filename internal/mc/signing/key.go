// Package signing is a player's side of signed chat: the key, the chain that numbers and signs the
// player's messages, and the window of other people's messages that each one acknowledges.
package signing

import (
	"crypto/rsa"
	"time"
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
	// From RenewAt on, the service hands out a new key.
	RenewAt, Expires time.Time
}
