package console

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var randomCommands = flag.Int("commands", 150, "how many random commands each version runs")

// awkward lists values for each parser, most of them at or past an edge.
var awkward = map[string][]string{
	"entity":            {"Alex", "@s", "@e", "@a", "@e[type=!player]", "@e[type=!player,limit=1,sort=random]", "@p[nbt={Inventory:[]}]"},
	"game_profile":      {"Alex", "@a", "Nobody", "\xff"},
	"vec3":              {"~ ~ ~", "^ ^1 ^2", "0 -19999999 0", "~3 300 ~", "0 0 " + strings.Repeat("9", 300)},
	"block_pos":         {"1 5 1", "1 5 1", "2 6 3", "~ ~-1 ~", "2147483647 0 0", "0 -70 0"},
	"rotation":          {"~ ~", "1000000 -1000000"},
	"block_state":       {"air", "lava", "water", "sand", "red_bed", "oak_fence", "tnt", "furnace{Items:[{Slot:1b,id:coal,count:99,Count:99b},7]}", "chest[type=left]{id:1,x:[]}"},
	"block_predicate":   {"air", "#logs", "chest{Items:[]}"},
	"item_stack":        {"air", "stone", "bow{Damage:-1,display:{Name:'['},Enchantments:[{id:power,lvl:999},{}]}", `bow[damage=99999,enchantments={power:999,infinity:-1},custom_name=[""]]`},
	"item_predicate":    {"air", "stone", "#logs"},
	"entity_summon":     {"cow", "item", "creeper", "arrow", "falling_block", "ender_dragon", "painting"},
	"resource":          {"cow", "item", "creeper", "arrow", "falling_block", "ender_dragon", "painting"},
	"nbt_compound_tag":  {"{}", "{Health:-1,CustomName:[]}", "{Item:{id:bow,count:-1},Motion:[9d,9d,9d]}", "{Pos:[1e9d],Items:3}", `{CustomName:'{"translate":"%9$s"}',Fire:32767}`, "{BlockState:{Name:air}}"},
	"nbt_path":          {"Pos[-1]", "Health", "Items[]", "{}"},
	"component":         {`""`, `{"translate":"%9$s","with":[1],"color":7}`, `[{"text":"a","hoverEvent":{"action":"show_item"}}]`},
	"message":           {"hello @e", "\xff\x00\n§", strings.Repeat("長", 300)},
	"dimension":         {"overworld", "the_nether", "minecraft:the_end"},
	"time":              {"0", "1", "99999999d"},
	"gamemode":          {"survival", "creative", "spectator"},
	"brigadier:integer": {"0", "1", "65", "2147483647"},
	"brigadier:double":  {"0", "-" + strings.Repeat("9", 300)},
	"brigadier:string":  {"tp", "execute as @a", "\xff"},
}

// randomCommand walks the tree until a command may end, and sometimes further.
func randomCommand(from *node, random *rand.Rand) string {
	var words []string
	for n := from; len(n.Children) > 0 && (n.Run == nil || random.IntN(4) > 0); {
		if n = n.Children[random.IntN(len(n.Children))]; n.Type == nil {
			words = append(words, n.Name)
		} else {
			values := awkward[n.Type.Parser]
			words = append(words, values[random.IntN(len(values))])
		}
		if n.Redirect != nil {
			n = n.Redirect
		}
	}
	return strings.Join(words, " ")
}

// The rig fails the test if the server cannot encode a packet, or the client cannot decode one.
func TestNoCommandBreaksTheWorldOrAClient(t *testing.T) {
	eachVersion(t, func(r *rig) {
		r.root.Children = slices.DeleteFunc(r.root.Children, func(n *node) bool { return slices.Contains([]string{"stop", "kick", "ban"}, n.Name) })
		alex, random := r.join("Alex"), rand.New(rand.NewPCG(1, uint64(r.game.Protocol)))
		for range either(testing.Short(), *randomCommands/5, *randomCommands) {
			line := randomCommand(r.root, random)
			r.Remote(either(random.IntN(2) == 0, "execute as Alex at @s run ", "") + line)
			if r.step(1); r.server.Err() != nil || alex.goodbye != "" {
				r.Fatalf("after %.200q: %v %s", line, r.server.Err(), alex.goodbye)
			}
			if !alex.Alive() || random.IntN(20) == 0 {
				alex = r.join("Alex")
			}
		}
	})
}
