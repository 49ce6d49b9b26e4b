package skill

import (
	"cmp"
	"slices"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
)

// Effect is what the server showed after a right click. At least one field is set.
type Effect struct {
	// Block is the new state of the block that was clicked, or of the one in front of it.
	Block string `json:"block,omitempty"`
	// Window is the kind of menu that opened.
	Window string `json:"window,omitempty"`
	// Hand is what the main hand holds, if that has changed.
	Hand string `json:"hand,omitempty"`
	// Spawned is the type of an entity that appeared nearby, such as a boat or a snowball.
	Spawned string `json:"spawned,omitempty"`
	// Riding is the type of the entity that the player has got on.
	Riding string `json:"riding,omitempty"`
}

// Click right-clicks a block in reach with whatever is in hand, and does not wait for the outcome.
func Click(t *bot.Task, pos geom.Pos) error {
	target, err := aimAnywhere(t, pos)
	if err != nil {
		return err
	}
	return click(t, target, t.NextSequence())
}

// Sight turns to a block in reach as Click would, after which a Click takes no time.
func Sight(t *bot.Task, pos geom.Pos) error {
	_, err := aimAnywhere(t, pos)
	return err
}

// aimAnywhere keeps a view that is already on some part of a block.
func aimAnywhere(t *bot.Task, pos geom.Pos) (spot, error) {
	hit, found := t.World.Raycast(t.Body.Eye(), t.Self.Rotation.Direction(), t.Self.BlockReach(), t.Game.Blocks().Shape)
	if found && hit.Pos == pos && !t.Sneaking() {
		return spot{pos, hit.Face, hit.Point}, t.Stopping()
	}
	return aimToUse(t, pos)
}

func aimToUse(t *bot.Task, pos geom.Pos) (spot, error) {
	if err := Known(t.Bot, pos); err != nil {
		return spot{}, err
	}
	if !Diggable(t.Game.Blocks(), t.World.State(pos)) {
		return spot{}, fault.New(fault.NotFound, "there is only %s at %v", t.BlockAt(pos).Name, pos).WithHint("find the block with mc_scan")
	}
	target, err := sight(t.Bot, pos)
	if err != nil {
		return spot{}, err
	}
	// A sneaking player uses the item and not the block.
	defer func(sneak bool) { t.Keys.Sneak = sneak }(t.Keys.Sneak)
	t.Keys.Sneak = false
	if err = LookAt(t, target.point); err == nil && t.Sneaking() {
		err = t.Tick()
	}
	return target, err
}

// UseBlock right-clicks a block in reach with whatever is in hand: it opens a door or a chest, pulls a
// lever, tills or lights. It fails with NoEffect if nothing comes of it.
func UseBlock(t *bot.Task, pos geom.Pos) (Effect, error) {
	if err := safeToUse(t.Bot, pos); err != nil {
		return Effect{}, err
	}
	target, err := aimToUse(t, pos)
	if err != nil {
		return Effect{}, err
	}
	blocks, front := t.Game.Blocks(), pos.Side(target.face)
	before, frontBefore, scene := t.World.State(pos), t.World.State(front), watchScene(t)
	w := newWitness(t, pos, func(data.State) bool { return true })
	err = click(t, target, w.sequence)
	// What else a click does can follow the server's word on the block by a tick.
	for left := answerTicks; err == nil && left > 0 && !w.done && !scene.changed(); left-- {
		if err = w.tick(); w.refused() {
			left = min(left, 3)
		}
	}
	if now := t.World.State(front); !w.done && blocks.Of(now) != blocks.Of(frontBefore) {
		scene.Block = blocks.Format(now)
		t.Record(front, frontBefore, now)
	}
	if w.done {
		if scene.Block = blocks.Format(w.after); blocks.Of(w.after) != blocks.Of(before) {
			w.record()
		}
	}
	if err != nil || scene.changed() {
		return scene.Effect, err
	}
	return Effect{}, uselessBlock(t.Bot, pos)
}

