package nbt

import (
	"bytes"
	"compress/gzip"
	"encoding/hex"
	"errors"
	"math"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/sampledata"
)

func unhex(tb testing.TB, s string) []byte {
	tb.Helper()
	b, err := hex.DecodeString(strings.ReplaceAll(s, " ", ""))
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

var knownBytes = []struct {
	hex   string
	value Value
}{
	{"00", nil},
	{"01 ff", Byte(-1)},
	{"02 8000", Short(math.MinInt16)},
	{"03 fffffffe", Int(-2)},
	{"04 0000000100000000", Long(1 << 32)},
	{"05 3fc00000", Float(1.5)},
	{"06 c002000000000000", Double(-2.25)},
	{"07 00000002 01ff", ByteArray{1, 255}},
	{"08 0002 6869", String("hi")},
	{"08 000a c080 c3a9 eda0bd edb880", String("\x00é😀")},
	{"09 00 00000000", List{}},
	{"09 02 00000002 0001 0002", List{Short(1), Short(2)}},
	{"09 0a 00000002 01 0000 07 00  01 0001 61 01 00", List{Byte(7), Compound{"a": Byte(1)}}},
	{"09 0a 00000001 0a 0000 01 0000 07 00 00", List{Compound{"": Byte(7)}}},
	{"0a 01 0001 61 01  01 0001 62 02 00", Compound{"b": Byte(2), "a": Byte(1)}},
	{"0b 00000001 ffffffff", IntArray{-1}},
	{"0c 00000001 0000000000000102", LongArray{258}},
}

func TestKnownBytes(t *testing.T) {
	for _, c := range knownBytes {
		want := unhex(t, c.hex)
		if got, err := Append(nil, c.value); err != nil || !bytes.Equal(got, want) {
			t.Errorf("Append(%s) = %x, %v; want %x", Format(c.value), got, err, want)
		}
		if got, n, err := Read(append(want, 0xAA)); err != nil || n != len(want) || !Equal(got, c.value) {
			t.Errorf("Read(%s) = %s, %d, %v", c.hex, Format(got), n, err)
		}
		for cut := range want {
			if _, _, err := Read(want[:cut]); err == nil {
				t.Errorf("Read accepts the first %d bytes of %s", cut, c.hex)
			}
		}
	}
}

func TestNamedRoot(t *testing.T) {
	want := Compound{"a": Byte(1)}
	named := unhex(t, "0a 0002 6869 01 0001 61 01 00")
	if got, n, err := ReadNamed(named); err != nil || n != len(named) || !Equal(got, want) {
		t.Errorf("ReadNamed = %s, %d, %v", Format(got), n, err)
	}
	if n, err := SkipNamed(named); err != nil || n != len(named) {
		t.Errorf("SkipNamed = %d, %v", n, err)
	}
	if got, _ := AppendNamed(nil, want); !bytes.Equal(got, unhex(t, "0a 0000 01 0001 61 01 00")) {
		t.Errorf("AppendNamed = %x", got)
	}
	if v, n, err := ReadNamed([]byte{0, 9}); v != nil || n != 1 || err != nil {
		t.Errorf("an absent value has no name, yet ReadNamed = %v, %d, %v", v, n, err)
	}
}

func TestMalformedBytesAreRefused(t *testing.T) {
	for name, input := range map[string]string{
		"negative length":     "07 ffffffff",
		"length past the end": "0c 7fffffff 00",
		"huge list":           "09 0a 7fffffff 00",
		"list of nothing":     "09 00 00000001 00",
		"unknown tag":         "0a 0d 0000 00",
		"deep":                "09" + strings.Repeat("09 00000001", MaxDepth+1) + "00 00000000",
	} {
		if _, _, err := Read(unhex(t, input)); err == nil {
			t.Errorf("Read accepts %s", name)
		}
		if _, err := Skip(unhex(t, input)); err == nil {
			t.Errorf("Skip accepts %s", name)
		}
	}
	manyMaps := append(unhex(t, "09 0a 00200000"), make([]byte, 2<<20)...)
	if _, _, err := Read(manyMaps); !errors.Is(err, errTooMany) {
		t.Errorf("two million compounds: %v", err)
	}
}

func TestWhatCannotBeEncodedIsAnError(t *testing.T) {
	loop := Compound{}
	loop["self"] = loop
	for _, v := range []Value{String(strings.Repeat("\x00", 40000)), Compound{"a": nil}, List{nil}, loop} {
		if b, err := Append([]byte{1}, v); err == nil || len(b) != 1 {
			t.Errorf("Append(%T) gives %d bytes and %v", v, len(b), err)
		}
	}
}

func TestSkipDoesNotAllocate(t *testing.T) {
	b, _ := Append(nil, Compound{"list": List{String("a"), Compound{"n": LongArray{1}}}})
	if n := testing.AllocsPerRun(10, func() { _, _ = Skip(b) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func drawValue(t *rapid.T, depth int) Value {
	last := TypeLongArray
	if depth == 0 {
		last = TypeString
	}
	inner := rapid.Custom(func(t *rapid.T) Value { return drawValue(t, depth-1) })
	switch Type(rapid.ByteRange(1, byte(last)).Draw(t, "type")) {
	case TypeByte:
		return Byte(rapid.Int8().Draw(t, "n"))
	case TypeShort:
		return Short(rapid.Int16().Draw(t, "n"))
	case TypeInt:
		return Int(rapid.Int32().Draw(t, "n"))
	case TypeLong:
		return Long(rapid.Int64().Draw(t, "n"))
	case TypeFloat:
		return Float(rapid.Float32().Draw(t, "n"))
	case TypeDouble:
		return Double(rapid.Float64().Draw(t, "n"))
	case TypeByteArray:
		return ByteArray(rapid.SliceOf(rapid.Byte()).Draw(t, "n"))
	case TypeIntArray:
		return IntArray(rapid.SliceOf(rapid.Int32()).Draw(t, "n"))
	case TypeLongArray:
		return LongArray(rapid.SliceOf(rapid.Int64()).Draw(t, "n"))
	case TypeList:
		return List(rapid.SliceOfN(inner, 0, 4).Draw(t, "list"))
	case TypeCompound:
		return Compound(rapid.MapOfN(rapid.StringN(0, 3, -1), inner, 0, 4).Draw(t, "fields"))
	}
	return String(rapid.String().Draw(t, "s"))
}

func TestAnyValueSurvivesBothForms(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := Compound{"v": drawValue(t, 3), "w": List{drawValue(t, 2), drawValue(t, 2)}}
		var file bytes.Buffer
		if err := WriteFile(&file, v); err != nil {
			t.Fatal(err)
		}
		if back, err := ReadFile(&file); err != nil || !Equal(back, v) {
			t.Fatalf("binary: %s, %v", Format(back), err)
		}
		if back, err := Parse(Format(v)); err != nil || !Equal(back, v) {
			t.Fatalf("SNBT %s: %s, %v", Format(v), Format(back), err)
		}
	})
}

func TestReadsTheGamesLevelFile(t *testing.T) {
	file, err := os.Open(sampledata.Path(t, "world-1.18.1/level.dat"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	root, err := ReadFile(file)
	if level := root.Compound("Data"); err != nil || level.Compound("Version").String("Name") != "1.18.1" || !level.Compound("DragonFight").Bool("DragonKilled") {
		t.Errorf("got %.300s, %v", Format(root), err)
	}
}

func TestFilesPlainForeignAndInflated(t *testing.T) {
	if root, err := ReadFile(bytes.NewReader(unhex(t, "0a 0000 01 0001 61 05 00"))); err != nil || root.Int("a") != 5 {
		t.Errorf("a plain file: %v, %v", root, err)
	}
	for _, foreign := range []string{"", "PK\x03\x04", "\x1f\x8b\x08"} {
		if _, err := ReadFile(strings.NewReader(foreign)); err == nil {
			t.Errorf("%q is accepted", foreign)
		}
	}
	if testing.Short() {
		return
	}
	var member bytes.Buffer
	packer := gzip.NewWriter(&member)
	_, _ = packer.Write(make([]byte, 1<<20))
	packer.Close()
	if _, err := ReadFile(bytes.NewReader(bytes.Repeat(member.Bytes(), 4096))); err == nil || !strings.Contains(err.Error(), "128 MiB") {
		t.Errorf("4 GiB of zeros: %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range knownBytes {
		f.Add(unhex(f, c.hex))
	}
	f.Fuzz(func(t *testing.T, b []byte) {
		v, n, err := Read(b)
		skipped, skipErr := Skip(b)
		if errors.Is(err, errTooMany) {
			return
		}
		if skipped != n || (err == nil) != (skipErr == nil) {
			t.Fatalf("Read: %d, %v; Skip: %d, %v", n, err, skipped, skipErr)
		}
		// Malformed characters grow when they are replaced, perhaps past the limit of a string.
		if again, err := Append(nil, v); err == nil {
			if back, _, err := Read(again); err != nil || !Equal(back, v) {
				t.Fatalf("%s came back as %s, %v", Format(v), Format(back), err)
			}
		}
	})
}
