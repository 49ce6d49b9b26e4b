package video

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strings"

	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/run/evidence"
)

const (
	bannerHeight = 76
	margin       = 14
	// newsFrames is how long a death is announced.
	newsFrames = 4 * FPS
)

var (
	glass  = color.NRGBA{10, 13, 20, 178}
	white  = color.NRGBA{244, 246, 250, 255}
	grey   = color.NRGBA{176, 186, 202, 255}
	green  = color.NRGBA{126, 217, 138, 255}
	amber  = color.NRGBA{255, 200, 87, 255}
	red    = color.NRGBA{255, 112, 104, 255}
	groove = color.NRGBA{255, 255, 255, 46}
)

// overlay draws what the evidence says over the picture.
type overlay struct {
	typesetter
	config evidence.Config
	label  string
	total  int
	// marks are the deaths and pauses, on the bar of time.
	marks []mark

	objective, action string
	acting            bool
	deaths, pauses    int
	news              string
	newsUntil         int // frame
	elapsedMS         int64
	position          geom.Vec
	dimension         string
}

type mark struct {
	frame int
	color color.NRGBA
}

func newOverlay(run *evidence.Run, script []Segment) *overlay {
	o := &overlay{typesetter: newTypesetter(), config: run.Config, label: run.Label(), total: length(script)}
	for _, e := range run.Events {
		frame, shown := FrameOf(script, e)
		switch e.Data.(type) {
		case *evidence.Death:
			if shown {
				o.marks = append(o.marks, mark{frame, red})
			}
		case *evidence.Resume:
			if shown {
				o.marks = append(o.marks, mark{frame, amber})
			}
		}
	}
	return o
}

// hear takes in an event in the frame that shows it.
func (o *overlay) hear(e evidence.Event, frame int) {
	switch d := e.Data.(type) {
	case *evidence.Plan:
		o.objective = d.Objective
	case *evidence.Choice:
		o.action, o.acting = cmp.Or(d.Description, d.ID), true
	case *evidence.Result:
		o.acting = false
	case *evidence.Death:
		o.deaths++
		o.news, o.newsUntil = fmt.Sprintf("Death %d: %s", o.deaths, d.Message), frame+newsFrames
	case *evidence.Resume:
		o.pauses++
		o.acting = false
	}
}

func (o *overlay) follow(s *state.State, elapsedMS int64) {
	o.elapsedMS, o.position, o.dimension = elapsedMS, s.Self.Pos, strings.ReplaceAll(s.Dimension, "_", " ")
}

// draw fills a sheet: the plain frame, and below it that frame's top again with the banner.
func (o *overlay) draw(sheet, picture *image.RGBA, frame int, card *Segment) {
	copy(sheet.Pix, picture.Pix)
	plain := sheet.SubImage(picture.Rect).(*image.RGBA)
	if card != nil {
		o.drawCard(plain, card)
	} else if frame < o.newsUntil {
		o.drawTag(plain, o.news, Width/2, bannerHeight+52, centre, o.body, red)
	}
	o.drawLabel(plain)
	copy(sheet.Pix[len(picture.Pix):], sheet.Pix)
	o.drawBanner(&image.RGBA{Pix: sheet.Pix[len(picture.Pix):], Stride: sheet.Stride, Rect: image.Rect(0, 0, Width, bannerHeight)}, frame)
}

// drawLabel says in both videos what no viewer may miss: where this was played, and what has interrupted it.
func (o *overlay) drawLabel(on *image.RGBA) {
	const step = 24
	y := Height - margin
	tag := func(text string, ink color.NRGBA) {
		o.drawTag(on, text, margin, y, left, o.note, ink)
		y -= step
	}
	tag(o.label, white)
	if w := o.config.World; w.Lab && w.Kind == evidence.Practice { // which a lab's label does not say
		tag("practice world", white)
	}
	if o.deaths > 0 {
		tag(fmt.Sprintf("deaths: %d", o.deaths), red)
	}
	if o.pauses > 0 {
		tag(fmt.Sprintf("pauses: %d", o.pauses), amber)
	}
}

