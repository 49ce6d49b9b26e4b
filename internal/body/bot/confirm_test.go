package bot_test

import (
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

func TestADigIsConfirmedByItsChangeOrItsDropAlone(t *testing.T) {
	game, target := data.Latest(), geom.P(1, 4, 0)
	drop := func(at geom.Pos) proto.Packet {
		return &proto.SpawnEntity{Entity: 50, Type: game.Entities().Named("item"), Placement: proto.Placement{Pos: at.Center()}}
	}
	for name, row := range map[string]struct {
		answer proto.Packet
		dug    bool
	}{
		"a late change":      {&proto.BlockChange{Pos: target}, true},
		"a drop":             {drop(target), true},
		"an item beside it":  {drop(target.Up()), false},
		"an acknowledgement": {&proto.KeepAlive{}, false},
	} {
		t.Run(name, func(t *testing.T) {
			p := playing(t, game)
			job := p.bot.Start("dig", func(t *bot.Task) error {
				_, err := skill.Dig(t, target, skill.DigOptions{})
				return err
			})
			p.step(25)
			p.send(&proto.BlockAck{Sequence: heard[*proto.Dig](p)[1].Sequence})
			p.step(10)
			p.send(row.answer)
			if err := p.finish(job); !row.dug {
				wantFailure(t, err, skill.Unconfirmed, "grass_block at 1 4 0")
			} else if err != nil {
				t.Error(err)
			}
			if gone := p.bot.BlockAt(target).Name == "air"; gone != row.dug {
				t.Errorf("the bot has %s there", p.bot.BlockAt(target).Name)
			}
		})
	}
}
