package window

import "github.com/golem/golem/internal/mc/data"

// Kind is a family of windows that obey the same rules.
type Kind uint8

// The kinds of window.
const (
	// Own is the player's inventory, with its 2×2 grid, armour and off hand.
	Own Kind = iota
	CraftingTable
	// Storage is a chest, barrel, shulker box, hopper, dispenser or dropper.
	Storage
	// Furnace is also a blast furnace or a smoker.
	Furnace
	// Other is a window whose own rules are not known here, such as an anvil's or a villager's.
	Other
)

// The slots of a furnace.
const (
	InputSlot = iota
	FuelSlot
	OutputSlot
)

// The properties of a furnace's window, all in ticks.
const (
	FuelLeft = iota
	FuelTotal
	CookProgress
	CookTotal
)

// Layout is the shape of a window.
type Layout struct {
	// Menu is the window's name in the registry of menus. The player's own has none.
	Menu string
	Kind Kind
	// Size counts the slots that come before the player's carried ones.
	Size int
}

// OwnLayout is the window that is open when no other is.
var OwnLayout = Layout{Kind: Own, Size: MainStart}

// LayoutOf returns the layout of a menu. For one of kind Other, only its contents tell the size.
func LayoutOf(menu string) Layout {
	switch menu {
	case "generic_9x1", "generic_9x2", "generic_9x3", "generic_9x4", "generic_9x5", "generic_9x6":
		return Layout{menu, Storage, 9 * int(menu[len(menu)-1]-'0')}
	case "shulker_box":
		return Layout{menu, Storage, 27}
	case "generic_3x3":
		return Layout{menu, Storage, 9}
	case "hopper":
		return Layout{menu, Storage, 5}
	case "crafting":
		return Layout{menu, CraftingTable, 10}
	case "furnace", "blast_furnace", "smoker":
		return Layout{menu, Furnace, 3}
	}
	return Layout{Menu: menu, Kind: Other}
}

// Sized completes a layout of kind Other from the number of slots that the server sent.
func (l Layout) Sized(total int) Layout {
	l.Size = max(total-CarriedSize, 1) // a lectern shows only its book
	if l.Menu == "crafter_3x3" {
		l.Size = 9 // its result comes after the player's slots
	}
	return l
}

// GridWidth returns the side of the crafting grid, or 0 if there is none.
func (l Layout) GridWidth() int {
	switch l.Kind {
	case Own:
		return 2
	case CraftingTable:
		return 3
	}
	return 0
}

// FromInventory returns the number that one of the inventory's carried slots has in this window.
func (l Layout) FromInventory(slot int) int { return slot - MainStart + l.Size }

// IsResult reports whether a slot shows what a crafting grid would make.
func (l Layout) IsResult(slot int) bool { return slot == ResultSlot && l.GridWidth() > 0 }

// CookTicks returns how long this furnace takes over a recipe, or 0 if it cannot make it. A blast
// furnace and a smoker work at twice the speed, each on its own share of the recipes.
func (l Layout) CookTicks(recipe *data.Smelting) int {
	switch {
	case recipe == nil:
		return 0
	case l.Menu == "furnace":
		return recipe.Ticks
	case l.Menu == "blast_furnace" && recipe.Blasting, l.Menu == "smoker" && recipe.Smoking:
		return recipe.Ticks / 2
	}
	return 0
}

// BurnTicks returns how long one item fuels this furnace. The fast kinds burn it twice as fast.
func (l Layout) BurnTicks(fuel *data.Item) int {
	if l.Menu == "furnace" {
		return fuel.FuelTicks
	}
	return fuel.FuelTicks / 2
}
