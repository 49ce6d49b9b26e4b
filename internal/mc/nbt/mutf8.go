package nbt

import (
	"unicode/utf16"
	"unicode/utf8"
)

// decodeString reads Java's modified UTF-8, which spells NUL in two bytes and encodes each half of
// a surrogate pair by itself. What is malformed becomes U+FFFD.
func decodeString(b []byte) string {
	if utf8.Valid(b) {
		return string(b)
	}
	units := make([]uint16, 0, len(b))
	for len(b) > 0 {
		switch {
		case len(b) >= 2 && b[0] == 0xC0 && b[1] == 0x80:
			units, b = append(units, 0), b[2:]
		case len(b) >= 3 && b[0] == 0xED && b[1]&0xC0 == 0x80 && b[2]&0xC0 == 0x80:
			units, b = append(units, 0xD000|uint16(b[1]&0x3F)<<6|uint16(b[2]&0x3F)), b[3:]
		default:
			r, size := utf8.DecodeRune(b)
			units, b = utf16.AppendRune(units, r), b[size:]
		}
	}
	return string(utf16.Decode(units))
}

// appendString writes modified UTF-8.
func appendString(b []byte, s string) []byte {
	for _, r := range s {
		switch {
		case r == 0:
			b = append(b, 0xC0, 0x80)
		case r > 0xFFFF:
			high, low := utf16.EncodeRune(r)
			for _, half := range [...]rune{high, low} {
				b = append(b, 0xED, 0x80|byte(half>>6)&0x3F, 0x80|byte(half)&0x3F)
			}
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return b
}
