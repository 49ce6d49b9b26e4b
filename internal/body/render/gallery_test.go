package render_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/dragon"
	"github.com/golem/golem/internal/body/render"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/assets"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/internal/picture"
	"github.com/golem/golem/internal/server/practice"
)

var (
	gallery  = flag.String("gallery", "", "a folder into which TestGallery writes its pictures")
	packPath = flag.String("pack", "", "a client jar or a resource pack, for TestGallery and the benchmarks")
)

func chosenPack(tb testing.TB) *assets.Pack {
	if *packPath == "" {
		return nil
	}
	pack, err := assets.Open(*packPath)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { pack.Close() })
	return pack
}

// TestGallery draws scenes for a person to judge.
func TestGallery(t *testing.T) {
	if *gallery == "" {
		t.Skip("needs -gallery DIR")
	}
	for name, show := range map[string]func(*testing.T, shutter){
		"terrain": showTerrain, "things": showThings, "screens": showScreens, "nether": showNether, "end": showEnd,
	} {
		t.Run(name, func(t *testing.T) {
			renderer := render.New(render.Options{Pack: chosenPack(t)})
			show(t, func(name string, scene *render.Scene) {
				if err := os.WriteFile(filepath.Join(*gallery, name+".png"), picture.Encode(renderer.Draw(scene)), 0o644); err != nil {
					t.Fatal(err)
				}
			})
		})
	}
}

type shutter func(name string, scene *render.Scene)

func showTerrain(t *testing.T, save shutter) {
	s := inSample(t, "world-1.18.1")
	for i, name := range []string{"south", "west", "north", "east"} {
		s.stand(s.Ground(0, 0).Offset(0, 16, 0).Feet(), float32(90*i), 18)
		save("above-"+name, still(s.State))
	}
	open := func(water geom.Pos) bool {
		for i := range 81 {
			if y, _ := s.Highest(water.X+i%9-4, water.Z+i/9-4, nil); y != water.Y {
				return false
			}
		}
		return true
	}
	for water := range s.Nearest(geom.P(0, 62, 0), 200, world.StatesOf(s.game.Blocks().Named("water"))) {
		if ground := s.Ground(water.X, water.Z); ground.Y == 63 && ground.Down() == water && open(water) {
			s.stand(ground.Offset(0, 4, 0).Feet(), geom.LookAt(geom.Vec{}, water.Corner()).Yaw, 12)
			break
		}
	}
	save("river", still(s.State))
	s.stand(s.Ground(0, 0).Feet(), 90, 0)
	save("forest", still(s.State))
	s.stand(s.Ground(0, 0).Offset(0, 16, 0).Feet(), 80, 0)
	for name, time := range map[string]int64{"dusk": 12300, "night": 22000} {
		s.Clock.DayTime = time
		save(name, still(s.State))
	}
	s.Clock.DayTime, s.Weather.Rain = 6000, 1
	save("rain", still(s.State))

	s = inSample(t, "world-1.16")
	middle := s.Chunks()[len(s.Chunks())/2].Origin()
	s.stand(s.Ground(middle.X, middle.Z).Offset(0, 14, 0).Feet(), 60, 12)
	save("hills", still(s.State))
	for lava := range s.Nearest(middle.Offset(0, 10, 0), 100, world.StatesOf(s.game.Blocks().Named("lava"))) {
		if s.BlockAt(lava.Offset(0, 3, 0)).Name == "cave_air" && s.BlockAt(lava.Offset(0, 2, 5)).Name == "cave_air" {
			s.stand(lava.Up().Feet(), 0, 10)
			break
		}
	}
	save("cave", still(s.State))
}

func showThings(_ *testing.T, save shutter) {
	s := onField(data.Latest())
	s.Fill(geom.P(-16, 9, -16), geom.P(15, 9, 15), "grass_block")
	s.Fill(geom.P(-16, 5, -16), geom.P(-8, 9, -8), "water")
	for i, name := range strings.Fields(`oak_stairs stone_slab oak_fence cobblestone_wall oak_door[half=upper] red_bed[part=head] chest furnace crafting_table
		torch poppy short_grass glass ladder rail oak_sign lantern fire diamond_ore iron_ore oak_log[axis=x] birch_log bricks stone_bricks bookshelf tnt
		end_portal_frame[eye=true] obsidian nether_portal glowstone cactus wheat[age=7] sand gravel ice blue_stained_glass`) {
		s.Put(geom.P(8-2*(i%9), 10, 4+2*(i/9)), name)
	}
	s.stand(geom.V(0.5, 13, -1), 0, 35)
	save("blocks", still(s.State))
	for i, name := range strings.Fields("zombie skeleton creeper spider enderman player villager blaze cow pig sheep chicken slime oak_boat wolf piglin") {
		s.summon(name, geom.V(float64(i%8)*1.7-5, 10, -8+float64(i/8)*2.5), 15)
	}
	s.stand(geom.V(1, 10.5, -1), 180, 8)
	s.carry("oak_log")
	save("creatures", still(s.State))
	s.Clock.DayTime = 18000
	s.stand(geom.V(5, 11, 1), 0, 25)
	s.carry("torch")
	save("torchlight", still(s.State))
	s.Clock.DayTime = 6000
	s.stand(geom.V(-14, 6, -14), -45, 5)
	s.Apply(airLeft(s, 170))
	save("underwater", still(s.State))
}

