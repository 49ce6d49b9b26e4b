//go:build interop

package bot_test

import (
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
	"github.com/golem/golem/interop/servers"
)

// flying-squid neither carries out clicks nor answers for them, but it has creative slots.
func TestConjuresButDoesNotClickOnFlyingSquid(t *testing.T) {
	for _, version := range servers.SquidVersions() {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			server := servers.StartSquid(t, version)
			s := join(t, server.Server, version)
			for range window.HotbarSize + 1 {
				server.Give(bot.DefaultName, "dirt", 64)
			}
			s.await("the dirt", func(b *bot.Bot) bool { return !b.Inventory.Slots[window.MainStart].Empty() })
			s.do(func(task *bot.Task) error {
				if err := inventory.HoldSlot(task, window.MainStart); !fault.Is(err, fault.Timeout) || task.Windows.LastAction != 0 {
					t.Errorf("after %d clicks the outcome is %v", task.Windows.LastAction, err)
				}
				_, err := skill.Command(task, "/gamemode creative")
				return err
			})
			s.await("creative mode", func(b *bot.Bot) bool { return b.Self.GameMode == proto.Creative })
			s.do(func(t *bot.Task) error {
				_, err := inventory.Give(t, t.Game.Items().Named("stone"), 70)
				return err
			})
			if stone := server.Count(bot.DefaultName, "stone"); stone != 70 {
				t.Errorf("the server counts %d stone", stone)
			}
		})
	}
}
