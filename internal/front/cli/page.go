package cli

import (
	"context"
	"fmt"
	"os/exec"
	"runtime"

	"github.com/golem/golem/internal/front/httpapi"
	"github.com/golem/golem/internal/front/web"
	"github.com/golem/golem/internal/host"
)

// servePage shows a host on a free port until stop is called, and returns the page's link. It leaves the home to
// any `golem serve` that holds it.
func (e *env) servePage(ctx context.Context, h *host.Host) (link string, stop func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	links, ended := make(chan string, 1), make(chan error, 1)
	go func() {
		ended <- httpapi.Serve(ctx, httpapi.Config{
			Home: e.home, Listen: "127.0.0.1:0", Unlisted: true, Gate: h.Gate, Host: h, Page: web.Handler(), Version: version(),
			Ready: func(_, link string) { links <- link },
		})
	}()
	select {
	case link = <-links:
		return link, func() {
			cancel()
			if err := <-ended; err != nil {
				e.log.Warn("the page's server failed", "error", err)
			}
		}, nil
	case err = <-ended:
		cancel()
		return "", nil, fmt.Errorf("serve the page: %w", err)
	}
}

// browse hands a link to the user's browser. A machine may have none, so the link must have been printed too.
func (e *env) browse(link string) {
	opener := exec.Command("xdg-open", link)
	switch runtime.GOOS {
	case "darwin":
		opener = exec.Command("open", link)
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", link)
	}
	go func() { // some openers last as long as the browser
		if err := opener.Run(); err != nil {
			e.log.Debug("no browser was opened", "error", err)
		}
	}()
}