func (o *overlay) drawTag(on *image.RGBA, text string, x, baseline int, align float64, f *face, ink color.NRGBA) {
	const padding = 6
	line := f.set(text, Width-4*margin)
	x -= int(align * float64(line.Rect.Dx()))
	fill(on, line.Rect.Add(image.Pt(x, baseline)).Inset(-padding/2).Union(image.Rect(x-padding, baseline-1, x+line.Rect.Dx()+padding, baseline)), glass)
	stamp(on, line, x, baseline, ink)
}

func (o *overlay) drawCard(on *image.RGBA, card *Segment) {
	const middle, half = Height/2 - 10, 54
	ink := white
	if card.Kind != End {
		ink = amber
	}
	fill(on, image.Rect(0, middle-half, Width, middle+half), glass)
	o.title.write(on, card.Title, Width/2, middle+2, Width-4*margin, centre, ink)
	o.body.write(on, card.Detail, Width/2, middle+32, Width-4*margin, centre, grey)
}

func (o *overlay) drawBanner(on *image.RGBA, frame int) {
	const rightWidth, widestName, gap, bar = 180, 210, 18, 3
	fill(on, on.Rect, glass)
	planner, chooser := o.config.Planner.String(), o.config.Chooser.String()
	names := max(o.strong.set(planner, widestName).Rect.Dx(), o.strong.set(chooser, widestName).Rect.Dx(), o.small.set("PLANNER", widestName).Rect.Dx())
	textX := margin + names + gap
	textWidth := Width - margin - rightWidth - gap - textX
	cell := func(row, x, width int, align float64, heading, text string, f *face, ink color.NRGBA) {
		if f == o.body && f.set(text, 2*Width).Rect.Dx() > width { // it begins beside its heading, in smaller letters
			indent := o.small.set(heading, width).Rect.Dx() + gap/2
			var first string
			f = o.note
			first, text = f.wrap(text, width-indent)
			f.write(on, first, x+indent, 16+34*row, width-indent, left, ink)
		}
		o.small.write(on, heading, x, 15+34*row, width, align, grey)
		f.write(on, text, x, 31+34*row, width, align, ink)
	}
	action := white
	if !o.acting {
		action = grey
	}
	cell(0, margin, widestName, left, "PLANNER", planner, o.strong, green)
	cell(1, margin, widestName, left, "CHOOSER", chooser, o.strong, green)
	cell(0, textX, textWidth, left, "OBJECTIVE", cmp.Or(o.objective, "…"), o.body, white)
	cell(1, textX, textWidth, left, "ACTION", cmp.Or(o.action, "…"), o.body, action)
	cell(0, Width-margin, rightWidth, right, "ELAPSED · "+evidence.Clock(o.elapsedMS), fmt.Sprintf("%d ms", o.elapsedMS), o.strong, white)
	cell(1, Width-margin, rightWidth, right, "XYZ · "+strings.ToUpper(o.dimension), fmt.Sprintf("%.1f / %.1f / %.1f", o.position.X, o.position.Y, o.position.Z), o.strong, white)

	at := func(frame int) int { return Width * (frame + 1) / o.total }
	fill(on, image.Rect(0, bannerHeight-bar, Width, bannerHeight), groove)
	fill(on, image.Rect(0, bannerHeight-bar, at(frame), bannerHeight), green)
	for _, m := range o.marks {
		fill(on, image.Rect(at(m.frame)-2, bannerHeight-2*bar, at(m.frame)+2, bannerHeight), m.color)
	}
}

func fill(on *image.RGBA, area image.Rectangle, paint color.NRGBA) {
	draw.Draw(on, area, image.NewUniform(paint), image.Point{}, draw.Over)
}
