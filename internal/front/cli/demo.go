package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/host/lockstep"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/run/demo"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/internal/server/practice/console"
	"github.com/golem/golem/internal/tools/player"
)

const (
	// rulesModel is what --model calls the baseline.
	rulesModel  = "rules"
	demoSession = "demo"
)

type demoCmd struct {
	Seed      int64  `default:"1" placeholder:"N" help:"Seed of the world (default: 1)."`
	Fast      bool   `help:"Play as fast as the machine allows. Nobody else can then join."`
	Exit      bool   `help:"Do the task unattended, with no page, and exit: with status 0 only if the server confirms it."`
	NoBrowser bool   `help:"Print the page's link, but do not open it."`
	Model     string `placeholder:"NAME" help:"A key of models.json, or rules (default: its defaultModelKey, or rules if there is no such file)."`
	Version   string `placeholder:"V" help:"Version of the game (default: the newest supported)."`
	JSON      bool   `help:"Print each event, and then the verdict, as a line of JSON."`
}

func (c *demoCmd) Run(ctx context.Context, e *env) error {
	stage, err := c.openStage(ctx)
	if err != nil {
		return err
	}
	defer stage.close()
	h, err := e.openHost(host.Config{Lockstep: stage.driver})
	if err != nil {
		return err
	}
	defer h.Close()
	show := &transcript{env: e, json: c.JSON}
	var conversation *host.Conversation
	baseline := c.playsByRules(e)
	if baseline {
		conversation, err = h.Converse(demoSession, demo.Rules{}, show.event)
	} else {
		conversation, err = e.homeConversation(ctx, h, demoSession, c.Model, show)
	}
	if err == nil {
		_, err = conversation.Join(ctx, player.Target{Address: stage.address, Account: bot.DefaultName})
	}
	if err != nil {
		return err
	}

	show.aside(fmt.Sprintf("This is Golem's practice world, not the official server: version %s, seed %d.", stage.world.Game().Name, c.Seed))
	if !c.Fast {
		show.aside(fmt.Sprintf("It runs in real time (--fast does not). To watch, join %s from Minecraft.", stage.address))
	}
	if baseline {
		show.aside("The rules baseline plays: a fixed recipe, and no language model.")
	}
	perform := func() error {
		show.aside("Task: " + demo.Request)
		if dog, err := h.Watchdog(demoSession); err == nil {
			dog.Disarm() // nobody is there to talk to, and each bruise would cost a call
		}
		err := conversation.Turn(ctx, demo.Request)
		if show.endLine(); err != nil {
			return err
		}
		show.aside(drawMap(ctx, h))
		return c.report(e, stage)
	}
	if c.Exit {
		return perform()
	}

	link, closePage, err := e.servePage(ctx, h)
	if err != nil {
		return err
	}
	defer closePage()
	if show.aside("The page: " + link); !c.NoBrowser {
		e.browse(link)
	}
	if baseline {
		err = perform()
	} else {
		show.aside("Your model takes orders, here or on the page. Try: " + demo.Request)
		err = e.converse(ctx, conversation, show)
	}
	return linger(ctx, conversation, show, err)
}

// drawMap saves a picture of the place, and says where or why not.
func drawMap(ctx context.Context, h *host.Host) string {
	caller := tool.Caller{Mode: tool.Player, Door: tool.Agent, Session: demoSession}
	outcome := h.Gate.Call(ctx, tool.Request{Caller: caller, Name: "mc_map", Arguments: []byte(`{"format":"image","radius":24,"out":"demo"}`)})
	var saved struct{ File string }
	if outcome.Failure != nil || json.Unmarshal(outcome.Data, &saved) != nil {
		return "No map was drawn: " + outcome.Text
	}
	return "A map of the place: " + saved.File
}

// linger leaves the conversation to the page once the terminal has done with it, however that ended.
func linger(ctx context.Context, conversation *host.Conversation, show *transcript, outcome error) error {
	if ctx.Err() != nil {
		return outcome
	}
	if fault.Is(outcome, fault.Cancelled) {
		outcome = nil // from the page
	} else if outcome != nil && !errors.Is(outcome, errShown) {
		show.warn(fault.From(outcome).Line())
		outcome = errShown
	}
	show.aside("The world and the page stay open until Ctrl-C.")
	conversation.Attend()
	<-ctx.Done()
	return outcome
}

func (c *demoCmd) playsByRules(e *env) bool {
	_, err := models.Load(e.home)
	return c.Model == rulesModel || c.Model == "" && fault.Is(err, fault.NotFound)
}

// stage is the demo's world: in lockstep, or else on a port.
type stage struct {
	world   *practice.Server
	driver  *lockstep.Driver
	address string
	close   func()
}

func (c *demoCmd) openStage(ctx context.Context) (s stage, err error) {
	config := practice.Config{Seed: c.Seed}
	if c.Version != "" {
		if config.Game, err = data.Load(c.Version); err != nil {
			return s, err
		}
	}
	if c.Fast {
		if s.world, err = practice.New(config); err != nil {
			return s, err
		}
		return stage{s.world, lockstep.New(s.world), "practice", s.world.Close}, nil
	}
	server, err := console.Start(console.Launch{World: config, Seed: &c.Seed, Listen: "127.0.0.1:0"})
	if err != nil {
		return s, err
	}
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx)) // the bot leaves first
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = server.Run(ctx) // there is nothing to save, and if it fails the bot reports the lost connection
	}()
	return stage{world: server.World(), address: server.Addr().String(), close: func() {
		stop()
		<-ended
	}}, nil
}

func (c *demoCmd) report(e *env, s stage) error {
	if s.driver != nil {
		_ = s.driver.Step(context.Background()) // for the bot's last packets; only a context can fail it
	}
	var ticks int64
	s.world.Do(func() { ticks = s.world.Tick() })
	checks, seconds := demo.Judge(s.world, bot.DefaultName), ticks/bot.TicksPerSecond
	passed := !slices.ContainsFunc(checks, func(c demo.Check) bool { return !c.Passed })
	if c.JSON {
		_ = e.printJSON(map[string]any{"kind": "verdict", "world": "practice", "passed": passed, "gameSeconds": seconds, "checks": checks})
	} else {
		fmt.Fprintf(e.out, "\nThe practice server's verdict, after %d:%02d of game time:\n", seconds/60, seconds%60)
		for _, check := range checks {
			fmt.Fprintf(e.out, "  %-4s %s: %s\n", map[bool]string{true: "ok", false: "FAIL"}[check.Passed], check.Name, check.Detail)
		}
	}
	if !passed {
		return fault.New(fault.Failed, "the server does not confirm the task")
	}
	return nil
}
