package settings

import (
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/secret"
)

// Gateway is the port through which players may join the game server.
type Gateway struct {
	// Listen is empty while the gateway is off.
	Listen  string
	Backend proto.Address
	// ForwardingSecret is nil for a server that takes no forwarding.
	ForwardingSecret *secret.Source
	OnlineMode       bool
	// SessionServer is empty for Mojang's.
	SessionServer string
}

func (s *Server) readGateway(root configfile.Node, dir string) {
	listen, backend, online := root.Field("gateway.listen"), root.Field("gateway.backend"), root.Field("gateway.onlineMode")
	shared, sessions := root.Field("gateway.forwardingSecret"), root.Field("gateway.sessionServer")
	g := Gateway{Listen: listen.Text(""), OnlineMode: online.Bool(true), SessionServer: sessions.Text("")}
	if shared.Text("") != "" {
		g.ForwardingSecret = new(secret.Parse(shared.Text(""), dir))
	}
	address, err := proto.ParseAddress(backend.Text(""))
	if g.Listen == "" {
		return
	}
	if g.Backend = address; err != nil || address.Port == 0 {
		backend.Refuse(`give the game server's address, like "127.0.0.1:25566"`, "is not a host and a port")
	}
	_, port, _ := net.SplitHostPort(g.Listen)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		listen.Refuse(`write it like ":25565", or "127.0.0.1:25565" for this machine alone`, "is not a host and a port")
	}
	if s.RCONAddress == "" || s.Dir == "" {
		listen.Refuse("run `golem init --server-dir DIR`", "needs server.dir to know the ops, and server.rconAddress to answer them")
	}
	if !g.OnlineMode && !s.TrustOfflineNames {
		online.Refuse("leave it true, or set agent.trustOfflineNames if you trust all who can reach the port", "would let anyone join under an op's name")
	}
	if u, err := url.Parse(g.SessionServer); g.SessionServer != "" && (err != nil || !protected(u)) {
		sessions.Refuse(`write it like "https://example.com/api/yggdrasil/sessionserver"`, "must be https, or http on this machine")
	}
	s.Gateway = g
}

// protected reports whether nobody on the way could answer in an address's place.
func protected(u *url.URL) bool {
	local := strings.EqualFold(u.Hostname(), "localhost") || net.ParseIP(u.Hostname()).IsLoopback()
	return u.Host != "" && (u.Scheme == "https" || u.Scheme == "http" && local)
}
