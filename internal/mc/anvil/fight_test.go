package anvil_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/anvil"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/sampledata"
)

const fightFile = "dimensions/minecraft/the_end/data/minecraft/ender_dragon_fight.dat"

// savedWorld makes a folder of files. Content in braces is SNBT, and is saved as the game would.
func savedWorld(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		file := bytes.NewBufferString(content)
		if strings.HasPrefix(content, "{") {
			root, err := nbt.Parse(content)
			if err != nil {
				t.Fatal(err)
			}
			file.Reset()
			if err := nbt.WriteFile(file, root.(nbt.Compound)); err != nil {
				t.Fatal(err)
			}
		}
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestAWorldWhoseEndWasNeverEnteredHasNoKill(t *testing.T) {
	fight, err := anvil.ReadFight(sampledata.Path(t, "world-1.18.1"))
	if err != nil || fight.Entered || fight.Killed || fight.Seed == nil || len(fight.Brands) == 0 {
		t.Errorf("got %+v, %v", fight, err)
	}
}

func TestAKillNeedsBothFlagsAndAnExit(t *testing.T) {
	inLevel := func(record string) map[string]string {
		return map[string]string{"level.dat": "{Data:{DragonFight:{" + record + "}}}"}
	}
	const flags, exit, dragon = "DragonKilled:1b,PreviouslyKilled:1b", ",ExitPortalLocation:{X:0,Y:61,Z:0}", "[I;1,2,3,-1]"
	for _, row := range []struct {
		files           map[string]string
		entered, killed bool
	}{
		{inLevel(flags), false, false},
		{inLevel(flags + ",ExitPortalLocation:[I;0,61]"), false, false},
		{inLevel("DragonKilled:0b,PreviouslyKilled:1b,Dragon:" + dragon + exit), true, false},
		{inLevel("DragonKilled:1b,PreviouslyKilled:0b,Dragon:" + dragon + exit), true, false},
		{inLevel(flags + ",Dragon:" + dragon + exit), true, true},
		{inLevel(flags + ",Dragon:" + dragon + ",ExitPortalLocation:[I;0,61,0]"), true, true},
		{map[string]string{
			"level.dat": "{Data:{}}",
			fightFile:   "{data:{dragon_killed:1b,previously_killed:1b,dragon_uuid:" + dragon + ",exit_portal_location:[I;0,61,0]}}",
		}, true, true},
	} {
		fight, err := anvil.ReadFight(savedWorld(t, row.files))
		if err != nil || fight.Entered != row.entered || fight.Killed != row.killed {
			t.Errorf("%v: got %+v, %v", row.files, fight, err)
		}
		if row.entered && (fight.Exit != geom.P(0, 61, 0) || fight.Dragon.String() != "00000001-0000-0002-0000-0003ffffffff") {
			t.Errorf("%v: the exit is at %v, and the dragon is %v", row.files, fight.Exit, fight.Dragon)
		}
	}
}

func TestAMissingOrDamagedRecordIsNamed(t *testing.T) {
	if _, err := anvil.ReadFight(t.TempDir()); !fault.Is(err, fault.NotFound) {
		t.Errorf("an empty folder gave %v", err)
	}
	for name, files := range map[string]map[string]string{
		"level.dat":              {"level.dat": "\x1f\x8bno"},
		"ender_dragon_fight.dat": {"level.dat": "{Data:{}}", fightFile: ""},
	} {
		if _, err := anvil.ReadFight(savedWorld(t, files)); !fault.Is(err, anvil.Damaged) || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
