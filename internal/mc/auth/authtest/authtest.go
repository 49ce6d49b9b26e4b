// Package authtest has strict mocks, on loopback, of a Yggdrasil server and of Microsoft's chain. Each knows
// one user. A request that the real service would find malformed fails the test. They share no code with
// package auth.
package authtest

import (
	"bytes"
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha1"
	"crypto/x509"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
)

// Player is a character of the mock's user.
type Player struct {
	ID   uuid.UUID
	Name string
}

func (p *Player) undashed() string { return strings.ReplaceAll(p.ID.String(), "-", "") }

func (p *Player) wire() object { return object{"id": p.undashed(), "name": p.Name} }

type object = map[string]any

// Service is what the two mocks share: tokens, the session service and chat keys. While requests may be
// under way, change the fields of a mock only inside [Service.Do].
type Service struct {
	// URL has no path.
	URL string
	// SessionURL is what a game server puts before /session/minecraft/hasJoined.
	SessionURL string
	// Down answers everything with 503, and NoKeys has no chat keys to issue.
	Down, NoKeys bool

	tb     testing.TB
	mux    *http.ServeMux
	mu     sync.Mutex
	calls  []string
	issued []string
	// live are the access tokens that work, with a nil player until one is chosen.
	live  map[string]*Player
	joins map[string]*Player // by server hash
}

// Making an RSA key is slow, so all mocks of a process use the same two.
var serviceKey, playerKey = sync.OnceValue(newKey), sync.OnceValue(newKey)

func newKey() *rsa.PrivateKey {
	key, _ := rsa.GenerateKey(rand.Reader, 2048) // fails only for a bad size
	return key
}

// VoucherKey returns, as PEM, the key with which a game server checks the chat keys that the mocks issue.
func VoucherKey() string {
	der, _ := x509.MarshalPKIXPublicKey(&serviceKey().PublicKey) // an RSA key encodes
	return armored("PUBLIC KEY", der)
}

func armored(label string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: label, Bytes: der}))
}

func newService(tb testing.TB, sessionPath, servicesPath string) *Service {
	s := &Service{tb: tb, mux: http.NewServeMux(), live: map[string]*Player{}, joins: map[string]*Player{}}
	s.handle("/", func(r *http.Request) (int, any) { return s.malformed(r, "no such route") })
	s.handle("POST "+sessionPath+"/session/minecraft/join", s.join)
	s.handle("GET "+sessionPath+"/session/minecraft/hasJoined", s.hasJoined)
	s.handle("POST "+servicesPath+"/player/certificates", s.certificates)
	s.SessionURL = sessionPath
	return s
}

func (s *Service) listen() {
	server := httptest.NewServer(s.mux)
	s.tb.Cleanup(server.Close)
	s.URL, s.SessionURL = server.URL, server.URL+s.SessionURL
}

// RoundTrip answers without a socket, as testing/synctest needs.
func (s *Service) RoundTrip(r *http.Request) (*http.Response, error) {
	reply := httptest.NewRecorder()
	s.mux.ServeHTTP(reply, r.Clone(r.Context()))
	return reply.Result(), nil
}

// Do runs a function between two requests.
func (s *Service) Do(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}

// Calls returns the last segment of each path that has been asked for since it was last called.
func (s *Service) Calls() (calls string) {
	s.Do(func() { calls, s.calls = strings.Join(s.calls, " "), nil })
	return calls
}

// Secrets returns every token that has been issued.
func (s *Service) Secrets() (issued []string) {
	s.Do(func() { issued = slices.Clone(s.issued) })
	return issued
}

// Lapse ends every access token. They can still be renewed.
func (s *Service) Lapse() { s.Do(func() { clear(s.live) }) }

func (s *Service) issue(kind string) string {
	s.issued = append(s.issued, kind+"."+rand.Text())
	return s.issued[len(s.issued)-1]
}

