package doctor

import (
	"context"
	"os"
	"slices"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/properties"
	"github.com/golem/golem/internal/mc/rcon"
	"github.com/golem/golem/internal/server/console"
)

// clockSlack allows for a file system that keeps times in whole seconds, or in twos.
const clockSlack = 2 * time.Second

func (x *exam) rcon(ctx context.Context) {
	if x.server == nil || x.server.RCONAddress == "" {
		x.skip("only the operator needs server.rconAddress", "rcon")
		return
	}
	password, err := x.server.RCONPassword.Resolve(ctx)
	if err != nil {
		x.skip("needs its secret", "rcon")
		return
	}
	server := console.New(console.Config{Address: x.server.RCONAddress, Password: password.Reveal(), Timeout: x.server.CommandTimeout})
	defer server.Close()
	if err := server.Connect(ctx); fault.Is(err, rcon.WrongPassword) {
		x.blame(Fail, "rcon", serverKey("server.rconPassword"), err)
	} else if err != nil {
		x.blame(Fail, "rcon", x.rconSetting(), err)
	} else if output, err := server.Run(ctx, "list"); err != nil {
		x.blame(Fail, "rcon", serverKey("api.commandTimeoutMs"), fault.From(err).WithHint("the server may be frozen, or just slow"))
	} else {
		x.ok("rcon", "%s answers `list` with %.80q", x.server.RCONAddress, output)
	}
}

func (x *exam) rconSetting() string {
	if x.server.Dir != "" {
		if file, err := properties.Read(x.server.Dir); err == nil && !file.Flag("enable-rcon", false) {
			return "enable-rcon in server.properties"
		}
	}
	return serverKey("server.rconAddress")
}

func (x *exam) log(context.Context) {
	if x.server == nil || x.server.Dir == "" {
		x.skip("only !agent needs server.dir", "log")
		return
	}
	server := console.New(console.Config{Dir: x.server.Dir})
	refuse := func(setting, hint, format string, args ...any) {
		x.blame(Fail, "log", setting, fault.New(fault.Failed, format, args...).WithHint("%s", hint))
	}
	const folder = "name the folder that holds server.properties, of a server that has been started"
	info, err := os.Stat(server.LogPath())
	if err != nil {
		refuse(serverKey("server.dir"), folder, "there is no log: %w", err)
		return
	}
	switch lines, legible, err := server.CountLines(); {
	case err != nil:
		refuse(serverKey("server.dir"), "run Golem as a user who may read it", "cannot read the log: %w", err)
	case info.ModTime().Before(x.joinedAt.Add(-clockSlack)):
		refuse(serverKey("server.dir"), "it is a copy, or another server's; "+folder,
			"%s was last written on %s, so it missed the login just now", server.LogPath(), info.ModTime().Format(time.DateTime))
	case lines > 0 && legible == 0:
		refuse("the server's log4j configuration", "use the usual pattern, or take whispers with server.account",
			"no line of %s starts like `[12:00:00] [Server thread/INFO]: `", server.LogPath())
	default:
		x.ok("log", "%s has %d lines in a known format", server.LogPath(), legible)
		x.orders(server)
	}
}

// orders says why nobody would be obeyed, though the log can be read.
func (x *exam) orders(server *console.Console) {
	level := x.server.CommandPermissionLevel
	ops, err := server.Ops()
	if err != nil {
		x.blame(Fail, "log", "the server's ops.json", err)
	} else if level > 0 && !slices.ContainsFunc(ops, func(op console.Op) bool { return op.Level >= level }) {
		x.blame(Warn, "log", "the server's ops.json, or "+serverKey("agent.commandPermissionLevel"),
			fault.New(fault.Denied, "nobody has level %d, so nobody may use !agent", level).WithHint("type `op NAME` into the server"))
	}
	if !server.ChecksAccounts() && !x.server.TrustOfflineNames {
		x.blame(Warn, "log", "online-mode in server.properties, or "+serverKey("agent.trustOfflineNames"),
			fault.New(console.Unproven, "the server is not known to check accounts, so !agent is refused").WithHint("trust names only where no stranger can join"))
	}
}
