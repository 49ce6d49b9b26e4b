package practice

import (
	"encoding/binary"
	"slices"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

// maxEntities is how many entities a dimension may hold before Summon refuses.
const maxEntities = 10_000

// behaviour is what one kind of entity does in a tick.
type behaviour interface{ tick(e *Entity) }

// entityStore numbers the entities of a server. Each dimension lists its own.
type entityStore struct{ lastID int32 }

// Entity is a player, a mob or a thing that moves.
type Entity struct {
	srv       *Server
	dim       *Dimension
	id        int32
	uuid      uuid.UUID
	kind      *data.Entity
	behaviour behaviour
	removed   bool

	pos, vel            geom.Vec
	rot                 geom.Rotation
	onGround            bool
	height, eyeHeight   float32
	pose                proto.Pose
	sneaking, sprinting bool
	vehicle             *Entity
	riders              []*Entity

	customName *text.Component
	tags       []string

	vitals
	tracking
}

func (s *Server) initEntity(e *Entity, kind string, b behaviour) {
	s.entities.lastID++
	k := s.game.Entities().Named(kind)
	*e = Entity{srv: s, id: s.entities.lastID, kind: k, behaviour: b, height: k.Height, eyeHeight: k.EyeHeight, pose: "standing"}
	binary.BigEndian.PutUint64(e.uuid[:8], s.random.Uint64()&^0xf000|0x4000) // version 4
	binary.BigEndian.PutUint64(e.uuid[8:], s.random.Uint64()>>2|1<<63)
	e.restore()
}

func (d *Dimension) spawn(kind string, pos geom.Vec, b behaviour) *Entity {
	e := new(Entity)
	d.srv.initEntity(e, kind, b)
	e.pos = pos
	d.add(e)
	return e
}

// add brings an entity into the dimension, out of any other.
func (d *Dimension) add(e *Entity) {
	e.hide()
	e.dim, e.removed = d, false
	d.column(e.pos.Block().Chunk())
	if !slices.Contains(d.entities, e) {
		d.entities = append(d.entities, e)
	}
}

func (e *Entity) remove() {
	e.unseatAll()
	e.hide()
	e.removed = true
}

// Discard takes an entity other than a player out of the world, with no death and no drops.
func (e *Entity) Discard() { e.remove() }

// Summon adds an entity, such as "cow" or "oak_boat". Kinds whose behaviour is not modelled wander
// if they are alive, and otherwise stay where they are.
func (d *Dimension) Summon(kind string, pos geom.Vec) (*Entity, error) {
	k, err := d.srv.game.Entities().Find(kind)
	switch {
	case err != nil:
		return nil, err
	case k.Category == data.Player:
		return nil, fault.New(fault.BadArgument, "a player cannot be summoned").WithHint("connect a client instead")
	case !inWorld(pos):
		return nil, fault.New(fault.BadArgument, "%v is outside the world", pos).WithHint("keep within %d blocks of the origin", horizontalLimit)
	case len(d.entities) >= maxEntities:
		return nil, fault.New(fault.Denied, "the %s already holds %d entities", d.name, maxEntities).WithHint("kill some first")
	case k.Name == "item":
		return d.Drop(pos, d.srv.stack("stone")), nil
	case k.Name == "falling_block":
		return d.spawn(k.Name, pos, &fallingBlock{state: d.named("sand")}), nil
	case k.Name == "ender_dragon":
		return d.spawnDragon(pos, nil).Entity, nil
	case k.Name == "end_crystal":
		return d.spawn(k.Name, pos, crystal{}), nil
	case k.Name == "arrow":
		return d.spawn(k.Name, pos, &arrow{force: arrowForce}), nil
	case endsIn(k.Name, "boat", "_raft"):
		return d.spawn(k.Name, pos, &boat{item: d.srv.stack(k.Name)}), nil
	case k.Living && k.Category != data.Object:
		return d.spawnMob(k.Name, pos), nil
	}
	return d.spawn(k.Name, pos, inert{}), nil
}

func inWorld(v geom.Vec) bool { return max(v.X, -v.X, v.Y, -v.Y, v.Z, -v.Z) < horizontalLimit }

type inert struct{}

func (inert) tick(*Entity) {}

// Entities returns all that are in the dimension, players too, in the order in which they came.
func (d *Dimension) Entities() []*Entity {
	return slices.DeleteFunc(slices.Clone(d.entities), func(e *Entity) bool { return !d.holds(e) })
}

// obstructed reports whether a body or a boat keeps a block from being placed in a space.
func (d *Dimension) obstructed(space geom.Box) bool {
	return slices.ContainsFunc(d.entities, func(e *Entity) bool { return d.holds(e) && e.solid() && e.Box().Intersects(space) })
}

// solid reports whether the entity takes up room, and can be hit.
func (e *Entity) solid() bool {
	if p := e.Player(); p != nil && p.mode == proto.Spectator {
		return false
	}
	return e.Alive() && (e.kind.Living || e.kind.Category == data.Vehicle)
}

// ID is the entity's number in packets.
func (e *Entity) ID() int32 { return e.id }

// UUID is the entity's lasting name.
func (e *Entity) UUID() uuid.UUID { return e.uuid }

// Type is the kind of entity.
func (e *Entity) Type() *data.Entity { return e.kind }

// Dimension is the world that the entity is in.
func (e *Entity) Dimension() *Dimension { return e.dim }

// Pos is where the feet are.
func (e *Entity) Pos() geom.Vec { return e.pos }

// Eyes is where the eyes are.
func (e *Entity) Eyes() geom.Vec { return e.pos.Add(geom.V(0, float64(e.eyeHeight), 0)) }

// Rotation is where the entity looks.
func (e *Entity) Rotation() geom.Rotation { return e.rot }

// Box is the space that the entity takes up in its present pose.
func (e *Entity) Box() geom.Box { return geom.BodyBox(e.pos, e.kind.Width, e.height) }

// Vehicle returns what the entity rides, or nil.
func (e *Entity) Vehicle() *Entity { return e.vehicle }

// Tags returns the labels that commands have given the entity.
func (e *Entity) Tags() []string { return slices.Clone(e.tags) }

// Player returns the player that the entity is, or nil.
func (e *Entity) Player() *Player {
	p, _ := e.behaviour.(*Player)
	return p
}

// DisplayName is what messages call the entity.
func (e *Entity) DisplayName() text.Component {
	switch {
	case e.Player() != nil:
		return text.Literal(e.Player().name)
	case e.customName != nil:
		return *e.customName
	case !e.Stack().Empty():
		return text.Literal(e.Stack().Item.DisplayName)
	}
	return text.Translate("entity.minecraft." + e.kind.Name)
}

// MoveTo teleports an entity other than a player.
func (e *Entity) MoveTo(d *Dimension, pos geom.Vec, rot geom.Rotation) {
	e.unseatAll()
	e.pos, e.rot, e.vel, e.onGround, e.fallDistance = pos, rot, geom.Vec{}, false, 0
	if d != e.dim {
		d.add(e)
	}
}

// setPose changes a player's stance, and with it the size.
func (e *Entity) setPose(pose proto.Pose) {
	if pose == e.pose {
		return
	}
	e.pose = pose
	e.show("pose", pose)
	switch pose {
	case "crouching":
		e.height, e.eyeHeight = 1.5, 1.27
	case "swimming":
		e.height, e.eyeHeight = 0.6, 0.4
	case "sleeping":
		e.height, e.eyeHeight = 0.2, 0.2
	default:
		e.height, e.eyeHeight = e.kind.Height, e.kind.EyeHeight
	}
}

// frozen reports whether the entity waits for its column to be loaded again.
func (e *Entity) frozen() bool { return !e.dim.Loaded(e.pos.Block()) }

// spread returns a number between -radius and radius, most likely near 0.
func (s *Server) spread(radius float64) float64 {
	return float64(radius * (s.random.Float64() - s.random.Float64()))
}

// evenly returns a number between -radius and radius.
func (s *Server) evenly(radius float64) float64 {
	return float64(radius * (float64(2*s.random.Float64()) - 1))
}

// heading returns the horizontal unit vector along v, or zero if it has no such direction.
func heading(v geom.Vec) geom.Vec {
	if length := v.Flat().Len(); length > 1e-4 {
		return v.Flat().Scale(1 / length)
	}
	return geom.Vec{}
}
