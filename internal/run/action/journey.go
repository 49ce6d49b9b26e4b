package action

import (
	"fmt"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/portal"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// What the actions of the journey are aimed at.
const (
	village      = "village"
	ruinedPortal = "ruined_portal"
	netherExit   = "nether_exit"
	endPortal    = "end_portal"
)

// Distances in blocks.
const (
	// closeBy is from where a portal or a frame is worked on, and no longer travelled to.
	closeBy = 24
	// exitRadius is how far from the right place the exit may stand, if that is in a sea of lava.
	exitRadius = 40
)

// Frame is a portal that the player has begun or means to build.
type Frame struct {
	Dimension string `json:"dimension"`
	portal.Frame
}

// Landmarks are the places on the way to the dragon that are known in this dimension.
type Landmarks struct {
	Village      *Place `json:"village,omitempty"`
	RuinedPortal *Place `json:"ruinedPortal,omitempty"`
	// NetherPortal is the nearest lit one.
	NetherPortal *Place `json:"netherPortal,omitempty"`
	// NetherExit is where a portal would lead to the End portal.
	NetherExit *Place `json:"netherExit,omitempty"`
	EndPortal  *Place `json:"endPortal,omitempty"`
	Fountain   *Place `json:"fountain,omitempty"`
	ExitPortal *Place `json:"exitPortal,omitempty"`
}

func (p *Player) landmarks(beds []Place) (l Landmarks) {
	b := p.bot
	at := func(candidates ...*geom.Pos) *Place {
		for _, pos := range candidates {
			if pos != nil {
				return new(place(b, "", *pos))
			}
		}
		return nil
	}
	switch b.Dimension {
	case overworld:
		var bed *geom.Pos
		if len(beds) > 0 {
			bed = &beds[0].Pos
		}
		l.Village, l.RuinedPortal = at(p.route.Village, p.sight("bell"), bed), at(p.route.RuinedPortal, p.sight("crying_obsidian"))
		l.NetherPortal, l.EndPortal = at(p.sight("nether_portal")), at(p.route.EndPortal, p.sight("end_portal"))
	case nether:
		if l.NetherPortal = at(p.sight("nether_portal"), p.memory.WayBack); p.route.EndPortal != nil {
			l.NetherExit = at(new(portal.InNether(*p.route.EndPortal)))
		}
	case end:
		l.Fountain, l.ExitPortal = at(new(fountain(b))), at(p.sight("end_portal"))
	}
	return l
}

// sight returns the nearest loaded block of a kind, or nil.
func (p *Player) sight(block string) *geom.Pos {
	b := p.bot
	for pos := range b.World.Nearest(b.Body.Pos.Block(), sightRadius, world.StatesOf(b.Game.Blocks().Named(block))) {
		return &pos
	}
	return nil
}

// journey offers the way to the End.
func (o *offer) journey() {
	marks := o.seen.Landmarks
	if at := marks.EndPortal; at != nil {
		o.stronghold(*at)
	}
	if at := marks.NetherPortal; at != nil && at.Distance <= closeBy {
		beyond := map[string]string{overworld: nether, nether: overworld}[o.seen.Dimension]
		o.add(Enter, beyond, func(t *bot.Task) (string, error) { return "arrived in " + beyond, portal.Enter(t, at.Pos) },
			"Go through the Nether portal %d blocks away, to %s.", at.Distance, beyond)
	} else if at != nil {
		o.travel("nether_portal", "the lit Nether portal", path.Near{Pos: at.Pos, Radius: 4})
	}
	o.frame()
	if at := marks.RuinedPortal; at != nil {
		o.travel(ruinedPortal, "the ruined portal", path.Near{Pos: at.Pos, Radius: 6, AnyHeight: true})
	}
	if at := marks.Village; at != nil {
		o.travel(village, "the village", path.Near{Pos: at.Pos, Radius: closeBy, AnyHeight: true})
	}
}

func (o *offer) stronghold(at Place) {
	switch height := o.seen.Position.Y - at.Y; {
	case at.Distance > closeBy/2:
		o.travel(endPortal, "the ground above the End portal", path.Near{Pos: at.Pos, Radius: 5, AnyHeight: true})
	case !portal.AtEdge(o.bot):
		o.add(DigDown, "", func(t *bot.Task) (string, error) {
			err := portal.Descend(t, at.Pos)
			return fmt.Sprintf("now %d blocks above the End portal", t.Body.Pos.Block().Y-at.Y), err
		}, "Dig %d checked blocks down, or the rest of the way, to the End portal %d below.", portal.Stride, height)
	default:
		o.add(Enter, end, func(t *bot.Task) (string, error) { return "arrived in " + end, portal.EnterEnd(t, at.Pos) },
			"Step into the End portal. There is no way back.")
	}
}

// frame offers the next thing to do about the player's own portal.
func (o *offer) frame() {
	w, exit := o.t.World, o.seen.NetherExit
	f := o.site()
	switch {
	case f == nil && exit != nil:
		o.travel(netherExit, "the place for the exit portal", path.Near{Pos: exit.Pos, Radius: closeBy, AnyHeight: true})
	case f == nil:
	case exit != nil && f.Corner.DistSq(o.seen.Position) > closeBy*closeBy/4:
		o.travel(netherExit, "the place for the exit portal", path.Near{Pos: f.Corner, Radius: 4})
	case !f.Whole(w):
		o.add(BuildPortal, "", o.atFrame(*f, "the frame is whole", portal.Build),
			"Complete a portal frame at %v with %d obsidian.", f.Corner, len(f.Gaps(w)))
	case !f.Lit(w) && portal.Lighter(o.bot) != nil:
		o.add(LightPortal, "", o.atFrame(*f, "the portal is lit", portal.Light), "Light the portal frame at %v.", f.Corner)
	}
}

// site returns the frame that has been begun here, or else the best place for one.
func (o *offer) site() *portal.Frame {
	if f := o.memory.Frame; f != nil && f.Dimension == o.seen.Dimension && (f.Dimension == nether || o.t.World.Loaded(f.Corner)) {
		return &f.Frame
	}
	search := portal.Search{Near: o.seen.Position, Radius: closeBy / 2, Shunned: o.memory.Spent}
	exit := o.seen.NetherExit
	if exit != nil {
		search.Near, search.Radius, search.Exit = exit.Pos, exitRadius, true
	}
	if o.seen.Inventory["obsidian"] == 0 || exit != nil && exit.Distance > 2*exitRadius {
		return nil
	}
	f, found := portal.Site(o.bot, search)
	if !found {
		return nil
	}
	if exit != nil { // so that the goal does not shift on the way there
		o.memory.Frame = &Frame{nether, f}
	}
	return &f
}

// atFrame gives up a place where work fails before any obsidian is spent.
func (p *Player) atFrame(f portal.Frame, outcome string, work func(*bot.Task, portal.Frame) error) func(*bot.Task) (string, error) {
	return func(t *bot.Task) (string, error) {
		p.memory.Frame = &Frame{t.Dimension, f}
		err := work(t, f)
		if err != nil && !bot.Stopped(err) && len(f.Gaps(t.World)) == portal.FrameSize {
			p.memory.Frame, p.memory.Spent = nil, append(p.memory.Spent, f.Corner)
		}
		return outcome, err
	}
}
