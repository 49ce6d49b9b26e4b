package auth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"
	"golang.org/x/oauth2"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/secret"
)

// ApprovalURL is where the owner of an app asks Mojang to let it sign players in.
const ApprovalURL = "https://aka.ms/AppRegInfo"

const (
	loginHost    = "https://login.microsoftonline.com"
	xboxHost     = "https://user.auth.xboxlive.com"
	xstsHost     = "https://xsts.auth.xboxlive.com"
	servicesHost = "https://api.minecraftservices.com"
	sessionHost  = "https://sessionserver.mojang.com"
)

// xboxReasons explain the numbers with which Xbox turns an account away.
var xboxReasons = map[int64]struct{ reason, hint string }{
	2148916227: {"it is banned", "use another account"},
	2148916233: {"it has no Xbox profile", "sign in once at minecraft.net to create one"},
	2148916235: {"Xbox is not offered in its region", "use an account of another region"},
	2148916238: {"it belongs to a child", "have an adult add it to a Microsoft family"},
}

// Microsoft signs players in through Microsoft, Xbox and the game's services in turn.
type Microsoft struct {
	// ClientID is that of an app which Mojang has approved.
	ClientID string
	// Relay, if set, is one address that stands in for all five hosts, whose paths do not overlap.
	Relay string
	// Transport may be nil.
	Transport http.RoundTripper
}

// Grant is a session with the means to renew it.
type Grant struct {
	Session
	Expires time.Time
	// Refresh replaces any earlier one.
	Refresh secret.Value
}

// DeviceCode is what a person types at an address, in any browser, to agree to a sign-in.
type DeviceCode struct {
	UserCode        string    `json:"userCode"`
	VerificationURI string    `json:"verificationUri"`
	Expires         time.Time `json:"expires"`

	// pending has the code that collects the tokens, which is a secret.
	pending *oauth2.DeviceAuthResponse
}

func (m Microsoft) at(host, path string) string {
	return cmp.Or(strings.TrimRight(m.Relay, "/"), host) + path
}

func (m Microsoft) oauth(ctx context.Context) (context.Context, *oauth2.Config) {
	return context.WithValue(ctx, oauth2.HTTPClient, client(m.Transport)), &oauth2.Config{
		ClientID: m.ClientID,
		Endpoint: oauth2.Endpoint{TokenURL: m.at(loginHost, "/consumers/oauth2/v2.0/token"), AuthStyle: oauth2.AuthStyleInParams},
	}
}

// Session returns the session that a token stands for, without asking whether it still does.
func (m Microsoft) Session(profile Profile, token secret.Value) Session {
	return Session{
		Profile: profile, Token: token, via: m.Transport,
		joinURL: m.at(sessionHost, "/session/minecraft/join"), keysURL: m.at(servicesHost, "/player/certificates"),
	}
}

// Begin starts a sign-in. It does not use oauth2's DeviceAuth, which cannot be cancelled and panics on a reply of null.
func (m Microsoft) Begin(ctx context.Context) (DeviceCode, error) {
	var got struct {
		Device   string `json:"device_code"`
		User     string `json:"user_code"`
		URI      string `json:"verification_uri"`
		Seconds  int32  `json:"expires_in"`
		Interval int64  `json:"interval"`
	}
	address := m.at(loginHost, "/consumers/oauth2/v2.0/devicecode")
	form := url.Values{"client_id": {m.ClientID}, "scope": {"XboxLive.signin offline_access"}}
	if err := (request{via: m.Transport, url: address, body: form}).send(ctx, &got); err != nil {
		return DeviceCode{}, advise(err, "check the client id, and that its app allows personal accounts and public client flows")
	}
	if got.User == "" || !strings.HasPrefix(got.URI, "https://") { // it becomes a link on the page
		return DeviceCode{}, garbled(address)
	}
	expires := time.Now().Add(time.Duration(got.Seconds) * time.Second)
	return DeviceCode{got.User, got.URI, expires, &oauth2.DeviceAuthResponse{DeviceCode: got.Device, Expiry: expires, Interval: got.Interval}}, nil
}

// Await waits until the person has answered, or the code has expired.
func (m Microsoft) Await(ctx context.Context, code DeviceCode) (Grant, error) {
	ctx, config := m.oauth(ctx)
	token, err := config.DeviceAccessToken(ctx, code.pending)
	switch {
	case err == nil:
		return m.enterGame(ctx, token)
	case ctx.Err() != nil:
		return Grant{}, ctx.Err()
	case !time.Now().Before(code.Expires):
		return Grant{}, fault.New(fault.Timeout, "nobody entered the code %.20s in time", code.UserCode).WithHint("start the sign-in again")
	}
	return Grant{}, m.failed(err, "start the sign-in again, and accept it", secret.New(code.pending.DeviceCode))
}

