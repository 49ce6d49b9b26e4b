package item_test

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/wire"
)

type form func(*wire.Codec, *item.Stack)

func write(t rapid.TB, game *data.Game, f form, s item.Stack) []byte {
	c := wire.Codec{Game: game}
	if f(&c, &s); c.Err() != nil {
		t.Fatalf("write %v: %v", s, c.Err())
	}
	return c.Bytes()
}

func read(game *data.Game, f form, b []byte) (s item.Stack, err error) {
	c := wire.Codec{Game: game}
	c.Read(nil)
	c.Within(b, func(c *wire.Codec) { f(c, &s) })
	return s, c.Err()
}

// stoneWith is the bytes of one stone with one component.
func stoneWith(game *data.Game, component string, body []byte) []byte {
	id, _ := game.Registry("data_component_type").ID(component)
	return append([]byte{1, 1, 1, 0, byte(id)}, body...)
}

func TestDetailsSurviveEveryFormOnEveryVersion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := data.MustLoad(rapid.SampledFrom(data.Versions()).Draw(t, "version"))
		damage, level := rapid.IntRange(0, 1500).Draw(t, "damage"), rapid.IntRange(0, 5).Draw(t, "level")
		sent := item.Of(game, "diamond_pickaxe", 1).WithDamage(damage).WithEnchantment("efficiency", level)
		if rapid.Bool().Draw(t, "named") {
			sent = sent.WithCustomName(text.Literal(rapid.StringMatching(`[a-z世 "]{1,8}`).Draw(t, "name")))
		}
		for _, f := range []form{item.Wire, item.WireUntrusted} {
			got, err := read(game, f, write(t, game, f, sent))
			if err != nil || !got.Equal(sent) || got.Damage() != damage || got.Enchantment("efficiency") != level {
				t.Fatalf("came back as %v with damage %d and %v: %v", got, got.Damage(), got.Enchantments(), err)
			}
			worn, _ := read(game, f, write(t, game, f, got.WithDamage(damage+1)))
			if worn.Damage() != damage+1 || got.Damage() != damage || worn.Equal(got) {
				t.Fatalf("after one more use the damage is %d, and the original's %d", worn.Damage(), got.Damage())
			}
		}
		claim, err := read(game, item.WireClaim, write(t, game, item.WireClaim, sent))
		if err != nil || !sent.Confirms(claim) || sent.WithDamage(damage+1).Confirms(claim) || sent.WithEnchantment("efficiency", 6).Confirms(claim) {
			t.Fatalf("a claim does not tell this stack from others: %v", err)
		}
	})
}

func TestEveryEmptyStackIsTheSame(t *testing.T) {
	game := data.Latest()
	for _, s := range []item.Stack{{}, item.Of(game, "air", 3), item.Of(game, "stone", 0), item.Of(game, "no such thing", 1)} {
		if !s.Equal(item.Stack{}) || s.Name() != "air" || s.MaxCount() != 0 || !bytes.Equal(write(t, game, item.Wire, s), []byte{0}) {
			t.Errorf("%#v is not plainly empty", s)
		}
	}
}

func TestDetailsThatAreNotUnderstoodGoBackUnchanged(t *testing.T) {
	tag, _ := nbt.AppendNamed([]byte{1, 1, 1}, nbt.Compound{"plugin": nbt.IntArray{1, 2}})
	for version, b := range map[string][]byte{"1.16.5": tag, "26.1": stoneWith(data.MustLoad("26.1"), "map_color", []byte{1, 2, 3, 4})} {
		game := data.MustLoad(version)
		s, err := read(game, item.Wire, b)
		if err != nil || !bytes.Equal(write(t, game, item.Wire, s), b) || s.SameKind(item.Of(game, "stone", 1)) {
			t.Errorf("%s: %x was changed or taken for plain stone: %v", version, b, err)
		}
	}
}

func TestComponentsOverrideTheItemsLimits(t *testing.T) {
	game := data.Latest()
	if s, _ := read(game, item.Wire, stoneWith(game, "max_stack_size", []byte{99})); s.MaxCount() != 99 {
		t.Errorf("it stacks to %d", s.MaxCount())
	}
	if s, _ := read(game, item.Wire, stoneWith(game, "max_damage", []byte{7})); s.MaxDamage() != 7 {
		t.Errorf("it lasts %d uses", s.MaxDamage())
	}
}

