package practice

import (
	"slices"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/server/practice/terrain"
)

const (
	// fightRange is how far from the dragon's birthplace a player takes part in the fight.
	fightRange = 192
	// arenaRadius, in chunks, holds the dragon's circuit. Those columns stay in memory.
	arenaRadius = 5
	// keptHits bounds the record of a fight that crystals make endless.
	keptHits = 1000
)

var (
	dragonBirthplace = geom.V(0, 128, 0)
	dragonBar        = uuid.NewMD5(uuid.Nil, []byte("ender_dragon"))
)

// fight is the one battle of a server's End. It begins when a player first comes near.
type fight struct {
	pillars [10]terrain.Pillar
	// dragon is nil until the fight begins, and is kept after it.
	dragon   *dragon
	began    int64
	exit     geom.Pos
	crystals int // as last counted
	won      bool

	audience []*Player // who see the boss bar
	shown    float32
	hits     []DragonHit
}

// Fight is the truth about the dragon. It is for tests and measurements: no client is told it, and
// no bot may read it.
type Fight struct {
	// Dragon is nil until a player has entered the End.
	Dragon *Entity
	Phase  proto.DragonPhase
	// Head is the middle of the underside of the head, as a blow that arrives now would find it.
	Head     geom.Vec
	Hits     []DragonHit
	Crystals int
	// Killed is set when the exit opens, ten seconds after the dragon's death.
	Killed bool
	// Exit is the block of the fountain's column that the portal surrounds.
	Exit geom.Pos
}

// DragonHit is the health that one blow or blast has taken.
type DragonHit struct {
	Tick int64
	// Cause is the type of damage. A bed's is "bad_respawn_point".
	Cause string
	// Part is that which was hit hardest: "head", "neck", "body", "tail" or "wing".
	Part   string
	Damage float32
	Phase  proto.DragonPhase
	Head   geom.Vec
}

// Fight returns the state of the dragon fight.
func (s *Server) Fight() Fight {
	f := &s.fight
	if f.dragon == nil {
		return Fight{}
	}
	return Fight{f.dragon.Entity, f.dragon.phase, f.dragon.parts[headPart].pos, slices.Clip(f.hits), f.crystals, f.won, f.exit}
}

// record makes one hit of the parts that a blast has reached in turn.
func (f *fight) record(hit DragonHit) {
	if f == nil {
		return
	}
	if last := len(f.hits) - 1; last >= 0 && f.hits[last].Tick == hit.Tick {
		f.hits[last].Part, f.hits[last].Damage = hit.Part, f.hits[last].Damage+hit.Damage
	} else if len(f.hits) < keptHits {
		f.hits = append(f.hits, hit)
	}
}

func (f *fight) crystalCount() int {
	if f == nil {
		return 0
	}
	return f.crystals
}

func (f *fight) step(end *Dimension) {
	const recountTicks = 5 * second
	tick := end.srv.tick
	if tick%second == 0 && !f.won {
		f.gatherAudience(end)
	}
	switch {
	case f.dragon == nil || f.won:
		return
	case f.dragon.removed:
		f.finish(end)
		return
	case (tick-f.began)%recountTicks == recountTicks-1: // so the dragon's first leg is flown as if there were none
		f.countCrystals()
	}
	if health := f.dragon.health / f.dragon.maxHealth(); health != f.shown {
		f.shown = health
		f.tell(&proto.BossBar{ID: dragonBar, Action: proto.BossHealth, Health: health})
	}
}

func (f *fight) tell(packet proto.Packet) {
	for _, p := range f.audience {
		p.Send(packet)
	}
}

func (f *fight) gatherAudience(end *Dimension) {
	const musicAndFog = 0x06
	near := func(p *Player) bool { return p.dim == end && p.Alive() && p.pos.Dist(dragonBirthplace) <= fightRange }
	f.audience = slices.DeleteFunc(f.audience, func(p *Player) bool {
		if !near(p) {
			p.Send(&proto.BossBar{ID: dragonBar, Action: proto.BossRemove})
		}
		return !near(p)
	})
	for _, p := range end.players {
		if !near(p) || slices.Contains(f.audience, p) {
			continue
		}
		if f.dragon == nil {
			f.begin(end)
		}
		f.audience = append(f.audience, p)
		p.Send(&proto.BossBar{ID: dragonBar, Title: text.Translate("entity.minecraft.ender_dragon"), Health: f.shown, Flags: musicAndFog})
	}
}

func (f *fight) begin(end *Dimension) {
	for cell := range between(geom.P(-arenaRadius, 0, -arenaRadius), geom.P(arenaRadius-1, 0, arenaRadius-1)) {
		chunk := geom.ChunkPos{X: int32(cell.X), Z: int32(cell.Z)}
		end.column(chunk)
		end.edited[chunk] = true
	}
	for _, pillar := range f.pillars {
		if top := pillar.Top; pillar.Caged {
			for pos := range between(top.Offset(-2, 0, -2), top.Offset(2, 3, 2)) {
				if off := pos.Sub(top); max(off.X, -off.X, off.Z, -off.Z) == 2 || off.Y == 3 {
					end.Put(pos, "iron_bars")
				}
			}
		}
		end.spawn("end_crystal", pillar.Top.Up().Feet(), crystal{})
	}
	f.began, f.shown, f.exit = end.srv.tick, 1, end.perch().Down()
	end.buildFountain(f.exit, data.AirState)
	f.dragon = end.spawnDragon(dragonBirthplace, f)
	f.dragon.rot.Yaw = float32(end.srv.evenly(180))
	f.dragon.begin(proto.DragonCircling)
}

// countCrystals counts those on the pillars. Others heal too, but do not keep the dragon aloft.
func (f *fight) countCrystals() {
	f.crystals = 0
	for _, e := range f.dragon.dim.entities {
		onPillar := func(p terrain.Pillar) bool { return e.pos.Sub(p.Top.Feet()).Flat().Len() <= float64(p.Radius) }
		if e.behaviour == (crystal{}) && !e.removed && slices.ContainsFunc(f.pillars[:], onPillar) {
			f.crystals++
		}
	}
}

func (f *fight) finish(end *Dimension) {
	f.tell(&proto.BossBar{ID: dragonBar, Action: proto.BossRemove})
	f.won, f.audience = true, nil
	end.buildFountain(f.exit, end.named("end_portal"))
	end.SetState(end.perch(), end.named("dragon_egg"))
}

// buildFountain makes a bowl of bedrock around a column, and fills it.
func (d *Dimension) buildFountain(center geom.Pos, filling data.State) {
	const bowl, rim = 2.5, 3.5
	for pos := range between(center.Offset(-3, -1, -3), center.Offset(3, 3, 3)) {
		switch distance := pos.Corner().Dist(center.Corner()); {
		case distance >= rim:
		case pos.Y > center.Y:
			d.write(pos, data.AirState)
		case pos.Y < center.Y:
			d.write(pos, d.named(choose(distance < bowl, "bedrock", "end_stone")))
		default:
			d.write(pos, choose(distance < bowl, filling, d.named("bedrock")))
		}
	}
	d.Fill(center, center.Offset(0, 3, 0), "bedrock")
	for _, side := range geom.Compass {
		d.Put(center.Offset(0, 2, 0).Side(side), turned("wall_torch", side))
	}
}
