package selftest

import (
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/workshop"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
)

type amount struct {
	item  string
	count int
}

var craftingChecks = []check{
	{"crafting", "planks in the hand", func(s *scene) {
		s.craft("air", []amount{{"oak_log", 5}}, amount{"oak_planks", 12}, amount{"oak_log", 2})
	}},
	{"crafting", "a pickaxe at a table", func(s *scene) {
		s.craft("crafting_table", []amount{{"oak_planks", 4}, {"stick", 2}}, amount{"wooden_pickaxe", 1}, amount{"oak_planks", 1}, amount{"stick", 0})
	}},
	{"crafting", "a cake that leaves its buckets", func(s *scene) {
		s.craft("crafting_table", []amount{{"milk_bucket", 3}, {"sugar", 2}, {"egg", 1}, {"wheat", 3}}, amount{"cake", 1}, amount{"bucket", 3})
	}},
	{"crafting", "glass in a furnace", (*scene).smelt},
}

func (s *scene) craft(station string, given []amount, product amount, left ...amount) {
	s.room(overworld)
	s.put(s.at(2, 0, 0), station)
	for _, a := range given {
		s.give(a.item, a.count)
	}
	s.enter(s.at(0, 0, 0), "survival")
	kind := s.item(product.item)
	s.play(func(t *bot.Task) error {
		_, err := new(workshop.Workshop).Craft(t, kind, product.count)
		return err
	})
	for _, a := range append(left, product) {
		s.expectCarried(a.item, a.count)
	}
}

func (s *scene) smelt() {
	s.room(overworld)
	s.put(s.at(2, 0, 0), "furnace")
	s.give("sand", 2)
	s.give("coal", 2)
	s.enter(s.at(0, 0, 0), "survival")
	order := workshop.Order{Input: s.item("sand"), Count: 1}
	s.play(func(t *bot.Task) error {
		_, err := new(workshop.Workshop).Smelt(t, order)
		return err
	})
	for _, item := range []string{"glass", "sand", "coal"} {
		s.expectCarried(item, 1)
	}
}

func containerChecks() (checks []check) {
	for _, c := range []struct {
		name   string
		slots  int
		blocks []string
	}{
		{"a chest", 27, []string{"chest"}},
		{"a double chest", 54, []string{"chest[facing=north,type=left]", "chest[facing=north,type=right]"}},
		{"a barrel", 27, []string{"barrel"}},
		{"a shulker box", 27, []string{"shulker_box"}},
	} {
		checks = append(checks, check{"containers", c.name, func(s *scene) { s.store(c.slots, c.blocks) }})
	}
	return checks
}

// store moves counts that split stacks, into a container and partly out again.
func (s *scene) store(slots int, blocks []string) {
	const given, put, taken = 100, 75, 30
	s.room(overworld)
	var places []geom.Pos
	for i, block := range blocks {
		places = append(places, s.at(i, 0, 2))
		s.put(places[i], block)
	}
	s.give("cobblestone", given)
	s.enter(s.at(0, 0, 0), "survival")
	kind := s.item("cobblestone")
	s.play(func(t *bot.Task) error {
		visit, err := new(workshop.Workshop).Put(t, places[0], kind, put)
		if err == nil && len(visit.Slots) != slots {
			return differs("the window has %d slots, not %d", len(visit.Slots), slots)
		}
		return err
	})
	s.expectStored(places, put)
	s.expectCarried("cobblestone", given-put)
	s.play(func(t *bot.Task) error {
		_, err := new(workshop.Workshop).Take(t, places[0], kind, taken)
		return err
	})
	s.expectStored(places, put-taken)
	s.expectCarried("cobblestone", given-put+taken)
}

func (s *scene) expectStored(places []geom.Pos, want int) {
	s.expect(func() error {
		total := 0
		for _, pos := range places {
			n, err := countItems(s.ask("data get block %v Items", pos))
			if total += n; err != nil {
				return err
			}
		}
		if total != want {
			return differs("the container should hold %d items, and the server counts %d", want, total)
		}
		return nil
	})
}

// countItems reads the output of `data get block POS Items`.
func countItems(output string) (total int, err error) {
	if strings.HasPrefix(output, "Found no elements") { // an empty shulker box saves no list
		return 0, nil
	}
	_, printed, _ := strings.Cut(output, "block data: ")
	value, err := nbt.Parse(printed)
	stacks, isList := nbt.AsList(value)
	if err != nil || !isList {
		return 0, differs("asked what a container holds, the server says %.200q", output)
	}
	for _, entry := range stacks {
		// The key lost its capital with item components, and may be left out for one item.
		stack, _ := entry.(nbt.Compound)
		total += max(stack.Int("Count"), stack.Int("count"), 1)
	}
	return total, nil
}
