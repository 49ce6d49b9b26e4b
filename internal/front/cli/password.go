package cli

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/golem/golem/internal/accounts"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/secret"
)

// passwords reads them from the terminal without an echo, or else from standard input, one a line. No flag
// takes one, since others can see a process's arguments.
type passwords struct {
	*env
	lines *bufio.Scanner
}

func (e *env) passwords() passwords { return passwords{e, bufio.NewScanner(e.text())} }

func (p passwords) ask(ctx context.Context, login, server string) (secret.Value, error) {
	if strings.HasPrefix(server, "http:") {
		p.warn(server + " has no https, so the password travels unencrypted")
	}
	read := func() string {
		p.lines.Scan()
		return p.lines.Text()
	}
	if file, ok := p.in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		fd := int(file.Fd())
		before, err := term.GetState(fd)
		if err != nil {
			return secret.Value{}, err
		}
		fmt.Fprintf(p.err, "Password of %s at %s: ", printable(login), server)
		defer fmt.Fprintln(p.err)
		defer func() { _ = term.Restore(fd, before) }() // or Ctrl-C would leave the echo off
		read = func() string {
			typed, _ := term.ReadPassword(fd) // nothing, if it fails
			return string(typed)
		}
	}
	typed := make(chan string, 1)
	go func() { typed <- read() }()
	select {
	case <-ctx.Done():
		return secret.Value{}, ctx.Err()
	case password := <-typed:
		if password == "" {
			return secret.Value{}, fault.New(fault.BadArgument, "no password was given").WithHint("type it, or put it on standard input")
		}
		return secret.New(password), nil
	}
}

func (p passwords) signIn(ctx context.Context, account accounts.Account) error {
	password, err := p.ask(ctx, account.Login, account.Server)
	if err == nil {
		_, err = p.accounts().Change(ctx, account.ID, accounts.Form{Password: password})
	}
	return err
}
