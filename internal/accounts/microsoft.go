package accounts

import (
	"context"
	"os"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/auth"
)

// RelayVariable names, in the environment, a stand-in for Microsoft's hosts. It is no setting, because a
// model can change those.
const RelayVariable = "GOLEM_MICROSOFT_URL"

// SignIn is a Microsoft sign-in that waits for a person to enter its code.
type SignIn struct {
	auth.DeviceCode

	store   Store
	service auth.Microsoft
}

// BeginMicrosoft asks for a code to show.
func (s Store) BeginMicrosoft(ctx context.Context, clientID string) (*SignIn, error) {
	if clientID == "" {
		return nil, fault.New(configfile.Invalid, "signing in with Microsoft needs microsoftClientId in config.json").
			WithHint("register an app with Microsoft, and have Mojang approve its id: see %s", auth.ApprovalURL)
	}
	v, err := openVault(ctx, s.Home) // so that nobody signs in for nothing
	if err != nil {
		return nil, err
	}
	v.close()
	service := auth.Microsoft{ClientID: clientID, Relay: os.Getenv(RelayVariable), Transport: s.Transport}
	code, err := service.Begin(ctx)
	if err != nil {
		return nil, err
	}
	return &SignIn{code, s, service}, nil
}

// Await saves the account once the person has agreed. If that player is there already, it is signed in anew.
func (in *SignIn) Await(ctx context.Context) (Account, error) {
	grant, err := in.service.Await(ctx, in.DeviceCode)
	if err != nil {
		return Account{}, err
	}
	v, err := openVault(ctx, in.store.Home)
	if err != nil {
		return Account{}, err
	}
	defer v.close()
	return in.store.keep(v, entry{ID: newID("acc"), Type: Microsoft, Name: grant.Name, UUID: grant.ID}, credentialOf(in.service, grant), Form{})
}

func credentialOf(service auth.Microsoft, grant auth.Grant) credential {
	return credential{
		Service: service.Relay, Client: service.ClientID, Refresh: grant.Refresh.Reveal(), Token: grant.Token.Reveal(), Expires: grant.Expires,
	}
}
