package authtest

import (
	"net/http"
	"slices"
	"testing"

	"github.com/google/uuid"
)

// The user of a [Yggdrasil].
const (
	Login    = "alex@example.com"
	Password = "canary pass+word/7Qx"
)

const apiPath = "/api/yggdrasil"

// Yggdrasil is a site whose home page leads to its API.
type Yggdrasil struct {
	*Service
	// Root is the address of the API.
	Root string
	// Players begins as Alex alone.
	Players  []*Player
	Password string

	renewable map[string]yggdrasilToken
}

type yggdrasilToken struct {
	client string
	player *Player
}

// NewYggdrasil starts a server that stops with the test.
func NewYggdrasil(tb testing.TB) *Yggdrasil {
	y := &Yggdrasil{
		Service: newService(tb, apiPath+"/sessionserver", apiPath+"/minecraftservices"),
		Players: []*Player{{uuid.New(), "Alex"}}, Password: Password, renewable: map[string]yggdrasilToken{},
	}
	y.mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("X-Authlib-Injector-API-Location", apiPath+"/")
		_, _ = w.Write([]byte("<html>Skins</html>"))
	})
	y.handle("GET "+apiPath, func(*http.Request) (int, any) {
		return http.StatusOK, object{"meta": object{"serverName": "Skins"}, "skinDomains": []string{}}
	})
	y.handle("POST "+apiPath+"/authserver/authenticate", y.authenticate)
	y.handle("POST "+apiPath+"/authserver/refresh", y.refresh)
	y.handle("POST "+apiPath+"/authserver/validate", y.validate)
	y.listen()
	y.Root = y.URL + apiPath
	return y
}

// Revoke ends every token for good.
func (y *Yggdrasil) Revoke() {
	y.Lapse()
	y.Do(func() { clear(y.renewable) })
}

func (y *Yggdrasil) grant(token yggdrasilToken) object {
	access := y.issue("access")
	y.live[access], y.renewable[access] = token.player, token
	reply := object{"accessToken": access, "clientToken": token.client}
	if token.player != nil {
		reply["selectedProfile"] = token.player.wire()
	}
	return reply
}

func (y *Yggdrasil) authenticate(r *http.Request) (int, any) {
	body := read(r, "agent", "username", "password", "clientToken", "requestUser")
	if !is(body["agent"], `{"name":"Minecraft","version":1}`) {
		return y.malformed(r, "the agent is not Minecraft 1")
	}
	if body["username"] != Login || body["password"] != y.Password {
		return forbidden("Invalid credentials.", text(body["password"]))
	}
	token, available := yggdrasilToken{client: text(body["clientToken"])}, []object{}
	for _, player := range y.Players {
		if available = append(available, player.wire()); len(y.Players) == 1 {
			token.player = player
		}
	}
	reply := y.grant(token)
	reply["availableProfiles"] = available
	return http.StatusOK, reply
}

func (y *Yggdrasil) refresh(r *http.Request) (int, any) {
	body := read(r, "accessToken", "clientToken", "selectedProfile", "requestUser")
	access := text(body["accessToken"])
	token, known := y.renewable[access]
	switch {
	case body == nil:
		return y.malformed(r, "not a refresh")
	case !known || token.client != body["clientToken"]:
		return forbidden("Invalid token.", access)
	}
	if chosen, chooses := body["selectedProfile"].(object); chooses {
		i := slices.IndexFunc(y.Players, func(p *Player) bool { return p.undashed() == chosen["id"] && p.Name == chosen["name"] })
		if i < 0 || token.player != nil {
			return y.malformed(r, "the token has a profile already, or the profile is not the user's")
		}
		token.player = y.Players[i]
	}
	delete(y.live, access)
	delete(y.renewable, access)
	return http.StatusOK, y.grant(token)
}

func (y *Yggdrasil) validate(r *http.Request) (int, any) {
	access := text(read(r, "accessToken", "clientToken")["accessToken"])
	if access == "" {
		return y.malformed(r, "no token")
	}
	if _, live := y.live[access]; !live {
		return forbidden("Invalid token.", access)
	}
	return http.StatusNoContent, nil
}
