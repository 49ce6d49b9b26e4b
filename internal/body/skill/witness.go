package skill

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// witness follows what the server says of one block after an action on it. It reads the packets and not
// just the world, since sand may have fallen into a hole, or out of its place, by the end of a tick.
type witness struct {
	t             *bot.Task
	pos           geom.Pos
	before, after data.State
	// succeeded tells the hoped-for change from a chance one, such as ore that lights up when hit.
	succeeded func(data.State) bool

	sequence, acknowledged int32
	done, resent, rejected bool
	// fell says that the block left its place by itself.
	fell bool
}

// newWitness numbers an action that is about to be sent.
func newWitness(t *bot.Task, pos geom.Pos, succeeded func(data.State) bool) *witness {
	now := t.World.State(pos)
	return &witness{t: t, pos: pos, before: now, after: now, succeeded: succeeded, sequence: t.NextSequence(), acknowledged: t.Digging.Acknowledged}
}

// refused reports whether the server has dealt with the action and sent the old block back. An
// acknowledgement alone says nothing: a lagging server acknowledges a dig and finishes it later.
func (w *witness) refused() bool {
	return !w.done && (w.rejected || w.resent && (w.acknowledged >= w.sequence || !w.t.Game.Features.ActionSequences))
}

func (w *witness) decided() bool { return w.done || w.refused() }

// tick lets one tick pass, and takes in its news.
func (w *witness) tick() error {
	if err := w.t.Tick(); err != nil {
		return err
	}
	for _, packet := range w.t.Received() {
		switch p := packet.(type) {
		case *proto.BlockChange:
			w.told(*p)
		case *proto.SectionChange:
			for _, change := range p.Changes {
				w.told(change)
			}
		case *proto.DigAck:
			w.rejected = w.rejected || p.Pos == w.pos && !p.Accepted
		case *proto.BlockAck:
			w.acknowledged = p.Sequence
		case *proto.SpawnEntity:
			w.fell = w.fell || p.Type.Name == "falling_block" && p.Pos.Dist(w.pos.Feet()) < 0.5
		}
	}
	if now, loaded := w.t.World.Lookup(w.pos); loaded {
		w.saw(now)
	}
	return nil
}

func (w *witness) told(change proto.BlockChange) {
	if change.Pos != w.pos {
		return
	}
	// Until the action before this one is acknowledged, the block may be the answer to that.
	ours := w.acknowledged >= w.sequence-1 || !w.t.Game.Features.ActionSequences
	w.resent = w.resent || ours && change.State == w.after
	w.saw(change.State)
}

func (w *witness) saw(state data.State) {
	if !w.done {
		w.after, w.done = state, state != w.before && w.succeeded(state)
	}
}

// await lets ticks pass until there is a verdict.
func (w *witness) await(ticks int) error {
	for ; ticks > 0 && !w.decided(); ticks-- {
		if err := w.tick(); err != nil {
			return err
		}
	}
	return nil
}

// record enters the change in the job's ledger, and returns it.
func (w *witness) record() bot.Change {
	w.t.Record(w.pos, w.before, w.after)
	changes := w.t.Changes()
	return changes[len(changes)-1]
}
