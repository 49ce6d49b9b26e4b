package travel_test

import "github.com/golem/golem/internal/body/travel"

// legend gives the blocks of the pictures. AHEAD is the way that the lane runs, which is to the right.
var legend = map[rune]string{
	'#': "bedrock", 'o': "stone", 'd': "dirt", 'v': "gravel", '~': "water", 'L': "lava", 'M': "magma_block", 'F': "fire",
	'_': "oak_slab", '-': "oak_slab[type=top]", '/': "oak_stairs[facing=AHEAD]", '\\': "oak_stairs[facing=BACK]",
	'<': "oak_stairs[facing=LEFT]", '>': "oak_stairs[facing=RIGHT]", '7': "oak_stairs[facing=AHEAD,half=top]",
	'D': "oak_door[facing=AHEAD]", 'B': "oak_door[facing=BACK]", 'O': "oak_door[facing=AHEAD,open=true]", 'X': "oak_door[facing=LEFT,open=true]",
	'=': "oak_fence_gate[facing=AHEAD]", '|': "oak_fence", 'W': "cobblestone_wall", 'T': "oak_trapdoor[facing=BACK]", 't': "oak_trapdoor[half=top]",
	'H': "ladder[facing=BACK]", 'h': "ladder[facing=AHEAD]", 'V': "vine[AHEAD=true]", 'Y': "twisting_vines_plant", 'A': "scaffolding[distance=0]",
	'i': "packed_ice", 'u': "soul_sand", 'y': "honey_block", 's': "slime_block", 'w': "cobweb", 'f': "farmland[moisture=7]",
	'c': "white_carpet", '3': "snow[layers=3]", '6': "snow[layers=6]", 'C': "chest", 'e': "enchanting_table", 'p': "lily_pad",
	'k': "kelp_plant", 'Q': "cactus", 'b': "sweet_berry_bush[age=3]", 'R': "wither_rose", '^': "campfire",
	'1': "water[level=1]", '2': "water[level=2]", '4': "water[level=4]", '!': "water[level=8]", 'U': "bubble_column[drag=false]",
	'J': "oak_trapdoor[facing=BACK,half=top]",
	'S': "air", 'G': "air", 'g': "water",
}

// obstacle leads from S to G, or to g under water. Bedrock closes it in.
type obstacle struct {
	name string
	// side is a lane one block wide, seen from the side.
	side string
	// top is level ground seen from above. Lava and magma lie in the floor, and # is a high wall.
	top     string
	options travel.Options
}

var (
	dig   = travel.Options{MayDig: true}
	place = travel.Options{MayPlace: true}
	work  = travel.Options{MayDig: true, MayPlace: true}
	fly   = travel.Options{Fly: true}
)

