//go:build interop

package online_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golem/golem/internal/accounts"
	"github.com/golem/golem/internal/mc/auth/authtest"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/interop/peer"
)

const passphrase = "canary of the vault"

// served is a running golem serve, with all that it has replied.
type served struct {
	URL, Token string

	t       *testing.T
	replies bytes.Buffer
}

// serve starts the built program, which logs everything into its home.
func serve(t *testing.T, home string, env ...string) *served {
	output, err := os.Create(filepath.Join(home, "output.log"))
	check(t, err)
	cmd := exec.CommandContext(t.Context(), peer.Golem(t), "--home", home, "--verbose", "serve", "--listen", "127.0.0.1:0")
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), env...), output, output
	check(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Wait() // the test's context has killed it
		output.Close()
	})
	s := &served{t: t}
	s.await("golem serve", func() bool {
		address, _ := os.ReadFile(filepath.Join(home, "serve.json"))
		return json.Unmarshal(address, s) == nil
	})
	return s
}

func (s *served) await(what string, condition func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !condition(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("waited in vain for %s, after %s", what, &s.replies)
		}
	}
}

type object = map[string]any

func (s *served) ask(status int, method, path string, body object) (reply object) {
	s.t.Helper()
	encoded, _ := json.Marshal(body)
	req, err := http.NewRequestWithContext(s.t.Context(), method, s.URL+"/api/mc/"+path, bytes.NewReader(encoded))
	check(s.t, err)
	req.Header.Set("Authorization", "Bearer "+s.Token)
	resp, err := http.DefaultClient.Do(req)
	check(s.t, err)
	defer resp.Body.Close()
	if err := json.NewDecoder(io.TeeReader(resp.Body, &s.replies)).Decode(&reply); err != nil || resp.StatusCode != status {
		s.t.Fatalf("%s %s: %s, %v, %v", method, path, resp.Status, reply, err)
	}
	return reply
}

func TestBothKindsOfAccountPlayAndNoSecretShows(t *testing.T) {
	y, m := authtest.NewYggdrasil(t), authtest.NewMicrosoft(t)
	model, mc := llmtest.NewServer(t), startPeer(t)
	home := model.Home()
	g := serve(t, home, accounts.PassphraseVariable+"="+passphrase, accounts.RelayVariable+"="+m.URL, "MC_LOG="+filepath.Join(home, "mc.log"))

	form := object{"type": "yggdrasil", "server": y.URL, "login": "nobody", "password": authtest.Password}
	g.ask(http.StatusUnprocessableEntity, "POST", "accounts", form) // and the mock's refusal repeats the password
	form["login"] = authtest.Login
	g.ask(http.StatusOK, "POST", "accounts", form)
	g.ask(http.StatusOK, "PATCH", "config", object{"microsoftClientId": authtest.ClientID})
	code := g.ask(http.StatusOK, "POST", "microsoft", nil)
	if code["userCode"] != authtest.UserCode {
		t.Errorf("the code is %v", code)
	}
	g.await("the sign-in", func() bool {
		return g.ask(http.StatusOK, "GET", fmt.Sprint("microsoft/", code["id"]), nil)["state"] != "pending"
	})

	conversation := fmt.Sprint("conversations/", g.ask(http.StatusOK, "POST", "conversations", nil)["id"])
	turn := func(steps ...llmtest.Step) {
		want := len(model.Requests()) + len(steps) + 1
		model.Add(append(steps, llmtest.Say("Done."))...)
		g.ask(http.StatusOK, "POST", conversation+"/messages", object{"text": "Go."})
		g.await("the turn", func() bool {
			return len(model.Requests()) >= want && g.ask(http.StatusOK, "PATCH", conversation, nil)["running"] != true
		})
	}
	for player, service := range map[*authtest.Player]*authtest.Service{y.Players[0]: y.Service, m.Player: m.Service} {
		service.Lapse()
		turn(
			llmtest.Call("mc_accounts", `{}`),
			llmtest.Call("mc_connect", fmt.Sprintf(`{"address":%q,"account":%q}`, mc.listen(data.Latest().Name, service), player.Name)),
			llmtest.Call("mc_say", `{"message":"signed"}`),
			llmtest.Call("mc_command", `{"command":"msg Ann signed too"}`),
			llmtest.Call("mc_diag", `{}`),
			llmtest.Call("mc_disconnect", `{}`),
		)
		if seen := mc.seen(); seen.UUID != player.ID.String() || !seen.Encrypted || !slices.Equal(seen.Accepted, []string{"signed", "/msg Ann signed too"}) {
			t.Errorf("the server has %+v for %s", seen, player.Name)
		}
	}
	y.Revoke()
	y.Do(func() { y.Password = "changed" })
	m.Revoke()
	turn(llmtest.Call("mc_accounts", `{"action":"refresh","query":"Alex"}`), llmtest.Call("mc_accounts", `{"action":"refresh","query":"Steve"}`))

	var requests, files bytes.Buffer
	for _, exchange := range model.Exchanges() {
		requests.Write(exchange.Body)
	}
	check(t, filepath.WalkDir(home, func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path) // a folder has none
		files.Write(content)
		return err
	}))
	secrets := slices.Concat(y.Secrets(), m.Secrets(), []string{authtest.Password, url.QueryEscape(authtest.Password), passphrase, "PRIVATE KEY"})
	for place, text := range map[string]string{"model requests": requests.String(), "replies": g.replies.String(), "logs and files": files.String()} {
		if !strings.Contains(text, "Invalid credentials. [secret]") {
			t.Errorf("the %s lack the refusal in which the password was masked", place)
		}
		for _, secret := range secrets {
			if strings.Contains(text, secret) {
				t.Errorf("the %s have %q", place, secret)
			}
		}
	}
	if strings.Contains(requests.String(), authtest.Login) {
		t.Error("the model was told the login")
	}
}
