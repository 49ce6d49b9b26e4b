package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/golem/golem/internal/run/trial"
	"github.com/golem/golem/internal/server/official"
)

type serverCmd struct {
	Install serverInstallCmd `cmd:"" help:"Download Mojang's server, and check it."`
	Start   serverStartCmd   `cmd:"" help:"Run the official server on loopback, in a new world."`
}

type serverFlags struct {
	Version string `placeholder:"V" help:"Version of the game (default: 1.16.5)."`
	Dir     string `placeholder:"DIR" help:"The server's folder (default: servers/VERSION in the home)."`
}

func (f serverFlags) locate(e *env) (dir, version string) {
	version = cmp.Or(f.Version, trial.DefaultVersion)
	return cmp.Or(f.Dir, official.DirIn(e.home, version)), version
}

type installFlags struct {
	AcceptEULA  bool   `name:"accept-eula" help:"Agree to Mojang's licence, https://aka.ms/MinecraftEULA."`
	Manifest    string `placeholder:"URL" help:"A mirror of Mojang's list of versions."`
	Log4jConfig string `name:"log4j-config" placeholder:"URL" help:"A mirror of Mojang's fix for Log4Shell, ending in /SHA1/NAME."`
}

func (f installFlags) order(dir, version string) official.Order {
	return official.Order{Dir: dir, Version: version, AcceptEULA: f.AcceptEULA, Manifest: f.Manifest, Log4j: f.Log4jConfig}
}

type launchFlags struct {
	Java     string `placeholder:"PATH" help:"The java program (default: that of $JAVA_HOME, or on the PATH)."`
	Port     uint16 `placeholder:"N" help:"The server's port on 127.0.0.1 (default: 25576)."`
	RCONPort uint16 `name:"rcon-port" placeholder:"N" help:"RCON's port (default: 25586)."`
}

func (f launchFlags) launch() official.Launch {
	return official.Launch{Java: f.Java, Port: int(f.Port), RCONPort: int(f.RCONPort)}
}

type serverInstallCmd struct {
	serverFlags
	installFlags
	JSON bool `help:"Print what is installed as a JSON object."`
}

func (c *serverInstallCmd) Run(ctx context.Context, e *env) error {
	in, err := official.Install(ctx, c.order(c.locate(e)))
	if err != nil {
		return err
	}
	if c.JSON {
		return e.printJSON(map[string]any{"dir": in.Dir, "version": in.Version, "java": in.Java, "sha1": in.SHA1})
	}
	_, err = fmt.Fprintf(e.out, "The server of %s is in %s, with Mojang's checksum. It needs Java %d or later.\n", in.Version, in.Dir, in.Java)
	return err
}

type serverStartCmd struct {
	serverFlags
	launchFlags
	Level      string `placeholder:"NAME" help:"The world's name, which must be new (default: one made of the date and time)."`
	Continue   bool   `help:"Open the existing world that --level names."`
	Seed       *int64 `placeholder:"N" help:"Seed of a new world (default: 8398967436125155523)."`
	Difficulty string `enum:"peaceful,easy,normal,hard" default:"peaceful" placeholder:"NAME" help:"One of ${enum} (default: ${default})."`
}

func (c *serverStartCmd) Run(ctx context.Context, e *env) error {
	dir, _ := c.locate(e)
	in, err := official.Open(dir)
	if err != nil {
		return err
	}
	launch := c.launch()
	launch.Level, launch.Continue = cmp.Or(c.Level, time.Now().Format("world-20060102-150405")), c.Continue
	launch.Seed, launch.Difficulty = *cmp.Or(c.Seed, new(int64(trial.OfficialSeed))), c.Difficulty
	launch.Echo, launch.Terminal = e.out, e.text()
	server, err := in.Start(ctx, launch)
	if err != nil {
		return err
	}
	e.warn(fmt.Sprintf("%s is open at %s, with RCON at %s; `stop` or Ctrl-C saves and ends it", server.World, server.Address, server.RCONAddress))
	select {
	case <-ctx.Done():
	case <-server.Done():
	}
	return server.Stop()
}
