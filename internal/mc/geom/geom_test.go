package geom

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestNegativeCoordinatesRoundDown(t *testing.T) {
	block := V(-0.1, -64, -16.5).Block()
	if block != P(-1, -64, -17) || block.Chunk() != (ChunkPos{-1, -2}) {
		t.Errorf("got block %v in chunk %v", block, block.Chunk())
	}
}

func TestYawFollowsTheCompass(t *testing.T) {
	for face, yaw := range map[Face]float32{South: 0, West: 90, North: 180, East: -90} {
		got := LookAt(Vec{}, face.Normal().Corner())
		if WrapDegrees(got.Yaw-yaw) != 0 || got.Facing() != face {
			t.Errorf("looking %v gives yaw %v, facing %v", face, got.Yaw, got.Facing())
		}
	}
	if pitch := LookAt(Vec{}, V(0, -1, 0)).Pitch; pitch != 90 {
		t.Errorf("looking down gives pitch %v", pitch)
	}
}

func TestFacesTurnClockwise(t *testing.T) {
	for i, face := range Compass {
		if got := face.Clockwise(); got != Compass[(i+1)%4] || got.Clockwise() != face.Opposite() {
			t.Errorf("%v turns to %v", face, got)
		}
	}
}

func TestOnlyRealNumbersAreFinite(t *testing.T) {
	if !V(1e300, 0, -1).Finite() || V(math.NaN(), 0, 0).Finite() || V(0, 0, math.Inf(-1)).Finite() {
		t.Error("Finite misjudges a vector")
	}
}

func TestLookingAtABlockHitsItsNearSide(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		coordinate := rapid.Float64Range(-20, 20)
		eye := V(coordinate.Draw(t, "x"), coordinate.Draw(t, "y"), coordinate.Draw(t, "z"))
		box := P(3, -2, 1).Box()
		if box.Nearest(eye).Dist(eye) < 0.01 {
			t.Skip("the eye is inside the block")
		}
		direction := LookAt(eye, box.Center()).Direction()
		distance, face, ok := box.Hit(eye, direction)
		outwards := eye.Add(direction.Scale(distance)).Sub(box.Center()).Dot(face.Normal().Corner())
		if !ok || math.Abs(outwards-0.5) > 1e-9 || direction.Dot(face.Normal().Corner()) >= 0 {
			t.Fatalf("hit %v at %v on %v", ok, distance, face)
		}
		if _, _, ok := box.Hit(eye, direction.Scale(-1)); ok {
			t.Fatal("a ray that points away hits")
		}
	})
}
