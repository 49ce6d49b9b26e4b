package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strings"

	"github.com/golem/golem/internal/accounts"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/home"
	"github.com/golem/golem/internal/host/setup"
)

type initCmd struct {
	Provider  string `enum:",openai,anthropic,gemini,openrouter,local" default:"" placeholder:"NAME" help:"The first model's provider: openai, anthropic, gemini, openrouter or local (default: the first whose key is in the environment)."`
	Model     string `placeholder:"NAME" help:"The provider's name for the model."`
	BaseURL   string `name:"base-url" placeholder:"URL" help:"The provider's address, if it is not the usual one."`
	Key       string `placeholder:"SOURCE" help:"Where the key is: env:NAME, file:PATH, keyring:NAME or gcp-secret:RESOURCE (default: the provider's usual variable)."`
	ServerDir string `placeholder:"DIR" help:"The game server's folder (default: the nearest above the home with a server.properties)."`
	Account   string `placeholder:"NAME" help:"Keep a bot of this name on the server, to take whispers."`
	JSON      bool   `help:"Print the report as a JSON object."`

	OpenRouterKey string `name:"openrouter-key" placeholder:"SOURCE" help:"Add the usual planners and chooser of golem run, with the OpenRouter key from this source."`

	FromWhaleCraft bool   `help:"Copy Whale Craft's settings and accounts too."`
	Dir            string `arg:"" optional:"" help:"Whale Craft's folder, after --from-whale-craft (default: $DSH_HOME/whale_craft)."`
}

// snippet is what to put in one MCP client's settings.
type snippet struct {
	Client string `json:"client"`
	Text   string `json:"text"`
}

func (c *initCmd) Run(ctx context.Context, e *env) (err error) {
	choices := setup.Choices{Model: setup.Model{Provider: c.Provider, Name: c.Model, BaseURL: c.BaseURL, Key: c.Key}, Account: c.Account, OpenRouterKey: c.OpenRouterKey}
	if c.ServerDir != "" {
		if choices.ServerDir, err = home.Resolve(".", c.ServerDir); err != nil {
			return err
		}
	}
	report, err := c.write(ctx, e, choices)
	if err != nil {
		return err
	}
	snippets := mcpSnippets(report)
	if c.JSON {
		return e.printJSON(struct {
			setup.Report
			MCP []snippet `json:"mcp"`
		}{report, snippets})
	}
	var out strings.Builder
	fmt.Fprintf(&out, "The home is %s.\n%s\n", report.Home, cmp.Or(strings.Join(report.Done, "\n"), "Nothing had to change."))
	next := "golem run first --task wooden-pickaxe --practice --fast"
	if c.OpenRouterKey == "" {
		next = "golem serve"
		for _, s := range snippets {
			fmt.Fprintf(&out, "\n%s:\n  %s\n", s.Client, strings.ReplaceAll(s.Text, "\n", "\n  "))
		}
		out.WriteString("\nAdd --mode operator to the arguments, or ?mode=operator to the address, for the operator's tools.\n")
	}
	if len(report.Advice) > 0 { // last, or the snippets would push it off the screen
		fmt.Fprintf(&out, "\nFor you to do:\n- %s\n", strings.Join(report.Advice, "\n- "))
	}
	fmt.Fprintf(&out, "\nStart with `%s`, and the same --home if you gave one.\n", next)
	_, err = fmt.Fprint(e.out, printable(out.String()))
	return err
}

func (c *initCmd) write(ctx context.Context, e *env, choices setup.Choices) (report setup.Report, err error) {
	if !c.FromWhaleCraft {
		if c.Dir != "" {
			return report, fault.New(fault.BadArgument, "unexpected argument %s", c.Dir).WithHint("give the home with --home, or Whale Craft's folder after --from-whale-craft")
		}
		return setup.Init(e.home, choices)
	}
	dir, err := setup.FindWhaleCraft(e.home, c.Dir)
	if err != nil {
		return report, err
	}
	if report, err = setup.Init(e.home, choices); err == nil {
		typed := e.passwords()
		err = report.MoveIn(dir, func(a accounts.Account) error { return typed.signIn(ctx, a) })
	}
	return report, err
}

// mcpSnippets spell paths in full, since a desktop client has neither the shell's PATH nor its GOLEM_HOME.
func mcpSnippets(report setup.Report) []snippet {
	program, _ := os.Executable() // else the PATH must do
	quote := func(value any) []byte {
		text, _ := json.Marshal(value) // strings always encode
		return text
	}
	command, args := quote(cmp.Or(program, "golem")), quote([]string{"--home", report.Home, "mcp"})
	address := report.Listen
	if at, err := netip.ParseAddrPort(address); err == nil && at.Addr().IsUnspecified() {
		address = net.JoinHostPort("127.0.0.1", fmt.Sprint(at.Port()))
	}
	return []snippet{
		{"Claude Desktop (claude_desktop_config.json), Claude Code (.mcp.json) and Cursor (mcp.json)",
			fmt.Sprintf(`{"mcpServers": {"minecraft": {"command": %s, "args": %s}}}`, command, args)},
		{"DeepSeek Harness (cordis.patch.yml)",
			fmt.Sprintf("- insert:\n    - id: minecraft-mcp\n      name: '@deepseek-ai/dsh-mcp-client'\n"+
				"      config: {serverName: mc, transport: stdio, command: %s, args: %s}", command, args)},
		{"DeepSeek Harness with Golem's bundle, while golem serve runs (CLONE is Golem's source)",
			fmt.Sprintf("dsh plugin --profile web add link:CLONE/integrations/dsh\n"+
				"# and in cordis.patch.yml:\n- id: golem\n  config: {home: %s}", quote(report.Home))},
		{"Any client over HTTP, while golem serve runs (TOKEN is api.bearerToken)",
			fmt.Sprintf(`{"mcpServers": {"minecraft": {"type": "http", "url": "http://%s/mcp", "headers": {"Authorization": "Bearer TOKEN"}}}}`, address)},
	}
}
