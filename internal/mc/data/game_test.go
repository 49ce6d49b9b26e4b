package data

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/fault"
)

// eachVersion runs a check on every version, or with -short on the oldest and the newest.
func eachVersion(t *testing.T, check func(*testing.T, *Game)) {
	t.Helper()
	versions := Versions()
	if testing.Short() {
		versions = []string{versions[0], Latest().Name}
	}
	for _, version := range versions {
		t.Run(version, func(t *testing.T) { check(t, MustLoad(version)) })
	}
}

func TestReleasesOfOneProtocolShareTheirTables(t *testing.T) {
	sibling, err := Load(" V1.21.7 ")
	if err != nil {
		t.Fatal(err)
	}
	main, err := ForProtocol(772)
	if err != nil || main.Name != "1.21.8" || sibling.Items() != main.Items() {
		t.Errorf("protocol 772 gives %v, %v", main, err)
	}
}

func TestAnUnsupportedVersionNamesTheSupportedOnes(t *testing.T) {
	_, byName := Load("1.8.9")
	_, byNumber := ForProtocol(47)
	_, hidden := ForProtocol(-1)
	for _, err := range []error{byName, byNumber, hidden} {
		if !fault.Is(err, UnsupportedVersion) || !strings.Contains(fault.From(err).Hint, "from 1.16.5 to "+Latest().Name) {
			t.Errorf("got %v", err)
		}
	}
}

func TestNamesAreFoundAsPeopleTypeThem(t *testing.T) {
	eachVersion(t, func(t *testing.T, g *Game) {
		for typed, want := range map[string]string{
			"Iron Pickaxe": "iron_pickaxe", "minecraft:iron_pickaxe": "iron_pickaxe", " IRON-PICKAXE\r\n": "iron_pickaxe", "Block of Iron": "iron_block",
		} {
			if got, err := g.Items().Find(typed); err != nil || got.Name != want {
				t.Errorf("%q: got %v, %v", typed, got, err)
			}
		}
		if _, err := g.Items().Find("iron pikaxe"); !fault.Is(err, fault.NotFound) || !strings.HasPrefix(fault.From(err).Hint, "did you mean iron_pickaxe") {
			t.Errorf("a misspelling gives %v", err)
		}
		if g.Blocks().Named("grass") != g.Blocks().Named("short_grass") || g.Blocks().Named("grass") == nil {
			t.Error("a renamed block is not found by both names")
		}
	})
}

func TestAStateParsesBackFromItsText(t *testing.T) {
	eachVersion(t, func(t *testing.T, g *Game) {
		blocks := g.Blocks()
		rapid.Check(t, func(t *rapid.T) {
			want := State(rapid.IntRange(0, blocks.StateCount()-1).Draw(t, "state"))
			if got, err := blocks.Parse(blocks.Format(want)); err != nil || got != want {
				t.Fatalf("%s gives %d, %v", blocks.Format(want), got, err)
			}
		})
	})
}

func TestABadStateSaysWhatIsAllowed(t *testing.T) {
	for typed, hint := range map[string]string{
		"oak_stairs[facing=up]": "north, south", "oak_stairs[facnig=north]": "did you mean facing", "stone[axis=y]": "has none", "oak_log[axis=y": "write a state as",
	} {
		if _, err := Latest().Blocks().Parse(typed); err == nil || !strings.Contains(fault.From(err).Hint, hint) {
			t.Errorf("%s gives %v", typed, err)
		}
	}
}

func FuzzParseState(f *testing.F) {
	f.Add("Oak Stairs[facing=north, half=top]")
	f.Add("minecraft:water[level=15,,=]")
	blocks := Latest().Blocks()
	f.Fuzz(func(t *testing.T, typed string) {
		if s, err := blocks.Parse(typed); err == nil && blocks.MustParse(blocks.Format(s)) != s {
			t.Errorf("%q does not survive formatting", typed)
		}
	})
}

func TestStatesHaveTheirFlagsAndShapes(t *testing.T) {
	eachVersion(t, func(t *testing.T, g *Game) {
		blocks := g.Blocks()
		for _, c := range []struct {
			state    string
			has, not Flags
			top      float64
		}{
			{"stone", FullCube | Suffocating, Replaceable, 1},
			{"oak_fence", Fence | Oversized, FullCube, 1.5},
			{"oak_slab[waterlogged=true]", Slab | Water | FluidSource, FullCube, 0.5},
			{"lava[level=8]", Lava | Harmful | FluidFalling | NoCollision, FluidSource, 0},
			{"iron_door[open=true]", Door | Open, OpensByHand, 1},
			{"gravel", Falling, Harmful, 1},
			{"soul_sand", Suffocating, FullCube, 0.875},
		} {
			state, top := blocks.MustParse(c.state), 0.0
			for _, box := range blocks.Shape(state) {
				top = max(top, box.Max.Y)
			}
			if flags := blocks.Flags(state); flags&c.has != c.has || flags.Has(c.not) || top != c.top {
				t.Errorf("%s has flags %b and is %v high", c.state, flags, top)
			}
		}
		if !blocks.Is(65535, Air) {
			t.Error("an unknown state is not air")
		}
	})
}

func TestLoginHoldsWhatTheOfficialClientRequires(t *testing.T) {
	for version, required := range map[string][]string{
		"1.21.4": {"worldgen/biome pale_garden"},
		"1.21.8": {"cow_variant temperate", "cat_variant tabby", "frog_variant cold", "wolf_sound_variant classic", "dialog server_links"},
	} {
		var entries []string
		for _, registry := range MustLoad(version).LoginRegistries() {
			for _, entry := range registry.Entries {
				entries = append(entries, registry.Name+" "+entry.Name)
			}
		}
		for _, entry := range required {
			if !slices.Contains(entries, entry) {
				t.Errorf("%s lacks %s", version, entry)
			}
		}
	}
}

func TestMetadataIsNamedInEveryVersion(t *testing.T) {
	eachVersion(t, func(t *testing.T, g *Game) {
		want := 9
		if g.Name == "1.16.5" {
			want = 8
		}
		if got, _ := g.Entities().Named("zombie").MetadataIndex("health"); got != want {
			t.Errorf("health is field %d, want %d", got, want)
		}
	})
}

func BenchmarkUnpackBlocksAndItems(b *testing.B) {
	for _, version := range []string{Versions()[0], newest} {
		b.Run(version, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				fresh := newTables(version)
				fresh.blocks()
				fresh.items()
			}
		})
	}
}
