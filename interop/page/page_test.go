//go:build interop

// Package page_test uses the page of the built program in headless Chromium, with a scripted model and the
// practice world behind it. What the page claims is checked against the world, the model and the home's files.
package page_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/interop/peer"
)

func TestPage(t *testing.T) {
	golem := peer.Golem(t)
	// Much of the time goes on waiting for the page's polls, so two browsers share it.
	inBrowser := func(name string, tests func(*testing.T, suite)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := suite{golem, launch(t)}
			defer s.browser.Call("quit", nil, nil)
			tests(t, s)
		})
	}
	inBrowser("playing", func(t *testing.T, s suite) {
		t.Run("chat shows the calls, the map and the body", s.chat)
		t.Run("a turn outlasts a reload and ends on a stop", s.reloadAndStop)
		t.Run("markup stays text", s.markup)
		t.Run("a run's report opens from a file", s.report)
		t.Run("a phone in Chinese and the dark", s.phone)
		t.Run("the token is asked for after a restart", s.token)
		t.Run("the demo opens it", s.demo)
		t.Run("portrait", s.portrait)
	})
	inBrowser("managing", func(t *testing.T, s suite) {
		t.Run("an empty home gets its first model", s.firstModel)
		t.Run("accounts of each kind", s.accounts)
		t.Run("the whitelist and the behaviour", s.whitelistAndBehaviour)
		t.Run("the rules and a shared picture", s.promptsAndSharing)
		t.Run("the operator", s.operator)
		t.Run("the demo passes orders to a model", s.demoWithModel)
	})
}

func (s suite) token(t *testing.T) {
	r := s.newRig(t, "flat")
	p := r.open(nil)
	p.fill("Message", "half a thought")
	p.holds(`!location.href.includes("token")`)

	r.finish()
	p.see(text("Golem does not answer"))
	r.serve(strings.TrimPrefix(r.origin(), "http://"))
	p.see(text("Open the link that Golem printed"))
	p.look("locked")
	p.fill("Link or token", "not-it")
	p.press("Enter")
	p.see(text("That token is not the current one."))
	p.call("visit", options{"url": r.link}, nil) // which only changes the fragment
	if draft := p.value("Message"); draft != "half a thought" {
		t.Errorf("the draft is now %q", draft)
	}

	p = open(t, s.browser, r.origin(), nil)
	p.fill("Link or token", r.link)
	p.press("Enter")
	p.see(field("Message"))
}

func (s suite) demo(t *testing.T) {
	programs := t.TempDir()
	opened := filepath.Join(programs, "opened")
	for _, opener := range []string{"xdg-open", "open"} {
		if err := os.WriteFile(filepath.Join(programs, opener), fmt.Appendf(nil, "#!/bin/sh\necho \"$1\" >%q\n", opened), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	printed, _ := s.start(t, []string{"PATH=" + programs}, "--home", t.TempDir(), "demo")
	peer.Await(t, "the browser to be given the link", func() bool {
		given, _ := os.ReadFile(opened) // it may not be there yet
		return string(given) == printed+"\n"
	})

	p := open(t, s.browser, printed, nil)
	p.see(within(transcript, text("Get an iron pickaxe")), within(transcript, text("mc_obtain")), within(liveMap, "image"))
	p.miss(link("Operator"))
	p.click(button("Interrupt"))
	p.see(within(world, text("Idle")))
	p.say("go on")
	p.see(within(world, text("mc_obtain")))
}

func (s suite) demoWithModel(t *testing.T) {
	model := llmtest.NewServer(t, llmtest.Say("At your service."))
	printed, _ := s.start(t, nil, "--home", model.Home(), "demo", "--no-browser")
	p := open(t, s.browser, printed, nil)
	p.say("hello")
	p.see(within(transcript, text("At your service.")), within(liveMap, "image"))
}
