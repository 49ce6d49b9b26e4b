package practice

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/anvil"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/sampledata"
)

func TestAPlayerStartsOnTheGroundOfEachSavedWorld(t *testing.T) {
	for _, name := range []string{"world-1.16", "world-1.18.1", "world-1.21.1"} {
		t.Run(name, func(t *testing.T) {
			dir := sampledata.Path(t, name)
			eachVersion(t, func(t *testing.T, game *data.Game) {
				r := newRig(t, Config{Game: game, World: dir})
				c := r.join("Ann")
				if ground := c.world.State(c.at.Block().Down()); !r.states.Is(ground, data.FullCube) {
					t.Errorf("the player starts at %v, on %s", c.at, r.states.Format(ground))
				}
			})
		})
	}
}

func TestADamagedChunkIsNamedAndLeftEmpty(t *testing.T) {
	const name = "r.0.-1.mca"
	region, err := os.ReadFile(sampledata.Path(t, "world-1.16/region/"+name))
	if err != nil {
		t.Fatal(err)
	}
	damaged := geom.ChunkPos{X: 10, Z: -5}
	sector := binary.BigEndian.Uint32(region[4*(damaged.X&31+damaged.Z&31*32):]) >> 8
	clear(region[sector*4096+100:][:200])
	dir := t.TempDir()
	if err := errors.Join(os.Mkdir(filepath.Join(dir, "region"), 0o700), os.WriteFile(filepath.Join(dir, "region", name), region, 0o600)); err != nil {
		t.Fatal(err)
	}

	r := newRig(t, Config{World: dir})
	c := r.join("Ann")
	c.stand(damaged.Origin().Offset(0, 100, 0).Feet())
	if err := r.Err(); !fault.Is(err, anvil.Damaged) || !strings.Contains(err.Error(), fmt.Sprintf("%s: chunk %v", name, damaged)) {
		t.Errorf("the report is %v", err)
	}
	if c.hungUp || c.world.State(damaged.Origin()) != data.AirState || c.world.State(damaged.Origin().Offset(-1, 0, 0)) != r.named("bedrock") {
		t.Error("the damage did not cost just that chunk")
	}
	r.problems = nil
}
