package skill

import (
	"cmp"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
)

// spot is a point on a face of a block.
type spot struct {
	pos   geom.Pos
	face  geom.Face
	point geom.Vec
}

// InReach reports whether some part of a block can be seen and touched from where the body is.
func InReach(b *bot.Bot, pos geom.Pos) bool {
	_, ok := findSpot(b, pos)
	return ok
}

// sight returns where to click a block, or why that cannot be done from here.
func sight(b *bot.Bot, pos geom.Pos) (spot, error) {
	if s, ok := findSpot(b, pos); ok {
		return s, nil
	}
	eye, what := b.Body.Eye(), b.BlockAt(pos).Name
	distance := eye.Dist(pos.Box().Nearest(eye))
	hit, hidden := obstacle(b, pos, pos.Center())
	if distance > b.Self.BlockReach() || !hidden {
		return spot{}, fault.New(bot.OutOfReach, "the %s at %v is %.1f blocks away, and the arm reaches %.1f", what, pos, distance, b.Self.BlockReach()).
			WithHint("go nearer")
	}
	return spot{}, fault.New(bot.OutOfReach, "the %s at %v is hidden behind the %s at %v", what, pos, b.BlockAt(hit).Name, hit).
		WithHint("go round, or dig that first")
}

// findSpot tries the block's own shape and then its whole cell, which stands in for the outline of a
// block without collision.
func findSpot(b *bot.Bot, pos geom.Pos) (spot, bool) {
	eye := b.Body.Eye()
	if eye.Block() == pos {
		return spot{pos, geom.Up, pos.Center()}, true
	}
	for _, box := range b.Game.Blocks().Shape(b.World.State(pos)) {
		box = box.Move(pos.Corner())
		box.Max.Y = min(box.Max.Y, float64(pos.Y+1)) // a fence is clicked no higher than its cell
		if s, ok := spotOnBox(b, pos, box); ok {
			return s, true
		}
	}
	return spotOnBox(b, pos, pos.Box())
}

// offCenter are the places tried on each face, in shares of the box's size.
var offCenter = [...]geom.Vec{{}, {X: 0.4, Y: 0.4, Z: 0.4}, {X: -0.4, Y: 0.4, Z: -0.4}, {X: 0.4, Y: -0.4, Z: -0.4}, {X: -0.4, Y: -0.4, Z: 0.4}}

func spotOnBox(b *bot.Bot, pos geom.Pos, box geom.Box) (spot, bool) {
	eye, center, size := b.Body.Eye(), box.Center(), box.Max.Sub(box.Min)
	try := func(share geom.Vec) (spot, bool) {
		ray := center.Add(geom.V(share.X*size.X, share.Y*size.Y, share.Z*size.Z)).Sub(eye)
		length, face, ok := box.Hit(eye, ray)
		s := spot{pos, face, eye.Add(ray.Scale(length))}
		return s, ok && visible(b, s)
	}
	for _, off := range offCenter {
		for _, face := range facesToward(eye.Sub(center)) {
			normal := face.Normal().Corner()
			if s, ok := try(off.Add(normal.Scale(0.49 - off.Dot(normal)))); ok {
				return s, true
			}
		}
	}
	return try(geom.Vec{})
}

// facesToward returns the three faces on the side of a direction, the one most square to it first.
func facesToward(direction geom.Vec) []geom.Face {
	faces := geom.Faces
	slices.SortStableFunc(faces[:], func(a, b geom.Face) int {
		return cmp.Compare(direction.Dot(b.Normal().Corner()), direction.Dot(a.Normal().Corner()))
	})
	return faces[:3]
}

func visible(b *bot.Bot, s spot) bool {
	if b.Body.Eye().Dist(s.point) > b.Self.BlockReach() {
		return false
	}
	_, hidden := obstacle(b, s.pos, s.point)
	return !hidden
}

// obstacle returns the other block, if any, that stands between the eyes and a point of a block.
func obstacle(b *bot.Bot, pos geom.Pos, point geom.Vec) (geom.Pos, bool) {
	const grazing = 1e-6
	eye := b.Body.Eye()
	hit, found := b.World.Raycast(eye, point.Sub(eye), eye.Dist(point)-grazing, b.Game.Blocks().Shape)
	return hit.Pos, found && hit.Pos != pos
}
