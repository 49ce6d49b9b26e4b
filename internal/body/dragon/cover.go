package dragon

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/pilot"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// columnHeight is that of the bedrock in the middle of the fountain, above the floor of its bowl.
const columnHeight = 4

// Fountain returns the lowest block of the column, which the exit portal will surround, once it has loaded.
func Fountain(w *world.World) (geom.Pos, bool) {
	top, ok := w.Highest(0, 0, func(s data.State) bool { return w.Game().Blocks().Of(s).Name == "bedrock" })
	return geom.P(0, top+1-columnHeight, 0), ok
}

// post is a place in the bowl, right beside the column. A bed that is laid on the column from there has
// its head on the far side, so that the bedrock takes all of the blast.
type post struct {
	fountain geom.Pos
	site
}

func (p post) feet() geom.Pos { return p.fountain.Side(p.facing.Opposite()) }

// posts returns those from which a bed can be used, which a bed that lies there narrows to one.
func posts(b *bot.Bot) (open []post) {
	fountain, ok := Fountain(b.World)
	if !ok {
		return nil
	}
	blocks := b.Game.Blocks()
	for _, facing := range geom.Compass {
		p := post{fountain, site{fountain.Offset(0, columnHeight, 0), facing}}
		if bed := b.World.State(p.foot); !blocks.Is(bed, data.Bed) || blocks.Get(bed, "facing") == facing.String() {
			open = append(open, p)
		}
	}
	return open
}

// manned returns the post at which the body stands.
func manned(b *bot.Bot) (post, bool) {
	// Further to the side, a shoulder shows past the column.
	const leeway = 0.4
	for _, p := range posts(b) {
		if b.Body.Pos.Dist(p.feet().Feet()) <= leeway {
			return p, true
		}
	}
	return post{}, false
}

// Covered reports whether the body stands where a bed attack can be made, with no breath on it.
func Covered(b *bot.Bot) bool {
	_, ok := manned(b)
	return ok && !InBreath(b)
}

func freePosts(b *bot.Bot) (goals path.Any) {
	clouds := b.Breath()
	for _, p := range posts(b) {
		if !breathAt(clouds, p.feet().Feet(), margin) {
			goals = append(goals, path.Block(p.feet()))
		}
	}
	return goals
}

// CanLay reports whether a bed is carried, and the column is in view, bare and free of breath.
func CanLay(b *bot.Bot) bool { return carriedBed(b) != nil && len(freePosts(b)) > 0 && !loaded(b) }

// TakeCover goes to a side of the column that is free of breath.
func TakeCover(t *bot.Task) error {
	goals := freePosts(t.Bot)
	if len(goals) == 0 {
		return fault.New(NoCover, "no place beside the fountain's column is in view and free of breath").WithHint("go nearer, or wait for the cloud to fade")
	}
	if err := run(t, goals, nil); err != nil {
		return err
	}
	return centre(t)
}

// around lets a trip dig and build, but not in the fountain, where a block would be in the way of beds and of the exit.
var around = travel.Options{MayDig: true, MayPlace: true, Protected: func(pos geom.Pos) bool { return pos.X*pos.X+pos.Z*pos.Z <= 6 }}

func centre(t *bot.Task) error {
	defer func() { t.Keys = bot.Keys{} }()
	middle := t.Body.Pos.Block().Feet()
	_, err := t.Until(bot.TicksPerSecond, func() bool {
		t.Keys = pilot.Stay(t.World, &t.Body, middle)
		return t.Body.Pos.Dist(middle) < 0.2 && t.Body.Vel.Flat().Len() < 0.02
	})
	return err
}
