//go:build interop

package minestom_test

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
)

// hashed are the components whose hashes Golem computes.
var hashed = []string{
	`"damage": 7`, `"max_damage": 90`, `"max_stack_size": 3`, `"repair_cost": 300`, `"map_id": 12`, `"ominous_bottle_amplifier": 2`,
	`"unbreakable": {}`, `"glider": {}`,
	`"enchantments": {"minecraft:sharpness": 3, "minecraft:unbreaking": 1, "minecraft:looting": 2}`,
	`"stored_enchantments": {"minecraft:mending": 1}`,
	`"custom_name": "Sting 剑"`, `"custom_name": {"text": "Sting", "color": "gold", "italic": false}`,
	`"item_name": "Key"`,
	`"custom_data": {"owner": "Alex", "nested": {"list": ["a", "b"]}}`,
	`"damage": 3, "enchantments": {"minecraft:efficiency": 5}, "!minecraft:rarity": {}`,
}

// others are components that no item has by default, or only in an empty form.
var others = []string{
	`"lore": ["one", {"text": "two", "bold": true}]`,
	`"potion_contents": {"potion": "minecraft:swiftness", "custom_color": 255, "custom_effects": [{"id": "minecraft:luck", "duration": 40}]}`,
	`"container": [{"id": "minecraft:bow", "count": 1, "components": {"minecraft:damage": 4}}]`,
	`"bundle_contents": [{"id": "minecraft:dirt", "count": 5}]`,
	`"charged_projectiles": [{"id": "minecraft:arrow", "count": 1}]`,
	`"trim": {"material": "minecraft:gold", "pattern": "minecraft:coast"}`,
	`"dyed_color": 1193046`, `"base_color": "red"`, `"enchantment_glint_override": true`,
	`"banner_patterns": [{"pattern": "minecraft:creeper", "color": "lime"}]`,
	`"fireworks": {"flight_duration": 2, "explosions": [{"shape": "star", "colors": [255], "has_trail": true}]}`,
	`"firework_explosion": {"shape": "burst", "fade_colors": [7]}`,
	`"writable_book_content": {"pages": [{"raw": "draft"}]}`,
	`"written_book_content": {"title": {"raw": "Notes"}, "author": "Alex", "pages": [{"raw": "first"}, {"raw": "second", "filtered": "2nd"}]}`,
	`"profile": {"name": "Alex"}`,
	`"lodestone_tracker": {"target": {"dimension": "minecraft:overworld", "pos": [1, -2, 3]}}`,
	`"block_state": {"facing": "north"}`,
	`"custom_model_data": {"floats": [1.5], "strings": ["a"]}`,
	`"can_break": {"blocks": "minecraft:stone"}`,
	`"tooltip_display": {"hidden_components": ["minecraft:lore"]}`,
	`"suspicious_stew_effects": [{"id": "minecraft:luck", "duration": 40}]`,
	`"pot_decorations": ["minecraft:brick", "minecraft:angler_pottery_sherd", "minecraft:brick", "minecraft:brick"]`,
	`"note_block_sound": "minecraft:block.bell.use"`, `"tooltip_style": "minecraft:plain"`,
	`"axolotl/variant": "blue"`, `"wolf/variant": "minecraft:pale"`, `"painting/variant": "minecraft:kebab"`,
}

// miswritten are the components that a release of Minestom writes in a form that the game does not.
var miswritten = map[string][]string{
	// A song is sent by its number in the registry, where the game adds one.
	"1.21.3": {"jukebox_playable"},
	"1.21.4": {"jukebox_playable"},
	// The sounds of the one lack the flag of an optional, and the other that of a holder or key. minecraft-data has both flags.
	"1.21.8": {"blocks_attacks", "chicken/variant"},
	// This also leaves the flag of a holder or key out of a record's song, which the release for 1.21.8 has.
	"1.21.5": {"blocks_attacks", "chicken/variant", "jukebox_playable"},
	// Both lack the flag of a holder or key, which minecraft-data and ViaVersion have.
	"1.21.11": {"chicken/variant", "damage_type"},
	// These are still in their form of 1.21.11: a holder or key, and the name of a tag. azalea reads them as Golem does.
	"26.1": {"jukebox_playable", "provides_banner_patterns"},
}

// sticks gives each its components, with the full names that Minestom wants.
func (s session) sticks(components []string) (stacks []stack) {
	for _, members := range components {
		var short map[string]json.RawMessage
		if err := json.Unmarshal([]byte("{"+members+"}"), &short); err != nil {
			s.Fatal(err)
		}
		full := map[string]json.RawMessage{}
		for name, value := range short {
			if !strings.Contains(name, ":") {
				name = "minecraft:" + name
			}
			full[name] = value
		}
		encoded, _ := json.Marshal(full)
		stacks = append(stacks, stack{"stick", 1, encoded})
	}
	return stacks
}

func inSlots(first int, stacks []stack) map[int]stack {
	slots := map[int]stack{}
	for i, stack := range stacks {
		slots[first+i] = stack
	}
	return slots
}

func hashesAlike(s session) {
	s.reset(setup{Inventory: inSlots(window.MainStart, s.sticks(hashed))})
	s.do(func(t *bot.Task) error {
		p := inventory.NewPlan(t)
		for i := range hashed {
			p.Move(window.MainStart+i, window.OffhandSlot-1-i, 1)
		}
		return p.Commit(t)
	})
	server := s.truth()
	s.expectCount("the far end", server.Inventory[window.OffhandSlot-len(hashed):], "stick", len(hashed))
	for _, click := range server.Mispredicted {
		s.Errorf("wrong hash: %s", click)
	}
}

// echoesComponents has the bot read stacks, and copy them to other slots as a creative player.
func echoesComponents(s session) {
	var samples []stack
	if err := s.server.Try("samples", nil, &samples); err != nil || len(samples) < 50 {
		s.Fatalf("got %d samples: %v", len(samples), err)
	}
	samples = slices.DeleteFunc(samples, func(sample stack) bool {
		return slices.ContainsFunc(miswritten[s.version], func(name string) bool {
			return strings.HasPrefix(string(sample.Components), `{"minecraft:`+name+`"`)
		})
	})
	kinds := map[string]bool{}
	const half = window.CarriedSize / 2
	for batch := range slices.Chunk(slices.Concat(samples, s.sticks(hashed), s.sticks(others)), half) {
		s.reset(setup{Creative: true, Inventory: inSlots(window.MainStart, batch)})
		s.do(func(t *bot.Task) (err error) {
			for i, stack := range t.Inventory.Slots[window.MainStart:][:half] {
				err = cmp.Or(err, t.Send(&proto.CreativeSlot{Slot: window.MainStart + half + i, Stack: stack}))
				for _, component := range stack.Components() {
					kinds[component.Name] = true
				}
			}
			return err
		})
		server := s.truth()
		for i, sent := range server.Inventory[window.MainStart:][:len(batch)] {
			if got := server.Inventory[window.MainStart+half+i]; !sameJSON(got.Components, sent.Components) {
				s.Errorf("sent %s, and got back %s", sent.Components, got.Components)
			}
		}
	}
	s.Logf("%d kinds of component", len(kinds))
}

func sameJSON(a, b json.RawMessage) bool {
	var x, y any
	return json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && reflect.DeepEqual(x, y)
}
