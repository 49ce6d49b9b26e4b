package auth

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/secret"
)

const (
	// locationHeader leads from any page of a site to its API.
	locationHeader = "X-Authlib-Injector-API-Location"
	// linkPrefix begins the text that a site offers to be dragged into a launcher.
	linkPrefix = "authlib-injector:yggdrasil-server:"
)

// Yggdrasil is a third party's authentication server, as authlib-injector specifies it.
type Yggdrasil struct {
	// Root is the address of its API, with no slash at the end.
	Root string
}

// ServerURL tidies an address as a person has typed or dragged it. Without a scheme it means https.
func ServerURL(typed string) (string, error) {
	text := strings.TrimSpace(typed)
	if link, ok := strings.CutPrefix(text, linkPrefix); ok {
		text, _ = url.PathUnescape(link) // empty if it fails
	}
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || strings.ContainsAny(text, "?# ") {
		// The text is not repeated, as it may hold a password.
		return "", fault.New(fault.BadArgument, "the authentication server is not a plain web address").WithHint("write it as https://example.com/api/yggdrasil")
	}
	u.Host = strings.ToLower(u.Host)
	return strings.TrimRight(u.String(), "/"), nil
}

// Discover finds the API of the site at an address, and checks that it is one.
func Discover(ctx context.Context, typed string) (Yggdrasil, error) {
	address, err := ServerURL(typed)
	if err != nil {
		return Yggdrasil{}, err
	}
	found, err := visit(ctx, address)
	if err == nil && found.api != found.at {
		found, err = visit(ctx, found.api) // whose own header counts for nothing
	}
	if err == nil && !found.isAPI {
		err = fault.New(fault.BadArgument, "%.200s is not a Yggdrasil server", found.at).WithHint("give the address that the site names for authlib-injector")
	}
	return Yggdrasil{found.at}, err
}

// page is where a visit has ended, and where that says the API is.
type page struct {
	at, api string
	isAPI   bool
}

func visit(ctx context.Context, address string) (p page, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return p, unavailable(address, err)
	}
	resp, err := (&http.Client{Timeout: requestTimeout}).Do(req)
	if err != nil {
		return p, cmp.Or(ctx.Err(), unavailable(address, err))
	}
	defer resp.Body.Close()
	api, err := resp.Request.URL.Parse(resp.Header.Get(locationHeader))
	if err != nil {
		return p, garbled(address)
	}
	if req.URL.Scheme == "https" && (resp.Request.URL.Scheme != "https" || api.Scheme != "https") {
		return p, unavailable(address, errors.New("it leads to an address without https, where the password could be read"))
	}
	var about struct{ Meta, SkinDomains, SignaturePublickey json.RawMessage }
	_ = json.NewDecoder(io.LimitReader(resp.Body, maxReply)).Decode(&about) // a home page is not JSON
	p.isAPI = resp.StatusCode == http.StatusOK && len(about.Meta)+len(about.SkinDomains)+len(about.SignaturePublickey) > 0
	p.at, _ = ServerURL(resp.Request.URL.String()) // a page with a query is no API, but may name one
	p.at, p.isAPI = cmp.Or(p.at, address), p.isAPI && p.at != ""
	if p.api = p.at; resp.Header.Get(locationHeader) != "" {
		p.api, err = ServerURL(api.String())
	}
	return p, err
}

// Session returns the session that a token stands for, without asking whether it still does.
func (y Yggdrasil) Session(profile Profile, token secret.Value) Session {
	return Session{
		Profile: profile, Token: token,
		joinURL: y.Root + "/sessionserver/session/minecraft/join", keysURL: y.Root + "/minecraftservices/player/certificates",
	}
}

// grant is the answer to a sign-in or a refresh.
type grant struct {
	AccessToken       string
	AvailableProfiles []Profile
	SelectedProfile   Profile
}

// SignIn trades a password for a session. Of a user's characters it takes the one with the wanted ID, or
// if there is no ID the wanted name, or if there is neither the only one. The client token names this
// installation, and must be the same for [Yggdrasil.Refresh].
func (y Yggdrasil) SignIn(ctx context.Context, login string, password secret.Value, clientToken string, wanted Profile) (Session, error) {
	var g grant
	err := request{url: y.Root + "/authserver/authenticate", secrets: []secret.Value{password}, body: map[string]any{
		"agent": map[string]any{"name": "Minecraft", "version": 1}, "username": login, "password": password.Reveal(), "clientToken": clientToken,
	}}.send(ctx, &g)
	if err != nil {
		return Session{}, advise(err, "check the login and the password")
	}
	if g.AccessToken == "" {
		return Session{}, garbled(y.Root)
	}
	chosen, err := g.choose(wanted)
	if err != nil {
		return Session{}, err
	}
	session := y.Session(chosen, secret.New(g.AccessToken))
	if g.SelectedProfile.ID != uuid.Nil {
		return session, nil
	}
	return y.refresh(ctx, session, clientToken, map[string]any{"selectedProfile": map[string]any{"id": undashed(chosen.ID), "name": chosen.Name}})
}

func (g grant) choose(wanted Profile) (Profile, error) {
	choices := g.AvailableProfiles
	if g.SelectedProfile.ID != uuid.Nil { // the token is bound, and cannot be moved
		choices = []Profile{g.SelectedProfile}
	}
	i := slices.IndexFunc(choices, func(p Profile) bool {
		if wanted.ID != uuid.Nil {
			return p.ID == wanted.ID
		}
		return strings.EqualFold(p.Name, wanted.Name) || wanted.Name == "" && len(choices) == 1
	})
	if i >= 0 {
		return choices[i], nil
	}
	var names []string
	for _, p := range choices {
		names = append(names, p.Name)
	}
	switch {
	case len(choices) == 0:
		return Profile{}, fault.New(Refused, "the login has no character").WithHint("create one on the server's site")
	case wanted == Profile{}:
		return Profile{}, fault.New(fault.BadArgument, "the login has %d characters", len(choices)).WithHint("give the name of one: %.300q", strings.Join(names, ", "))
	}
	return Profile{}, fault.New(Refused, "the login does not offer the character %q", wanted.Name).WithHint("it offers %.300q", strings.Join(names, ", "))
}

// Validate fails with [Refused] once a session has lapsed.
func (y Yggdrasil) Validate(ctx context.Context, s Session) error {
	return request{url: y.Root + "/authserver/validate", secrets: []secret.Value{s.Token}, body: map[string]any{"accessToken": s.Token.Reveal()}}.send(ctx, nil)
}

// Refresh ends a session, which may have lapsed, and returns its successor.
func (y Yggdrasil) Refresh(ctx context.Context, s Session, clientToken string) (Session, error) {
	return y.refresh(ctx, s, clientToken, map[string]any{})
}

func (y Yggdrasil) refresh(ctx context.Context, s Session, clientToken string, body map[string]any) (Session, error) {
	var g grant
	body["accessToken"], body["clientToken"] = s.Token.Reveal(), clientToken
	if err := (request{url: y.Root + "/authserver/refresh", secrets: []secret.Value{s.Token}, body: body}).send(ctx, &g); err != nil {
		return Session{}, advise(err, "sign the account in again")
	}
	if g.AccessToken == "" {
		return Session{}, garbled(y.Root)
	}
	return y.Session(cmp.Or(g.SelectedProfile, s.Profile), secret.New(g.AccessToken)), nil
}
