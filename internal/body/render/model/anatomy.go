package model

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/body/render/art"
	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/data"
)

const (
	white raster.Color = 0xffffff
	black raster.Color = 0x18181c
)

// skins names the textures of the creatures whose layout is the same in every version, the newest name first.
var skins = map[string]struct {
	names  []string
	height float64
}{
	"player":          {[]string{"player/wide/steve", "steve"}, 64},
	"zombie":          {[]string{"zombie/zombie"}, 64},
	"husk":            {[]string{"zombie/husk"}, 64},
	"drowned":         {[]string{"zombie/drowned"}, 64},
	"skeleton":        {[]string{"skeleton/skeleton"}, 32},
	"stray":           {[]string{"skeleton/stray"}, 32},
	"wither_skeleton": {[]string{"skeleton/wither_skeleton"}, 32},
	"creeper":         {[]string{"creeper/creeper"}, 32},
	"spider":          {[]string{"spider/spider"}, 32},
}

var coats = art.Rules[raster.Color]{
	{"zombie zombie_villager giant zombie_horse", 0x5c9448}, {"husk camel", 0xb09868}, {"drowned guardian elder_guardian", 0x58a098},
	{"wither*", 0x38383c}, {"*skeleton* stray bogged", 0xd4d4cc}, {"*piglin* pig axolotl", 0xf0a8a0}, {"*hoglin zoglin", 0xc08868},
	{"player villager wandering_trader witch", 0xc89470}, {"pillager vindicator evoker illusioner", 0x989c9c},
	{"cow horse donkey mule rabbit bat", 0x6c4c34}, {"mooshroom strider salmon", 0xb03028}, {"fox cat ocelot bee", 0xe09038},
	{"sheep chicken polar_bear goat panda wolf *golem ghast *llama", 0xf4f0e8}, {"slime turtle frog", 0x70c050},
	{"magma_cube", 0x702818}, {"*squid dolphin phantom warden", 0x385470}, {"shulker* endermite", 0x946c94},
	{"*boat *raft armor_stand *frame painting", 0xb08a52},
}

// anatomy builds the common creatures by hand, and the rest from their size.
func anatomy(kind *data.Entity) []piece {
	coat := coats.Of(kind.Name, 0x8c8c90)
	width, height := float64(kind.Width)*16, float64(kind.Height)*16
	is := func(patterns string) bool { return art.Is(kind.Name, patterns) }
	switch {
	case is("player"):
		return biped(coat, 0x2c8cb0, 0x40448c, 4, Stride)
	case is("zombie zombie_villager husk drowned zombified_piglin"):
		return biped(coat, 0x387c84, 0x484078, 4, Reach)
	case is("*skeleton stray bogged"):
		return biped(coat, coat.Shade(0.8), coat, 2, Stride)
	case is("piglin* *villager *trader witch pillager vindicator evoker illusioner"):
		pieces := biped(coat, 0x705038, 0x54402c, 4, Stride)
		return append(pieces, pieces[0].mark(coat.Shade(0.88), 0, -0.5, 2, 3.5, 2))
	case is("enderman"):
		return slices.Concat(box(black, 0, 39, 0, 8, 8, 8).asHead().eyes(0xf0a8ff, 0xc838f0, true), []piece{box(black, 0, 27, 0, 8, 12, 4)},
			pair(box(black, 2, 0, 0, 2, 27, 2), Stride), pair(box(black, 5, 11, 0, 2, 28, 2), CounterStride))
	case is("creeper"):
		return creeper()
	case is("spider cave_spider"):
		return spider()
	case is("blaze"):
		return blaze()
	case is("ghast happy_ghast *squid"):
		pieces := box(coat, 0, 0, 0, width, height, width).eyes(0x505058, 0x505058, false)
		for i := range 9 {
			length := height * (0.5 + 0.3*art.Random(i, 0, 0))
			pieces = append(pieces, box(coat, float64(i%3-1)*width/3, -length, float64(i/3-1)*width/3, width/8, length, width/8).hung(Stride))
		}
		return pieces
	case is("slime magma_cube shulker"):
		return box(coat, 0, 0, 0, width, height, width).eyes(black, black, false)
	case is("*boat *raft *minecart"):
		length := width * 1.25
		return slices.Concat([]piece{box(coat.Shade(0.8), 0, 3, 0, 16, 3, length)}, pair(box(coat, 8, 4, 0, 2, 6, length), Fixed),
			[]piece{box(coat, 0, 4, length/2, 16, 6, 2), box(coat, 0, 4, -length/2, 16, 6, 2)})
	case is("chicken parrot"):
		head := box(coat, 0, 8, 4, 4, 6, 3).asHead()
		return slices.Concat(head.eyes(black, black, false), pair(box(0xe0b040, 1.5, 0, 0, 1, 4, 1), Stride),
			[]piece{box(coat, 0, 4, 0, 7, 6, 8), head.mark(0xe0b040, 0, 1, 3, 1.5, 2), head.mark(0xd02820, 0, -1, 2, 2, 1)})
	case !kind.Living:
		return []piece{box(coat, 0, 0, 0, width, height, width)}
	case is("cod salmon *fish dolphin tadpole bat bee phantom vex allay *guardian endermite"):
		return append(box(coat, 0, 0, 0, width*0.6, height, width).eyes(black, black, false), box(coat.Shade(0.8), 0, 0, -width*0.7, 1, height, width*0.4))
	case height > 1.8*width:
		return resized(biped(coat, coat.Shade(0.85), coat.Shade(0.75), 4, Stride), height/32)
	}
	return quadruped(kind.Name, coat, width, height)
}

