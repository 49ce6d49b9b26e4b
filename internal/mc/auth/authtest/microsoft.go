package authtest

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/google/uuid"
)

// What a [Microsoft] demands, and shows.
const (
	ClientID = "11111111-2222-3333-4444-555555555555"
	UserCode = "ABCD1234"
)

const (
	userHash     = "1234567890"
	pollInterval = time.Second
)

// Microsoft is all five hosts of the chain at one address.
type Microsoft struct {
	*Service
	// Player begins as Steve. It is nil for a user who does not own the game.
	Player *Player
	// Polls are the errors with which the next polls are answered, such as authorization_pending.
	Polls []string
	// XErr, if set, is why Xbox refuses the user.
	XErr int64
	// Unapproved has the game's services refuse the app.
	Unapproved bool

	// The latest token of each step, which alone is accepted by the next.
	device, access, refresh, xbox, xsts string
	nextPoll                            time.Time
	interval                            time.Duration
}

// NewMicrosoft starts a server that stops with the test.
func NewMicrosoft(tb testing.TB) *Microsoft {
	m := NewMicrosoftInMemory(tb)
	m.listen()
	return m
}

// NewMicrosoftInMemory returns a mock that is reached only as an [http.RoundTripper].
func NewMicrosoftInMemory(tb testing.TB) *Microsoft {
	m := &Microsoft{Service: newService(tb, "", ""), Player: &Player{uuid.New(), "Steve"}}
	m.URL = "http://microsoft.invalid"
	m.handle("POST /consumers/oauth2/v2.0/devicecode", m.deviceCode)
	m.handle("POST /consumers/oauth2/v2.0/token", m.token)
	m.handle("POST /user/authenticate", m.authenticate)
	m.handle("POST /xsts/authorize", m.authorize)
	m.handle("POST /authentication/login_with_xbox", m.login)
	m.handle("GET /minecraft/profile", m.profile)
	return m
}

// Revoke ends every token for good.
func (m *Microsoft) Revoke() {
	m.Lapse()
	m.Do(func() { m.refresh = "revoked" })
}

func oauthError(code, given string) (int, any) {
	return http.StatusBadRequest, object{"error": code, "error_description": code + " " + given}
}

func (m *Microsoft) deviceCode(r *http.Request) (int, any) {
	switch {
	case r.PostFormValue("scope") != "XboxLive.signin offline_access":
		return m.malformed(r, "wrong scope")
	case r.PostFormValue("client_id") != ClientID:
		return oauthError("unauthorized_client", "")
	}
	m.device, m.interval, m.nextPoll = m.issue("device"), pollInterval, time.Now().Add(pollInterval)
	return http.StatusOK, object{
		"device_code": m.device, "user_code": UserCode, "verification_uri": "https://microsoft.invalid/link",
		"interval": pollInterval.Seconds(), "expires_in": 900,
	}
}

func (m *Microsoft) token(r *http.Request) (int, any) {
	if r.PostFormValue("client_id") != ClientID || r.Header.Get("Authorization") != "" {
		return m.malformed(r, "a public client gives its id in the form")
	}
	switch r.PostFormValue("grant_type") {
	case "refresh_token":
		if given := r.PostFormValue("refresh_token"); given != m.refresh {
			return oauthError("invalid_grant", given)
		}
	case "urn:ietf:params:oauth:grant-type:device_code":
		if r.PostFormValue("device_code") != m.device || time.Now().Before(m.nextPoll) {
			return m.malformed(r, "a wrong code, or a poll too soon")
		}
		if len(m.Polls) > 0 {
			answer := m.Polls[0]
			if m.Polls = m.Polls[1:]; answer == "slow_down" {
				m.interval += 5 * time.Second
			}
			m.nextPoll = m.nextPoll.Add(m.interval)
			return oauthError(answer, m.device)
		}
	default:
		return m.malformed(r, "unknown grant")
	}
	m.access, m.refresh = m.issue("microsoft"), m.issue("refresh")
	return http.StatusOK, object{"token_type": "Bearer", "access_token": m.access, "refresh_token": m.refresh, "expires_in": 3600}
}

func asksXbox(r *http.Request, properties, party string) bool {
	return r.Header.Get("Accept") == "application/json" &&
		is(read(r, "Properties", "RelyingParty", "TokenType"), fmt.Sprintf(`{"Properties":%s,"RelyingParty":%q,"TokenType":"JWT"}`, properties, party))
}

func xboxToken(token string) (int, any) {
	return http.StatusOK, object{"Token": token, "DisplayClaims": object{"xui": []object{{"uhs": userHash}}}}
}

func (m *Microsoft) authenticate(r *http.Request) (int, any) {
	if !asksXbox(r, fmt.Sprintf(`{"AuthMethod":"RPS","RpsTicket":"d=%s","SiteName":"user.auth.xboxlive.com"}`, m.access), "http://auth.xboxlive.com") {
		return m.malformed(r, "not a ticket for Xbox")
	}
	m.xbox = m.issue("xbox")
	return xboxToken(m.xbox)
}

func (m *Microsoft) authorize(r *http.Request) (int, any) {
	switch {
	case !asksXbox(r, fmt.Sprintf(`{"SandboxId":"RETAIL","UserTokens":[%q]}`, m.xbox), "rp://api.minecraftservices.com/"):
		return m.malformed(r, "not a request for the game's services")
	case m.XErr != 0:
		return http.StatusUnauthorized, object{"Identity": "0", "XErr": m.XErr, "Message": ""}
	}
	m.xsts = m.issue("xsts")
	return xboxToken(m.xsts)
}

func (m *Microsoft) login(r *http.Request) (int, any) {
	switch {
	case read(r, "identityToken")["identityToken"] != "XBL3.0 x="+userHash+";"+m.xsts:
		return m.malformed(r, "not an identity of Xbox")
	case m.Unapproved:
		return forbidden("Invalid app registration.", m.xsts)
	}
	access := m.issue("access")
	m.live[access] = m.Player
	return http.StatusOK, object{"access_token": access, "token_type": "Bearer", "expires_in": 86400}
}

func (m *Microsoft) profile(r *http.Request) (int, any) {
	switch {
	case m.Player == nil:
		return http.StatusNotFound, object{"error": "NOT_FOUND"}
	case m.bearer(r) == nil:
		return m.malformed(r, "not the game's token")
	}
	return http.StatusOK, m.Player.wire()
}
