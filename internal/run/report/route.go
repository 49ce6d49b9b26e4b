package report

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html/template"
	"image"
	"image/color"
	"image/png"
	"strings"

	"github.com/golem/golem/internal/body/chart"
	"github.com/golem/golem/internal/body/record"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/run/evidence"
)

// Distances in blocks, and limits that keep the page small however far a run goes.
const (
	surveyRadius = 80
	// surveyEvery is how far the player goes before the ground is painted again.
	surveyEvery = 24
	// leap is a move in one tick that no player makes: a teleport or a respawn.
	leap = 12
	// apart is how far from a map the player must turn up to get a new one.
	apart = 200

	mostAreas   = 12
	mostColumns = 1 << 15 // of ground, in one area
	mostPixels  = 900     // along a map's side
)

// route is where the packets show the player to have been.
type route struct {
	areas []*area
	stays []stay

	here      *area
	last      geom.Vec
	surveyed  geom.Vec
	surveyDue int // a tick, or 0
}

type stay struct {
	dimension    string
	fromMS, toMS int64
}

// area is a part of one dimension. Its points have x and z.
type area struct {
	dimension string
	bounds    image.Rectangle
	highest   int
	trails    [][]geom.Vec
	ground    map[geom.ChunkPos]*[16][16]color.RGBA
}

// follow replays as much as can be read. The checks tell of the rest.
func follow(run *evidence.Run) *route {
	r := new(route)
	for n := 1; n <= run.Last().Segment; n++ {
		joined, join := evidence.Find[*evidence.Join](run.Segment(n))
		if join == nil {
			continue
		}
		r.here = nil
		last, _ := run.Replay(n, record.Listener{Tick: func(s *state.State) {
			if s.Ticks >= joined.Tick && s.Self.Placed {
				r.step(s, joined.GameMS+evidence.Millis(s.Ticks-joined.Tick))
			}
		}})
		if r.here != nil && r.surveyDue != 0 && last.Dimension == r.here.dimension {
			r.survey(last)
		}
	}
	return r
}

func (r *route) step(s *state.State, ms int64) {
	const loadingTicks = 30
	if len(r.stays) == 0 || r.stays[len(r.stays)-1].dimension != s.Dimension {
		r.stays = append(r.stays, stay{s.Dimension, ms, ms})
	}
	r.stays[len(r.stays)-1].toMS = ms
	pos := s.Self.Pos
	if r.here == nil || r.here.dimension != s.Dimension || pos.Dist(r.last) > leap {
		if r.here = r.areaAt(s.Dimension, pos.Block(), true); r.here == nil {
			return
		}
		r.here.trails, r.surveyDue = append(r.here.trails, []geom.Vec{pos}), s.Ticks+loadingTicks
	}
	r.last = pos
	if trail := &r.here.trails[len(r.here.trails)-1]; pos.Sub((*trail)[len(*trail)-1]).Flat().Len() >= 1 {
		*trail = append(*trail, pos)
	}
	r.here.bounds = r.here.bounds.Union(cell(pos.Block()))
	if s.Ticks == r.surveyDue || r.surveyDue == 0 && pos.Sub(r.surveyed).Flat().Len() > surveyEvery {
		r.survey(s)
	}
}

func cell(pos geom.Pos) image.Rectangle { return image.Rect(pos.X, pos.Z, pos.X+1, pos.Z+1) }

func (r *route) areaAt(dimension string, pos geom.Pos, create bool) *area {
	for _, a := range r.areas {
		if a.dimension == dimension && cell(pos).In(a.bounds.Inset(-apart)) {
			return a
		}
	}
	if !create || len(r.areas) == mostAreas {
		return nil
	}
	r.areas = append(r.areas, &area{dimension: dimension, bounds: cell(pos), ground: map[geom.ChunkPos]*[16][16]color.RGBA{}})
	return r.areas[len(r.areas)-1]
}

