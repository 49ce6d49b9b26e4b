//go:build interop

package bot_test

import (
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/build"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/interop/servers"
)

func TestBuildsAHollowBoxOnFlyingSquid(t *testing.T) {
	t.Parallel()
	const version = "1.21.4"
	server := servers.StartSquid(t, version)
	s := join(t, server.Server, version)
	server.Give(bot.DefaultName, "cobblestone", 30)
	s.await("the cobblestone", func(b *bot.Bot) bool { return b.Inventory.Count(b.Game.Items().Named("cobblestone")) == 30 })
	middle := geom.P(4, 6, 4)
	s.do(func(t *bot.Task) error {
		design := build.NewDesign(t.Game)
		if err := design.Fill(middle.Offset(-1, -1, -1), middle.Offset(1, 1, 1), "cobblestone", build.Hollow); err != nil {
			return err
		}
		_, err := build.Run(t, design, build.Options{})
		return err
	})
	for i := range 27 {
		pos := middle.Offset(i%3-1, i/9-1, i/3%3-1)
		if got := server.Block(pos); (got == "cobblestone") == (pos == middle) {
			t.Errorf("the server has %s at %v", got, pos)
		}
	}
	if left := server.Count(bot.DefaultName, "cobblestone"); left != 4 {
		t.Errorf("the server counts %d cobblestone, want 4", left)
	}
}