func showScreens(_ *testing.T, save shutter) {
	s := onField(data.Latest())
	s.carry(strings.Fields(`diamond_sword iron_pickaxe stone_axe wooden_shovel golden_hoe bow arrow flint_and_steel white_bed apple bread cooked_beef
		iron_ingot coal diamond stick ender_pearl ender_eye lava_bucket oak_boat oak_door torch poppy oak_stairs furnace chest grass_block oak_leaves
		iron_helmet diamond_chestplate leather_leggings golden_boots shield wheat_seeds redstone obsidian`)...)
	s.Self.Health, s.Self.Food, s.Self.Experience = 13, 15, proto.Experience{Progress: 0.4, Level: 7}
	s.Gestures.ClickedAt = s.Ticks
	save("inventory", still(s.State))
	for menu, title := range map[string]string{"crafting": "Crafting", "generic_9x6": "Large Chest", "furnace": "Furnace"} {
		s.Apply(&proto.OpenWindow{Window: 1, Menu: menu, Title: text.Literal(title)})
		s.Windows.Open.Set(1, item.Of(s.game, "oak_planks", 3))
		s.Windows.Open.Properties = [4]int{100, 300, 120, 200}
		save(menu, still(s.State))
	}
}

func practiceArena(t *testing.T, scenario string) *arena.Arena {
	return arena.New(t, arena.Config{Server: practice.Config{Scenario: scenario, Seed: 3, ViewDistance: 7}, Bot: bot.Config{ViewDistance: 7}})
}

func showNether(t *testing.T, save shutter) {
	a := practiceArena(t, "speedrun")
	a.Give("flint_and_steel", 1)
	a.Stand(a.Server.Landmarks().Village.Offset(-20, 12, 0))
	a.Must(20, func(t *bot.Task) error { return skill.Face(t, geom.Rotation{Yaw: -90, Pitch: 15}) })
	save("village", still(a.Bot.State))
	visit := func(name string, place, offset geom.Pos) {
		a.Stand(place.Add(offset))
		scene := still(a.Bot.State)
		scene.Look = geom.LookAt(scene.Eye, place.Center())
		save(name, scene)
	}
	visit("ruined-portal", a.Server.Landmarks().RuinedPortal, geom.P(5, 3, 6))
	visit("end-portal", a.Server.Landmarks().EndPortal, geom.P(0, 1, 2))
	nether, shore := a.Server.Nether(), geom.P(0, 31, 0)
	for nether.BlockName(shore) != "lava" {
		shore.X++
	}
	ledge := shore.Offset(0, 9, 0)
	nether.Put(ledge.Down(), "netherrack")
	a.Player.TeleportTo(nether, ledge.Feet(), geom.Rotation{})
	a.Step(60)
	for i, name := range []string{"south", "west", "north", "east"} {
		a.Must(20, func(t *bot.Task) error { return skill.Face(t, geom.Rotation{Yaw: float32(90 * i), Pitch: 10}) })
		save("nether-"+name, still(a.Bot.State))
	}
}

// showEnd films a bed fight through the bot's own eyes.
func showEnd(t *testing.T, save shutter) {
	a := practiceArena(t, "combat-lab")
	var camera render.Camera
	saved := map[string]bool{}
	a.EachTick = func() {
		scene, foe, blasts := camera.Shoot(a.Bot.State), a.Bot.Dragon(), a.Bot.Blasts
		if foe == nil {
			return
		}
		once := func(name string, now bool) {
			if now && !saved[name] {
				save(name, scene)
				saved[name] = true
			}
		}
		if len(blasts) > 0 {
			since := a.Bot.Ticks - blasts[len(blasts)-1].Tick
			once("bed-blast", since == 2)
			once("bed-victory", since == 100)
		}
		once("bed-waiting", foe.DragonPhase() == proto.DragonLanding && foe.Pos.Dist(scene.Eye) < 12)
		scene.Eye = geom.V(11, foe.Pos.Y, 5) // from the side
		scene.Look = geom.LookAt(scene.Eye, foe.Pos)
		once("dragon-circling", foe.Pos.Dist(scene.Eye) < 24)
		once("dragon-blasted", len(blasts) == 2 && a.Bot.Ticks-blasts[1].Tick == 3)
	}
	a.Step(60)
	tracker := dragon.Track(a.Bot)
	for !tracker.Slain() && !tracker.Dying() {
		a.Must(10_000, func(t *bot.Task) (err error) {
			if !tracker.Inbound() {
				return tracker.StandBy(t)
			}
			if !dragon.Covered(t.Bot) {
				return dragon.TakeCover(t)
			}
			if _, err = tracker.Attack(t, 0); fault.Is(err, dragon.NoWindow) {
				return nil
			}
			return err
		})
	}
	a.Step(120)
}