// Renew trades a refresh token for a new grant.
func (m Microsoft) Renew(ctx context.Context, refresh secret.Value) (Grant, error) {
	ctx, config := m.oauth(ctx)
	token, err := config.TokenSource(ctx, &oauth2.Token{RefreshToken: refresh.Reveal()}).Token()
	if err != nil {
		return Grant{}, cmp.Or(ctx.Err(), m.failed(err, "sign the account in again", refresh))
	}
	return m.enterGame(ctx, token)
}

// failed rewords an error of OAuth, which would quote the whole reply.
func (m Microsoft) failed(err error, hint string, secrets ...secret.Value) error {
	reply, answered := errors.AsType[*oauth2.RetrieveError](err)
	if !answered {
		return unavailable(m.at(loginHost, ""), err)
	}
	no := &rejection{status: reply.Response.StatusCode, Message: secret.Scrub(cmp.Or(reply.ErrorDescription, reply.ErrorCode), secrets...)}
	if reply.ErrorCode == "" || no.status >= http.StatusTooManyRequests {
		return unavailable(m.at(loginHost, ""), no)
	}
	return fault.New(Refused, "Microsoft refused: %w", no).WithHint("%s", hint)
}

// enterGame trades Microsoft's token for Xbox's two, and those for the game's.
func (m Microsoft) enterGame(ctx context.Context, microsoft *oauth2.Token) (Grant, error) {
	user, err := m.askXbox(ctx, m.at(xboxHost, "/user/authenticate"), "http://auth.xboxlive.com", microsoft.AccessToken,
		map[string]any{"AuthMethod": "RPS", "SiteName": "user.auth.xboxlive.com", "RpsTicket": "d=" + microsoft.AccessToken})
	if err != nil {
		return Grant{}, err
	}
	pass, err := m.askXbox(ctx, m.at(xstsHost, "/xsts/authorize"), "rp://api.minecraftservices.com/", user.Token,
		map[string]any{"SandboxId": "RETAIL", "UserTokens": []string{user.Token}})
	if err != nil {
		return Grant{}, err
	}
	var game struct {
		Token   string `json:"access_token"`
		Seconds int32  `json:"expires_in"`
	}
	err = request{
		via: m.Transport, url: m.at(servicesHost, "/authentication/login_with_xbox"), secrets: []secret.Value{secret.New(pass.Token)},
		body: map[string]any{"identityToken": fmt.Sprintf("XBL3.0 x=%s;%s", pass.DisplayClaims.Xui[0].Uhs, pass.Token)},
	}.send(ctx, &game)
	if err != nil {
		return Grant{}, advise(err, "a new client id must first be approved by Mojang: see "+ApprovalURL)
	}
	token := secret.New(game.Token)
	profile, err := m.profile(ctx, token)
	if err != nil {
		return Grant{}, err
	}
	return Grant{m.Session(profile, token), time.Now().Add(time.Duration(game.Seconds) * time.Second), secret.New(microsoft.RefreshToken)}, nil
}

type xboxToken struct {
	Token         string
	DisplayClaims struct{ Xui []struct{ Uhs string } }
}

func (m Microsoft) askXbox(ctx context.Context, address, party, token string, properties map[string]any) (got xboxToken, err error) {
	err = request{via: m.Transport, url: address, secrets: []secret.Value{secret.New(token)}, body: map[string]any{
		"Properties": properties, "RelyingParty": party, "TokenType": "JWT",
	}}.send(ctx, &got)
	if number := rejected(err).Xbox; number != 0 {
		known := xboxReasons[number]
		return got, fault.New(Refused, "Xbox refused the account: %s", cmp.Or(known.reason, fmt.Sprint("error ", number))).
			WithHint("%s", cmp.Or(known.hint, "sign in at xbox.com to see what it asks for"))
	}
	if err == nil && (got.Token == "" || len(got.DisplayClaims.Xui) == 0) {
		err = garbled(address)
	}
	return got, advise(err, "sign the account in again")
}

func (m Microsoft) profile(ctx context.Context, token secret.Value) (profile Profile, err error) {
	address := m.at(servicesHost, "/minecraft/profile")
	err = request{via: m.Transport, method: http.MethodGet, url: address, bearer: token}.send(ctx, &profile)
	switch {
	case rejected(err).status == http.StatusNotFound:
		err = fault.New(Refused, "the account has no profile in Java Edition").WithHint("it must own the game, and have chosen a name at minecraft.net")
	case err == nil && profile.ID == uuid.Nil:
		err = garbled(address)
	}
	return profile, err
}