// pair returns a limb and its mirror image, which swing against each other.
func pair(left piece, joint Joint) []piece {
	right := left
	right.at.X = -left.at.X
	opposite := map[Joint]Joint{Stride: CounterStride, CounterStride: Stride, Reach: Reach}[joint]
	return []piece{left.hung(joint), right.hung(opposite)}
}

func resized(pieces []piece, k float64) []piece {
	for i := range pieces {
		p := &pieces[i]
		p.at, p.size, p.pivot = p.at.Scale(k), p.size.Scale(k), p.pivot.Scale(k)
	}
	return pieces
}

func biped(skin, shirt, trousers raster.Color, limb float64, arms Joint) []piece {
	head := box(skin, 0, 24, 0, 8, 8, 8).asHead()
	face := head.eyes(black, black, false)
	if arms == Stride && limb > 2 {
		hair := box(0x48301c, 0, 30, -0.1, 8.4, 2.3, 8.6)
		hair.joint, hair.pivot, hair.detail = Neck, head.pivot, true
		face = append(head.eyes(white, 0x3c508c, false), hair)
	}
	if arms == Stride {
		arms = CounterStride
	}
	return slices.Concat(face, []piece{head.mark(skin.Shade(0.55), 0, 1, 3, 0.8, 0.1), box(shirt, 0, 12, 0, 8, 12, 4).skin(16, 16)},
		pair(box(trousers, 2, 0, 0, limb, 12, limb).skin(0, 16), Stride), pair(box(skin, 4+limb/2, 12, 0, limb, 12, limb).skin(40, 16), arms))
}

func quadruped(name string, coat raster.Color, width, height float64) []piece {
	skin := art.Rules[raster.Color]{{"sheep", 0xc8ac94}}.Of(name, coat)
	legs, girth, length := height*0.42, width*0.76, width*1.2
	size := min(girth*0.72, 9)
	head := box(skin, 0, height-size, length/2+size*0.3, size, size, size*0.9).asHead()
	pieces := append(head.eyes(black, white, false), head.mark(skin.Toward(0xe89890, 0.5).Shade(0.9), 0, 0.3, size/2, size*0.3, 1),
		box(coat, 0, legs, 0, girth, height*0.5, length))
	if art.Is(name, "cow mooshroom panda") {
		patch := art.Rules[raster.Color]{{"panda", black}}.Of(name, 0xe8e4dc)
		pieces = append(pieces, box(patch, 0, legs+height*0.22, -length*0.15, girth+0.2, height*0.29, length*0.3), head.mark(patch, 0, size*0.6, size/4, size*0.4, 0.1))
	}
	leg := func(z float64) piece { return box(skin.Shade(0.9), girth*0.32, 0, z, girth*0.33, legs+1, girth*0.33) }
	return slices.Concat(pieces, pair(leg(length*0.36), Stride), pair(leg(-length*0.36), CounterStride))
}

func creeper() []piece {
	const green = 0x68c058
	head := box(green, 0, 18, 0, 8, 8, 8).asHead()
	return slices.Concat([]piece{
		head, box(green, 0, 6, 0, 8, 12, 4).skin(16, 16),
		head.mark(black, -2, 4, 2, 2, 0.1), head.mark(black, 2, 4, 2, 2, 0.1), head.mark(black, 0, 1, 3, 3, 0.1),
	}, pair(box(green, 2, 0, 4, 4, 6, 4).skin(0, 16), Stride), pair(box(green, 2, 0, -4, 4, 6, 4).skin(0, 16), CounterStride))
}

func spider() []piece {
	const fur = 0x40362e
	pieces := append(box(fur, 0, 4, 7, 8, 8, 8).skin(32, 4).asHead().eyes(0xa01010, 0xf02818, true),
		box(fur, 0, 5, 0, 6, 6, 6), box(fur, 0, 4, -9, 10, 8, 12).skin(0, 12))
	for z := -4.5; z < 5; z += 3 {
		pieces = slices.Concat(pieces, pair(box(fur, 8, 7, z, 12, 2, 2).skin(18, 0), Fixed), pair(box(fur, 13, 0, z, 2, 7, 2).skin(18, 0), Fixed))
	}
	return pieces
}

func blaze() []piece {
	pieces := box(0xf8c828, 0, 20, 0, 8, 8, 8).asHead().eyes(white, black, true)
	for i := range 12 {
		tier := float64(i / 4)
		sin, cos := math.Sincos(float64(i)*math.Pi/2 + tier)
		rod := box(0xf89818, (9-2*tier)*cos, 16-7*tier, (9-2*tier)*sin, 2, 8, 2)
		rod.joint, rod.glows = Orbit, true
		pieces = append(pieces, rod)
	}
	return pieces
}
