package nbt

import (
	"errors"
	"math"
	"strings"
	"testing"
)

func mustParse(tb testing.TB, s string) Value {
	tb.Helper()
	v, err := Parse(s)
	if err != nil {
		tb.Fatalf("%s: %v", s, err)
	}
	return v
}

var spellings = map[string]Value{
	"1b": Byte(1), "-128B": Byte(-128), "0b": Byte(0), "true": Byte(1), "FALSE": Byte(0),
	"300s": Short(300), "+7": Int(7), "7i": Int(7), "9000000000L": Long(9e9),
	"1.5": Double(1.5), "1.": Double(1), ".5f": Float(0.5), "2d": Double(2), "1.0E-4d": Double(1e-4), "1e3": Double(1000),
	"NaNd": Double(math.NaN()), "-Infinityf": Float(math.Inf(-1)), "nan": String("nan"),
	"0xbad": Int(0xbad), "0x11ub": Byte(0x11), "0xFFFFFFFF": Int(-1), "0b101": Int(5), "1_000": Int(1000),
	"240ub": Byte(-16), "-16sb": Byte(-16), "5ss": Short(5),
	"stone": String("stone"), "1.2.3": String("1.2.3"), "007": String("007"),
	`"a\"b\\"`: String(`a"b\`), `'it\'s'`: String("it's"),
	`"\n\s\x41\u00e9\U0001F600\ud83d\ude00"`:       String("\n Aé😀😀"),
	"bool(5)":                                      Byte(1),
	`uuid("00000001-0000-0002-0000-0003ffffffff")`: IntArray{1, 2, 3, -1},
	"[B; 1B, -1b, 2, true]":                        ByteArray{1, 255, 2, 1},
	"[I;]":                                         IntArray{},
	"[L;1b,9000000000]":                            LongArray{1, 9e9},
	"[B, 1]":                                       List{String("B"), Int(1)},
	" {a : 1,\r\n'b c':[ ],\"\":{},} ":             Compound{"a": Int(1), "b c": List{}, "": Compound{}},
}

func TestParse(t *testing.T) {
	for s, want := range spellings {
		if got := mustParse(t, s); !Equal(got, want) {
			t.Errorf("Parse(%s) = %s, want %s", s, Format(got), Format(want))
		}
	}
}

func TestParseSaysWhereAndWhy(t *testing.T) {
	for s, want := range map[string]string{
		"":                        "position 0: expected a value",
		"{a:1":                    "position 4: expected '}'",
		"{a 1}":                   "position 3: expected ':'",
		"{:1}":                    "position 1: expected a key",
		"[1,,2]":                  "position 3: expected a value",
		"{n:300b}":                "position 3: 300b is out of range",
		"-1ub":                    "out of range",
		"1e99f":                   "out of range",
		"[I;1L]":                  "position 3: 1L does not fit",
		"[I;x]":                   "does not fit",
		`"abc`:                    "no closing quote",
		`"\q"`:                    "position 2: expected one of",
		"uuid(5)":                 "uuid(string)",
		"{} x":                    "position 3: unexpected text",
		strings.Repeat("[", 1000): "nested more than 512",
	} {
		if _, err := Parse(s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.20s): %v, want %q", s, err, want)
		}
	}
}

func TestFoldedOutputIsRecognised(t *testing.T) {
	for _, s := range []string{"[1, 2, <...>]", "[I; 1, 2,<...>]", "{a: {<...>}}", "[1, 2<...>]"} {
		if _, err := Parse(s); !errors.Is(err, ErrFolded) {
			t.Errorf("%s: %v", s, err)
		}
	}
	if v := mustParse(t, `"<...>"`); v != String("<...>") {
		t.Errorf("a quoted marker is %v", v)
	}
}

func TestPrefixesLeaveTheRestOfACommand(t *testing.T) {
	if v, n, err := ParsePrefix(`{a: "} "} 64`); err != nil || n != 9 || !Equal(v, Compound{"a": String("} ")}) {
		t.Errorf("ParsePrefix = %v, %d, %v", v, n, err)
	}
	if path, n, err := ParsePathPrefix(`Items[{Slot: 1b}].id 2.0`); err != nil || n != 20 || path.String() != "Items[{Slot: 1b}].id" {
		t.Errorf("ParsePathPrefix = %v, %d, %v", path, n, err)
	}
}