func (s *Service) handle(pattern string, answer func(*http.Request) (status int, body any)) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		status, body := http.StatusServiceUnavailable, any(nil)
		s.Do(func() {
			if s.calls = append(s.calls, r.URL.Path[strings.LastIndexByte(r.URL.Path, '/')+1:]); !s.Down {
				status, body = answer(r)
			}
		})
		w.Header().Set("Content-Type", "application/json")
		if w.WriteHeader(status); body != nil {
			_ = json.NewEncoder(w).Encode(body) // fails only when the client has gone
		}
	})
}

// read returns a request's JSON if it has no other fields than these, in this letter case. Else it is nil.
func read(r *http.Request, fields ...string) (body object) {
	if !strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") || json.NewDecoder(r.Body).Decode(&body) != nil {
		return nil
	}
	for field := range body {
		if !slices.Contains(fields, field) {
			return nil
		}
	}
	return body
}

func text(value any) string {
	s, _ := value.(string)
	return s
}

// is compares a decoded value with JSON whose keys are in order.
func is(value any, want string) bool {
	got, _ := json.Marshal(value) // it was decoded
	return string(got) == want
}

func (s *Service) malformed(r *http.Request, why string) (int, any) {
	s.tb.Errorf("%s %s: %s", r.Method, r.URL.Path, why)
	return http.StatusBadRequest, object{"error": "IllegalArgumentException", "errorMessage": why}
}

// forbidden repeats the secret, as a careless service might.
func forbidden(message, given string) (int, any) {
	return http.StatusForbidden, object{"error": "ForbiddenOperationException", "errorMessage": message + " " + given}
}

func (s *Service) bearer(r *http.Request) *Player {
	token, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	return s.live[token]
}

func (s *Service) join(r *http.Request) (int, any) {
	body := read(r, "accessToken", "selectedProfile", "serverId")
	if len(text(body["selectedProfile"])) != 32 || text(body["serverId"]) == "" {
		return s.malformed(r, "a join needs a UUID without dashes, and the server's hash")
	}
	player := s.live[text(body["accessToken"])]
	if player == nil || player.undashed() != body["selectedProfile"] {
		return forbidden("Invalid token.", text(body["accessToken"]))
	}
	s.joins[text(body["serverId"])] = player
	return http.StatusNoContent, nil
}

func (s *Service) hasJoined(r *http.Request) (int, any) {
	player := s.joins[r.FormValue("serverId")]
	if player == nil || player.Name != r.FormValue("username") {
		return http.StatusNoContent, nil
	}
	return http.StatusOK, object{"id": player.undashed(), "name": player.Name, "properties": []any{}}
}

func (s *Service) certificates(r *http.Request) (int, any) {
	player := s.bearer(r)
	switch {
	case s.NoKeys:
		return http.StatusNotFound, nil
	case player == nil:
		return http.StatusUnauthorized, nil
	}
	// None of these fails for a sound RSA key.
	private, _ := x509.MarshalPKCS8PrivateKey(playerKey())
	public, _ := x509.MarshalPKIXPublicKey(&playerKey().PublicKey)
	expires := time.Now().UTC().Add(48 * time.Hour)
	digest := sha1.Sum(slices.Concat(player.ID[:], binary.BigEndian.AppendUint64(nil, uint64(expires.UnixMilli())), public))
	voucher, _ := rsa.SignPKCS1v15(nil, serviceKey(), crypto.SHA1, digest[:])
	lines := slices.Collect(slices.Chunk([]byte(base64.StdEncoding.EncodeToString(public)), 76))
	digest = sha1.Sum(fmt.Appendf(nil, "%d-----BEGIN RSA PUBLIC KEY-----\n%s\n-----END RSA PUBLIC KEY-----\n", expires.UnixMilli(), bytes.Join(lines, []byte("\n"))))
	firstVoucher, _ := rsa.SignPKCS1v15(nil, serviceKey(), crypto.SHA1, digest[:])
	return http.StatusOK, object{
		"keyPair":            object{"privateKey": armored("RSA PRIVATE KEY", private), "publicKey": armored("RSA PUBLIC KEY", public)},
		"publicKeySignature": firstVoucher, "publicKeySignatureV2": voucher, "expiresAt": expires, "refreshedAfter": expires.Add(-8 * time.Hour),
	}
}
