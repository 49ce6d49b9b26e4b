package cli

import (
	"context"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/secret"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/internal/server/practice/console"
)

type practiceCmd struct {
	Listen       string `placeholder:"ADDR" help:"Where players connect (default: 127.0.0.1:25565)."`
	Version      string `placeholder:"V" help:"Version of the game to serve (default: the newest supported)."`
	Seed         *int64 `placeholder:"N" help:"Seed of the terrain and of all chance (default: 0). Write a negative one as --seed=-5."`
	Scenario     string `placeholder:"NAME" help:"survival (the default), peaceful, night, flat, creative, void, speedrun or combat-lab."`
	World        string `placeholder:"DIR" help:"Play in a saved world, which is never written."`
	RCON         string `name:"rcon" placeholder:"ADDR" help:"Answer RCON here, such as 127.0.0.1:25575."`
	RCONPassword string `name:"rcon-password" placeholder:"P" help:"RCON's password, or env:NAME or file:PATH."`
	Dir          string `placeholder:"DIR" help:"Folder for server.properties, ops.json, banned-players.json, logs and the record of the dragon fight (default: none are kept)."`
}

func (c practiceCmd) Run(ctx context.Context, e *env) error {
	world := practice.Config{Scenario: c.Scenario, World: c.World}
	if c.Version != "" {
		game, err := data.Load(c.Version)
		if err != nil {
			return fault.New(data.UnsupportedVersion, "there is no practice world for version %.40q", c.Version).
				WithHint("choose one of %s", strings.Join(data.Versions(), ", "))
		}
		world.Game = game
	}
	password, err := secret.Parse(c.RCONPassword, ".").Resolve(ctx)
	if err != nil {
		return err
	}
	server, err := console.Start(console.Launch{
		World: world, Seed: c.Seed, Listen: c.Listen, RCON: c.RCON, RCONPassword: password.Reveal(),
		Dir: c.Dir, Echo: e.out, Terminal: e.in,
	})
	if err != nil {
		return err
	}
	return server.Run(ctx)
}
