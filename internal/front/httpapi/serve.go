package httpapi

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"time"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/filelock"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/host/operator"
	"github.com/golem/golem/internal/mind/tool"
)

const (
	// AddressFile tells the clients of a home where its server listens, and the token that it takes.
	AddressFile = "serve.json"
	lockFile    = "serve.lock"

	addressVersion = 1
	readTimeout    = 30 * time.Second
	// closeTimeout lets the calls that were cancelled say so.
	closeTimeout = 5 * time.Second
)

// address is the content of [AddressFile].
type address struct {
	Version int    `json:"version"`
	URL     string `json:"url"`
	Token   string `json:"token"`
}

// Config describes a server.
type Config struct {
	Home   string
	Listen string
	// Unlisted writes no [AddressFile], so that only those who are given the link find the server.
	Unlisted bool
	Gate     *tool.Gate
	// Operator, unless it is nil, has routes of its own and the tools of its mode.
	Operator *operator.Operator
	// Host, unless it is nil, has the routes under /api/. MCP and Page need it, and may be nil too.
	Host *host.Host
	// MCP answers at /mcp for each mode, and Page at every path that is no route.
	MCP  map[tool.Mode]http.Handler
	Page http.Handler
	// Version is that of Golem.
	Version string
	// BearerToken, unless it is empty, is taken besides the local token.
	BearerToken string
	// Ready hears the server's URL once clients can find it, and the link that opens the page with its token.
	Ready func(url, link string)
}

// Serve answers requests until the context ends. Unless it is unlisted, the caller must [Hold] the home.
func Serve(ctx context.Context, config Config) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", config.Listen)
	if err != nil {
		return fault.New(fault.Busy, "%w", err).WithHint("choose another address with --listen, or with api.host and api.port")
	}
	defer listener.Close()

	local := address{Version: addressVersion, URL: localURL(listener.Addr().(*net.TCPAddr).AddrPort()), Token: rand.Text()}
	if !config.Unlisted {
		path := filepath.Join(config.Home, AddressFile)
		content, _ := json.Marshal(local) // strings and a number always encode
		_ = os.Remove(path)               // a file that was left behind must not lend the new one its permissions
		if err := configfile.Replace(path, content); err != nil {
			return err
		}
		defer os.Remove(path)
	}

	server := &http.Server{
		Handler:           NewHandler(config, local.Token),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: readTimeout,
		IdleTimeout:       readTimeout,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	config.Ready(local.URL, local.URL+"/#token="+local.Token)
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeTimeout)
		defer cancel()
		_ = server.Shutdown(closing) // a client that lingers is cut off by Close
		return server.Close()
	}
}

// Hold takes the lock that makes a process the one server of a home, before it opens what only that may write.
func Hold(home string) (io.Closer, error) {
	lock, err := filelock.Try(filepath.Join(home, lockFile))
	if errors.Is(err, filelock.ErrHeld) {
		return nil, fault.New(fault.Busy, "another `golem serve` holds the home %s", home).WithHint("stop it, or name another home with --home")
	}
	return lock, err
}

func localURL(at netip.AddrPort) string {
	if at.Addr().Unmap().IsUnspecified() {
		at = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), at.Port())
	}
	return "http://" + net.TCPAddrFromAddrPort(at).String()
}
