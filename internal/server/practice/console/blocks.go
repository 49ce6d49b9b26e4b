package console

import (
	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// maxFill is the game's limit on the volume of one fill.
const maxFill = 32768

// manner is the word that may end a setblock or a fill.
type manner string

const (
	replace manner = "replace"
	destroy manner = "destroy"
	keep    manner = "keep"
	hollow  manner = "hollow"
	outline manner = "outline"
)

func (c *Console) blockCommands() []*node {
	block := func(run func(manner) handler, manners ...manner) *node {
		n := argument("block", command.BlockState(c.game)).Runs(run(replace))
		for _, m := range manners {
			n.Children = append(n.Children, word(string(m)).Runs(run(m)))
		}
		return n
	}
	filling := block(fill, destroy, keep, hollow, outline)
	filling.Children = append(filling.Children,
		word(string(replace), argument("filter", command.BlockPredicate(c.game)).Runs(fill(replace))).Runs(fill(replace)))
	return []*node{
		word("setblock", argument("pos", command.BlockPos(), block(setBlock, destroy, keep, replace))).Requires(gameMaster),
		word("fill", argument("from", command.BlockPos(), argument("to", command.BlockPos(), filling))).Requires(gameMaster),
	}
}

func setBlock(how manner) handler {
	return func(s source, args arguments) error {
		pos, err := s.block(args, "pos")
		if err != nil {
			return err
		}
		if !s.put(pos, command.Get[command.Block](args, "block"), how) {
			return command.Fail("commands.setblock.failed")
		}
		s.announce("commands.setblock.success", pos.X, pos.Y, pos.Z)
		return nil
	}
}

// put reports whether it changed the block. Only destroy drops what a container held.
func (s source) put(pos geom.Pos, block command.Block, how manner) bool {
	if how == keep && !s.game.Blocks().Is(s.dim.State(pos), data.Air) {
		return false
	}
	broken := how == destroy && s.dim.Break(pos)
	replaced := s.dim.Replace(pos, block.State)
	merged := block.Data != nil && s.dim.MergeBlockData(pos, block.Data)
	return broken || replaced || merged
}

func fill(how manner) handler {
	return func(s source, args arguments) error {
		from, err := s.block(args, "from")
		if err != nil {
			return err
		}
		to, err := s.block(args, "to")
		if err != nil {
			return err
		}
		low := geom.P(min(from.X, to.X), min(from.Y, to.Y), min(from.Z, to.Z))
		high := geom.P(max(from.X, to.X), max(from.Y, to.Y), max(from.Z, to.Z))
		size := high.Sub(low).Offset(1, 1, 1)
		if volume := size.X * size.Y * size.Z; volume > maxFill {
			return command.Fail("commands.fill.toobig", maxFill, volume)
		}
		filter, filtered := args["filter"].(command.Block)
		changed := 0
		for i := range size.X * size.Y * size.Z {
			pos, block := low.Offset(i%size.X, i/size.X%size.Y, i/size.X/size.Y), command.Get[command.Block](args, "block")
			inner := low.X < pos.X && pos.X < high.X && low.Y < pos.Y && pos.Y < high.Y && low.Z < pos.Z && pos.Z < high.Z
			if inner && how == hollow {
				block = command.Block{State: data.AirState}
			}
			if inner && how == outline || filtered && !filter.Matches(s.game.Blocks(), s.dim.State(pos), s.dim.BlockData(pos)) {
				continue
			}
			if s.put(pos, block, how) {
				changed++
			}
		}
		if changed == 0 {
			return command.Fail("commands.fill.failed")
		}
		s.announce("commands.fill.success", changed)
		return nil
	}
}
