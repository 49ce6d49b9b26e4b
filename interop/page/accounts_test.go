//go:build interop

package page_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/golem/golem/internal/accounts"
	"github.com/golem/golem/internal/mc/auth/authtest"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/server/practice"
)

func (s suite) accounts(t *testing.T) {
	r := s.newRig(t, "flat")
	skins, microsoft := authtest.NewYggdrasil(t), authtest.NewMicrosoft(t)
	r.env = []string{accounts.RelayVariable + "=" + microsoft.URL}
	p := r.open(nil)
	p.click(link("Settings"))
	p.click(link("Accounts"))

	p.click(button("Add offline"))
	p.submit("Player name", "Pebble")
	p.click(within(entry("Pebble"), button("Edit")))
	p.submit("Player name", "Boulder")
	p.see(within(entry("Boulder"), text(practice.OfflineID("Boulder").String())))

	p.click(button("Add Yggdrasil"))
	p.fill("Authentication server", skins.Root)
	p.fill("E-mail or login", authtest.Login)
	p.submit("Password", "a wrong guess")
	p.see(within("dialog", "role=alert"))
	p.look("add-yggdrasil")
	p.submit("Password", authtest.Password)
	p.see(within(entry("Alex"), text(authtest.Login)))
	p.holds(fmt.Sprintf(`!JSON.stringify([document.body.innerHTML, localStorage, sessionStorage]).includes(%q)`, authtest.Password))

	p.click(button("Add Microsoft"))
	p.see(text("Ask Mojang to approve its id."))
	p.look("add-microsoft")
	microsoft.Do(func() { microsoft.Polls = slices.Repeat([]string{"authorization_pending"}, 100) })
	p.submit("Application (client) id", authtest.ClientID)
	p.see(text(authtest.UserCode))
	microsoft.Do(func() { microsoft.Polls = nil }) // the person has entered it
	p.see(entry("Steve"))
	p.look("accounts")
	p.confirm(within(entry("Steve"), button("Remove")))
	p.miss(entry("Steve"))

	r.model.Add(r.join(), llmtest.Say("Here."))
	p.click(link("New conversation"))
	p.choose("Account", "Boulder")
	p.say("join")
	p.see(text("Here."))
	if !r.online("Boulder") {
		t.Error("the bot did not join under the chosen account")
	}
}
