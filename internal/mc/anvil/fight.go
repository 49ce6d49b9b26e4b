package anvil

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
)

// FightFiles are those of a world's folder that ReadFight reads. Only newer versions have the second.
var FightFiles = [2]string{"level.dat", "dimensions/minecraft/the_end/data/minecraft/ender_dragon_fight.dat"}

// Fight is a saved world's own record of its dragon.
type Fight struct {
	// Entered says that a player has been in the End, which is when the game builds the exit.
	Entered bool
	// Killed needs Entered too: before 1.20 a new world calls its dragon killed.
	Killed bool
	// Dragon is that of the entity, as clients saw it.
	Dragon uuid.UUID
	Exit   geom.Pos
	// Seed is nil from 26.1, which keeps it elsewhere.
	Seed *int64
	// Brands names each server software that has run the world, such as "vanilla". It is untrusted.
	Brands []string
}

// ReadFight reads the folder that holds level.dat, which the server must have saved.
func ReadFight(dir string) (Fight, error) {
	root, err := readNBT(filepath.Join(dir, FightFiles[0]))
	if err != nil {
		return Fight{}, err
	}
	if root == nil {
		return Fight{}, fault.New(fault.NotFound, "no saved world in %s", dir).WithHint("Name the folder that holds level.dat.")
	}
	var f Fight
	level := root.Compound("Data")
	if seed, ok := nbt.AsInt(level.Compound("WorldGenSettings")["seed"]); ok {
		f.Seed = &seed
	}
	for _, brand := range level.List("ServerBrands") {
		if name, ok := brand.(nbt.String); ok {
			f.Brands = append(f.Brands, string(name))
		}
	}
	own, err := readNBT(filepath.Join(dir, FightFiles[1]))
	if record := own.Compound("data"); own != nil {
		f.take(record.Bool("dragon_killed") && record.Bool("previously_killed"), record["dragon_uuid"], record["exit_portal_location"])
	} else {
		record = level.Compound("DragonFight")
		f.take(record.Bool("DragonKilled") && record.Bool("PreviouslyKilled"), record["Dragon"], record["ExitPortalLocation"])
	}
	return f, err
}

func (f *Fight) take(killed bool, dragon, exit nbt.Value) {
	if parts, _ := dragon.(nbt.IntArray); len(parts) == 4 {
		for i, part := range parts {
			binary.BigEndian.PutUint32(f.Dragon[4*i:], uint32(part))
		}
	}
	if xyz, _ := exit.(nbt.IntArray); len(xyz) == 3 {
		f.Entered, f.Exit = true, geom.P(int(xyz[0]), int(xyz[1]), int(xyz[2]))
	} else if pos, _ := exit.(nbt.Compound); pos.Has("Y") {
		f.Entered, f.Exit = true, geom.P(pos.Int("X"), pos.Int("Y"), pos.Int("Z"))
	}
	f.Killed = killed && f.Entered
}

// readNBT returns nil for a file that does not exist.
func readNBT(path string) (nbt.Compound, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, damaged(path, err)
	}
	defer file.Close()
	root, err := nbt.ReadFile(file)
	if err != nil {
		return nil, damaged(path, err)
	}
	return root, nil
}
