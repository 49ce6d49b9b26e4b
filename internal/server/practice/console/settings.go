package console

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/mc/properties"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/server/practice"
)

const (
	loopback       = "127.0.0.1"
	gamePort       = 25565
	rconPort       = 25575
	propertiesName = "server.properties"
)

// settings is a Launch with server.properties and the defaults filled in.
type settings struct {
	world practice.Config
	// rcon is "" if it is off.
	listen, rcon, password string
	rules                  Rules
	// difficulty and mode are -1 where the scenario decides.
	difficulty, mode int
	wantsAccounts    bool
}

func settle(launch Launch) (settings, error) {
	path, content := filepath.Join(launch.Dir, propertiesName), ""
	if launch.Dir != "" {
		var err error
		if content, err = readText(path); err != nil {
			return settings{}, err
		}
	}
	file, defaults := properties.Parse(path, content), DefaultRules()
	s := settings{
		world:    launch.World,
		password: cmp.Or(launch.RCONPassword, file.Text("rcon.password")),
		rules: Rules{
			OpLevel:          file.Number("op-permission-level", defaults.OpLevel, 0, owner),
			BroadcastConsole: file.Flag("broadcast-console-to-ops", defaults.BroadcastConsole),
			BroadcastRCON:    file.Flag("broadcast-rcon-to-ops", defaults.BroadcastRCON),
		},
		difficulty:    file.Choice("difficulty", difficulties...),
		mode:          file.Choice("gamemode", command.GameModes...),
		wantsAccounts: file.Flag("online-mode", false),
	}
	if launch.World.Scenario != "" {
		s.difficulty, s.mode = -1, -1
	}
	s.world.Seed = *cmp.Or(launch.Seed, new(file.Seed("level-seed")))
	s.world.MOTD = cmp.Or(s.world.MOTD, file.Text("motd"))
	s.world.MaxPlayers = cmp.Or(s.world.MaxPlayers, file.Number("max-players", 0, 1, math.MaxInt16))
	s.world.ViewDistance = cmp.Or(s.world.ViewDistance, file.Number("view-distance", 0, 2, 32))
	s.world.SpawnProtection = cmp.Or(s.world.SpawnProtection, file.Number("spawn-protection", 0, 0, horizon))
	s.world.NoMonsters = s.world.NoMonsters || !file.Flag("spawn-monsters", true)

	host := cmp.Or(file.Text("server-ip"), loopback)
	s.listen = complete(launch.Listen, host, file.Number("server-port", gamePort, 0, math.MaxUint16))
	if port := file.Number("rcon.port", rconPort, 0, math.MaxUint16); file.Flag("enable-rcon", false) || launch.RCON != "" {
		s.rcon = complete(launch.RCON, host, port)
	}
	switch {
	case file.Err() != nil:
		return s, file.Err()
	case s.rcon != "" && s.password == "":
		return s, fault.New(fault.BadArgument, "RCON has no password").WithHint("give one with --rcon-password, or as rcon.password in %s", propertiesName)
	case s.rcon == "" && launch.RCONPassword != "":
		return s, fault.New(fault.BadArgument, "there is an RCON password, but RCON is off").WithHint("add --rcon %s:%d", loopback, rconPort)
	}
	return s, nil
}

// complete fills in what an address leaves out: "", "4000", ":4000" and "localhost" are all accepted.
// So only an explicit host, such as 0.0.0.0, opens a port to other machines.
func complete(address, host string, port int) string {
	givenHost, givenPort, err := net.SplitHostPort(address)
	if _, notNumber := strconv.Atoi(address); notNumber == nil {
		givenPort = address
	} else if err != nil {
		givenHost = strings.Trim(address, "[]")
	}
	return net.JoinHostPort(cmp.Or(givenHost, host), cmp.Or(givenPort, strconv.Itoa(port)))
}

func (s settings) apply(server *practice.Server) {
	if s.difficulty >= 0 {
		server.SetDifficulty(practice.Difficulty(s.difficulty))
	}
	if s.mode >= 0 {
		server.SetDefaultMode(proto.GameMode(s.mode))
	}
}

// createProperties writes down how to reach a server whose folder has no server.properties yet. It
// leaves server-ip empty: listening beyond loopback once must not do so ever after.
func (s *Server) createProperties(dir, password string) error {
	path := filepath.Join(dir, propertiesName)
	if _, err := os.Lstat(path); dir == "" || !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	config, remotePort := s.server.Config(), rconPort
	if s.rcon != nil {
		remotePort = s.rcon.Addr().(*net.TCPAddr).Port
	}
	var b strings.Builder
	b.WriteString("#Minecraft server properties, for Golem's practice world\n")
	set := func(key string, value any) { fmt.Fprintf(&b, "%s=%s\n", key, properties.Escape(fmt.Sprint(value))) }
	set("broadcast-console-to-ops", s.rules.BroadcastConsole)
	set("broadcast-rcon-to-ops", s.rules.BroadcastRCON)
	set("enable-rcon", s.rcon != nil)
	set("level-seed", config.Seed)
	set("max-players", config.MaxPlayers)
	set("motd", config.MOTD)
	set("online-mode", false)
	set("op-permission-level", s.rules.OpLevel)
	set("rcon.password", password)
	set("rcon.port", remotePort)
	set("server-ip", "")
	set("server-port", s.listener.Addr().(*net.TCPAddr).Port)
	set("spawn-protection", config.SpawnProtection)
	set("view-distance", config.ViewDistance)
	return configfile.Replace(path, []byte(b.String()))
}
