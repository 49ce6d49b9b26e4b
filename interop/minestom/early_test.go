//go:build interop

package minestom_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mc/data/datatest"
)

var earlyReleases = map[string]string{"1.21.3": "1_21_2-3483137ec9", "1.21.4": "1_21_4-f80c7ec1f6"}

func TestOnEarlyMinestom(t *testing.T) {
	if !datatest.Named() {
		t.Skip("runs on the versions that GOLEM_VERSIONS names")
	}
	for _, version := range datatest.Among(slices.Collect(maps.Keys(earlyReleases))...) {
		t.Run(version, func(t *testing.T) {
			s := join(t, "Early.java", version, earlyReleases[version])
			var components []string
			s.server.Call("components", nil, &components)
			for _, name := range components {
				if !slices.Contains(miswritten[version], strings.TrimPrefix(name, "minecraft:")) {
					s.reads(name)
				}
			}
			server := s.plays(func() (server truth) {
				s.server.Call("state", nil, &server)
				return server
			})
			if len(server.Faults) > 0 {
				t.Errorf("the server's faults: %v", server.Faults)
			}
		})
	}
}

// reads has the server send values of a component, and then eggs that show when all have arrived.
func (s session) reads(component string) {
	var eggs, before int
	s.bot.Do(func() { before = s.bot.Skipped()["set_player_inventory"] })
	s.server.Call("show", component, &eggs)
	s.do(func(t *bot.Task) error {
		arrived, err := t.Until(10*bot.TicksPerSecond, func() bool { return t.Inventory.Count(s.item("egg")) == eggs })
		if !arrived || t.Skipped()["set_player_inventory"] > before {
			s.Errorf("%s could not be read; the eggs have come: %t", component, arrived)
		}
		return err
	})
}