var obstacles = []obstacle{
	{name: "a step up", side: "...G S.##"},
	{name: "steps up and down", side: "...#... ..###.. S#####G"},
	{name: "a step under a low ceiling", side: "####### ....... ......G S.#####"},
	{name: "slabs", side: "....G ..._# S_###"},
	{name: "a top slab", side: "..G S.-"},
	{name: "a passage under top slabs", side: "##### .---. ..... S___G"},
	{name: "stairs up", side: "....G .../# ../## S/###"},
	{name: "stairs down", side: `S.... #\... ##\.. ###\G`},
	{name: "the back of a stair", side: `S.\.G`},
	{name: "the sides of stairs", side: "S.<.>.G"},
	{name: "an upturned stair", side: "S.7.G"},
	{name: "snow and carpet", side: "Sc3636cG"},
	{name: "furniture", side: "S.C.e.G"},
	{name: "fence tops", side: ".....G S#|||#"},
	{name: "wall tops", side: ".....G S#WWW#"},
	{name: "a shut door", side: "##### ..... S.D.G"},
	{name: "a shut door from inside", side: "##### ..... S.B.G"},
	{name: "an open door", side: "##### ..... S.O.G"},
	{name: "a door that is in the way when open", side: "##### ..... S.X.G"},
	{name: "two doors in a row", side: "###### ...... S.DB.G"},
	{name: "a door above a step", side: "...### ...... ...D.G S.####"},
	{name: "a gate", side: "S.=.G"},
	{name: "a floor of trapdoors", side: "S...G #ttt# #...# #LLL#"},
	{name: "a ladder up", side: "...G ..H# ..H# ..H# ..H# S.H#"},
	{name: "a ladder down", side: "S... #h.. #h.. #h.. #h.. #h.G"},
	{name: "a ladder out of reach of the feet", side: "...G ..H# ..H# ..H# S..#"},
	{name: "a hatch above a ladder", side: "..G #T# #H# .H# SH#"},
	{name: "a hatch from above", side: "..S #T# #H# #H# .H# GH#"},
	{name: "vines", side: "...G ..V# ..V# ..V# S.V#"},
	{name: "free-standing vines", side: "...G ..Y# ..Y# ..Y# S.Y#"},
	{name: "scaffolding up", side: "...G ..A# ..A# ..A# S.A#"},
	{name: "scaffolding down", side: "S... #A## #A## #A## #A.. #A.G"},
	{name: "a drop of three", side: "S.. #.. #.. #.G"},
	{name: "drops in a row", side: "S... #... #... #... ##.. ##.. ##.. ###. ###. ###G"},
	{name: "a high dive", side: "S.... #.... #.... #.... #.... #.... #.... #.... #...G #~~~# #~~~#"},
	{name: "a drop into a puddle", side: "S.. #.. #.. #.. #.. #.. #.G #~#"},
	{name: "a gap of one", side: "S..G #.## #.## #L##"},
	{name: "a gap of two", side: "S...G #..## #..## #LL##"},
	{name: "a gap of three", side: "S.....G ##...## ##...## ##LLL##"},
	{name: "a gap upwards", side: "....G S...# ##..# ##..# ##LL#"},
	{name: "a gap downwards", side: "S..... ##...G ##...# ##...# ##LLL#"},
	{name: "posts over lava", side: "S........G #.#..#...# #.#..#...# #L#LL#LLL#"},
	{name: "ice that ends at a pit", side: "S......G. #iiiiiii. ########. ########L"},
	{name: "soul sand", side: "S....G #uuuu#"},
	{name: "honey", side: "S....G #yyyy#"},
	{name: "slime", side: "S..... #....G ##sss#"},
	{name: "a cobweb", side: "##### ..... S.w.G"},
	{name: "a field", side: "S....G #ffff#"},
	{name: "a ford", side: "S.....G #~~~~~#"},
	{name: "a deep pool", side: "S......G #~~~~~~# #~~~~~~# #~~~~~~# #~~~~~~#"},
	{name: "lily pads", side: "S.p.p.G #~~~~~# #~~~~~#"},
	{name: "a dive under a wall", side: "...#... ...#... ...#... S..#..G #~~#~~# #~~#~~# #~~~~~# #~~~~~#"},
	{name: "a flooded tunnel with kelp", side: "..######.. ..######.. S.######.G #~######~# #~~k~~k~~# #~~k~~k~~#"},
	{name: "the bottom of a pool", side: "S.... #~~~# #~~~# #~~~# #~~g#"},
	{name: "a stream from ahead", side: "S......G ###421~# ########"},
	{name: "a stream from behind", side: "S......G #~124### ########"},
	{name: "a waterfall", side: "..#~G ...!# ...!# ...!# S..!# ###~#"},
	{name: "rising bubbles", side: "..#.G ..#U# ..#U# ..#U# S.#U# #~~U# #~~U# ###u#"},
	{name: "a flooded door", side: "..###.. S.###.G #~###~# #~~.~~# #~~D~~#"},
	{name: "a hatch level with the floor above", side: "..G #J# #H# .H# SH#"},
	{name: "a ladder out of water", side: "....G ...H# S..H# #~~H# #~~~#"},
	{name: "a bridge over fire", side: "....... .._#_.. S#FFF#G"},
	{name: "a maze", top: "S#...#. .#.#.#. .#.#.#. ...#..G"},
	{name: "a way between lava", top: "SLLL... ..LL.L. L..L.L. LL...LG"},
	{name: "a way between magma", top: "SMMMM... .MMMM.M. .MMMM.M. ......MG"},
	{name: "cacti", top: "S.Q...Q. ...Q.... Q....Q.. ..Q....G"},
	{name: "berries, roses and a campfire", top: "S.b...^G ..b.R.^. ..b.R.^. ....R..."},
	{name: "a tunnel", side: "###### ..ooo. S.oooG", options: dig},
	{name: "a shaft down", side: "S d d o o . G", options: dig},
	{name: "a stair dug upwards", side: "ooooo. oooooG oooooo oooooo oooooo .ooooo Sooooo", options: dig},
	{name: "a heap of gravel", side: "##v## ##v## ##v## ..v.. S.v.G", options: dig},
	{name: "a ledge dug out of a bank", side: "S....## #....o. #....oG #~~~~oo #~~~~oo", options: dig},
	{name: "a wall dug from a current", side: "######## .....oo. S....ooG #421~oo#", options: dig},
	{name: "a bridge", side: "S......G #......# #......# #LLLLLL#", options: place},
	{name: "a pillar", side: "..G ..# ..# ..# S.#", options: place},
	{name: "a shaft up", side: ".G o# o# o# .# S#", options: work},
	{name: "a flight over a wall", side: "..... ..#.. ..#.. ..#.. ..#.. S.#.G", options: fly},
	{name: "a flight through a window", side: "..#.. ..... ....G ..#.. ..#.. S.#..", options: fly},
}