func TestEnchantmentsGoByTheServersRegistry(t *testing.T) {
	game := data.Latest()
	c := wire.Codec{Game: game, Enchantments: []string{"plugin:haste", "efficiency"}}
	c.Read(stoneWith(game, "enchantments", []byte{2, 1, 5, 9, 1}))
	var s item.Stack
	item.Wire(&c, &s)
	if want := []item.Enchantment{{Name: "#9", Level: 1}, {Name: "efficiency", Level: 5}}; !slices.Equal(s.Enchantments(), want) {
		t.Errorf("got %v, %v", s.Enchantments(), c.Err())
	}
}

// minecraft-data describes these otherwise, so the outside tests cannot cover them.
func TestComponentsLaidOutAsViaVersionReadsThem(t *testing.T) {
	for _, c := range []struct{ version, name, body string }{
		{"1.20.6", "food", "04 00000000 00 00000000 01 05 0102000000 00 00000000"},
		{"1.21.1", "food", "04 00000000 00 00000000 01 01010000 00"},
		{"1.21.1", "instrument", "00 03 8c01 00000000"},
		{"1.21.1", "potion_contents", "0105 00 00"},
		{"1.21.1", "trim", "00 0161 07 00000000 01 02 0162 08000161 03 01"},
		{"1.21.3", "trim", "00 0161 07 00000000 01 0162 0162 08000161 03 01"},
		{"1.21.3", "custom_model_data", "8c01"},
		{"1.21.4", "can_break", "01 00 0101 0161 00 010131 00 010a00 01"},
		{"1.21.8", "painting/variant", "00 02 01 0161 00 00"},
		{"1.21.8", "instrument", "00 0161"},
		{"26.1", "instrument", "03"},
		{"26.1", "jukebox_playable", "03"},
		{"26.1", "provides_trim_material", "03"},
		{"26.1", "damage_type", "00"},
		{"26.1", "chicken/variant", "00"},
		{"26.1", "damage_resistant", "00 0161"},
		{"26.1", "provides_banner_patterns", "03 01 02"},
		{"26.1", "bees", "01 0b 0a00 05 06"},
		{"26.1", "blocks_attacks", "00000000 00000000 00 00000000 00000000 00000000 01000161 00 00"},
	} {
		game := data.MustLoad(c.version)
		body, _ := hex.DecodeString(strings.ReplaceAll(c.body, " ", ""))
		if _, err := read(game, item.Wire, stoneWith(game, c.name, body)); err != nil {
			t.Errorf("%s %s: %v", c.version, c.name, err)
		}
	}
}

func TestBundlesNestOnlySoDeep(t *testing.T) {
	game := data.MustLoad("1.21.8")
	bundle := stoneWith(game, "bundle_contents", []byte{1})
	if _, err := read(game, item.Wire, append(bytes.Repeat(bundle, 16), 0)); err != nil {
		t.Error(err)
	}
	if _, err := read(game, item.Wire, append(bytes.Repeat(bundle, 100_000), 0)); err == nil || !strings.Contains(err.Error(), "nested") {
		t.Errorf("got %v", err)
	}
}

func FuzzStack(f *testing.F) {
	for i, version := range data.Versions() {
		game := data.MustLoad(version)
		f.Add(uint8(i), write(f, game, item.Wire, item.Of(game, "bow", 1).WithDamage(3).WithEnchantment("power", 2).WithCustomName(text.Literal("x"))))
	}
	f.Fuzz(func(t *testing.T, version uint8, b []byte) {
		game := data.MustLoad(data.Versions()[int(version)%len(data.Versions())])
		s, err := read(game, item.Wire, b)
		if err != nil {
			return
		}
		if again, err := read(game, item.Wire, write(t, game, item.Wire, s)); err != nil || again.ID() != s.ID() || again.Damage() != s.Damage() {
			t.Errorf("%v came back as %v, %v", s, again, err)
		}
		write(t, game, item.WireClaim, s)
	})
}
