package console

import (
	"fmt"
	"math"
	"slices"

	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/mc/nbt"
)

// holder is an entity or a block, as the data command sees it.
type holder struct {
	// kind is "entity" or "block", as in the keys of the feedback, and names fill those texts.
	kind  string
	names []any
	data  func() nbt.Compound
	merge func(nbt.Compound) error
}

func (c *Console) dataCommands() []*node {
	ofEither := func(next func() *node, run handler) []*node {
		return []*node{
			word("entity", argument("target", command.Entity(c.game), next()).Runs(run)),
			word("block", argument("targetPos", command.BlockPos(), next()).Runs(run)),
		}
	}
	path := func() *node {
		return argument("path", command.Path(), argument("scale", command.Double()).Runs(getData)).Runs(getData)
	}
	patch := func() *node { return argument("nbt", command.Compound()).Runs(mergeData) }
	return []*node{word("data", word("get", ofEither(path, getData)...), word("merge", ofEither(patch, nil)...)).Requires(gameMaster)}
}

func (s source) holder(args arguments) (holder, error) {
	if args["targetPos"] != nil {
		return s.blockHolder(args)
	}
	found, err := s.entities(args, "target")
	if err != nil {
		return holder{}, err
	}
	e := found[0]
	return holder{kind: "entity", names: []any{e.DisplayName()}, data: e.Data, merge: func(patch nbt.Compound) error {
		if e.Player() != nil {
			return command.Fail("commands.data.entity.invalid")
		}
		return e.MergeData(patch)
	}}, nil
}

func (s source) blockHolder(args arguments) (holder, error) {
	pos, err := s.block(args, "targetPos")
	if err != nil {
		return holder{}, err
	}
	if s.dim.BlockData(pos) == nil {
		return holder{}, command.Fail("commands.data.block.invalid")
	}
	return holder{
		kind: "block", names: []any{pos.X, pos.Y, pos.Z},
		data: func() nbt.Compound { return s.dim.BlockData(pos) },
		merge: func(patch nbt.Compound) error {
			s.dim.MergeBlockData(pos, patch)
			return nil
		},
	}, nil
}

func getData(s source, args arguments) error {
	h, err := s.holder(args)
	if err != nil {
		return err
	}
	var value nbt.Value = h.data()
	path, narrowed := args["path"].(nbt.Path)
	if narrowed {
		switch found := path.Get(value); len(found) {
		case 0:
			return command.Fail("arguments.nbtpath.nothing_found", path)
		case 1:
			value = found[0]
		default:
			return command.Fail("commands.data.get.multiple")
		}
	}
	scale, scaled := args["scale"].(float64)
	if !scaled {
		s.answer("commands.data."+h.kind+".query", append(h.names, nbt.Format(value))...)
		return nil
	}
	n, numeric := nbt.AsFloat(value)
	if !numeric {
		return command.Fail("commands.data.get.invalid", path)
	}
	result := int32(min(max(math.Floor(n*scale), math.MinInt32), math.MaxInt32))
	s.answer("commands.data."+h.kind+".get", slices.Concat([]any{path}, h.names, []any{fmt.Sprintf("%.2f", scale), result})...)
	return nil
}

func mergeData(s source, args arguments) error {
	h, err := s.holder(args)
	if err != nil {
		return err
	}
	patch := command.Get[nbt.Compound](args, "nbt")
	if before := h.data(); nbt.Equal(before, nbt.Merge(before, patch)) {
		return command.Fail("commands.data.merge.failed")
	}
	if err := h.merge(patch); err != nil {
		return err
	}
	s.announce("commands.data."+h.kind+".modified", h.names...)
	return nil
}
