package selftest

import (
	"cmp"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/build"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/body/travel/course"
)

func diggingChecks() (checks []check) {
	for _, c := range []struct{ block, tool, drop string }{
		{"torch", "", "torch"},
		{"dirt", "", "dirt"},
		{"oak_log", "wooden_axe", "oak_log"},
		{"stone", "wooden_pickaxe", "cobblestone"},
		{"diamond_ore", "iron_pickaxe", "diamond"},
		{"obsidian", "diamond_pickaxe", "obsidian"},
	} {
		checks = append(checks, check{"digging", c.block + " with " + cmp.Or(c.tool, "the hand"), func(s *scene) { s.dig(c.block, c.tool, c.drop) }})
	}
	return checks
}

func (s *scene) dig(block, tool, drop string) {
	s.room(overworld)
	pos := s.at(2, 0, 0)
	if s.put(pos, block); tool != "" {
		s.give(tool, 1)
	}
	s.enter(s.at(-4, 0, 0), "survival")
	s.play(func(t *bot.Task) error {
		_, err := gather.Dig(t, pos, gather.Options{Dig: skill.DigOptions{Harvest: true}})
		if err == nil {
			err = t.Wait(settleTicks)
		}
		if err == nil {
			_, err = gather.Collect(t, pos.Center(), course.Reach, nil, travel.Options{})
		}
		return err
	})
	s.expectBlock(pos, "air")
	s.expectCarried(drop, 1)
}

var buildingChecks = []check{
	{"building", "blocks that face a way", (*scene).buildFacing},
	{"building", "a wall above reach", (*scene).buildWall},
	{"building", "a bucket of water", (*scene).pourWater},
}

// build has the bot build some boxes, and the server vouch for each of their blocks.
func (s *scene) build(fills ...course.Fill) {
	s.enter(s.at(0, 0, 3), "survival")
	s.play(func(t *bot.Task) error {
		design := build.NewDesign(t.Game)
		for _, f := range fills {
			if err := design.Fill(f.From, f.To, f.Block, build.Solid); err != nil {
				return err
			}
		}
		_, err := build.Run(t, design, build.Options{})
		return err
	})
	for _, f := range fills {
		for pos := range (Area{From: f.From, To: f.To}).cells() {
			s.expectBlock(pos, f.Block)
		}
	}
}

func (s *scene) buildFacing() {
	s.room(overworld)
	s.fill(s.at(-5, 0, -1), s.at(5, 1, -1), "stone")
	var fills []course.Fill
	for i, c := range []struct{ item, block string }{
		{"oak_stairs", "oak_stairs[facing=east,half=bottom]"},
		{"stone_stairs", "stone_stairs[facing=north,half=top]"},
		{"oak_slab", "oak_slab[type=top]"},
		{"oak_log", "oak_log[axis=z]"},
		{"torch", "wall_torch[facing=south]"},
		{"oak_door", "oak_door[facing=north,half=lower]"},
	} {
		pos := s.at(2*i-5, 0, 0)
		s.give(c.item, 1)
		fills = append(fills, course.Fill{From: pos, To: pos, Block: c.block})
	}
	s.build(fills...)
	s.expectBlock(s.at(5, 1, 0), "oak_door[half=upper]")
}

// buildWall takes scaffolding, which must come down again.
func (s *scene) buildWall() {
	const width, height, spare = 2, 8, 3
	s.room(overworld)
	s.give("bricks", width*height+spare)
	s.give("dirt", 16)
	s.build(course.Fill{From: s.at(0, 0, 0), To: s.at(width-1, height-1, 0), Block: "bricks"})
	s.expectCarried("bricks", spare)
	inside := s.area().inside()
	if output := s.ask("fill %v %v air replace dirt", inside.From, inside.To); !nothingToDo.MatchString(output) {
		s.fail(differs("scaffolding was left: told to remove it, the server says %.80q", output))
	}
}

func (s *scene) pourWater() {
	s.room(overworld)
	basin := s.at(1, -1, 0)
	s.put(basin, "air")
	s.give("water_bucket", 1)
	s.enter(s.at(0, 0, 0), "survival")
	for _, step := range []struct{ bucket, leaves, becomes string }{{"water_bucket", "water[level=0]", "bucket"}, {"bucket", "air", "water_bucket"}} {
		bucket := s.item(step.bucket)
		s.play(func(t *bot.Task) error {
			_, err := skill.UseBucket(t, basin, bucket)
			return err
		})
		s.expectBlock(basin, step.leaves)
		s.expectCarried(step.becomes, 1)
	}
}
