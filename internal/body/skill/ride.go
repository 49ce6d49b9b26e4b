package skill

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// UseOn right-clicks an entity in reach with whatever is in hand: it feeds, shears, milks or trades.
func UseOn(t *bot.Task, e *state.Entity) (Effect, error) {
	if err := clickEntity(t, e); err != nil {
		return Effect{}, err
	}
	return watchScene(t).await("using " + t.Inventory.Held().Name() + " on the " + e.String())
}

func clickEntity(t *bot.Task, e *state.Entity) error {
	t.Keys.Sneak = false
	if err := turn(t, func() geom.Rotation { return toward(t.Bot, e.Box().Center()) }); err != nil {
		return err
	}
	eye := t.Body.Eye()
	nearest := e.Box().Nearest(eye)
	switch distance := eye.Dist(nearest); {
	case e.Gone:
		return fault.New(fault.NotFound, "the %s has gone", e).WithHint("list the entities nearby")
	case distance > t.Self.EntityReach():
		return fault.New(bot.OutOfReach, "the %s is %.1f blocks away, and the arm reaches %.1f", e, distance, t.Self.EntityReach()).WithHint("go nearer")
	}
	press := &proto.Interact{Entity: e.ID, Kind: proto.InteractAt, At: nearest.Sub(e.Pos)}
	if t.Has(press) {
		if err := t.Send(press); err != nil {
			return err
		}
	}
	press.Kind = proto.InteractUse
	return t.Send(press, &proto.Swing{})
}

// Mount gets on a boat, a minecart or an animal that is in reach.
func Mount(t *bot.Task, vehicle *state.Entity) error {
	seated := func() bool { return t.Self.Vehicle == vehicle }
	if seated() {
		return nil
	}
	if err := clickEntity(t, vehicle); err != nil {
		return err
	}
	if ok, err := t.Until(answerTicks, seated); ok || err != nil {
		return err
	}
	return fault.New(Refused, "the server did not seat the player on the %s", vehicle).
		WithHint("it may be full or not for riding; an animal needs an empty hand, and a pig a saddle")
}

// Dismount gets off whatever the player rides, if anything.
func Dismount(t *bot.Task) error {
	vehicle := t.Self.Vehicle
	if vehicle == nil {
		return nil
	}
	t.Keys = bot.Keys{Sneak: true}
	off, err := t.Until(answerTicks, func() bool { return t.Self.Vehicle == nil })
	switch t.Keys = (bot.Keys{}); {
	case err != nil:
		return err
	case !off:
		return fault.New(Refused, "the server did not let the player off the %s", vehicle).WithHint("try again where there is room to stand")
	}
	return t.Wait(2) // for the server to say where the player stands
}