// Light sets an empty place in reach alight with flint and steel or a fire charge. In a frame, that opens a portal.
func Light(t *bot.Task, pos geom.Pos, lighter *data.Item) error {
	if err := mayChange(t, pos); err != nil {
		return err
	}
	if err := inventory.Hold(t, lighter); err != nil {
		return err
	}
	g := grip{against: anySide, height: 0.5}
	target, err := chooseSupport(t.Bot, pos, lighter, g)
	if err != nil {
		return err
	}
	if err := aimToPlace(t, target, g); err != nil {
		return err
	}
	w := newWitness(t, pos, func(now data.State) bool { return !t.Game.Blocks().Is(now, data.Air) })
	if err := cmp.Or(click(t, target, w.sequence), w.await(answerTicks)); err != nil {
		return err
	}
	if !w.done {
		return fault.New(Refused, "nothing caught fire at %v", pos).WithHint("the place may be protected; try somewhere else")
	}
	w.record()
	return nil
}

// safeToUse fails for the blocks that explode when they are used in the wrong dimension.
func safeToUse(b *bot.Bot, pos geom.Pos) error {
	bed := b.Game.Blocks().Is(b.World.State(pos), data.Bed) && (b.Dimension == "the_nether" || b.Dimension == "the_end")
	if anchor := b.BlockAt(pos).Name == "respawn_anchor" && b.Dimension != "the_nether"; bed || anchor {
		return fault.New(fault.Denied, "the %s at %v would explode in %s", b.BlockAt(pos).Name, pos, b.Dimension).
			WithHint("beds work only in the overworld, and anchors only in the Nether")
	}
	return nil
}

func uselessBlock(b *bot.Bot, pos geom.Pos) error {
	flags, name := b.Game.Blocks().Flags(b.World.State(pos)), b.BlockAt(pos).Name
	switch {
	case flags.Has(data.OpensByHand):
		return fault.New(Refused, "the server did not let the %s at %v move", name, pos).WithHint("the place is probably protected; find another way")
	case flags.Has(data.Door | data.Trapdoor):
		return fault.New(NoEffect, "the %s at %v does not open by hand", name, pos).WithHint("use a button, lever or pressure plate beside it")
	}
	return fault.New(NoEffect, "using the %s at %v with %s in hand did nothing", name, pos, b.Inventory.Held().Name()).
		WithHint("hold the item that it needs, if there is one")
}

// scene notices what a click does to anything but blocks.
type scene struct {
	Effect
	t       *bot.Task
	since   int
	held    item.Stack
	window  *state.View
	vehicle *state.Entity
}

func watchScene(t *bot.Task) *scene {
	return &scene{t: t, since: t.Ticks, held: *t.Inventory.Held(), window: t.Windows.Open, vehicle: t.Self.Vehicle}
}

// changed must be called in every tick.
func (s *scene) changed() bool {
	t := s.t
	if open := t.Windows.Open; open != nil && open != s.window {
		s.Window = open.Menu
	}
	if held := *t.Inventory.Held(); !held.Equal(s.held) {
		s.Hand = held.String()
	}
	if vehicle := t.Self.Vehicle; vehicle != nil && vehicle != s.vehicle {
		s.Riding = vehicle.Type.Name
	}
	for _, packet := range t.Received() {
		if p, ok := packet.(*proto.SpawnEntity); ok && t.Ticks > s.since && p.Pos.Dist(t.Body.Eye()) <= t.Self.BlockReach()+1 {
			s.Spawned = p.Type.Name
		}
	}
	return s.Effect != Effect{}
}

// await fails with NoEffect if nothing changes in time.
func (s *scene) await(action string) (Effect, error) {
	changed, err := s.t.Until(answerTicks, s.changed)
	if err == nil && !changed {
		err = fault.New(NoEffect, "%s did nothing that can be seen", action).WithHint("check what is in hand and what it is aimed at")
	}
	return s.Effect, err
}

