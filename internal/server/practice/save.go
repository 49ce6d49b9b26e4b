package practice

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/nbt"
)

// gatewayCount is how many places for a gateway the record lists. A victory uses one up.
const gatewayCount = 20

// Save writes level.dat and the record of the dragon fight into a world's folder, where and as the
// official server of the version does. It writes no blocks, entities or players.
func (s *Server) Save(dir string) error {
	version := nbt.Int(s.game.DataVersion)
	level := nbt.Compound{
		"LevelName": nbt.String(s.config.Scenario), "DataVersion": version, "version": nbt.Int(19133),
		"Version":      nbt.Compound{"Id": version, "Name": nbt.String(s.game.Name), "Snapshot": nbt.Bool(false)},
		"ServerBrands": nbt.List{nbt.String(s.brand())}, "WasModded": nbt.Bool(true),
		"GameType": nbt.Int(s.defaultMode), "Time": nbt.Long(s.tick),
	}
	if s.game.Features.FightRecordFile {
		path := filepath.Join(dir, "dimensions", "minecraft", "the_end", "data", "minecraft", "ender_dragon_fight.dat")
		if err := saveNBT(path, nbt.Compound{"data": s.fightRecord(), "DataVersion": version}); err != nil {
			return err
		}
	} else {
		level["DragonFight"], level["Difficulty"] = s.fightRecord(), nbt.Byte(s.difficulty)
		level["WorldGenSettings"] = nbt.Compound{"seed": nbt.Long(s.config.Seed)}
	}
	return saveNBT(filepath.Join(dir, "level.dat"), nbt.Compound{"Data": level})
}

func (s *Server) fightRecord() nbt.Compound {
	f, features := &s.fight, s.game.Features
	record := nbt.Compound{}
	set := func(old, present string, value nbt.Value) {
		record[choose(features.FightRecordFile, present, old)] = value
	}

	// Until the End is entered, old versions call the dragon killed.
	killed := nbt.Bool(f.won || f.dragon == nil && !features.PlainFightRecord)
	set("DragonKilled", "dragon_killed", killed)
	set("PreviouslyKilled", "previously_killed", killed)
	if features.DeepWorld {
		set("NeedsStateScanning", "needs_state_scanning", nbt.Bool(f.dragon == nil))
	}
	var gateways nbt.List
	for _, place := range rand.New(rand.NewPCG(uint64(s.config.Seed), 3)).Perm(gatewayCount)[:gatewayCount-choose(f.won, 1, 0)] {
		gateways = append(gateways, nbt.Int(place))
	}
	if set("Gateways", "gateways", gateways); f.dragon == nil {
		return record
	}
	x, y, z := int32(f.exit.X), int32(f.exit.Y), int32(f.exit.Z)
	set("Dragon", "dragon_uuid", uuidData(f.dragon.uuid))
	set("ExitPortalLocation", "exit_portal_location",
		choose[nbt.Value](features.PlainFightRecord, nbt.IntArray{x, y, z}, nbt.Compound{"X": nbt.Int(x), "Y": nbt.Int(y), "Z": nbt.Int(z)}))
	return record
}

func saveNBT(path string, root nbt.Compound) error {
	var file bytes.Buffer
	if err := nbt.WriteFile(&file, root); err != nil {
		return err
	}
	// A world holds no secret, and another user may be the one who checks it.
	err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path+"_new", file.Bytes(), 0o644))
	if err == nil {
		err = robustio.Rename(path+"_new", path)
	}
	if err != nil {
		return fault.New(fault.Failed, "cannot save the world: %w", err).WithHint("choose a folder that can be written to")
	}
	return nil
}
