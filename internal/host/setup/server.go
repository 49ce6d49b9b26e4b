package setup

import (
	"cmp"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/properties"
	"github.com/golem/golem/internal/settings"
)

const propertiesFile = "server.properties"

// gameServer is what server.properties says. A nil one was not found.
type gameServer struct {
	dir, host, rconPassword string
	port, rconPort          int
	rcon, online, private   bool
}

// findServer reads the folder that was asked for, else the configured one, else the nearest above the home.
func findServer(home, asked, configured string) (*gameServer, error) {
	if dir := cmp.Or(asked, configured); dir != "" {
		game, err := readServer(dir)
		if fault.Is(err, fault.NotFound) {
			return nil, fault.From(err).WithHint("start the server once, or name its folder with --server-dir")
		}
		return game, err
	}
	for dir := home; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, propertiesFile)); err == nil {
			return readServer(dir)
		} else if dir == filepath.Dir(dir) {
			return nil, nil
		}
	}
}

func readServer(dir string) (*gameServer, error) {
	file, err := properties.Read(dir)
	if err != nil {
		return nil, err
	}
	g := &gameServer{
		dir: dir, host: file.Text("server-ip"), port: file.Number("server-port", 25565, 1, 65535), online: file.Flag("online-mode", true),
		rconPassword: file.Text("rcon.password"), rconPort: file.Number("rcon.port", 25575, 1, 65535),
	}
	g.rcon = file.Flag("enable-rcon", false) && g.rconPassword != ""
	ip, _ := netip.ParseAddr(g.host) // a name is neither of the two below
	if g.private = ip.IsLoopback() || g.host == "localhost"; g.host == "" || ip.IsUnspecified() {
		g.host = "127.0.0.1"
	}
	return g, file.Err()
}

func (c Choices) checkAccount(g *gameServer) error {
	switch {
	case c.Account == "":
		return nil
	case g == nil:
		return fault.New(fault.BadArgument, "the bot %s has no server to join", c.Account).WithHint("name the server's folder with --server-dir")
	}
	return bot.CheckName(c.Account)
}

func (g *gameServer) keys(current settings.Server, choices Choices) configfile.Patch {
	patch := configfile.Patch{}
	if g == nil {
		return patch
	}
	// The addresses of another server are of no use.
	moved := current.Dir != "" && current.Dir != g.dir
	if current.Dir != g.dir {
		patch["server.dir"] = g.dir
	}
	switch password, written := current.RCONPassword.Literal(); {
	case g.rcon && (current.RCONAddress == "" || moved):
		patch["server.rconAddress"], patch["server.rconPassword"] = net.JoinHostPort(g.host, strconv.Itoa(g.rconPort)), g.rconPassword
	case moved:
		patch["server.rconAddress"], patch["server.rconPassword"] = "", ""
	case g.rcon && written && password.Reveal() != g.rconPassword:
		// An address may differ for a reason, such as a container. A password can only be wrong.
		patch["server.rconPassword"] = g.rconPassword
	}
	if current.Address == "" || moved {
		patch["server.address"] = net.JoinHostPort(g.host, strconv.Itoa(g.port))
	}
	if current.Address == "" || choices.Account != "" && choices.Account != current.Account {
		patch["server.account"] = choices.Account
	}
	return patch
}

var modJar = regexp.MustCompile(`(?i)(command.?agent|autominecraft).*\.jar$`)

func (g *gameServer) advise(r *Report, now settings.Server) {
	if g == nil {
		if now.RCONAddress == "" {
			r.advise("No %s was found above the home. To operate a server, run `golem init --server-dir DIR`; playing needs none.", propertiesFile)
		}
		return
	}
	if !g.rcon {
		r.advise("RCON is off. In %s set enable-rcon=true and a long rcon.password, restart the server, and run `golem init` again.",
			filepath.Join(g.dir, propertiesFile))
	}
	if _, port, _ := net.SplitHostPort(now.RCONAddress); g.rcon && port != strconv.Itoa(g.rconPort) {
		r.advise("server.rconAddress is %s, but rcon.port is %d. Correct it, unless that port is forwarded.", now.RCONAddress, g.rconPort)
	}
	if !g.private {
		r.advise("Keep port %d private with a firewall: RCON is not encrypted, and listens wherever the game does.", g.rconPort)
	}
	mods, _ := os.ReadDir(filepath.Join(g.dir, "mods")) // most servers have none
	for _, mod := range mods {
		if modJar.MatchString(mod.Name()) {
			r.advise("Remove %s and restart the server. Golem takes the mod's place, and both would use the same port and files.",
				filepath.Join(g.dir, "mods", mod.Name()))
		}
	}
	if now.Gateway.Listen != "" {
		return // its /agent is private, and it checks accounts in the server's place
	}
	if !g.online && !now.TrustOfflineNames {
		r.advise("The server is in offline mode, where anyone can take an operator's name, so `!agent` is refused until you set agent.trustOfflineNames.")
	}
	if now.Account == "" {
		r.advise("`!agent` is public. For a bot that takes whispers, run `golem init --account NAME`.")
	}
}
