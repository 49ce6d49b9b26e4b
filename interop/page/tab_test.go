//go:build interop

package page_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/golem/golem/interop/peer"
)

var shots = flag.String("shots", "", "folder for a screenshot of each view that is looked at")

// options are any JSON object, such as the settings of a Playwright browser context.
type options = map[string]any

// tab drives the page as a person would. Each method waits for its element, and ends the test if it never comes.
type tab struct {
	t      *testing.T
	script *peer.Peer
}

func launch(t *testing.T) *peer.Peer {
	path, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		t.Fatalf("%v (.ci/run installs it, and $CHROMIUM may name another)", err)
	}
	script := peer.Start(t, "browser.mjs")
	script.Call("launch", options{"path": path}, nil)
	return script
}

// open starts a tab with empty storage. The test fails if the page throws, breaks its policy or asks another origin.
func open(t *testing.T, script *peer.Peer, url string, context options) tab {
	t.Helper()
	p := tab{t, script}
	p.call("open", options{"url": url, "options": context}, nil)
	t.Cleanup(func() {
		var complaints []string
		if err := script.Try("complaints", nil, &complaints); err != nil || len(complaints) > 0 {
			t.Errorf("the browser complains: %q %v", complaints, err)
		}
		if t.Failed() {
			var shown string
			_ = script.Try("evaluate", options{"text": "document.body.innerText"}, &shown) // only to explain the failure
			t.Logf("the page shows:\n%s", shown)
		}
	})
	return p
}

func (p tab) call(method string, args options, result any) {
	p.t.Helper()
	if err := p.script.Try(method, args, result); err != nil {
		p.t.Fatal(err)
	}
}

func (p tab) do(method, selector, text string) {
	p.t.Helper()
	p.call(method, options{"selector": selector, "text": text}, nil)
}

func (p tab) click(selector string)   { p.t.Helper(); p.do("click", selector, "") }
func (p tab) fill(label, text string) { p.t.Helper(); p.do("fill", field(label), text) }
func (p tab) choose(label, option string) {
	p.t.Helper()
	p.do("choose", role("combobox", label), option)
}
func (p tab) press(key string)     { p.t.Helper(); p.do("press", "", key) }
func (p tab) write(text string)    { p.t.Helper(); p.do("type", "", text) }
func (p tab) miss(selector string) { p.t.Helper(); p.do("miss", selector, "") }
func (p tab) reload()              { p.t.Helper(); p.do("reload", "", "") }
func (p tab) flip(label string, to bool) {
	p.t.Helper()
	p.click(toggle(label, !to))
	p.see(toggle(label, to))
}

func (p tab) see(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		p.do("see", selector, "")
	}
}

// submit fills a field and presses Enter.
func (p tab) submit(label, text string) {
	p.t.Helper()
	p.fill(label, text)
	p.press("Enter")
}

func (p tab) say(message string) { p.t.Helper(); p.submit("Message", message) }

// confirm presses a button that asks first, and says yes.
func (p tab) confirm(selector string) {
	p.t.Helper()
	p.click(selector)
	p.click(button("Confirm"))
	p.miss(button("Confirm"))
}

func (p tab) value(label string) (value string) {
	p.t.Helper()
	p.call("value", options{"selector": field(label)}, &value)
	return value
}

// holds fails the test unless an expression of JavaScript is true.
func (p tab) holds(expression string) {
	p.t.Helper()
	var result bool
	if p.call("evaluate", options{"text": expression}, &result); !result {
		p.t.Errorf("not so: %s", expression)
	}
}

// look checks the view with axe for WCAG 2.1 AA, and for overflow.
func (p tab) look(name string) {
	p.t.Helper()
	if *shots != "" {
		p.do("screenshot", "", filepath.Join(*shots, name+".png"))
	}
	var faults []string
	p.call("audit", nil, &faults)
	for _, fault := range faults {
		p.t.Errorf("%s: %s", name, fault)
	}
}

func role(kind, name string) string { return fmt.Sprintf("role=%s[name=%q]", kind, name) }
func button(name string) string     { return role("button", name) }
func link(name string) string       { return role("link", name) }
func entry(name string) string      { return role("listitem", name) }
func field(label string) string     { return role("textbox", label) }

// text finds the smallest element that contains it.
func text(part string) string { return fmt.Sprintf(":text(%q)", part) }

func toggle(label string, on bool) string {
	return fmt.Sprintf("role=switch[name=/^%s/][checked=%t]", label, on)
}

func within(outer, inner string) string { return outer + " >> " + inner }
