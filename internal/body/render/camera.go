package render

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
	"github.com/golem/golem/internal/mc/world"
)

// Lengths of animations, in ticks.
const (
	swingTicks = 6
	hurtTicks  = 10
	// screenTicks is how long a window outstays its use. A bot may be done with one in a single tick.
	screenTicks = 6
	// labelTicks is how long the name of a newly held item shows.
	labelTicks = 40
)

// Scene is one moment as the player sees it. It shares nothing that the state will change.
type Scene struct {
	Eye  geom.Vec
	Look geom.Rotation

	arrived   bool
	tick      int
	world     *world.World
	biomes    map[world.Biome]string
	dimension string
	sent      int // how far the server sends the world, in blocks, or 0
	timeOfDay int
	weather   state.Weather
	figures   []figure
	blasts    []state.Blast
	digging   geom.Pos
	dug       float64 // from 0 to 1
	player    player
	bosses    []state.Boss
	screen    *screen
}

// player is what the hand and the HUD show.
type player struct {
	inventory          window.Inventory
	mode               proto.GameMode
	health, maxHealth  float64
	food, air          int
	experience         proto.Experience
	dead, hurt, onFire bool
	swing              float64 // from 0 to 1
	gait               gait
	label              string
}

// Loading reports whether the player is between worlds, where there is nothing to see.
func (s *Scene) Loading() bool { return !s.arrived }

// Camera takes scenes of one state. A new one takes a still picture. One that is used at every tick also
// smooths the motion of entities, swings limbs and keeps a window in sight for long enough to be seen.
type Camera struct {
	tick      int
	world     *world.World
	eyeHeight float64
	feet      geom.Vec
	gait      gait
	swungAt   int
	held      *data.Item
	heldAt    int
	screen    *screen
	screenAt  int
	tracks    map[*state.Entity]*track
}

// Shoot takes a scene. It must run on the goroutine that owns the state.
func (c *Camera) Shoot(s *state.State) *Scene {
	const longestGap = 10 // ticks, after which the last scene says nothing about this one
	elapsed := s.Ticks - c.tick
	if c.world != s.World || elapsed < 0 || elapsed > longestGap {
		*c = Camera{world: s.World, eyeHeight: eyeHeight(s), feet: s.Self.Pos, held: s.Inventory.Held().Item}
		elapsed = 0
	}
	c.tick = s.Ticks
	for range elapsed {
		c.eyeHeight += (eyeHeight(s) - c.eyeHeight) / 2
		c.gait.step(s.Self.Pos.Sub(c.feet).Flat().Len() / float64(elapsed))
	}
	c.feet = s.Self.Pos
	scene := &Scene{
		Eye: s.Self.Pos.Add(geom.Vec{Y: c.eyeHeight}), Look: s.Self.Rotation,
		arrived: s.Self.Placed && s.World.Loaded(s.Self.Pos.Block()), tick: s.Ticks,
		world: s.World.Snapshot(), biomes: s.Biomes(), dimension: s.Dimension, sent: 16 * s.Server.ViewDistance,
		timeOfDay: s.Clock.TimeOfDay(), weather: s.Weather, figures: c.figures(s, elapsed), blasts: slices.Clone(s.Blasts),
		player: c.player(s), bosses: slices.Clone(s.Bosses), screen: c.window(s),
	}
	if d := s.Digging; d.Active {
		rate := s.DigRate(s.World.State(d.Pos), *s.Inventory.Held(), state.Stance{Airborne: !s.Self.OnGround})
		scene.digging, scene.dug = d.Pos, math.Min(rate*float64(s.Ticks-d.Started), 1)
	}
	return scene
}

// eyeHeight works out the pose from the wire, since a replay has no physics to ask.
func eyeHeight(s *state.State) float64 {
	const inBed = 0.3
	pose := physics.Standing
	switch shown, _ := s.Self.Field("pose").(proto.Pose); {
	case s.Self.Sleeping():
		return inBed
	case shown == "swimming" || shown == "fall_flying":
		pose = physics.Prone
	case s.Gestures.Sneaking && !s.Self.Abilities.Flying:
		pose = physics.Crouching
	}
	return float64(pose.EyeHeight())
}

// recent reports whether something that happened at a tick, or never at 0, is less than so many ticks ago.
func recent(at, now, ticks int) bool { return at > 0 && now-at < ticks }

func (c *Camera) player(s *state.State) player {
	self := &s.Self
	p := player{
		inventory: s.Inventory, mode: self.GameMode, health: float64(self.Health), maxHealth: self.Attribute("max_health", state.FullHealth),
		food: self.Food, air: self.Air(), experience: self.Experience, gait: c.gait,
		dead: self.Dead, hurt: recent(self.HurtAt, s.Ticks, hurtTicks), onFire: self.Flag(proto.FlagOnFire),
	}
	// A digger sends a swing at every tick, and the arm finishes each before it begins the next.
	if swung := s.Gestures.SwungAt; c.swungAt == 0 || swung >= c.swungAt+swingTicks-1 {
		c.swungAt = swung
	}
	if recent(c.swungAt, s.Ticks, swingTicks-1) {
		p.swing = float64(s.Ticks-c.swungAt+1) / swingTicks
	}
	if held := s.Inventory.Held().Item; held != c.held {
		c.held, c.heldAt = held, s.Ticks
	}
	if c.held != nil && recent(c.heldAt, s.Ticks, labelTicks) {
		p.label = c.held.DisplayName
	}
	return p
}

// window returns the screen to show, or nil. No packet says that the player's own inventory is open, so it
// counts as open while it is being clicked in.
func (c *Camera) window(s *state.State) *screen {
	clicking := s.Gestures.ClickedIn == proto.InventoryWindow && recent(s.Gestures.ClickedAt, s.Ticks, screenTicks)
	if s.Windows.Open != nil || clicking {
		v := s.CurrentView()
		c.screenAt, c.screen = s.Ticks, &screen{
			Layout: v.Layout, title: s.Plain(v.Title), slots: v.Contents(), cursor: s.Inventory.Cursor, properties: v.Properties,
		}
	} else if s.Ticks-c.screenAt >= screenTicks {
		c.screen = nil
	}
	return c.screen
}
