package auth

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/proto"
)

// Vouched is a player as a session service knows them. The properties hold the skin.
type Vouched struct {
	Profile
	Properties []proto.Property `json:"properties"`
}

// HasJoined is a server's side of [Session.Join]. It asks a session service, or Mojang's if that is "",
// whether the login with this hash is the named player's. A no is a [Refused].
func HasJoined(ctx context.Context, service, name, serverHash string) (player Vouched, err error) {
	query := url.Values{"username": {name}, "serverId": {serverHash}}
	address := strings.TrimSuffix(cmp.Or(service, sessionHost), "/") + "/session/minecraft/hasJoined?" + query.Encode()
	if err := (request{method: http.MethodGet, url: address, mayBeEmpty: true}).send(ctx, &player); err != nil {
		return Vouched{}, err
	}
	if player.ID == uuid.Nil || !strings.EqualFold(player.Name, name) {
		return Vouched{}, fault.New(Refused, "%s does not vouch for %s", hostOf(address), name)
	}
	return player, nil
}
