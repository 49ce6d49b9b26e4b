package console

import (
	"cmp"

	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/server/practice"
)

func (c *Console) entityCommands(root *node) []*node {
	targets := func() *node { return argument("targets", command.Entities(c.game)) }
	execute := word("execute").Requires(gameMaster)
	execute.Children = []*node{
		word("run").Redirects(root, nil),
		word("as", targets().Redirects(execute, forEachTarget(source.as))),
		word("at", targets().Redirects(execute, forEachTarget(source.at))),
		word("in", argument("dimension", command.Dimension()).Shifts(execute, inDimension)),
		c.condition(execute, "if", true),
		c.condition(execute, "unless", false),
	}
	return []*node{
		execute,
		word("kill", targets().Runs(kill)).Runs(kill).Requires(gameMaster),
		word("summon", argument("entity", command.EntityKind(c.game), argument("pos", command.Point(),
			argument("nbt", command.Compound()).Runs(summon),
		).Runs(summon)).Runs(summon)).Requires(gameMaster),
	}
}

// condition lets a command go on if a block is, or is not, of a kind. At the command's end it says which.
func (c *Console) condition(execute *node, name string, wanted bool) *node {
	passing := func(s source, args arguments) ([]source, error) {
		pos, err := s.block(args, "pos")
		if err != nil || command.Get[command.Block](args, "block").Matches(s.game.Blocks(), s.dim.State(pos), s.dim.BlockData(pos)) != wanted {
			return nil, err
		}
		return []source{s}, nil
	}
	tell := func(s source, args arguments) error {
		passed, err := passing(s, args)
		if passed == nil {
			return cmp.Or(err, command.Fail("commands.execute.conditional.fail"))
		}
		s.answer("commands.execute.conditional.pass")
		return nil
	}
	block := argument("block", command.BlockPredicate(c.game)).Redirects(execute, passing).Runs(tell)
	return word(name, word("block", argument("pos", command.BlockPos(), block)))
}

func forEachTarget(shift func(source, *practice.Entity) source) func(source, arguments) ([]source, error) {
	return func(s source, args arguments) (sources []source, _ error) {
		for _, e := range s.choose(command.Get[*command.Selector](args, "targets")) {
			sources = append(sources, shift(s, e))
		}
		return sources, nil
	}
}

// inDimension scales the position as a portal does.
func inDimension(s source, args arguments) source {
	from := s.dim
	for _, d := range s.server.Dimensions() {
		if d.Name() == command.Get[string](args, "dimension") {
			s.dim = d
		}
	}
	s.pos = from.Across(s.dim, s.pos)
	return s
}

func kill(s source, args arguments) error {
	targets, err := s.entities(args, "targets")
	if err != nil {
		return err
	}
	ending, subject := counted(targets)
	for _, e := range targets {
		e.Kill()
	}
	s.announce("commands.kill.success"+ending, subject)
	return nil
}

func summon(s source, args arguments) error {
	pos := s.point(args, "pos")
	if !withinBounds(pos) {
		return command.Fail("commands.summon.invalidPosition")
	}
	e, err := s.dim.Summon(command.Get[*data.Entity](args, "entity").Name, pos)
	if err != nil {
		return command.Fail("commands.summon.failed")
	}
	if given := command.Get[nbt.Compound](args, "nbt"); given != nil {
		// The command's own position wins.
		if err := e.MergeData(nbt.Merge(given, nbt.Compound{"Pos": e.Data()["Pos"]})); err != nil {
			e.Discard()
			return command.Fail("commands.summon.failed")
		}
	}
	s.announce("commands.summon.success", e.DisplayName())
	return nil
}
