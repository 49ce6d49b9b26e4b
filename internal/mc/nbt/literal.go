package nbt

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// These match a word in lower case. Hexadecimal digits are greedy, so 0x1b is an int and 0x1sb a
// byte. Java's names for what is not a number appear in command output.
var (
	integerSyntax = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([-+]?)(0x[0-9a-f][0-9a-f_]*|0b[01][01_]*|0|[1-9][0-9_]*)(?:([su]?)([bsil]))?$`)
	})
	floatSyntax = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([-+]?(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:e[-+]?\d[\d_]*)?|nan|-?infinity)([fd]?)$`)
	})
)

// parseLiteral reads an unquoted word: a truth value, a number, or failing those a string.
func parseLiteral(word string, unsuffixed Type) (Value, error) {
	lower := strings.ToLower(word)
	if lower == "true" || lower == "false" {
		return Bool(lower == "true"), nil
	}
	var v Value = String(word)
	var err error
	if m := integerSyntax().FindStringSubmatch(lower); m != nil {
		t := unsuffixed
		if m[4] != "" {
			t = TypeByte + Type(strings.Index("bsil", m[4]))
		}
		v, err = parseInteger(m[1], strings.ReplaceAll(m[2], "_", ""), m[3], t)
	} else if m := floatSyntax().FindStringSubmatch(lower); m != nil && (m[2] != "" || strings.ContainsAny(m[1], ".e")) {
		v, err = parseFloat(strings.ReplaceAll(m[1], "_", ""), m[2])
	}
	if err != nil {
		return nil, fmt.Errorf("%.40s is out of range", word)
	}
	return v, nil
}

// parseInteger takes decimal digits as signed and others as unsigned, unless signedness is s or u.
func parseInteger(sign, digits, signedness string, t Type) (Value, error) {
	base := 10
	if rest, ok := strings.CutPrefix(digits, "0x"); ok {
		base, digits = 16, rest
	} else if rest, ok := strings.CutPrefix(digits, "0b"); ok {
		base, digits = 2, rest
	}
	digits = strings.TrimPrefix(sign, "+") + digits
	bits := 8 * int(fixedSize[t])
	n, err := strconv.ParseInt(digits, base, bits)
	if signedness == "u" || signedness == "" && base != 10 {
		var unsigned uint64
		unsigned, err = strconv.ParseUint(digits, base, bits)
		n = int64(unsigned)
	}
	switch t {
	case TypeByte:
		return Byte(n), err
	case TypeShort:
		return Short(n), err
	case TypeInt:
		return Int(n), err
	}
	return Long(n), err
}

func parseFloat(digits, suffix string) (Value, error) {
	if suffix == "f" {
		f, err := strconv.ParseFloat(digits, 32)
		return Float(f), err
	}
	f, err := strconv.ParseFloat(digits, 64)
	return Double(f), err
}

// parseUUID returns the four ints that stand for a UUID. As in Java, a group may drop its leading
// zeros.
func parseUUID(s string) (IntArray, bool) {
	groups := strings.Split(s, "-")
	if len(groups) != 5 {
		return nil, false
	}
	var n [5]uint64
	for i, bits := range [...]int{32, 16, 16, 16, 48} {
		var err error
		if n[i], err = strconv.ParseUint(groups[i], 16, bits); err != nil {
			return nil, false
		}
	}
	return IntArray{int32(n[0]), int32(n[1]<<16 | n[2]), int32(n[3]<<16 | n[4]>>32), int32(n[4])}, true
}
