package practice

import (
	"cmp"
	"iter"
	"slices"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

const (
	// unbatchedRate is the chunks a tick for versions in which the client does not set the pace.
	unbatchedRate = 25
	// Until its first answer a client has one batch under way, of firstBatch chunks.
	firstBatch = 9
	maxBatches = 10
	// chunkBacklog is how many unread bytes hold back further chunks.
	chunkBacklog = 4 << 20

	unloadTicks = 200
)

// sight is the square of columns around a player that the client has, or is yet to be sent.
type sight struct {
	center  geom.ChunkPos
	radius  int32 // 0 until the first columns are chosen
	sent    map[geom.ChunkPos]bool
	pending []geom.ChunkPos // nearest first

	rate, quota float32 // chunks; the rate is 0 until the client has asked for one
	batches     int     // under way
}

func (v *sight) covers(pos geom.ChunkPos) bool {
	dx, dz := pos.X-v.center.X, pos.Z-v.center.Z
	return max(dx, -dx, dz, -dz) <= v.radius
}

func (v *sight) square() iter.Seq[geom.ChunkPos] {
	return func(yield func(geom.ChunkPos) bool) {
		for x := -v.radius; x <= v.radius; x++ {
			for z := -v.radius; z <= v.radius; z++ {
				if !yield(geom.ChunkPos{X: v.center.X + x, Z: v.center.Z + z}) {
					return
				}
			}
		}
	}
}

func (v *sight) batchReceived(rate float32) {
	const slowest, fastest = 0.01, 64
	v.batches = max(v.batches-1, 0)
	v.rate = choose(rate > slowest, min(rate, fastest), slowest)
}

// allowance returns how many chunks the next batch may have.
func (v *sight) allowance() int {
	if v.batches >= choose(v.rate == 0, 1, maxBatches) {
		return 0
	}
	rate := cmp.Or(v.rate, firstBatch)
	v.quota = min(v.quota+rate, max(rate, 1))
	return int(v.quota)
}

// sees reports whether the client has been sent a column.
func (p *Player) sees(pos geom.ChunkPos) bool { return p.sight.sent[pos] }

// ChunksPending returns how many columns in the player's view have not been sent yet.
func (p *Player) ChunksPending() int { return len(p.sight.pending) }

func (p *Player) streamChunks() {
	if p.passage.inCredits {
		return
	}
	v := &p.sight
	limit := p.srv.config.ViewDistance
	radius := int32(min(max(cmp.Or(p.client.viewDistance, limit), minViewDistance), limit))
	if center := p.pos.Block().Chunk(); center != v.center || radius != v.radius {
		p.shiftSight(center, radius)
	}
	if len(v.pending) == 0 || p.client.closed || p.client.session.Stream().Backlog() > chunkBacklog {
		return
	}
	batched, count := p.srv.game.Features.ChunkBatches, unbatchedRate
	if batched {
		count = v.allowance()
	}
	if count = min(count, len(v.pending)); count == 0 {
		return
	}
	p.Send(&proto.ChunkBatchStart{})
	for _, pos := range v.pending[:count] {
		p.sendChunk(pos)
	}
	p.Send(&proto.ChunkBatchFinished{Size: count})
	v.pending = v.pending[count:]
	if batched {
		v.batches++
		v.quota -= float32(count)
	}
}

func (p *Player) shiftSight(center geom.ChunkPos, radius int32) {
	v, old := &p.sight, p.sight
	v.center, v.radius, v.pending = center, radius, nil
	p.Send(&proto.ViewCenter{Pos: center})
	for pos := range old.square() {
		if !v.covers(pos) {
			p.unsendChunk(pos)
		}
	}
	for pos := range v.square() {
		if !v.sent[pos] {
			v.pending = append(v.pending, pos)
		}
	}
	slices.SortStableFunc(v.pending, func(a, b geom.ChunkPos) int {
		return cmp.Compare(a.Origin().DistSq(center.Origin()), b.Origin().DistSq(center.Origin()))
	})
}

func (p *Player) sendChunk(pos geom.ChunkPos) {
	edition := p.srv.edition
	chunk := &proto.Chunk{Pos: pos, Sections: p.dim.column(pos).Wire(edition.biomes)}
	if p.client.remote() {
		if chunk.Light = edition.daylight[p.dim.blocks.Height()]; p.srv.game.ChunkLayout().Masked {
			p.Send(&proto.ChunkLight{Pos: pos, Light: chunk.Light})
		}
	}
	p.Send(chunk)
	if p.sight.sent == nil {
		p.sight.sent = map[geom.ChunkPos]bool{}
	}
	p.sight.sent[pos] = true
	p.dim.populate(pos)
}

func (p *Player) unsendChunk(pos geom.ChunkPos) {
	if p.sees(pos) {
		delete(p.sight.sent, pos)
		p.Send(&proto.UnloadChunk{Pos: pos})
	}
}

// forgetChunks takes back every column, so that all are sent afresh.
func (p *Player) forgetChunks() {
	for pos := range p.sight.square() {
		p.unsendChunk(pos)
	}
	p.sight.radius, p.sight.pending = 0, nil
}

// unloadFarColumns forgets those that nobody has changed or can see. The terrain can give them again.
func (d *Dimension) unloadFarColumns() {
	for _, pos := range d.blocks.Chunks() {
		if !d.edited[pos] && !slices.ContainsFunc(d.players, func(p *Player) bool { return p.sight.covers(pos) }) {
			d.blocks.Unload(pos)
		}
	}
}

// sendBlockChanges sends what this tick has changed, in one packet for each section.
func (d *Dimension) sendBlockChanges() {
	bySection := func(a, b geom.Pos) int { return cmp.Or(a.X>>4-b.X>>4, a.Z>>4-b.Z>>4, a.Y>>4-b.Y>>4) }
	slices.SortFunc(d.unsent, func(a, b geom.Pos) int { return cmp.Or(bySection(a, b), a.Y-b.Y, a.Z-b.Z, a.X-b.X) })
	for rest := slices.Compact(d.unsent); len(rest) > 0; {
		var changes []proto.BlockChange
		for first := rest[0]; len(rest) > 0 && bySection(first, rest[0]) == 0; rest = rest[1:] {
			changes = append(changes, proto.BlockChange{Pos: rest[0], State: d.State(rest[0])})
		}
		d.show(changes[0].Pos, choose[proto.Packet](len(changes) == 1, &changes[0], &proto.SectionChange{Changes: changes}), nil)
	}
	d.unsent = nil
}

// show sends a packet to all who see a block, but for one who may be nil.
func (d *Dimension) show(pos geom.Pos, packet proto.Packet, except *Player) {
	for _, p := range d.players {
		if p != except && p.sees(pos.Chunk()) {
			p.Send(packet)
		}
	}
}

// resendBlock undoes whatever the client has predicted for a block.
func (p *Player) resendBlock(pos geom.Pos) {
	if p.sees(pos.Chunk()) && p.dim.Contains(pos) {
		p.Send(&proto.BlockChange{Pos: pos, State: p.dim.State(pos)})
	}
}
