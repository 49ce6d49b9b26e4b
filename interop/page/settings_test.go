//go:build interop

package page_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/settings"
)

func (s suite) firstModel(t *testing.T) {
	r := s.newRig(t, "flat")
	r.home = t.TempDir()
	r.model.Add(llmtest.Say("Hello there."))
	p := r.open(nil)
	p.click(link("Add a model"))
	p.click(button("Add a model"))
	p.choose("Provider", "Other, compatible with OpenAI")
	p.fill("Model id", "scripted")
	p.fill("Base URL", r.model.URL)
	p.fill("API key", llmtest.APIKey)
	p.look("add-model")
	p.press("Enter")
	p.see(within(entry("other.scripted"), text("Default")))

	p.click(within(entry("other.scripted"), button("Edit")))
	p.do("fill", role("spinbutton", "$ for a million input tokens"), "2.5")
	p.press("Enter")
	p.see(text("$2.5 in"))
	p.look("models")

	p.click(link("New conversation"))
	p.say("hello")
	p.see(text("Hello there.")) // so the key has outlasted the edit
	p.click(link("Settings"))
	p.click(button("Add a model"))
	p.fill("Base URL", r.model.URL)
	p.fill("API key", llmtest.APIKey)
	p.submit("Model id", "spare-1.5")
	p.click(within(entry("openai.spare-1-5"), button("Make default")))
	r.awaitFile("models.json", `"defaultModelKey":"openai.spare-1-5"`)
	p.confirm(within(entry("other.scripted"), button("Remove")))
	p.miss(entry("other.scripted"))
}

func (s suite) whitelistAndBehaviour(t *testing.T) {
	r := s.newRig(t, "flat")
	p := r.open(nil)
	p.click(link("Settings"))
	p.click(link("Whitelist"))
	p.click(button("Remove kill"))
	p.miss(button("Remove kill"))
	p.submit("Command", "/(/")
	p.see(within("role=alert", text("commandWhitelist")))
	p.submit("Command", "/^gi.+/")
	r.awaitFile(settings.PlayerFile, `"difficulty","clear",.*"/\^gi\.\+/"`)
	p.submit("Player name or UUID", "Ann")
	r.awaitFile(settings.PlayerFile, `"owners":\["Ann"\]`)
	p.flip("Allow every command", true)
	r.awaitFile(settings.PlayerFile, `"allowAllCommands":true`)
	p.look("whitelist")
	p.confirm(button("Restore the default"))
	p.see(button("Remove kill"))

	p.click(link("Behaviour"))
	p.flip("Damage", false)
	r.awaitFile(settings.PlayerFile, `"damage":false`)
	p.flip("Flee", false)
	r.awaitFile(settings.PlayerFile, `"flee":false`)
	p.do("fill", role("spinbutton", "Nearby, in blocks"), "8")
	p.press("Enter")
	r.awaitFile(settings.PlayerFile, `"nearBlocks":8`)
	p.reload()
	p.see(toggle("Damage", false), toggle("Death", true))
	p.look("behaviour")
}

var sharedLink = regexp.MustCompile(`http://[^"\s]+`)

func (s suite) promptsAndSharing(t *testing.T) {
	const rule = "Never dig straight down."
	r := s.newRig(t, "flat")
	p := r.open(nil)
	p.click(link("Settings"))
	p.click(link("Prompts"))
	shipped := p.value("RULES.md")
	p.look("prompts")
	p.fill("RULES.md", rule)
	p.click(button("Save"))
	p.see(text("Saved"))
	p.flip("Update the rules with Golem", false)
	r.awaitFile(settings.PlayerFile, `"rulesFollowVersion":false`)

	p.click(link("Sharing"))
	p.flip("Share by link", true)
	if base := p.value("Address of this page"); base != r.origin() {
		t.Errorf("links begin with %q, not with %q", base, r.origin())
	}
	var folder string
	p.call("evaluate", options{"text": `document.querySelector("[aria-label='Shared folder'] p").textContent`}, &folder)
	drawing := filepath.Join(folder, "flag.svg")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(drawing, []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>`), 0o600); err != nil {
		t.Fatal(err)
	}

	r.model.Add(call("mc_kit_express", options{"path": ".express/flag.svg"}), llmtest.Step{Decide: func(asked llm.Request) llmtest.Step {
		return llmtest.Say(fmt.Sprintf("![Our flag](%s)", sharedLink.FindString(asked.Messages[len(asked.Messages)-1].Text)))
	}})
	p.click(link("New conversation"))
	p.say("show the flag")
	p.see(role("img", "Our flag"))
	p.holds(`(async (flag) => await flag.decode() ?? flag.naturalWidth === 30)(document.querySelector(".picture img"))`)
	if !slices.ContainsFunc(r.model.Requests()[0].Messages, func(m llm.Message) bool { return strings.Contains(m.Text, rule) }) {
		t.Error("the model was not given the new rules")
	}

	p.click(link("Settings"))
	p.click(link("Sharing"))
	p.see(text("1 file,"))
	p.look("sharing")
	p.confirm(button("Clear shared files"))
	if _, err := os.Stat(drawing); !os.IsNotExist(err) {
		t.Errorf("the shared file was not deleted: %v", err)
	}
	p.click(link("Prompts"))
	p.confirm(button("Restore the default"))
	if now := p.value("RULES.md"); now != shipped || now == "" {
		t.Errorf("the restored rules are %q", now)
	}
}
