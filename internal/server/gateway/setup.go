package gateway

import (
	"net"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/properties"
	"github.com/golem/golem/internal/mc/proto"
)

// Unsafe is the code of a set-up in which someone could take an op's name.
const Unsafe fault.Code = "unsafe_gateway"

// minSecret is the length of the secrets that Velocity makes.
const minSecret = 12

var errChecksAccounts = fault.New(fault.BadArgument, "the game server checks accounts itself, so the gateway cannot log players in").
	WithHint("set online-mode=false and server-ip=127.0.0.1 in server.properties, and restart the server")

func (c *Config) forwards() bool { return c.ForwardingSecret.Reveal() != "" }

// check is repeated for each login, since the server may have been restarted with other properties.
func (c *Config) check() error {
	host, port, _ := net.SplitHostPort(c.Listen)
	everywhere := host == "" || net.ParseIP(host).IsUnspecified()
	if port == strconv.Itoa(int(c.Backend.Port)) && (host == c.Backend.Host || isLoopback(c.Backend.Host) && (everywhere || isLoopback(host))) {
		return fault.New(fault.BadArgument, "gateway.backend is the gateway itself").WithHint("give the game server another server-port")
	}
	if c.forwards() && len(c.ForwardingSecret.Reveal()) < minSecret {
		return fault.New(Unsafe, "gateway.forwardingSecret is so short that someone could guess it, and join as an op").
			WithHint("use at least %d random characters, here and on the game server", minSecret)
	}
	file, err := properties.Read(c.Dir)
	switch {
	case err != nil && (c.forwards() || c.Offline):
		return nil // not every server has the file, and each login shows the rest
	case err != nil:
		return fault.New(Unsafe, "the gateway cannot tell who else may reach the game server: %w", err).WithHint("correct server.dir")
	case c.forwards():
		return nil // where a mod does the forwarding, online-mode may stay on
	case file.Flag("online-mode", true):
		return errChecksAccounts
	case c.Offline:
		return nil
	}
	return c.checkHidden(file)
}

// checkHidden is for a server that believes any name, and so must be out of every other machine's reach.
func (c *Config) checkHidden(file *properties.File) error {
	port := file.Number("server-port", proto.DefaultPort, 0, 65535)
	switch {
	case file.Err() != nil:
		return file.Err()
	case !isLoopback(file.Text("server-ip")):
		return fault.New(Unsafe, "the game server believes any name and listens beyond this machine, so anyone could go round the gateway and join as an op").
			WithHint("set server-ip=127.0.0.1 in server.properties and restart the server, or use gateway.forwardingSecret")
	case !isLoopback(c.Backend.Host) || port != int(c.Backend.Port):
		return fault.New(Unsafe, "gateway.backend is not the server of server.dir, so the gateway cannot tell who else may reach it").
			WithHint("set it to %s, or use gateway.forwardingSecret", proto.Address{Host: file.Text("server-ip"), Port: uint16(port)})
	}
	return nil
}

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}
