package proto

import (
	"crypto"
	"crypto/aes"
	"crypto/cipher"
	"crypto/md5"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/subtle"
	"crypto/x509"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/google/uuid"
)

// cfb8 is cipher feedback a byte at a time, which the standard library does not have.
type cfb8 struct {
	block      cipher.Block
	decrypting bool
	// The last 16 bytes of cipher text are window[at:at+16]. Sliding saves a copy for each byte.
	window [8 * aes.BlockSize]byte
	at     int
	pad    [aes.BlockSize]byte
}

func newCFB8(block cipher.Block, iv []byte, decrypting bool) *cfb8 {
	c := &cfb8{block: block, decrypting: decrypting}
	copy(c.window[:], iv)
	return c
}

func (c *cfb8) apply(data []byte) {
	for i, b := range data {
		if c.at+aes.BlockSize == len(c.window) {
			copy(c.window[:], c.window[c.at:])
			c.at = 0
		}
		c.block.Encrypt(c.pad[:], c.window[c.at:])
		data[i] ^= c.pad[0]
		if !c.decrypting {
			b = data[i]
		}
		c.window[c.at+aes.BlockSize] = b
		c.at++
	}
}

// OfflineUUID is the identity that a server in offline mode gives to a name.
func OfflineUUID(name string) uuid.UUID {
	id := uuid.UUID(md5.Sum([]byte("OfflinePlayer:" + name)))
	id[6] = id[6]&0x0f | 0x30 // version 3
	id[8] = id[8]&0x3f | 0x80
	return id
}

// NewEncryptionRequest is a server's first step. The official server's key has 1,024 bits.
func NewEncryptionRequest(key *rsa.PrivateKey, authenticate bool) (*EncryptionRequest, error) {
	public, err := x509.MarshalPKIXPublicKey(&key.PublicKey)
	if err != nil {
		return nil, fmt.Errorf("encode the server's key: %w", err)
	}
	return &EncryptionRequest{PublicKey: public, VerifyToken: randomBytes(4), Authenticate: authenticate}, nil
}

// Answer is the client's step. It sends the response, and then encrypts with the secret.
func (p *EncryptionRequest) Answer() (response *EncryptionResponse, secret []byte, err error) {
	parsed, err := x509.ParsePKIXPublicKey(p.PublicKey)
	if err != nil {
		return nil, nil, fmt.Errorf("read the server's key: %w", err)
	}
	key, ok := parsed.(*rsa.PublicKey)
	if !ok {
		return nil, nil, errors.New("the server's key is not an RSA key")
	}
	secret = randomBytes(aes.BlockSize)
	sealedSecret, secretErr := rsa.EncryptPKCS1v15(rand.Reader, key, secret)      //nolint:staticcheck // the game fixes the padding
	sealedToken, tokenErr := rsa.EncryptPKCS1v15(rand.Reader, key, p.VerifyToken) //nolint:staticcheck // the game fixes the padding
	if err := errors.Join(secretErr, tokenErr); err != nil {
		return nil, nil, fmt.Errorf("encrypt for the server: %w", err)
	}
	return &EncryptionResponse{Secret: sealedSecret, VerifyToken: sealedToken}, secret, nil
}

// Open is the server's last step: it checks the response and returns the secret to encrypt with.
func (p *EncryptionRequest) Open(key *rsa.PrivateKey, response *EncryptionResponse) (secret []byte, err error) {
	// Bad padding leaves the random bytes in place, so a client learns nothing from how it fails.
	secret, token := randomBytes(aes.BlockSize), randomBytes(len(p.VerifyToken))
	err = errors.Join(
		rsa.DecryptPKCS1v15SessionKey(nil, key, response.Secret, secret),     //nolint:staticcheck // the game fixes the padding
		rsa.DecryptPKCS1v15SessionKey(nil, key, response.VerifyToken, token), //nolint:staticcheck // the game fixes the padding
	)
	if err != nil || subtle.ConstantTimeCompare(token, p.VerifyToken) != 1 {
		return nil, errUnanswered
	}
	return secret, nil
}

var errUnanswered = errors.New("the encryption response does not answer the request")

// OpenSigned is Open for a client that gave a key in its LoginStart, and so signs the token.
func (p *EncryptionRequest) OpenSigned(key *rsa.PrivateKey, response *EncryptionResponse, player *ChatSession) (secret []byte, err error) {
	parsed, _ := x509.ParsePKIXPublicKey(player.PublicKey)
	public, isRSA := parsed.(*rsa.PublicKey)
	digest := sha256.Sum256(binary.BigEndian.AppendUint64(slices.Clone(p.VerifyToken), uint64(response.Salt)))
	secret = randomBytes(aes.BlockSize)
	if !isRSA || response.Signature == nil || rsa.VerifyPKCS1v15(public, crypto.SHA256, digest[:], response.Signature[:]) != nil ||
		rsa.DecryptPKCS1v15SessionKey(nil, key, response.Secret, secret) != nil { //nolint:staticcheck // the game fixes the padding
		return nil, errUnanswered
	}
	return secret, nil
}

// ServerHash is the name that both sides give this login at the session service: a SHA-1 digest
// printed as Java prints a signed number.
func (p *EncryptionRequest) ServerHash(secret []byte) string {
	sum := sha1.Sum(slices.Concat([]byte(p.ServerID), secret, p.PublicKey))
	n := new(big.Int).SetBytes(sum[:])
	if sum[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), 8*sha1.Size))
	}
	return n.Text(16)
}

func randomBytes(n int) []byte {
	b := make([]byte, n)
	rand.Read(b)
	return b
}