func TestFormatSpellsAsDataGetDoes(t *testing.T) {
	for _, s := range []string{
		`{Air: 300s, Dimension: "minecraft:overworld", OnGround: 1b, Pos: [0.5d, 64.0d, -0.0d], UUID: [I; 1, -2, 3, 4]}`,
		`{"minecraft:damage": 3}`, `[B; 1B, -1B]`, `[L; 5L]`, `[I;]`, `[]`, `{}`,
		`[0.001d, 1.0E-4d, 9999999.0d, 1.0E7d, -1.2345E10d]`, `0.1f`,
		`'{"text":"it\'s"}'`, `"it's \"so\""`, `"two\nlines"`,
	} {
		if got := Format(mustParse(t, s)); got != s {
			t.Errorf("got  %s\nwant %s", got, s)
		}
	}
}

func TestPaths(t *testing.T) {
	root := mustParse(t, `{Pos: [1d, 2d, 3d], UUID: [I; 5, 6], "a b": {on: 1b},
		Inventory: [{Slot: 0b, id: a, components: {"minecraft:damage": 4}}, {Slot: 1b, id: b}]}`)
	for s, want := range map[string]string{
		"Pos[0]": "[1d]", "Pos[-1]": "[3d]", "Pos[3]": "[]", "Pos[-4]": "[]", "UUID[1]": "[6]", "Pos.x": "[]",
		"Inventory[0].id": "[a]", "Inventory[].id": "[a, b]", "Inventory[{Slot:1b}].id": "[b]", "Inventory[{Slot:1}]": "[]",
		"Inventory[].components.minecraft:damage": "[4]",
		`"a b"{on:1b}.on`:                         "[1b]", `"a b"{on:0b}`: "[]", "{Pos:[3d,1d]}.UUID[]": "[5, 6]", "{Pos:[]}.UUID": "[]",
	} {
		path, err := ParsePath(s)
		if got := List(path.Get(root)); err != nil || !Equal(got, mustParse(t, want)) {
			t.Errorf("%s = %s, %v; want %s", s, Format(got), err, want)
		}
	}
	for _, s := range []string{"", "a.", "a..b", "a[", "a[x]", "a[0]b", "a.{}", "a b"} {
		if _, err := ParsePath(s); err == nil {
			t.Errorf("%q is accepted", s)
		}
	}
}

func TestMergeJoinsCompoundsAndReplacesLists(t *testing.T) {
	const before = "{a: {x: 1, y: 2}, keep: 1, list: [1, 2], n: 1}"
	base := mustParse(t, before).(Compound)
	got := Merge(base, mustParse(t, "{a: {y: 3}, list: [9], n: {z: 1}}").(Compound))
	if Format(got) != "{a: {x: 1, y: 3}, keep: 1, list: [9], n: {z: 1}}" || Format(base) != before {
		t.Errorf("merged %s, and the base is now %s", Format(got), Format(base))
	}
}

func TestEqualTellsTypesAndContentsApart(t *testing.T) {
	distinct := mustParse(t, `[1b, 1, 2, 1f, 2f, 1d, 2d, "1", [1], [2], [1, 1], [I;1], [I;2], [L;1], [L;2], [B;1], [B;2], {a:1}, {a:2}, {b:1}, {}]`).(List)
	for i, a := range distinct {
		for j, b := range distinct {
			if Equal(a, b) != (i == j) {
				t.Errorf("Equal(%s, %s) = %v", Format(a), Format(b), i != j)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for s := range spellings {
		f.Add(s)
	}
	f.Add(`a[{b:1}].c[-1]`)
	f.Fuzz(func(t *testing.T, s string) {
		if path, err := ParsePath(s); err == nil {
			path.Get(Compound{"a": List{Compound{"b": Int(1), "c": IntArray{1}}}})
		}
		if v, err := Parse(s); err == nil && !Equal(mustParse(t, Format(v)), v) {
			t.Fatalf("%s changes when it is printed as %s", s, Format(v))
		}
	})
}
