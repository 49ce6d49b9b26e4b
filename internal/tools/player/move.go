package player

import (
	"fmt"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
)

// How near the body comes to someone, in blocks: close enough to hand things over, and not in their way.
const (
	meetDistance   = 2
	followDistance = 3
)

var moveAction = newAction(tool.Spec{
	Name: "mc_move",
	Description: "Go to a position (your feet's block; y is optional) or to someone, at any distance, through doors, " +
		"water and up ladders. Rows if you are in a boat. follow goes on until stopped.",
}, move)

type moveArgs struct {
	position
	Who      string `json:"who,omitempty" max:"100" jsonschema:"player, entity kind or id"`
	Mode     string `json:"mode" enum:"walk,fly,jump,follow" default:"walk"`
	MayDig   bool   `json:"mayDig,omitempty" jsonschema:"allow tunnelling"`
	MayPlace bool   `json:"mayPlace,omitempty" jsonschema:"allow bridging and pillaring"`
}

func move(b *Body, args moveArgs) (deed, error) {
	options := travel.Options{MayDig: args.MayDig, MayPlace: args.MayPlace, Fly: args.Mode == "fly"}
	switch {
	case args.Who != "" && args.given():
		return refuse(fault.New(fault.BadArgument, "give either coordinates or who, not both"))
	case args.Mode == "jump" && args.Who == "" && !args.given():
		return asJob(func(t *bot.Task) (tool.Result, error) { return tool.Result{Text: "Jumped."}, travel.Jump(t) })
	case args.Who != "" || args.Mode == "follow":
		e, err := findEntity(b.Bot, args.Who)
		if err != nil {
			return refuse(err)
		}
		if args.Mode == "follow" {
			return deed{work: follow(e, options), endless: fmt.Sprintf("You are following %s.", e)}, nil
		}
		return asJob(meet(e, options))
	}
	goal, err := args.goal()
	if err != nil {
		return refuse(err)
	}
	return asJob(func(t *bot.Task) (tool.Result, error) {
		trip, err := travel.Go(t, goal, options)
		return tripResult(trip, "Arrived at %v.", trip.At), err
	})
}

func (p position) goal() (path.Goal, error) {
	if p.X == nil || p.Z == nil {
		return nil, fault.New(fault.BadArgument, "give x and z (and y, if the height matters), or who")
	}
	if p.Y != nil {
		pos, err := p.pos()
		return path.Block(pos), err
	}
	pos, err := position{p.X, new(0), p.Z}.pos()
	return path.Column{X: pos.X, Z: pos.Z}, err
}

func meet(e *state.Entity, options travel.Options) work {
	return func(t *bot.Task) (tool.Result, error) {
		trip, err := travel.Approach(t, e, meetDistance, options)
		if err == nil {
			err = skill.LookAt(t, e.Eye())
		}
		return tripResult(trip, "You are beside %s.", e), err
	}
}

func follow(e *state.Entity, options travel.Options) work {
	return func(t *bot.Task) (tool.Result, error) {
		t.Heading(fmt.Sprintf("following %s until stopped", e))
		trip, err := travel.Follow(t, e, followDistance, options)
		return tripResult(trip, "Followed %s.", e), err
	}
}

func tripResult(trip travel.Result, format string, args ...any) tool.Result {
	return tool.Result{Text: fmt.Sprintf(format, args...), Data: map[string]float64{"travelled": tenths(trip.Distance)}}
}
