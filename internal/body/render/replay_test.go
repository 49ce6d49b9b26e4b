package render_test

import (
	"bytes"
	"hash/crc32"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/record"
	"github.com/golem/golem/internal/body/render"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/server/practice"
)

func TestAReplayLooksExactlyAsTheLiveGameDid(t *testing.T) {
	versions := data.Versions()
	for _, version := range []string{versions[0], versions[len(versions)-1]} {
		tiny := render.Options{Width: 96, Height: 54, Distance: 16}
		var (
			file   bytes.Buffer
			camera render.Camera
		)
		recorder, renderer, live := record.NewWriter(&file), render.New(tiny), map[int]uint32{}
		a := arena.New(t, arena.Config{Game: data.MustLoad(version), Bot: bot.Config{Tap: recorder}})
		a.World.Put(geom.P(7, 5, 3), "oak_log")
		a.Give("iron_axe", 1)
		a.Summon("cow", geom.P(5, 5, 6), "")
		a.EachTick = func() { live[a.Bot.Ticks] = crc32.ChecksumIEEE(renderer.Draw(camera.Shoot(a.Bot.State)).Pix) }
		a.Must(100, func(t *bot.Task) error {
			_, err := gather.Dig(t, geom.P(7, 5, 3), gather.Options{})
			return err
		})
		a.Must(20, func(t *bot.Task) error {
			t.Keys.Sneak = true
			return t.Wait(5)
		})
		a.Bot.Close()
		if err := recorder.Close(); err != nil {
			t.Fatal(err)
		}

		camera, renderer = render.Camera{}, render.New(tiny)
		distinct := map[uint32]bool{}
		_, err := record.Replay(&file, func(s *state.State) {
			if want, filmed := live[s.Ticks]; filmed {
				if distinct[want] = true; crc32.ChecksumIEEE(renderer.Draw(camera.Shoot(s)).Pix) != want {
					t.Errorf("%s: tick %d differs", version, s.Ticks)
				}
			}
		})
		if err != nil || len(distinct) < 20 {
			t.Errorf("%s: %d distinct frames were compared; %v", version, len(distinct), err)
		}
	}
}

func TestThePerchedDragonFacesTheWayThatItsHeadIsOnTheServer(t *testing.T) {
	a := arena.New(t, arena.Config{Mode: proto.Creative, Server: practice.Config{Scenario: "combat-lab", Seed: 3}})
	a.Until(10_000, func() bool { return a.Bot.Dragon() != nil && a.Bot.Dragon().DragonPhase() == proto.DragonScanning })
	a.Step(20)
	head, scene := a.Server.Fight().Head.Add(geom.Vec{Y: 0.5}), still(a.Bot.State)
	scene.Eye = head.Add(head.Sub(a.Bot.Dragon().Pos).Flat())
	scene.Look = geom.LookAt(scene.Eye, head)
	picture := render.New(small).Draw(scene)
	for y := 120; y < 150; y++ { // half a block each way, and two to the sides
		for x := 180; x < 300; x++ {
			if c := picture.RGBAAt(x, y); c.B > 230 && c.G < 130 {
				return
			}
		}
	}
	t.Error("no purple eye looks back")
}
