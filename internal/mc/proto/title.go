package proto

import (
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/wire"
)

// Title is large text in the middle of the screen, or the smaller line below it.
type Title struct {
	Text     text.Component
	Subtitle bool
}

func (p *Title) wireName(c *wire.Codec) string {
	return pick(c.Before(wire.V1_17), "title", pick(p.Subtitle, "set_title_subtitle", "set_title_text"))
}

func (p *Title) fields(c *wire.Codec, in *scope) {
	const title, subtitle, actionBar = 0, 1, 2
	action := pick(p.Subtitle || in.name == "set_title_subtitle", subtitle, title)
	if c.Before(wire.V1_17) {
		wire.VarInt(c, &action)
	}
	if action > actionBar {
		in.passOver(c)
		return
	}
	wire.Set(c, &p.Subtitle, action == subtitle)
	if wire.Text(c, &p.Text); action == actionBar {
		in.meant = &Chat{Kind: ChatActionBar, Content: p.Text}
	}
}
