package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/accounts"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/auth"
	"github.com/golem/golem/internal/settings"
)

type accountsCmd struct {
	JSON bool `help:"Print the accounts as a JSON object."`

	List accountsList `cmd:"" default:"1" help:"List the accounts."`
	Add  struct {
		Offline   addOffline   `cmd:"" help:"Add a name, for servers that check no accounts and worlds open to LAN."`
		Yggdrasil addYggdrasil `cmd:"" help:"Sign in at a third party's server. The password is asked for, or read from standard input."`
		Microsoft addMicrosoft `cmd:"" help:"Sign in with Microsoft, by a code."`
	} `cmd:"" help:"Add an account."`
	Default accountsDefault `cmd:"" help:"Choose the account that joins when none is named."`
	SignIn  accountsSignIn  `cmd:"" help:"Sign an account in again."`
	Remove  accountsRemove  `cmd:"" help:"Remove an account, with its password and tokens."`
}

type accountArg struct {
	Account string `arg:"" help:"Its name or id."`
}

type defaultFlag struct {
	Default bool `help:"Make it the default account."`
}

func (e *env) accounts() accounts.Store { return accounts.Store{Home: e.home} }

// show ends each subcommand that has succeeded with the accounts as they now are.
func (c *accountsCmd) show(e *env, failure error) error {
	if failure != nil {
		return failure
	}
	listing, err := e.accounts().List()
	if err != nil {
		return err
	}
	if c.JSON {
		return e.printJSON(listing)
	}
	table := tabwriter.NewWriter(e.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tTYPE\tUUID\tID\tNOTES")
	for _, a := range listing.Accounts {
		var notes []string
		if a.ID == listing.Default {
			notes = append(notes, "default")
		}
		if a.Server != "" {
			notes = append(notes, fmt.Sprintf("%s (%s)", a.Login, a.ServerName))
		}
		if a.NeedsSignIn {
			notes = append(notes, "needs sign-in")
		}
		id := "unknown"
		if a.UUID != uuid.Nil {
			id = a.UUID.String()
		}
		fmt.Fprintln(table, printable(strings.Join([]string{a.Name, string(a.Type), id, a.ID, cmp.Or(strings.Join(notes, ", "), "-")}, "\t")))
	}
	return table.Flush()
}

type accountsList struct{}

func (accountsList) Run(e *env, parent *accountsCmd) error { return parent.show(e, nil) }

type addOffline struct {
	Name        string `arg:"" help:"The player's name."`
	UUID        string `placeholder:"UUID" help:"A UUID of its own (default: the one that follows from the name)."`
	defaultFlag `embed:""`
}

func (c *addOffline) Run(ctx context.Context, e *env, parent *accountsCmd) error {
	_, err := e.accounts().Add(ctx, accounts.Form{Type: accounts.Offline, Name: c.Name, UUID: &c.UUID, Default: c.Default})
	return parent.show(e, err)
}

type addYggdrasil struct {
	Server      string `arg:"" help:"The site's address, or that of its API."`
	Login       string `arg:"" help:"The e-mail address or user name there."`
	Name        string `placeholder:"NAME" help:"The character, if the login has several."`
	ServerName  string `placeholder:"NAME" help:"What to call the server (default: its domain)."`
	defaultFlag `embed:""`
}

func (c *addYggdrasil) Run(ctx context.Context, e *env, parent *accountsCmd) (err error) {
	form := accounts.Form{Type: accounts.Yggdrasil, Name: c.Name, ServerName: c.ServerName, Login: c.Login, Default: c.Default}
	if form.Server, err = auth.ServerURL(c.Server); err != nil {
		return err
	}
	if form.Password, err = e.passwords().ask(ctx, c.Login, form.Server); err == nil {
		_, err = e.accounts().Add(ctx, form)
	}
	return parent.show(e, err)
}

type addMicrosoft struct {
	defaultFlag `embed:""`
}

func (c *addMicrosoft) Run(ctx context.Context, e *env, parent *accountsCmd) error {
	current, err := settings.LoadPlayer(e.home)
	if err != nil {
		return err
	}
	signIn, err := e.accounts().BeginMicrosoft(ctx, current.MicrosoftClientID)
	if err != nil {
		return err
	}
	fmt.Fprintf(e.err, "Open %s and enter the code %s. Waiting for that.\n", printable(signIn.VerificationURI), printable(signIn.UserCode))
	added, err := signIn.Await(ctx)
	if err == nil && c.Default {
		_, err = e.accounts().Change(ctx, added.ID, accounts.Form{Default: true})
	}
	return parent.show(e, err)
}

type accountsDefault struct {
	accountArg `embed:""`
}

func (c *accountsDefault) Run(ctx context.Context, e *env, parent *accountsCmd) error {
	_, err := e.accounts().Change(ctx, c.Account, accounts.Form{Default: true})
	return parent.show(e, err)
}

type accountsSignIn struct {
	accountArg `embed:""`
}

func (c *accountsSignIn) Run(ctx context.Context, e *env, parent *accountsCmd) error {
	account, err := e.accounts().Find(c.Account)
	switch account.Type {
	case accounts.Offline:
		err = fault.New(fault.BadArgument, "%s is an offline account, which does not sign in", account.Name).
			WithHint("for a server in online mode, add a microsoft or yggdrasil account")
	case accounts.Microsoft:
		return new(addMicrosoft).Run(ctx, e, parent)
	case accounts.Yggdrasil:
		err = e.passwords().signIn(ctx, account)
	}
	return parent.show(e, err)
}

type accountsRemove struct {
	accountArg `embed:""`
}

func (c *accountsRemove) Run(ctx context.Context, e *env, parent *accountsCmd) error {
	return parent.show(e, e.accounts().Remove(ctx, c.Account))
}
