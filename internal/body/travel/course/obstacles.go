package course

import "github.com/golem/golem/internal/body/travel"

// legend gives the blocks of the pictures. AHEAD is the way that the lane runs, which is to the right.
var legend = map[rune]string{
	'#': "bedrock", 'o': "stone", 'd': "dirt", 'v': "gravel", '~': "water", 'L': "lava", 'M': "magma_block", 'F': "fire",
	'_': "stone_slab", '-': "stone_slab[type=top]", '/': "oak_stairs[facing=AHEAD]", '\\': "oak_stairs[facing=BACK]",
	'<': "oak_stairs[facing=LEFT]", '>': "oak_stairs[facing=RIGHT]", '7': "oak_stairs[facing=AHEAD,half=top]",
	'D': "oak_door[facing=AHEAD]", 'B': "oak_door[facing=BACK]", 'O': "oak_door[facing=AHEAD,open=true]", 'X': "oak_door[facing=LEFT,open=true]",
	'=': "oak_fence_gate[facing=AHEAD]", '|': "oak_fence", 'W': "cobblestone_wall", 'T': "oak_trapdoor[facing=BACK]", 't': "oak_trapdoor[half=top]",
	'H': "ladder[facing=BACK]", 'h': "ladder[facing=AHEAD]", 'V': "vine[AHEAD=true]", 'Y': "twisting_vines_plant", 'A': "scaffolding[distance=0]",
	'i': "packed_ice", 'u': "soul_sand", 'y': "honey_block", 's': "slime_block", 'w': "cobweb", 'f': "farmland[moisture=7]",
	'c': "white_carpet", '3': "snow[layers=3]", '6': "snow[layers=6]", 'C': "chest", 'e': "enchanting_table", 'p': "lily_pad",
	'k': "kelp_plant", 'Q': "cactus", 'b': "sweet_berry_bush[age=3]", 'R': "wither_rose", '^': "campfire",
	'1': "water[level=1]", '2': "water[level=2]", '4': "water[level=4]", '!': "water[level=8]", 'U': "bubble_column[drag=false]",
	'J': "oak_trapdoor[facing=BACK,half=top]", 'g': "water",
}

// soils are what the plants need under them.
var soils = map[rune]string{'Q': "sand", 'b': "dirt", 'R': "dirt"}

// Obstacle leads from S to G, or to g under water. Bedrock closes it in.
type Obstacle struct {
	Name string
	// side is a lane one block wide, seen from the side.
	side string
	// top is level ground seen from above. Lava and magma lie in the floor, and # is a high wall.
	top string
	// Options are those that it takes. A trip that may dig or place has to, and needs an iron pickaxe or dirt.
	Options travel.Options
}

var (
	dig   = travel.Options{MayDig: true}
	place = travel.Options{MayPlace: true}
	work  = travel.Options{MayDig: true, MayPlace: true}
	fly   = travel.Options{Fly: true}
)

