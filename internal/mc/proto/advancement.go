package proto

import (
	"slices"

	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/wire"
)

// Advancements defines the advancements that have come into a player's view, and reports progress.
type Advancements struct {
	// Reset empties the client's list first. Such a packet holds what was achieved before joining.
	Reset    bool
	Added    []Advancement
	Removed  []string
	Progress []AdvancementProgress
}

// Advancement has an ID such as "end/kill_dragon".
type Advancement struct {
	ID     string
	Parent *string
	// Display is nil for those that only unlock recipes.
	Display *AdvancementDisplay
	// Requirements are groups of criteria, of each of which one must be met.
	Requirements [][]string
}

// AdvancementDisplay is how the client shows an Advancement.
type AdvancementDisplay struct {
	Title, Description text.Component
	Icon               item.Stack
	Frame              int
	// Background is the texture of a tab, which only its first advancement has.
	Background    string
	Toast, Hidden bool
	X, Y          float32
}

// AdvancementProgress replaces what is known of the criteria of one Advancement.
type AdvancementProgress struct {
	ID       string
	Criteria []Criterion
}

// Criterion is one condition of an Advancement.
type Criterion struct {
	Name string
	// MetAt is in milliseconds since 1970, or nil.
	MetAt *int64
}

func (p *Advancements) fields(c *wire.Codec, _ *scope) {
	wire.Bool(c, &p.Reset)
	wire.List(c, &p.Added, advancement)
	wire.List(c, &p.Removed, wire.Name)
	wire.List(c, &p.Progress, func(c *wire.Codec, progress *AdvancementProgress) {
		wire.Name(c, &progress.ID)
		wire.List(c, &progress.Criteria, func(c *wire.Codec, criterion *Criterion) {
			wire.String(c, &criterion.Name)
			wire.Optional(c, &criterion.MetAt, wire.Long[int64])
		})
	})
	if c.Since(wire.V1_21_5) {
		wire.Present(c, true) // toasts may be shown
	}
}

func advancement(c *wire.Codec, a *Advancement) {
	wire.Name(c, &a.ID)
	wire.Optional(c, &a.Parent, wire.Name)
	wire.Optional(c, &a.Display, advancementDisplay)
	if c.Before(wire.V1_20_2) {
		wire.List(c, new(slices.Concat(a.Requirements...)), wire.String) // the criteria, which the requirements repeat
	}
	wire.List(c, &a.Requirements, func(c *wire.Codec, group *[]string) { wire.List(c, group, wire.String) })
	if c.Since(wire.V1_20) {
		wire.Present(c, false) // no telemetry
	}
}

func advancementDisplay(c *wire.Codec, d *AdvancementDisplay) {
	wire.Text(c, &d.Title)
	wire.Text(c, &d.Description)
	item.WireTemplate(c, &d.Icon)
	wire.VarInt(c, &d.Frame)
	wire.FixedBytes(c, new(make([]byte, 3)), 3) // the flags are the last byte of four
	hasBackground := d.Background != ""
	if wire.Flags(c, &hasBackground, &d.Toast, &d.Hidden); hasBackground {
		wire.Name(c, &d.Background)
	}
	wire.Float(c, &d.X)
	wire.Float(c, &d.Y)
}
