package console

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/server/practice"
)

func (c *Console) teleportCommands() []*node {
	one := command.Entity(c.game)
	teleport := word("teleport",
		argument("location", command.Point()).Runs(teleportToPoint),
		argument("destination", one).Runs(teleportToEntity),
		argument("targets", command.Entities(c.game),
			argument("location", command.Point(),
				argument("rotation", command.Rotation()).Runs(teleportToPoint),
				word("facing",
					word("entity", argument("facingEntity", one).Runs(teleportToPoint)),
					argument("facingLocation", command.Point()).Runs(teleportToPoint),
				),
			).Runs(teleportToPoint),
			argument("destination", one).Runs(teleportToEntity),
		),
	).Requires(gameMaster)
	return []*node{teleport, word("tp").Redirects(teleport, nil).Requires(gameMaster)}
}

func teleportToEntity(s source, args arguments) error {
	targets, err := s.entities(args, "targets")
	if err != nil {
		return err
	}
	found, err := s.entities(args, "destination")
	if err != nil {
		return err
	}
	destination := found[0]
	for _, e := range targets {
		move(e, destination.Dimension(), destination.Pos(), destination.Rotation())
	}
	ending, subject := counted(targets)
	s.announce("commands.teleport.success.entity"+ending, subject, destination.DisplayName())
	return nil
}

func teleportToPoint(s source, args arguments) error {
	targets, err := s.entities(args, "targets")
	if err != nil {
		return err
	}
	to := s.point(args, "location")
	view, err := s.viewAfterTeleport(args, to)
	if err != nil {
		return err
	}
	if !withinBounds(to) || view != nil && !geom.V(float64(view.Yaw), float64(view.Pitch), 0).Finite() {
		return command.Fail("commands.teleport.invalidPosition")
	}
	for _, e := range targets {
		move(e, s.dim, to, *cmp.Or(view, new(e.Rotation())))
	}
	ending, subject := counted(targets)
	s.announce("commands.teleport.success.location"+ending, subject, s.decimal(to.X), s.decimal(to.Y), s.decimal(to.Z))
	return nil
}

// viewAfterTeleport returns nil if the command leaves each target's view as it is.
func (s source) viewAfterTeleport(args arguments, to geom.Vec) (*geom.Rotation, error) {
	switch {
	case args["rotation"] != nil:
		return new(command.Get[command.Angles](args, "rotation").Resolve(s.view)), nil
	case args["facingLocation"] != nil:
		return new(geom.LookAt(to, s.point(args, "facingLocation"))), nil
	case args["facingEntity"] != nil:
		found, err := s.entities(args, "facingEntity")
		if err != nil {
			return nil, err
		}
		return new(geom.LookAt(to, found[0].Pos())), nil
	}
	return nil, nil
}

func move(e *practice.Entity, dim *practice.Dimension, to geom.Vec, view geom.Rotation) {
	view = geom.Rotation{Yaw: geom.WrapDegrees(view.Yaw), Pitch: min(max(geom.WrapDegrees(view.Pitch), -90), 90)}
	if p := e.Player(); p != nil {
		p.TeleportTo(dim, to, view)
	} else {
		e.MoveTo(dim, to, view)
	}
}

func (s source) decimal(n float64) string {
	if s.game.Commands().FixedDecimals {
		return strconv.FormatFloat(n, 'f', 6, 64)
	}
	return strings.TrimSuffix(nbt.Format(nbt.Double(n)), "d") // as Java writes a double
}
