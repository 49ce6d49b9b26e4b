package nbt

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Format returns v as SNBT, spaced as `data get` prints it, with fields sorted and nothing folded.
// Control characters are escaped, so the result is one line.
func Format(v Value) string { return string(appendSNBT(nil, v)) }

func appendSNBT(b []byte, v Value) []byte {
	switch v := v.(type) {
	case Byte:
		return fmt.Appendf(b, "%db", v)
	case Short:
		return fmt.Appendf(b, "%ds", v)
	case Int:
		return fmt.Appendf(b, "%d", v)
	case Long:
		return fmt.Appendf(b, "%dL", v)
	case Float:
		return append(append(b, javaFloat(float64(v), 32)...), 'f')
	case Double:
		return append(append(b, javaFloat(float64(v), 64)...), 'd')
	case String:
		return appendQuoted(b, string(v))
	case ByteArray:
		return appendArray(b, "B", listOf[Byte](v), "B")
	case IntArray:
		return appendArray(b, "I", v, "")
	case LongArray:
		return appendArray(b, "L", v, "L")
	case List:
		b = append(b, '[')
		for i, element := range v {
			if i > 0 {
				b = append(b, ", "...)
			}
			b = appendSNBT(b, element)
		}
		return append(b, ']')
	case Compound:
		b = append(b, '{')
		for i, key := range v.Keys() {
			if i > 0 {
				b = append(b, ", "...)
			}
			if key != "" && wordLength(key) == len(key) {
				b = append(b, key...)
			} else {
				b = appendQuoted(b, key)
			}
			b = appendSNBT(append(b, ": "...), v[key])
		}
		return append(b, '}')
	}
	return b
}

func appendArray[N any](b []byte, kind string, numbers []N, suffix string) []byte {
	b = fmt.Appendf(b, "[%s;", kind)
	for i, n := range numbers {
		if i > 0 {
			b = append(b, ',')
		}
		b = fmt.Appendf(b, " %v%s", n, suffix)
	}
	return append(b, ']')
}

// appendQuoted uses double quotes, unless the first quote inside the string is one.
func appendQuoted(b []byte, s string) []byte {
	quote := byte('"')
	if i := strings.IndexAny(s, `"'`); i >= 0 && s[i] == '"' {
		quote = '\''
	}
	b = append(b, quote)
	for _, c := range []byte(s) {
		switch named := strings.IndexByte("\b\t\n\f\r", c); {
		case c == quote || c == '\\':
			b = append(b, '\\', c)
		case named >= 0:
			b = append(b, '\\', "btnfr"[named])
		case c < ' ':
			b = fmt.Appendf(b, `\x%02X`, c)
		default:
			b = append(b, c)
		}
	}
	return append(b, quote)
}

// javaFloat spells a number as Java does: always with a point, and with an exponent outside
// the range from 0.001 to 10,000,000.
func javaFloat(f float64, bits int) string {
	size := math.Abs(f)
	switch {
	case math.IsNaN(f):
		return "NaN"
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case size == 0 || size >= 1e-3 && size < 1e7:
		return withPoint(strconv.FormatFloat(f, 'f', -1, bits))
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'e', -1, bits), "e")
	power, _ := strconv.Atoi(exponent)
	return withPoint(digits) + "E" + strconv.Itoa(power)
}

func withPoint(digits string) string {
	if strings.Contains(digits, ".") {
		return digits
	}
	return digits + ".0"
}
