package player

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/build"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/schematic"
	"github.com/golem/golem/internal/mind/tool"
)

const (
	// undoDepth is how many builds can be taken back.
	undoDepth = 8
	// shownUnknown is how many of a schematic's unknown blocks are named.
	shownUnknown = 8
)

var buildAction = newAction(tool.Spec{
	Name: "mc_build", Destructive: true,
	Description: "Build a box of name (x1..z2), a list of blocks or a schematic from what you carry, clearing land in the way. " +
		`A name may have a state, as in oak_stairs[facing=east], or be air. schematic "hut" is a 5x5 shelter of name, sited nearby.`,
}, buildDesign)

type buildArgs struct {
	X1     *int   `json:"x1,omitempty"`
	Y1     *int   `json:"y1,omitempty"`
	Z1     *int   `json:"z1,omitempty"`
	X2     *int   `json:"x2,omitempty"`
	Y2     *int   `json:"y2,omitempty"`
	Z2     *int   `json:"z2,omitempty"`
	Name   string `json:"name,omitempty" max:"200"`
	Shape  string `json:"shape,omitempty" enum:"solid,hollow,walls"`
	Blocks []struct {
		position
		Name string `json:"name,omitempty" max:"200"`
	} `json:"blocks,omitempty" max:"4096" jsonschema:"these override the box"`
	Schematic string `json:"schematic,omitempty" max:"500" jsonschema:"workspace file, with its lowest corner at x1,y1,z1"`
	Turns     int    `json:"turns,omitempty" min:"0" max:"3" jsonschema:"of the schematic, clockwise"`
	Replace   bool   `json:"replace,omitempty" jsonschema:"also dig out built blocks"`
	MayDig    bool   `json:"mayDig,omitempty" jsonschema:"on the way there"`
	Preview   bool   `json:"preview,omitempty" jsonschema:"only list the materials"`
	Undo      bool   `json:"undo,omitempty" jsonschema:"take back the last build"`
}

func (a buildArgs) corners() (first, second position) {
	return position{a.X1, a.Y1, a.Z1}, position{a.X2, a.Y2, a.Z2}
}

func (a buildArgs) options() build.Options {
	return build.Options{Replace: a.Replace, Approach: travel.Options{MayDig: a.MayDig, MayPlace: a.MayDig}}
}

// pastBuild is what one build changed.
type pastBuild struct {
	dimension string
	changes   []bot.Change
}

// skipped is the blocks of a schematic that this version lacks.
type skipped struct {
	Unknown []string `json:"unknownBlocksLeftOut,omitempty"`
}

func buildDesign(b *Body, args buildArgs) (deed, error) {
	first, second := args.corners()
	switch {
	case args.Undo && (first.given() || second.given() || args.Blocks != nil || args.Schematic != ""):
		return refuse(fault.New(fault.BadArgument, "undo takes back the last build, wherever that was").WithHint("give undo alone"))
	case args.Undo:
		return undoBuild(b, args)
	case args.Schematic == "hut":
		return buildHut(b, args)
	}
	design, left, err := args.design(b)
	if err != nil {
		return refuse(err)
	}
	preview, err := build.Survey(b.Bot, design, args.options())
	if err != nil {
		return refuse(err)
	}
	if args.Preview {
		return answer(tool.Result{Text: previewText(preview), Data: tool.Merged{preview, left}, Untrusted: left.Unknown != nil})
	}
	return asJob(func(t *bot.Task) (tool.Result, error) {
		result, err := b.runBuild(t, design, args.options())
		return tool.Result{Text: builtText(result), Data: tool.Merged{result, left}, Untrusted: left.Unknown != nil}, err
	})
}

func (a buildArgs) design(b *Body) (design *build.Design, left skipped, err error) {
	design = build.NewDesign(b.Game)
	switch first, second := a.corners(); {
	case a.Schematic != "":
		left, err = a.paste(b, design)
	case first.given() || second.given():
		err = a.box(design)
	case a.Blocks == nil:
		err = fault.New(fault.BadArgument, "there is nothing to build").WithHint("give x1, y1, z1, x2, y2, z2 and name, or blocks, or schematic")
	}
	if err != nil {
		return nil, left, err
	}
	for i, block := range a.Blocks {
		pos, err := block.pos()
		if err == nil {
			err = design.Fill(pos, pos, cmp.Or(block.Name, a.Name), build.Solid)
		}
		if err != nil {
			return nil, left, fmt.Errorf("block %d of the list: %w", i+1, err)
		}
	}
	return design, left, nil
}

