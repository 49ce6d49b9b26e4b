package practice

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mc/anvil"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/proto"
)

func (r *rig) saved(dir string) anvil.Fight {
	r.t.Helper()
	if err := r.Save(dir); err != nil {
		r.t.Fatal(err)
	}
	fight, err := anvil.ReadFight(dir)
	if err != nil {
		r.t.Fatal(err)
	}
	return fight
}

func TestTheSaveRecordsTheFight(t *testing.T) {
	places := map[string][]string{
		"1.16.5": {"level.dat", "Data", "DragonFight", "DragonKilled"},
		"26.1":   {"dimensions/minecraft/the_end/data/minecraft/ender_dragon_fight.dat", "data", "dragon_killed"},
	}
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r, dir := newRig(t, Config{Game: game}), t.TempDir()
		c := r.join("Ann")
		if got := r.saved(dir); got.Entered || got.Killed || !slices.Equal(got.Brands, []string{Brand}) {
			t.Errorf("a new world has %+v", got)
		}
		c.goTo(r.End(), endArrival.Feet())
		r.run(second)
		if got := r.saved(dir); !got.Entered || got.Killed || got.Dragon != r.Fight().Dragon.UUID() || got.Exit != r.Fight().Exit {
			t.Errorf("during the fight the world has %+v", got)
		}
		r.Fight().Dragon.Kill()
		if r.run(1); !r.saved(dir).Killed {
			t.Error("the kill is not recorded")
		}
		if place := places[game.Name]; place != nil {
			raw, _ := os.ReadFile(filepath.Join(dir, place[0]))
			record, err := nbt.ReadFile(strings.NewReader(string(raw)))
			for _, key := range place[1 : len(place)-1] {
				record = record.Compound(key)
			}
			if err != nil || record[place[len(place)-1]] != nbt.Byte(1) {
				t.Errorf("%v holds %v (%v)", place, record, err)
			}
		}
	})
}

func TestTheLabSaysWhatItIs(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r, c, _ := inLab(t, Config{Game: game})
		brand, _ := received[*proto.CustomPayload](c)[0].Brand()
		told := slices.ContainsFunc(c.heard(), func(line string) bool { return strings.Contains(line, "is a lab") })
		if !r.Lab() || brand != LabBrand || !told || !strings.Contains(r.config.MOTD, "lab") || r.saved(t.TempDir()).Brands[0] != LabBrand {
			t.Errorf("the brand is %q and the message %q; told: %v", brand, r.config.MOTD, told)
		}
		if c.dim != r.End() || c.Count("white_bed") != 8 || r.BlockName(c.floor()) != "end_stone" {
			t.Errorf("the player starts at %v in %s", c.pos, c.dim.name)
		}
	})
}
