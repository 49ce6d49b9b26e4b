package player

import (
	"fmt"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mind/tool"
)

// sightDistance is how far a look names the block that it meets.
const sightDistance = 64

var actAction = newAction(tool.Spec{
	Name: "mc_act", Destructive: true,
	Description: "One action, walking into reach first. look, toward (go up to): who or x,y,z. place: name at x,y,z. break: x,y,z. " +
		"use (right-click): who or x,y,z, holding name if given. attack: who, to the death (count: that many; a player gets count blows). " +
		"equip, eat: name. toss: name, count, to who. sleep: the nearest bed. mount: who. dismount.",
}, act)

type actArgs struct {
	Mode string `json:"mode" enum:"look,toward,place,break,use,attack,equip,toss,eat,sleep,mount,dismount"`
	Who  string `json:"who,omitempty" max:"100" jsonschema:"player, entity kind or id"`
	position
	Name  string `json:"name,omitempty" max:"100" jsonschema:"item; for place also as oak_stairs[facing=east]"`
	Count int    `json:"count,omitempty" min:"1" max:"2304"`
}

var actModes = map[string]func(*Body, actArgs) (deed, error){
	"look": look, "toward": toward,
	"place": place, "break": breakBlock, "use": use, "sleep": sleep,
	"attack": attack, "mount": mount, "dismount": dismount,
	"equip": equip, "toss": toss, "eat": eat,
}

func act(b *Body, args actArgs) (deed, error) { return actModes[args.Mode](b, args) }

// item finds the item that the call names.
func (a actArgs) item(b *Body) (*data.Item, error) {
	if a.Name == "" {
		return nil, fault.New(fault.BadArgument, "%s needs name: an item", a.Mode).WithHint("mc_inventory lists what you have")
	}
	return findCarried(b.Bot, a.Name)
}

// optionalItem is nil when the call names none.
func (a actArgs) optionalItem(b *Body) (*data.Item, error) {
	if a.Name == "" {
		return nil, nil
	}
	return a.item(b)
}

// focus is where the call points: someone's eyes, which move, or the middle of a block.
func (a actArgs) focus(b *Body) (func() geom.Vec, error) {
	if a.Who == "" && !a.given() {
		return nil, fault.New(fault.BadArgument, "%s needs who, or x, y and z", a.Mode)
	}
	if a.Who == "" {
		pos, err := a.pos()
		return pos.Center, err
	}
	e, err := findEntity(b.Bot, a.Who)
	return e.Eye, err
}

func look(b *Body, args actArgs) (deed, error) {
	focus, err := args.focus(b)
	if err != nil {
		return refuse(err)
	}
	return asJob(func(t *bot.Task) (tool.Result, error) {
		if err := skill.LookAt(t, focus()); err != nil {
			return tool.Result{}, err
		}
		result := tool.Result{Text: fmt.Sprintf("You face %s.", t.Body.Look.Facing())}
		if args.Who != "" {
			return result, nil
		}
		blocks, target := t.Game.Blocks(), focus().Block()
		if state, loaded := t.World.Lookup(target); loaded {
			result.Text += fmt.Sprintf(" At %v is %s.", target, blocks.Format(state))
		}
		hit, met := t.World.Raycast(t.Body.Eye(), t.Body.Look.Direction(), sightDistance, blocks.Shape)
		if met && hit.Pos != target && hit.Distance < t.Body.Eye().Dist(focus()) {
			result.Text += fmt.Sprintf(" The %s at %v is in the way.", blocks.Of(hit.State).Name, hit.Pos)
		}
		return result, nil
	})
}

func toward(b *Body, args actArgs) (deed, error) {
	if args.Who != "" {
		return move(b, moveArgs{Who: args.Who})
	}
	focus, err := args.focus(b)
	if err != nil {
		return refuse(err)
	}
	return asJob(func(t *bot.Task) (tool.Result, error) {
		trip, err := travel.Go(t, path.Reach(focus().Block()), travel.Options{})
		if err == nil {
			err = skill.LookAt(t, focus())
		}
		return tripResult(trip, "%v is within reach.", focus().Block()), err
	})
}