// Obstacles are the whole course. Each holds together under the game's rules: no cactus touches a wall, for one.
var Obstacles = []Obstacle{
	{Name: "a step up", side: "...G S.##"},
	{Name: "steps up and down", side: "...#... ..###.. S#####G"},
	{Name: "a step under a low ceiling", side: "####### ....... ......G S.#####"},
	{Name: "slabs", side: "....G ..._# S_###"},
	{Name: "a top slab", side: "..G S.-"},
	{Name: "a passage under top slabs", side: "##### .---. ..... S___G"},
	{Name: "stairs up", side: "....G .../# ../## S/###"},
	{Name: "stairs down", side: `S.... #\... ##\.. ###\G`},
	{Name: "the back of a stair", side: `S.\.G`},
	{Name: "the sides of stairs", side: "S.<.>.G"},
	{Name: "an upturned stair", side: "S.7.G"},
	{Name: "snow and carpet", side: "Sc3636cG"},
	{Name: "furniture", side: "S.C.e.G"},
	{Name: "fence tops", side: ".....G S#|||#"},
	{Name: "wall tops", side: ".....G S#WWW#"},
	{Name: "a shut door", side: "##### ..... S.D.G"},
	{Name: "a shut door from inside", side: "##### ..... S.B.G"},
	{Name: "an open door", side: "##### ..... S.O.G"},
	{Name: "a door that is in the way when open", side: "##### ..... S.X.G"},
	{Name: "two doors in a row", side: "###### ...... S.DB.G"},
	{Name: "a door above a step", side: "...### ...... ...D.G S.####"},
	{Name: "a gate", side: "S.=.G"},
	{Name: "a floor of trapdoors", side: "S...G #ttt# #...# #LLL#"},
	{Name: "a ladder up", side: "...G ..H# ..H# ..H# ..H# S.H#"},
	{Name: "a ladder down", side: "S... #h.. #h.. #h.. #h.. #h.G"},
	{Name: "a ladder out of reach of the feet", side: "...G ..H# ..H# ..H# S..#"},
	{Name: "a hatch above a ladder", side: "..G #T# #H# .H# SH#"},
	{Name: "a hatch from above", side: "..S #T# #H# #H# .H# GH#"},
	{Name: "vines", side: "...G ..V# ..V# ..V# S.V#"},
	{Name: "free-standing vines", side: "...G ..Y# ..Y# ..Y# S.Y#"},
	{Name: "scaffolding up", side: "...G ..A# ..A# ..A# S.A#"},
	{Name: "scaffolding down", side: "S... #A## #A## #A## #A.. #A.G"},
	{Name: "a drop of three", side: "S.. #.. #.. #.G"},
	{Name: "drops in a row", side: "S... #... #... #... ##.. ##.. ##.. ###. ###. ###G"},
	{Name: "a high dive", side: "S.... #.... #.... #.... #.... #.... #.... #.... #...G #~~~# #~~~#"},
	{Name: "a drop into a puddle", side: "S.. #.. #.. #.. #.. #.. #.G #~#"},
	{Name: "a gap of one", side: "S..G #.## #.## #L##"},
	{Name: "a gap of two", side: "S...G #..## #..## #LL##"},
	{Name: "a gap of three", side: "S.....G ##...## ##...## ##LLL##"},
	{Name: "a gap upwards", side: "....G S...# ##..# ##..# ##LL#"},
	{Name: "a gap downwards", side: "S..... ##...G ##...# ##...# ##LLL#"},
	{Name: "posts over lava", side: "S........G #.#..#...# #.#..#...# #L#LL#LLL#"},
	{Name: "ice that ends at a pit", side: "S......G. #iiiiiii. ########. ########L"},
	{Name: "soul sand", side: "S....G #uuuu#"},
	{Name: "honey", side: "S....G #yyyy#"},
	{Name: "slime", side: "S..... #....G ##sss#"},
	{Name: "a cobweb", side: "##### ..... S.w.G"},
	{Name: "a field", side: "S....G #ffff#"},
	{Name: "a ford", side: "S.....G #~~~~~#"},
	{Name: "a deep pool", side: "S......G #~~~~~~# #~~~~~~# #~~~~~~# #~~~~~~#"},
	{Name: "lily pads", side: "S.p.p.G #~~~~~# #~~~~~#"},
	{Name: "a dive under a wall", side: "...#... ...#... ...#... S..#..G #~~#~~# #~~#~~# #~~~~~# #~~~~~#"},
	{Name: "a flooded tunnel with kelp", side: "..######.. ..######.. S.######.G #~######~# #~~k~~k~~# #~~k~~k~~#"},
	{Name: "the bottom of a pool", side: "S.... #~~~# #~~~# #~~~# #~~g#"},
	{Name: "a stream from ahead", side: "S......G ###421~# ########"},
	{Name: "a stream from behind", side: "S......G #~124### ########"},
	{Name: "a waterfall", side: "..#~G ...!# ...!# ...!# S..!# ###~#"},
	{Name: "rising bubbles", side: "..#.G ..#U# ..#U# ..#U# S.#U# #~~U# #~~U# ###u#"},
	{Name: "a flooded door", side: "..###.. S.###.G #~###~# #~~.~~# #~~D~~#"},
	{Name: "a hatch level with the floor above", side: "..G #J# #H# .H# SH#"},
	{Name: "a ladder out of water", side: "....G ...H# S..H# #~~H# #~~~#"},
	{Name: "a bridge over fire", side: "....... .._#_.. S#FFF#G"},
	{Name: "a maze", top: "S#...#. .#.#.#. .#.#.#. ...#..G"},
	{Name: "a way between lava", top: "SLLL... ..LL.L. L..L.L. LL...LG"},
	{Name: "a way between magma", top: "SMMMM... .MMMM.M. .MMMM.M. ......MG"},
	{Name: "cacti", top: "MMMMMMMMMM MS.Q...Q.M M...Q....M MQ....Q..M M..Q....GM MMMMMMMMMM"},
	{Name: "berries, roses and a campfire", top: "S.b...^G ..b.R.^. ..b.R.^. ....R..."},
	{Name: "a tunnel", side: "###### ..ooo. S.oooG", Options: dig},
	{Name: "a shaft down", side: "S d d o o . G", Options: dig},
	{Name: "a stair dug upwards", side: "ooooo. oooooG oooooo oooooo oooooo .ooooo Sooooo", Options: dig},
	{Name: "a heap of gravel", side: "##v## ##v## ##v## ..v.. S.v.G", Options: dig},
	{Name: "a ledge dug out of a bank", side: "S....## #....o. #....oG #~~~~oo #~~~~oo", Options: dig},
	{Name: "a wall dug from a current", side: "######## .....oo. S....ooG #421~oo#", Options: dig},
	{Name: "a bridge", side: "S......G #......# #......# #LLLLLL#", Options: place},
	{Name: "a pillar", side: "..G ..# ..# ..# S.#", Options: place},
	{Name: "a shaft up", side: ".G o# o# o# .# S#", Options: work},
	{Name: "a flight over a wall", side: "..... ..#.. ..#.. ..#.. ..#.. S.#.G", Options: fly},
	{Name: "a flight through a window", side: "..#.. ..... ....G ..#.. ..#.. S.#..", Options: fly},
}
