package console

import (
	"slices"

	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/server/practice"
)

// horizon is the farthest that the game lets anything be from the origin, along any axis but y.
// ceiling is the same for y.
const (
	horizon = 30_000_000
	ceiling = 20_000_000
)

// choose returns those whom a selector picks, who may be none.
func (s source) choose(selector *command.Selector) []*practice.Entity {
	var candidates []*practice.Entity
	if !selector.Self {
		for _, d := range s.server.Dimensions() {
			if d == s.dim || !selector.Local() {
				candidates = append(candidates, d.Entities()...)
			}
		}
	} else if s.entity != nil {
		candidates = append(candidates, s.entity)
	}
	subjects := make([]command.Subject, len(candidates))
	for i, e := range candidates {
		subjects[i] = command.Subject{
			Name: s.server.English(e.DisplayName()), Type: e.Type().Name, UUID: e.UUID(),
			Position: e.Pos(), Box: e.Box(), Rotation: e.Rotation(), Dead: !e.Alive(), Self: e == s.entity, Data: e.Data,
		}
		if p := e.Player(); p != nil {
			subjects[i].Mode = int(p.Mode())
		}
	}
	var chosen []*practice.Entity
	for _, i := range selector.Select(subjects, s.pos, s.random) {
		chosen = append(chosen, candidates[i])
	}
	return chosen
}

// entities returns at least one entity: those of an argument or, where it was left out, the source's own.
func (s source) entities(args arguments, name string) ([]*practice.Entity, error) {
	selector := command.Get[*command.Selector](args, name)
	switch {
	case selector == nil && s.entity == nil:
		return nil, command.Fail("permissions.requires.entity")
	case selector == nil:
		return []*practice.Entity{s.entity}, nil
	}
	if chosen := s.choose(selector); len(chosen) > 0 {
		return chosen, nil
	}
	return nil, command.Fail("argument.entity.notfound.entity")
}

// players is entities for players alone.
func (s source) players(args arguments, name string) ([]*practice.Player, error) {
	chosen, _ := s.entities(args, name) // finding none is worded differently here
	var players []*practice.Player
	for _, e := range chosen {
		if p := e.Player(); p != nil {
			players = append(players, p)
		}
	}
	switch {
	case len(players) > 0:
		return players, nil
	case args[name] == nil:
		return nil, command.Fail("permissions.requires.player")
	}
	return nil, command.Fail("argument.entity.notfound.player")
}

// counted gives feedback its subject: the ending of the key, and the one target's name or else their number.
func counted[T interface{ DisplayName() text.Component }](targets []T) (ending string, subject any) {
	if len(targets) == 1 {
		return ".single", targets[0].DisplayName()
	}
	return ".multiple", len(targets)
}

// point returns an argument's position or, where it was left out, the source's own.
func (s source) point(args arguments, name string) geom.Vec {
	if at, given := args[name].(command.Coordinates); given {
		return at.Resolve(s.pos, s.view)
	}
	return s.pos
}

func withinBounds(v geom.Vec) bool {
	return max(v.X, -v.X, v.Z, -v.Z) < horizon && max(v.Y, -v.Y) < ceiling
}

// block returns an argument's block, which must be loaded.
func (s source) block(args arguments, name string) (geom.Pos, error) {
	point := s.point(args, name)
	switch {
	case !withinBounds(point) || !s.loaded(point.Block()):
		return geom.Pos{}, command.Fail("argument.pos.unloaded")
	case !s.dim.Contains(point.Block()):
		return geom.Pos{}, command.Fail("argument.pos.outofworld")
	}
	return point.Block(), nil
}

// loaded reports whether the official server would have a block's column in memory: it is within
// the view distance of a player or of the spawn. The practice world itself loads any on demand.
func (s source) loaded(pos geom.Pos) bool {
	near := func(center geom.Pos) bool {
		dx, dz := int(pos.Chunk().X-center.Chunk().X), int(pos.Chunk().Z-center.Chunk().Z)
		return max(dx, -dx, dz, -dz) <= s.server.Config().ViewDistance
	}
	return s.dim == s.server.Overworld() && near(s.server.Spawn()) ||
		slices.ContainsFunc(s.server.Players(), func(p *practice.Player) bool { return p.Dimension() == s.dim && near(p.Pos().Block()) })
}
