package chart

import (
	"fmt"
	"strings"

	"github.com/golem/golem/internal/mc/data"
)

const (
	// maxCells is the most characters on either side of the player, which bounds the tokens of a chart.
	maxCells = 16

	unloadedChar = '?'
	otherChar    = '+'
	spareChars   = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOQRSUVWYZ"
	// heightChars runs from nine blocks below the player's floor to nine above it.
	heightChars = "ihgfedcba0123456789"
)

var fixedChars = map[string]byte{"grass_block": '.', "sand": ':', "stone": '#', "water": '~', "lava": '!', "log": 'T', "air": '_'}

// Chars writes the chart as two grids side by side, the blocks and their heights, with a legend. It
// looks through leaves. Beyond a radius of 16 a character stands for several blocks.
func (c Chart) Chars() string {
	v := c.view(data.Leaves)
	step := max(1, (c.Radius+maxCells-1)/maxCells)
	cells := c.Radius / step
	side := 2*cells + 1

	var key legend
	kinds, heights := make([]byte, side*side), make([]byte, side*side)
	for i := range kinds {
		y, state, loaded := v.ground(c.Feet.X+(i%side-cells)*step, c.Feet.Z+(i/side-cells)*step)
		if !loaded {
			kinds[i], heights[i] = key.enter("not loaded", unloadedChar), unloadedChar
			continue
		}
		level := len(heightChars) / 2
		kinds[i], heights[i] = key.block(v.label(state)), heightChars[level+max(-level, min(level, y+1-c.Feet.Y))]
	}
	for _, mark := range v.Marks {
		offset := mark.Pos.Sub(c.Feet).Offset(cells*step+step/2, 0, cells*step+step/2)
		if min(offset.X, offset.Z) >= 0 && max(offset.X, offset.Z) < side*step {
			style := markStyles[mark.Kind]
			kinds[offset.Z/step*side+offset.X/step] = key.enter(style.name, style.char)
		}
	}

	var out strings.Builder
	fmt.Fprintf(&out, "North is up. Rows are z; each grid runs from x=%d to x=%d, %d block(s) a character.\n", c.Feet.X-cells*step, c.Feet.X+cells*step, step)
	if c.Roofed() {
		fmt.Fprintf(&out, "You are under a roof, so this is a cut at y=%d: height 2 is a wall.\n", v.top)
	}
	for row := range side {
		fmt.Fprintf(&out, "%5d %s %s\n", c.Feet.Z+(row-cells)*step, kinds[row*side:][:side], heights[row*side:][:side])
	}
	fmt.Fprintf(&out, "Left: %s\n", strings.Join(key.entries, ", "))
	fmt.Fprintf(&out, "Right: where feet would stand. 0 is your y=%d, 1-9 higher, a-i 1-9 lower (9 and i: or more).", c.Feet.Y)
	return out.String()
}

func (v view) label(state data.State) string {
	switch flags := v.blocks.Flags(state); {
	case flags.Has(data.Water) && flags.Has(data.NoCollision):
		return "water"
	case flags.Has(data.Log):
		return "log"
	}
	return v.blocks.Of(state).Name
}

// legend hands out characters, and lists those in use.
type legend struct {
	chars   map[string]byte
	entries []string
	spent   int
}

func (l *legend) block(name string) byte {
	if char, ok := l.chars[name]; ok {
		return char
	}
	if char, ok := fixedChars[name]; ok {
		return l.enter(name, char)
	}
	if l.spent == len(spareChars) {
		return l.enter("other", otherChar)
	}
	l.spent++
	return l.enter(name, spareChars[l.spent-1])
}

func (l *legend) enter(name string, char byte) byte {
	if _, listed := l.chars[name]; !listed {
		if l.chars == nil {
			l.chars = map[string]byte{}
		}
		l.chars[name] = char
		l.entries = append(l.entries, fmt.Sprintf("%c %s", char, name))
	}
	return char
}
