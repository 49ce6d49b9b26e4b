package player

import (
	"fmt"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mind/tool"
)

var inventoryAction = newAction(tool.Spec{Name: "mc_inventory", ReadOnly: true, Description: "What you carry, hold and wear."}, listInventory)

type inventoryReport struct {
	Items     map[string]int `json:"items"`
	Holding   string         `json:"holding,omitempty"`
	Offhand   string         `json:"offhand,omitempty"`
	Wearing   []string       `json:"wearing,omitempty"`
	Details   []itemDetails  `json:"details,omitempty"`
	FreeSlots int            `json:"freeSlots"`
	// Uncertain is set when the server has sent a slot that could not be read.
	Uncertain bool `json:"uncertain,omitempty"`
}

// itemDetails is what sets a stack apart from others of its name.
type itemDetails struct {
	Name         string   `json:"name"`
	Label        string   `json:"label,omitempty"`
	UsesLeft     int      `json:"usesLeft,omitempty"`
	Enchantments []string `json:"enchantments,omitempty"`
}

func listInventory(b *Body, _ noArgs) (deed, error) {
	const storageSlots = 36
	inv := &b.Inventory
	report := inventoryReport{Items: owned(inv), Holding: nameOf(*inv.Held()), Offhand: nameOf(*inv.Offhand()), FreeSlots: storageSlots, Uncertain: b.OwnView().Uncertain}
	for slot := data.Head; slot <= data.Feet; slot++ {
		if worn := inv.Worn(slot); !worn.Empty() {
			report.Wearing = append(report.Wearing, worn.Name())
		}
	}
	for slot, stack := range inv.Carried() {
		if !stack.Empty() && &inv.Slots[slot] != inv.Offhand() {
			report.FreeSlots--
		}
	}
	labelled := false
	for _, stack := range inv.Slots[1:] {
		if details, special := b.detailsOf(stack); special {
			report.Details, labelled = append(report.Details, details), labelled || details.Label != ""
		}
	}
	return answer(tool.Result{Data: report, Untrusted: labelled})
}

func nameOf(stack item.Stack) string {
	if stack.Empty() {
		return ""
	}
	return stack.Name()
}

func (b *Body) detailsOf(stack item.Stack) (details itemDetails, special bool) {
	details = itemDetails{Name: stack.Name(), UsesLeft: max(0, stack.MaxDamage()-stack.Damage())}
	if label, named := stack.CustomName(); named {
		details.Label = fmt.Sprintf("%.100s", b.Plain(label))
	}
	for _, list := range [][]item.Enchantment{stack.Enchantments(), stack.StoredEnchantments()} {
		for _, e := range list {
			details.Enchantments = append(details.Enchantments, fmt.Sprint(e.Name, " ", e.Level))
		}
	}
	return details, details.UsesLeft > 0 || details.Label != "" || details.Enchantments != nil
}
