package data

// ToolKind is a family of tools.
type ToolKind uint8

// The kinds of tool.
const (
	NoTool ToolKind = iota
	Pickaxe
	Axe
	Shovel
	Hoe
	Sword
	Shears
)

func (k ToolKind) String() string {
	return [...]string{"hand", "pickaxe", "axe", "shovel", "hoe", "sword", "shears"}[k]
}

// Tier says which blocks a tool can harvest. Gold ranks with wood, and copper with stone.
type Tier uint8

// The tiers, weakest first.
const (
	WoodTier Tier = iota
	StoneTier
	IronTier
	DiamondTier
	NetheriteTier
)

// String returns the word that begins the names of the tier's usual tools.
func (t Tier) String() string {
	return [...]string{"wooden", "stone", "iron", "diamond", "netherite"}[t]
}

// ArmorSlot is where an item is worn.
type ArmorSlot uint8

// The slots, in the order of the inventory window.
const (
	NotWorn ArmorSlot = iota
	Head
	Chest
	Legs
	Feet
)

// Item is a kind of item. Id 0 is air, the empty stack.
type Item struct {
	ID          int32
	Name        string
	DisplayName string
	StackSize   int
	// Durability is the number of uses, or 0 for an item that does not wear.
	Durability int

	Tool ToolKind
	Tier Tier
	// Speed is the digging speed on the blocks that the tool is meant for; a hand's is 1.
	Speed float32
	// AttackDamage is in half hearts and AttackSpeed in full-strength hits a second, both with the
	// player's own share: 1 and 4 for what is no weapon.
	AttackDamage, AttackSpeed float32

	Slot      ArmorSlot
	Armor     int
	Toughness float32

	// Food is the hunger that eating restores, in half drumsticks, or 0 for what is not food.
	Food       int
	Saturation float32
	// AlwaysEdible food can be eaten on a full stomach.
	AlwaysEdible bool
	// Unsafe food may poison, sicken or teleport the eater.
	Unsafe bool
	// EatTicks is how long eating takes.
	EatTicks int

	// FuelTicks is how long the item burns in a furnace, or 0.
	FuelTicks int
	// Remainder names what is left after the item is used up in crafting, burnt or eaten, or is "".
	Remainder string
	// Block names the block that the item places, or is "".
	Block string
}

// Items is the items of one version.
type Items = Catalog[Item]

func newItems(items []Item) *Items {
	return new(newCatalog("item", items, func(i *Item) (string, string) { return i.Name, i.DisplayName }))
}

var mineableTags = [...]string{Pickaxe: "mineable/pickaxe", Axe: "mineable/axe", Shovel: "mineable/shovel", Hoe: "mineable/hoe"}

// suits reports whether a pickaxe, axe, shovel or hoe is meant for a block.
func (g *Game) suits(kind ToolKind, block *Block) bool {
	return kind != NoTool && kind == block.Tool
}

// ToolSpeed returns the digging speed of an item on a block, before enchantments and effects. A nil
// item is the bare hand.
func (g *Game) ToolSpeed(held *Item, block *Block) float32 {
	switch {
	case held == nil:
		return 1
	case held.Tool == Sword:
		return block.SwordSpeed
	case held.Tool == Shears:
		return block.ShearsSpeed
	case g.suits(held.Tool, block):
		return held.Speed
	}
	return 1
}

// Harvests reports whether a block yields its drops when dug with an item. A nil item is the bare hand.
func (g *Game) Harvests(held *Item, block *Block) bool {
	switch {
	case !block.RequiresTool:
		return true
	case held == nil:
		return false
	case held.Tool == Sword || held.Tool == Shears:
		return block.Name == "cobweb"
	}
	return g.suits(held.Tool, block) && held.Tier >= block.Tier
}
