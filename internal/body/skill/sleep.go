package skill

import (
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// Sleep lies down in a bed within about two blocks, and returns when the player is up again: in the
// morning, or earlier if something woke them. A cancel gets them out of bed.
func Sleep(t *bot.Task, bed geom.Pos) error {
	if !t.Game.Blocks().Is(t.World.State(bed), data.Bed) {
		return fault.New(fault.NotFound, "there is %s at %v, not a bed", t.BlockAt(bed).Name, bed).WithHint("find one with mc_scan, or place one")
	}
	if err := safeToUse(t.Bot, bed); err != nil {
		return err
	}
	if err := Click(t, bed); err != nil {
		return err
	}
	var objection string
	if _, err := t.Until(answerTicks, func() bool {
		objection = bedObjection(t.Bot)
		return t.Self.Sleeping() || objection != ""
	}); err != nil {
		return err
	}
	switch {
	case objection != "":
		return fault.New(Refused, "cannot sleep in the bed at %v: %s", bed, objection).WithHint("sleep at night, beside the bed, with no monster within 8 blocks")
	case !t.Self.Sleeping():
		return fault.New(Unconfirmed, "the server did not put the player to bed at %v", bed).WithHint("it may not have sleeping; wait for the morning")
	}
	t.Progress("asleep")
	if up, err := t.Until(state.DayTicks, func() bool { return !t.Self.Sleeping() }); up || err != nil {
		return err
	}
	return fault.New(fault.Timeout, "a whole day in bed did not end the night").WithHint("time may be stopped on this server")
}

// bedObjection returns the reason, if one came in this tick, why a bed cannot be slept in.
func bedObjection(b *bot.Bot) string {
	for _, packet := range b.Received() {
		if p, ok := packet.(*proto.Chat); ok && strings.HasPrefix(p.Content.Translate, "block.minecraft.bed.") {
			return b.Plain(p.Content)
		}
	}
	return ""
}