// UseItem right-clicks with what is in hand, along the present view: it throws, or puts a boat on water.
func UseItem(t *bot.Task) (Effect, error) {
	if t.Inventory.Held().Empty() {
		return Effect{}, fault.New(inventory.Missing, "the hand is empty").WithHint("equip the item first")
	}
	scene := watchScene(t)
	if err := useItem(t, t.NextSequence()); err != nil {
		return Effect{}, err
	}
	effect, err := scene.await("using the " + scene.held.Name())
	if fault.Is(err, NoEffect) { // it may be a bow or a shield, which is still held up
		_ = t.Send(&proto.Dig{Action: proto.ReleaseItem}) // a lost connection shows at the next tick
	}
	return effect, err
}

func useItem(t *bot.Task, sequence int32) error {
	return t.Send(&proto.UseItem{Sequence: sequence, Rotation: new(t.Self.Rotation)}, &proto.Swing{})
}

// UseBucket fills an empty bucket from the source at a position, or pours a full one there.
func UseBucket(t *bot.Task, pos geom.Pos, bucket *data.Item) (bot.Change, error) {
	point, err := bucketAim(t, pos, bucket)
	if err != nil {
		return bot.Change{}, err
	}
	if err := inventory.Hold(t, bucket); err != nil {
		return bot.Change{}, err
	}
	if err := LookAt(t, point); err != nil {
		return bot.Change{}, err
	}
	scene, blocks := watchScene(t), t.Game.Blocks()
	w := newWitness(t, pos, func(now data.State) bool { return blocks.Is(now, data.FluidSource) == (bucket.Name != "bucket") })
	err = useItem(t, w.sequence)
	// Water that is taken from a spring is back at once, so the bucket has a say as well.
	for left := answerTicks; err == nil && left > 0 && !w.refused(); left-- {
		if scene.changed(); scene.Hand != "" || w.done && t.Self.GameMode == proto.Creative {
			return w.record(), nil
		}
		err = w.tick()
	}
	if err == nil {
		err = fault.New(Refused, "the server did not let the %s be used at %v", bucket.Name, pos).WithHint("the place may be protected; try somewhere else")
	}
	return bot.Change{}, err
}

// bucketAim returns where to look. The server follows the view itself, so the way must be clear.
func bucketAim(t *bot.Task, pos geom.Pos, bucket *data.Item) (geom.Vec, error) {
	if err := mayChange(t, pos); err != nil {
		return geom.Vec{}, err
	}
	blocks, block := t.Game.Blocks(), t.World.State(pos)
	switch {
	case bucket.Name == "bucket" && blocks.Is(block, data.FluidSource):
		target, err := sight(t.Bot, pos)
		return target.point.Add(pos.Center().Sub(target.point).Scale(0.3)), err // a fluid does not fill its cell
	case bucket.Name == "bucket":
		return geom.Vec{}, fault.New(fault.NotFound, "the %s at %v is not a source of water or lava", t.BlockAt(pos).Name, pos).
			WithHint("only still fluid can be taken, not what flows from it")
	case !strings.HasSuffix(bucket.Name, "_bucket"):
		return geom.Vec{}, fault.New(fault.BadArgument, "%s is not a bucket", bucket.Name)
	case !givesWay(blocks, block):
		return geom.Vec{}, fault.New(Occupied, "there is %s at %v", t.BlockAt(pos).Name, pos).WithHint("pour into an empty place")
	}
	spots := supports(t.Bot, pos, bucket, grip{against: anySide, height: 0.5})
	if i := slices.IndexFunc(spots, func(s spot) bool {
		return t.Body.Eye().Sub(s.point).Dot(s.face.Normal().Corner()) > 0 && visible(t.Bot, s)
	}); i >= 0 {
		return spots[i].point, nil
	}
	return geom.Vec{}, fault.New(bot.OutOfReach, "no floor or wall of %v is in sight and reach to pour against", pos).WithHint("go nearer, or higher")
}