// survey paints the ground from the sky. The Nether has a roof, and is cut a little above the route so far.
func (r *route) survey(s *state.State) {
	const headroom = 8
	feet := s.Self.Pos.Block()
	r.here.highest = max(r.here.highest, feet.Y)
	if feet.Y = r.here.highest + headroom; s.Dimension != "the_nether" {
		feet.Y = s.World.MinY() + s.World.Height()
	}
	r.surveyed, r.surveyDue = s.Self.Pos, 0
	ground := chart.Chart{World: s.World, Feet: feet, Radius: surveyRadius}.Ground()
	for z := range ground.Rect.Dy() {
		for x := range ground.Rect.Dx() {
			pos := feet.Offset(x-surveyRadius, 0, z-surveyRadius)
			column := r.here.ground[pos.Chunk()]
			if column == nil && len(r.here.ground) < mostColumns {
				column = new([16][16]color.RGBA)
				r.here.ground[pos.Chunk()] = column
			}
			if paint := ground.RGBAAt(x, z); column != nil && paint.A != 0 {
				column[pos.Z&15][pos.X&15] = paint
			}
		}
	}
}

// routeMap is an area as the page shows it, in blocks from its north-west corner.
type routeMap struct {
	Dimension string
	Corner    image.Point
	Side      int
	Ground    template.URL
	// Trails are lists of points, for polylines.
	Trails []string
	Pins   []pin
	// Ruler is the length of the bar that gives the scale.
	Ruler int
}

type pin struct {
	X, Z, Radius      float64
	Class, Text, Link string
}

func (r *route) maps(run *evidence.Run, chapters []*chapter) ([]routeMap, error) {
	maps := make([]routeMap, len(r.areas))
	of := map[*area]*routeMap{}
	for i, a := range r.areas {
		var err error
		if maps[i], err = a.draw(); err != nil {
			return nil, err
		}
		of[a] = &maps[i]
	}
	mark := func(dimension string, pos geom.Pos, size float64, class, text, link string) {
		if m := of[r.areaAt(dimension, pos, false)]; m != nil {
			m.Pins = append(m.Pins, pin{float64(pos.X-m.Corner.X) + 0.5, float64(pos.Z-m.Corner.Y) + 0.5, size * float64(m.Side) / 100, class, text, link})
		}
	}
	for _, a := range r.areas {
		mark(a.dimension, a.trails[0][0].Block(), 2.4, "start", "arrival", "")
	}
	for _, c := range chapters {
		for _, d := range c.Decisions {
			mark(d.Observation.Dimension, d.Observation.Position, 0.9, "choice", d.Title(), fmt.Sprint("#decision-", d.Number))
		}
	}
	for _, e := range run.Events {
		if death, ok := e.Data.(*evidence.Death); ok {
			mark(death.Dimension, death.Position, 2, "death", "died: "+death.Message, "")
		}
	}
	return maps, nil
}

func (a *area) draw() (routeMap, error) {
	const border = 24
	side := max(a.bounds.Dx(), a.bounds.Dy()) + 2*border
	m := routeMap{Dimension: a.dimension, Side: side, Corner: a.bounds.Min.Add(a.bounds.Max).Div(2).Sub(image.Pt(side/2, side/2)), Ruler: 10}
	for _, factor := range []int{2, 5, 10, 20, 50, 100, 1000} {
		if 10*factor <= side/3 {
			m.Ruler = 10 * factor
		}
	}
	pixels := min(side, mostPixels)
	picture := image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	for i := range pixels * pixels {
		x, z := i%pixels, i/pixels
		pos := geom.P(m.Corner.X+x*side/pixels, 0, m.Corner.Y+z*side/pixels)
		if column := a.ground[pos.Chunk()]; column != nil {
			picture.SetRGBA(x, z, column[pos.Z&15][pos.X&15])
		}
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return m, err
	}
	m.Ground = template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(encoded.Bytes()))
	for _, trail := range a.trails {
		var points strings.Builder
		for _, p := range trail {
			fmt.Fprintf(&points, "%.1f,%.1f ", p.X-float64(m.Corner.X), p.Z-float64(m.Corner.Y))
		}
		m.Trails = append(m.Trails, points.String())
	}
	return m, nil
}

// RulerShare is the ruler's length in percent of the map's.
func (m routeMap) RulerShare() float64 { return 100 * float64(m.Ruler) / float64(m.Side) }
