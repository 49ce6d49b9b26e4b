package wire

import (
	"strings"
	"unicode/utf16"

	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/text"
)

// The game's limits, in UTF-16 units.
const (
	maxString = 32767
	maxJSON   = 262144
)

// String is text of up to 32,767 characters.
func String(c *Codec, s *string) { ShortString(c, s, maxString) }

// ShortString is text with a limit of its own, counted as Java does, in UTF-16 units.
func ShortString(c *Codec, s *string, limit int) {
	if n := Count(c, len(*s)); c.reading {
		*s = string(c.take(n))
	} else {
		c.buf = append(c.buf, *s...)
	}
	if len(*s) <= limit {
		return
	}
	units := 0
	for _, r := range *s {
		if units += utf16.RuneLen(r); units > limit {
			c.Fail("text is longer than %d characters", limit)
			return
		}
	}
}

// Name is an identifier. The field holds it without the namespace "minecraft:".
func Name(c *Codec, name *string) {
	var full string
	if !c.reading {
		full = FullName(*name)
	}
	String(c, &full)
	Set(c, name, ShortName(full))
}

// Registered is a VarInt that stands for a name in one of the game's fixed registries.
func Registered(c *Codec, registry string, name *string) {
	names := c.Game.Registry(registry)
	var id int32
	if !c.reading {
		var known bool
		if id, known = names.ID(*name); !known {
			c.Fail("%s has no %s called %q", c.Game.Name, registry, *name)
		}
	}
	if VarInt(c, &id); c.reading {
		if *name = names.Name(id); *name == "" {
			c.Fail("%s %d is unknown", registry, id)
		}
	}
}

// FullName adds the game's namespace to a name that has none.
func FullName(name string) string {
	if strings.Contains(name, ":") {
		return name
	}
	return "minecraft:" + name
}

// ShortName removes the game's namespace.
func ShortName(name string) string { return strings.TrimPrefix(name, "minecraft:") }

// NBT is any value, or nil for none.
func NBT(c *Codec, v *nbt.Value) {
	if c.err != nil {
		return
	}
	read, write := nbt.Read, nbt.Append
	if c.Before(V1_20_2) {
		read, write = nbt.ReadNamed, nbt.AppendNamed
	}
	if !c.reading {
		c.buf, c.err = write(c.buf, *v)
		return
	}
	var n int
	*v, n, c.err = read(c.buf)
	c.take(n)
}

// Compound is NBT that must be a compound, or nil for none.
func Compound(c *Codec, v *nbt.Compound) {
	var value nbt.Value
	if *v != nil {
		value = *v
	}
	NBT(c, &value)
	compound, ok := value.(nbt.Compound)
	if !ok && value != nil {
		c.Fail("NBT is not a compound")
	}
	Set(c, v, compound)
}

// Text is a text component, in the form of the version.
func Text(c *Codec, t *text.Component) {
	if c.Before(V1_20_3) {
		JSONText(c, t)
		return
	}
	var value nbt.Value
	if !c.reading {
		value = t.NBT(Spelling(c))
	}
	if NBT(c, &value); c.reading {
		*t = text.FromNBT(value)
	}
}

// JSONText is a text component as JSON, whatever the version.
func JSONText(c *Codec, t *text.Component) {
	var encoded string
	if !c.reading {
		encoded = string(t.JSON(Spelling(c)))
	}
	if ShortString(c, &encoded, maxJSON); c.reading && c.err == nil {
		*t, c.err = text.FromJSON([]byte(encoded))
	}
}

// OptionalText is a flag and, unless the field is nil, a text component.
func OptionalText(c *Codec, t **text.Component) { Optional(c, t, Text) }

// Spelling is how the version names the events of a text component.
func Spelling(c *Codec) text.Spelling { return text.Spelling(c.Since(V1_21_5)) }
