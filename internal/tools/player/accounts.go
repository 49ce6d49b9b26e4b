package player

import (
	"context"
	"strings"

	"github.com/golem/golem/internal/accounts"
	"github.com/golem/golem/internal/mind/tool"
)

type accountsArgs struct {
	Action string `json:"action" enum:"list,search,refresh" default:"list"`
	Query  string `json:"query,omitempty" jsonschema:"text to find, or account to refresh"`
}

// shownAccount leaves out the login, which is mostly a person's e-mail address.
type shownAccount struct {
	accounts.Account
	Default bool `json:"default,omitempty"`
}

// AccountsTool returns mc_accounts.
func AccountsTool(store accounts.Store) *tool.Tool {
	spec := forPlayers(tool.Spec{Name: "mc_accounts", Description: "Saved accounts. Only the user adds them; never ask for a password."})
	return tool.New(spec, func(ctx context.Context, _ *tool.Call, args accountsArgs) (result tool.Result, err error) {
		wanted := func(accounts.Account) bool { return true }
		switch args.Action {
		case "search":
			wanted = func(a accounts.Account) bool {
				known := strings.Join([]string{a.ID, string(a.Type), a.Name, a.UUID.String(), a.Server, a.ServerName}, "\n")
				return strings.Contains(strings.ToLower(known), strings.ToLower(strings.TrimSpace(args.Query)))
			}
		case "refresh":
			refreshed, err := store.Refresh(ctx, strings.TrimSpace(args.Query))
			if err != nil {
				return result, err
			}
			wanted, result.Text = func(a accounts.Account) bool { return a.ID == refreshed.ID }, refreshed.Name+" is ready to join."
		}
		listing, err := store.List()
		if err != nil {
			return result, err
		}
		shown := []shownAccount{}
		for _, a := range listing.Accounts {
			if a.Login = ""; wanted(a) {
				shown = append(shown, shownAccount{a, a.ID == listing.Default})
			}
		}
		result.Data = map[string]any{"accounts": shown}
		return result, nil
	})
}
