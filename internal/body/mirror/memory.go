package mirror

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/world"
)

// journal keeps the latest frame about each thing, in the order in which they came.
type journal struct {
	notes map[string]note
	count int
}

type note struct {
	order int
	frame proto.Frame
}

func (j *journal) keep(about string, f proto.Frame) {
	const maxNotes = 4096 // so that a server cannot fill the memory with new things
	if j.notes == nil {
		j.notes = map[string]note{}
	}
	if _, known := j.notes[about]; known || len(j.notes) < maxNotes {
		j.count++
		j.notes[about] = note{j.count, f}
	}
}

func (j *journal) forget(prefix string) {
	maps.DeleteFunc(j.notes, func(about string, _ note) bool { return strings.HasPrefix(about, prefix) })
}

func (j *journal) frames() (frames []proto.Frame) {
	for _, n := range slices.SortedFunc(maps.Values(j.notes), func(a, b note) int { return a.order - b.order }) {
		frames = append(frames, n.frame)
	}
	return frames
}

// memory is what a viewer who comes late has missed, in the server's own frames. It grows with what is in
// view, and not with time.
type memory struct {
	configuration journal
	// server lasts until a proxy moves the bot, life until it respawns, and window until that is closed.
	server, life, window journal
	// columns and entities belong to the world that is kept.
	kept     *world.World
	columns  map[geom.ChunkPos]*column
	entities map[int32]*entity
}

// column is a chunk as it was sent. What has changed since follows it, so that a client works out the light.
type column struct {
	chunk        proto.Frame
	light, later journal
	changed      map[geom.Pos]bool
}

type entity struct {
	journal
	moved bool
}

// Kinds that Golem does not read, and that do no harm to a client that has missed those before them.
var (
	fleeting = []string{
		"sound_effect", "named_sound_effect", "entity_sound_effect", "stop_sound", "world_particles", "set_cooldown", "attach_entity",
		"move_minecart", "map", "trade_list", "clear_titles", "set_title_time", "chunk_biomes",
	}
	lasting = []string{"initialize_world_border", "world_border_center", "world_border_size", "simulation_distance", "playerlist_header"}
)

// remember takes note of a packet that the state has taken in, and reports whether viewers are to see it.
func (r *relay) remember(packet proto.Packet, name string, f proto.Frame) bool {
	switch p := packet.(type) {
	case *proto.JoinGame, *proto.Respawn:
		r.server.keep(name, f)
		r.life, r.window = journal{}, journal{}
		if r.kept != r.World {
			r.show(&proto.RemoveEntities{Entities: slices.Sorted(maps.Keys(r.entities))}) // which not every client does by itself
			r.kept, r.columns, r.entities = r.World, map[geom.ChunkPos]*column{}, map[int32]*entity{}
		}
	case *proto.Tags, *proto.FeatureFlags, *proto.Difficulty, *proto.SpawnPoint, *proto.ViewDistance:
		r.server.keep(name, f)
	case *proto.PlayerList:
		r.list(p)
	case *proto.PlayerListRemove:
		for _, id := range p.Players {
			delete(r.server.notes, id.String())
		}
	case *proto.BossBar:
		if r.server.keep(fmt.Sprint("boss ", p.ID, " ", p.Action), f); p.Action == proto.BossRemove {
			r.server.forget(fmt.Sprint("boss ", p.ID))
		}
	case *proto.Abilities, *proto.Experience:
		r.life.keep(name, f)
	case *proto.GameEvent:
		switch p.Kind {
		case proto.GameWon, proto.DemoMessage: // whose screens would hide the game until someone closed them
			return false
		case proto.RainStarts, proto.RainStops, proto.RainLevel, proto.ThunderLevel, proto.GameModeChanges:
			r.life.keep(fmt.Sprint(name, p.Kind), f)
		}
	case *proto.OpenWindow:
		r.window = journal{}
		r.window.keep(name, f)
	case *proto.WindowProperty:
		r.window.keep(fmt.Sprint(name, p.Property), f)
	case *proto.Unhandled:
		if slices.Contains(lasting, name) {
			r.server.keep(name, f)
		}
		return slices.Contains(lasting, name) || slices.Contains(fleeting, name)
	default:
		return r.kept != nil && (r.rememberBlocks(packet, f) || r.rememberEntity(packet, name, f))
	}
	return true
}

// list keeps each player's profile, without which a client does not show their body.
func (r *relay) list(p *proto.PlayerList) {
	if p.Parts&proto.ListAdd == 0 {
		return
	}
	for _, player := range p.Players {
		if f, ok := r.encode(&proto.PlayerList{Parts: p.Parts & proto.ListJoin, Players: []proto.ListedPlayer{player}}); ok {
			r.server.keep(player.UUID.String(), f)
		}
	}
}

