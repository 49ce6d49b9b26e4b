package obtain_test

import (
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/obtain"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// This is the one test that plays on all versions. It joins, loads chunks, walks, digs, places, crafts and chats.
func TestAWoodenPickaxeOnEveryVersion(t *testing.T) {
	versions := data.Versions()
	if testing.Short() {
		versions = versions[:1]
	}
	for _, version := range versions {
		t.Run(version, func(t *testing.T) {
			a := arena.New(t, arena.Config{Game: data.MustLoad(version), Latency: 2})
			a.World.Fill(geom.P(8, 8, -7), geom.P(10, 9, -5), "birch_leaves[distance=1]")
			a.World.Fill(geom.P(9, 5, -6), geom.P(9, 8, -6), "birch_log")
			pickaxe := a.Item("wooden_pickaxe")
			a.Must(900, func(t *bot.Task) error {
				if _, err := obtain.Get(t, obtain.Amount{Item: pickaxe, Count: 1}, obtain.Options{}); err != nil {
					return err
				}
				_, err := skill.Say(t, "done")
				return err
			})
			echoed := slices.ContainsFunc(a.Bot.Log.Since(0), func(e state.Event) bool { return e.Kind == state.Echo && e.Text == "done" })
			if got := a.Player.Count(pickaxe.Name); got != 1 || !echoed || len(a.Bot.Skipped()) > 0 {
				t.Errorf("the server counts %d pickaxes; the chat came back: %t; skipped: %v", got, echoed, a.Bot.Skipped())
			}
		})
	}
}
