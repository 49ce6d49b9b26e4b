package auth

import (
	"context"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"time"

	"github.com/golem/golem/internal/mc/signing"
	"github.com/golem/golem/internal/secret"
)

// Session is a player who is signed in.
type Session struct {
	Profile
	Token secret.Value

	via              http.RoundTripper
	joinURL, keysURL string
}

// Join tells the service which login is the player's, so that the server can check it there.
func (s Session) Join(ctx context.Context, serverHash string) error {
	err := request{via: s.via, url: s.joinURL, secrets: []secret.Value{s.Token}, body: map[string]any{
		"accessToken": s.Token.Reveal(), "selectedProfile": undashed(s.ID), "serverId": serverHash,
	}}.send(ctx, nil)
	return advise(err, "check that the account may play online, and sign it in again")
}

// ChatKey fetches the key with which the player signs chat. It is nil if the service issues none.
func (s Session) ChatKey(ctx context.Context) (*signing.Key, error) {
	var issued struct {
		KeyPair                                  struct{ PrivateKey string }
		PublicKeySignature, PublicKeySignatureV2 []byte
		RefreshedAfter, ExpiresAt                time.Time
	}
	err := request{via: s.via, url: s.keysURL, bearer: s.Token}.send(ctx, &issued)
	if status := rejected(err).status; status == http.StatusNotFound || status == http.StatusMethodNotAllowed {
		return nil, nil
	} else if err != nil {
		return nil, advise(err, "sign the account in again")
	}
	private := parseKey(issued.KeyPair.PrivateKey)
	if private == nil || private.N.BitLen() != signing.KeyBits || issued.ExpiresAt.IsZero() {
		return nil, garbled(s.keysURL)
	}
	public, err := x509.MarshalPKIXPublicKey(&private.PublicKey)
	if err != nil {
		return nil, garbled(s.keysURL)
	}
	return &signing.Key{
		Private: private, Public: public, Voucher: issued.PublicKeySignatureV2, FirstVoucher: issued.PublicKeySignature,
		RenewAt: issued.RefreshedAfter, Expires: issued.ExpiresAt,
	}, nil
}

// parseKey reads PKCS #8, which the services label as if it were PKCS #1. It returns nil for anything else.
func parseKey(text string) *rsa.PrivateKey {
	block, _ := pem.Decode([]byte(text))
	if block == nil {
		return nil
	}
	parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
	key, _ := parsed.(*rsa.PrivateKey)
	return key
}