func (r *relay) rememberBlocks(packet proto.Packet, f proto.Frame) bool {
	const mostAhead = 1024 // columns whose light has come before their blocks
	switch p := packet.(type) {
	case *proto.ChunkLight:
		if len(r.columns) < r.World.Len()+mostAhead {
			r.column(p.Pos).light.keep(fmt.Sprint(p.Light.Sky.Lit, p.Light.Sky.Dark, p.Light.Block.Lit, p.Light.Block.Dark), f)
		}
	case *proto.UnloadChunk:
		delete(r.columns, p.Pos)
	case *proto.ViewCenter:
		r.server.keep("center", f)
		maps.DeleteFunc(r.columns, func(pos geom.ChunkPos, _ *column) bool { return r.World.Column(pos) == nil })
	case *proto.BlockChange:
		r.noteChange(p.Pos)
	case *proto.SectionChange:
		for _, change := range p.Changes {
			r.noteChange(change.Pos)
		}
	case *proto.Explosion:
		for _, pos := range p.Destroyed {
			r.noteChange(pos)
		}
	case *proto.BlockEntityData:
		if r.World.Loaded(p.Pos) {
			r.column(p.Pos.Chunk()).later.keep(p.Pos.String(), f)
		}
	default:
		return false
	}
	return true
}

func (r *relay) column(pos geom.ChunkPos) *column {
	if r.columns[pos] == nil {
		r.columns[pos] = new(column)
	}
	return r.columns[pos]
}

func (r *relay) noteChange(pos geom.Pos) {
	if c := r.columns[pos.Chunk()]; c != nil {
		if c.changed == nil {
			c.changed = map[geom.Pos]bool{}
		}
		c.changed[pos] = true
	}
}

func (r *relay) block(pos geom.Pos) proto.Packet {
	return &proto.BlockChange{Pos: pos, State: r.World.State(pos)}
}

func (r *relay) rememberEntity(packet proto.Packet, name string, f proto.Frame) bool {
	keep := func(id int32, about any) {
		if e := r.entities[id]; e != nil {
			e.keep(fmt.Sprint(name, about), f)
		} else if id == r.Self.ID {
			r.life.keep(fmt.Sprint(name, about), f)
		}
	}
	switch p := packet.(type) {
	case *proto.SpawnEntity:
		if r.Entities.Get(p.Entity) != nil {
			r.entities[p.Entity] = new(entity)
			keep(p.Entity, "")
		}
	case *proto.RemoveEntities:
		for _, id := range p.Entities {
			delete(r.entities, id)
		}
	case *proto.EntityMove:
		r.noteMove(p.Entity)
	case *proto.EntityPosition:
		r.noteMove(p.Entity)
	case *proto.EntityMetadata:
		keep(p.Entity, keys(p.Fields, func(f proto.Field) uint8 { return f.Index }))
	case *proto.Equipment:
		keep(p.Entity, keys(p.Items, func(worn proto.Equipped) proto.EquipmentSlot { return worn.Slot }))
	case *proto.Attributes:
		keep(p.Entity, keys(p.Attributes, func(a proto.Attribute) string { return a.Name }))
	case *proto.Effect:
		keep(p.Entity, p.Name)
	case *proto.RemoveEffect:
		keep(p.Entity, p.Name)
	default:
		return false
	}
	return true
}

func keys[T any, K cmp.Ordered](list []T, key func(T) K) (keys []K) {
	for _, member := range list {
		keys = append(keys, key(member))
	}
	slices.Sort(keys)
	return keys
}

func (r *relay) noteMove(id int32) {
	if e := r.entities[id]; e != nil {
		e.moved = true
	}
}

// recall brings a viewer who has just entered play up to the present.
func (v *viewer) recall() {
	r := v.relay
	v.write(r.server.frames()...)
	v.write(r.life.frames()...)
	v.show(&proto.Time{DayTime: r.Clock.DayTime, Frozen: r.Clock.Frozen})
	v.pin()
	if r.Game.Features.ChunkBatches {
		v.show(&proto.GameEvent{Kind: proto.ChunksFollow})
	}
	here := r.Self.Pos.Block().Chunk().Origin()
	for _, pos := range slices.SortedFunc(maps.Keys(r.columns), func(a, b geom.ChunkPos) int { return a.Origin().DistSq(here) - b.Origin().DistSq(here) }) {
		v.recallColumn(r.columns[pos])
	}
	ids := slices.Sorted(maps.Keys(r.entities))
	for _, id := range ids {
		if v.write(r.entities[id].frames()...); r.entities[id].moved {
			e := r.Entities.Get(id)
			v.show(placement(e), &proto.EntityHead{Entity: id, Yaw: e.HeadYaw})
		}
	}
	for _, id := range ids {
		if e := r.Entities.Get(id); len(e.Passengers) > 0 {
			v.show(r.riders(e))
		}
	}
	v.write(r.window.frames()...)
	v.show(r.windows()...)
	v.show(&proto.Health{Health: r.Self.Health, Food: r.Self.Food, Saturation: r.Self.Saturation})
}

func (v *viewer) recallColumn(c *column) {
	// Light that travels apart goes ahead of its chunk. Otherwise it corrects what came with the chunk.
	before, after := c.light.frames(), []proto.Frame(nil)
	if !v.relay.Game.ChunkLayout().Masked {
		before, after = after, before
	}
	if v.write(before...); c.chunk.Body == nil {
		return
	}
	v.write(c.chunk)
	v.write(after...)
	for pos := range c.changed {
		v.show(v.relay.block(pos))
	}
	v.write(c.later.frames()...)
}