func (a buildArgs) box(design *build.Design) error {
	first, second := a.corners()
	if !second.given() {
		second = first
	}
	if a.Name == "" || slices.Contains([]*int{first.X, first.Y, first.Z, second.X, second.Y, second.Z}, nil) {
		return fault.New(fault.BadArgument, "a box needs all of x1, y1, z1, x2, y2, z2 and name").WithHint("the ground is at y-1, so a wall starts at the y of your feet")
	}
	from, fromErr := first.pos()
	to, toErr := second.pos()
	if err := cmp.Or(fromErr, toErr); err != nil {
		return err
	}
	return design.Fill(from, to, a.Name, cmp.Or(build.Shape(a.Shape), build.Solid))
}

func (a buildArgs) paste(b *Body, design *build.Design) (skipped, error) {
	first, _ := a.corners()
	if first.X == nil || first.Y == nil || first.Z == nil {
		return skipped{}, fault.New(fault.BadArgument, "a schematic needs x1, y1 and z1 for its lowest north-west corner").
			WithHint(`a schematic is a file in the workspace; for a small house, give schematic "hut"`)
	}
	corner, err := first.pos()
	if err != nil {
		return skipped{}, err
	}
	file, err := b.Memory().ReadSource(a.Schematic)
	if err != nil {
		return skipped{}, err
	}
	saved, err := schematic.Read(b.Game, bytes.NewReader(file))
	if err != nil {
		return skipped{}, err
	}
	design.Paste(saved, corner, a.Turns)
	return skipped{saved.Unknown[:min(len(saved.Unknown), shownUnknown)]}, nil
}

// runBuild builds, and remembers the changes for an undo.
func (b *Body) runBuild(t *bot.Task, design *build.Design, options build.Options) (build.Result, error) {
	dimension := t.Dimension
	result, err := build.Run(t, design, options)
	if len(result.Changes) > 0 {
		b.builds = append(b.builds[max(0, len(b.builds)+1-undoDepth):], &pastBuild{dimension, result.Changes})
	}
	return result, err
}

func undoBuild(b *Body, args buildArgs) (deed, error) {
	if len(b.builds) == 0 {
		return refuse(fault.New(fault.NotFound, "there is no build to take back since you joined").WithHint("to clear a box, build it of air with replace"))
	}
	last := b.builds[len(b.builds)-1]
	if last.dimension != b.Dimension {
		return refuse(fault.New(fault.NotFound, "the last build was in %s, and you are in %s", last.dimension, b.Dimension))
	}
	if args.Preview {
		preview, err := build.Survey(b.Bot, build.Reverse(b.Game, last.changes), args.options())
		return deed{answer: tool.Result{Text: previewText(preview), Data: preview}}, err
	}
	return asJob(func(t *bot.Task) (tool.Result, error) {
		// A build that this job has just replaced has added itself by now.
		last := b.builds[len(b.builds)-1]
		result, err := build.Run(t, build.Reverse(t.Game, last.changes), args.options())
		// An undo that got somewhere can be carried on. One that cannot does not hide the builds before it.
		if last.changes = slices.Concat(last.changes, result.Changes); err == nil || len(result.Changes) == 0 && fault.Is(err, build.Incomplete) {
			b.builds = b.builds[:len(b.builds)-1]
		}
		return tool.Result{Text: fmt.Sprintf("Took back the last build: %d blocks removed and %d put back.", result.Cleared, result.Placed), Data: result}, err
	})
}

func previewText(p build.Preview) string {
	if len(p.Short) > 0 {
		return "Nothing was done. You would need " + build.Amounts(p.Short) + " more."
	}
	return "Nothing was done. You have the materials."
}

func builtText(r build.Result) string {
	return fmt.Sprintf("The world matches the design: %d blocks placed and %d cleared.", r.Placed, r.Cleared)
}
