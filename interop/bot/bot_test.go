//go:build interop

// Package bot_test plays the bot on servers that others wrote, in real time and over TCP.
package bot_test

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/record"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/state/statetest"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/interop/servers"
)

var destination = geom.P(20, 5, 20)

func TestWalksDigsPlacesAndChatsOnFlyingSquid(t *testing.T) {
	for _, version := range servers.SquidVersions() {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			server := servers.StartSquid(t, version)
			s := join(t, server.Server, version)
			s.walk()

			hole, post := destination.Offset(1, -1, 0), destination.Offset(-2, 0, 0)
			s.do(func(t *bot.Task) error {
				if _, err := gather.Dig(t, hole, gather.Options{}); err != nil {
					return err
				}
				_, err := gather.Collect(t, hole.Center(), 8, nil, travel.Options{})
				return err
			})
			server.Await("the grass to be dug", func() bool { return server.Block(hole) == "air" })
			server.Await("its drop to be picked up", func() bool { return server.Count(bot.DefaultName, "dirt") == 1 })

			server.Give(bot.DefaultName, "cobblestone", 3)
			s.await("the cobblestone", func(b *bot.Bot) bool { return b.Inventory.Count(b.Game.Items().Named("cobblestone")) == 3 })
			s.do(func(t *bot.Task) error {
				_, err := gather.Place(t, post, t.Game.Items().Named("cobblestone"), skill.PlaceOptions{}, travel.Options{})
				return err
			})
			server.Await("the cobblestone to be placed", func() bool { return server.Block(post) == "cobblestone" })
			if left := server.Count(bot.DefaultName, "cobblestone"); left != 2 {
				t.Errorf("the server counts %d cobblestone, want 2", left)
			}

			s.chat()
			s.do(func(t *bot.Task) error {
				_, err := skill.Command(t, "/setblock 20 9 20 stone")
				return err
			})
			server.Await("the command to be run", func() bool { return server.Block(geom.P(20, 9, 20)) == "stone" })

			blocks := map[geom.Pos]string{}
			for _, pos := range []geom.Pos{hole, hole.Down(), post, post.Up(), destination.Down()} {
				blocks[pos] = server.Block(pos)
			}
			replayed := s.leaveAndReplay()
			for pos, want := range blocks {
				if got := replayed.BlockAt(pos).Name; got != want {
					t.Errorf("the replay has %s at %v, and the server %s", got, pos, want)
				}
			}
		})
	}
}

func TestWalksAndChatsOnAScriptedServer(t *testing.T) {
	for _, version := range servers.ScriptedVersions() {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			s := join(t, servers.StartScripted(t, version), version)
			s.walk()
			s.chat()
			if replayed := s.leaveAndReplay(); len(replayed.Skipped()) > 0 {
				t.Errorf("packets were skipped: %v", replayed.Skipped())
			}
		})
	}
}

// session is a bot that runs in real time and is recorded.
type session struct {
	t         *testing.T
	server    *servers.Server
	bot       *bot.Bot
	recorder  *record.Writer
	recording bytes.Buffer
}

func join(t *testing.T, server *servers.Server, version string) *session {
	s := &session{t: t, server: server}
	s.recorder = record.NewWriter(&s.recording)
	var err error
	if s.bot, err = bot.Connect(t.Context(), proto.Dialer{}, server.Address, "", bot.Config{ViewDistance: 3, Tap: s.recorder}); err != nil {
		t.Fatal(fault.From(err).Line())
	}
	if got := s.bot.Game; got.Protocol != data.MustLoad(version).Protocol {
		t.Errorf("detected version %s", got.Name)
	}
	go func() { _ = s.bot.Run(t.Context()) }() // a job reports a lost connection
	return s
}

func (s *session) do(work bot.Work) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	defer cancel()
	var job *bot.Job
	s.bot.Do(func() { job = s.bot.Start("the test's job", work) })
	if err := job.Wait(ctx); err != nil {
		s.t.Fatal(fault.From(err).Line())
	}
}

func (s *session) await(what string, condition func(*bot.Bot) bool) {
	s.t.Helper()
	s.server.Await(what+" to reach the bot", func() (met bool) {
		s.bot.Do(func() { met = condition(s.bot) })
		return met
	})
}

func (s *session) walk() {
	s.t.Helper()
	s.do(func(t *bot.Task) error {
		_, err := travel.Go(t, path.Block(destination), travel.Options{})
		return err
	})
	s.server.Await("the player to arrive", func() bool { return s.server.Player(bot.DefaultName).Pos.Block() == destination })
}

func (s *session) chat() {
	s.t.Helper()
	const message = "done, 完了"
	s.do(func(t *bot.Task) error {
		_, err := skill.Say(t, message)
		return err
	})
	s.server.Await("the message", func() bool { return slices.Equal(s.server.Player(bot.DefaultName).Said, []string{message}) })
	s.server.Broadcast("<Alex> thanks")
	heard := func(kind state.Kind, ending string) func(*bot.Bot) bool {
		return func(b *bot.Bot) bool {
			return slices.ContainsFunc(b.Log.Since(0), func(e state.Event) bool { return e.Kind == kind && strings.HasSuffix(e.Text, ending) })
		}
	}
	s.await("the echo", heard(state.Echo, message))
	s.await("the answer", heard(state.System, "thanks"))
}

// leaveAndReplay checks that the server has no complaint, and that the recording holds all that the bot knew.
func (s *session) leaveAndReplay() *state.State {
	s.t.Helper()
	if player := s.server.Player(bot.DefaultName); !player.Online || len(player.Faults) > 0 {
		s.t.Errorf("the server has the player as %+v", player)
	}
	s.bot.Close()
	s.server.Await("the player to leave", func() bool { return !s.server.Player(bot.DefaultName).Online })
	if err := s.recorder.Close(); err != nil {
		s.t.Fatal(err)
	}
	s.t.Logf("%d ticks in %d bytes; skipped packets: %v", s.bot.Ticks, s.recording.Len(), s.bot.Skipped())
	replayed, err := record.Replay(&s.recording, nil)
	if err != nil {
		s.t.Fatal(err)
	}
	if got, want := statetest.Describe(replayed), statetest.Describe(s.bot.State); got != want {
		s.t.Errorf("the replay ends with\n%s\nand the bot ended with\n%s", got, want)
	}
	return replayed
}
