package window

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/item"
)

// open makes a window from contents such as "0=10 dirt, cursor=1 bow". The menu "" is the player's own.
func open(t testing.TB, game *data.Game, menu, contents string) *Window {
	layout := OwnLayout
	if menu != "" {
		layout = LayoutOf(menu)
	}
	w := New(game, layout, new(Inventory))
	for entry := range strings.SplitSeq(contents, ", ") {
		var place, name string
		var count int
		if _, err := fmt.Sscan(strings.Replace(entry, "=", " ", 1), &place, &count, &name); err != nil {
			t.Fatal(err)
		}
		if slot, err := strconv.Atoi(place); err == nil {
			w.Set(slot, item.Of(game, name, count))
		} else {
			w.Inventory.Cursor = item.Of(game, name, count)
		}
	}
	w.UpdateResult()
	return w
}

func show(w *Window, dropped []item.Stack) string {
	var parts []string
	for slot, stack := range w.Contents() {
		if !stack.Empty() {
			parts = append(parts, fmt.Sprint(slot, "=", stack))
		}
	}
	if !w.Inventory.Cursor.Empty() {
		parts = append(parts, "cursor="+w.Inventory.Cursor.String())
	}
	for _, stack := range dropped {
		parts = append(parts, "dropped="+stack.String())
	}
	return strings.Join(parts, ", ")
}

// dragOf numbers the stages as the wire does: 0 to 2 for the left button, and 4 to 6 for the right.
func dragOf(button int, slots ...int) []Click {
	clicks := []Click{{Outside, 4 * button, Drag}}
	for _, slot := range slots {
		clicks = append(clicks, Click{slot, 4*button + 1, Drag})
	}
	return append(clicks, Click{Outside, 4*button + 2, Drag})
}

func TestClicks(t *testing.T) {
	const chest, table, furnace = "generic_9x3", "crafting", "furnace"
	left := func(slot int) []Click { return []Click{{slot, Left, Pickup}} }
	right := func(slot int) []Click { return []Click{{slot, Right, Pickup}} }
	shift := func(slot int) []Click { return []Click{{slot, Left, QuickMove}} }
	for _, c := range []struct {
		name, menu, before string
		clicks             []Click
		after              string
	}{
		{"left takes all", chest, "0=9 dirt", left(0), "cursor=9 dirt"},
		{"right takes the larger half", chest, "0=9 dirt", right(0), "0=4 dirt, cursor=5 dirt"},
		{"right puts down one", chest, "0=9 dirt, cursor=2 dirt", right(0), "0=10 dirt, cursor=1 dirt"},
		{"left fills to the item's limit", chest, "0=10 egg, cursor=10 egg", left(0), "0=16 egg, cursor=4 egg"},
		{"unlike stacks swap", chest, "0=9 dirt, cursor=2 egg", right(0), "0=2 egg, cursor=9 dirt"},
		{"outside drops", chest, "cursor=3 egg", slices.Concat(right(Outside), left(Outside)), "dropped=1 egg, dropped=2 egg"},
		{"the border does nothing", chest, "cursor=3 egg", left(Border), "cursor=3 egg"},
		{"throw", chest, "0=9 dirt", []Click{{0, 0, Throw}, {0, 1, Throw}}, "dropped=1 dirt, dropped=8 dirt"},
		{"a number key swaps", chest, "0=9 dirt, 56=1 bow", []Click{{0, 2, Swap}}, "0=1 bow, 56=9 dirt"},
		{"the off hand swaps", "", "9=1 shield", []Click{{9, OffhandButton, Swap}}, "45=1 shield"},
		{"cloning needs creative", chest, "0=9 dirt", []Click{{0, Middle, Clone}}, "0=9 dirt"},
		{"shift out of a chest fills from the last slot", chest, "0=9 dirt, 30=60 dirt", shift(0), "30=64 dirt, 62=5 dirt"},
		{"shift into a chest fills from the first", chest, "0=1 bow, 40=9 dirt", shift(40), "0=1 bow, 1=9 dirt"},
		{"shift goes between hotbar and rest", "", "9=1 bow, 40=9 dirt", slices.Concat(shift(9), shift(40)), "9=9 dirt, 36=1 bow"},
		{"shift puts armour on", "", "9=1 iron_boots", shift(9), "8=1 iron_boots"},
		{"armour fits only its slot", "", "cursor=1 iron_boots", left(HeadSlot), "cursor=1 iron_boots"},
		{"the fuel slot takes one bucket", furnace, "cursor=5 bucket", left(FuelSlot), "1=1 bucket, cursor=4 bucket"},
		{"a left drag shares evenly", chest, "cursor=11 dirt", dragOf(Left, 0, 1, 2), "0=3 dirt, 1=3 dirt, 2=3 dirt, cursor=2 dirt"},
		{"a right drag passes other items", chest, "1=1 bow, cursor=5 dirt", dragOf(Right, 0, 1, 2), "0=1 dirt, 1=1 bow, 2=1 dirt, cursor=3 dirt"},
		{"a click breaks off a drag", chest, "cursor=4 dirt", slices.Insert(dragOf(Left, 0, 1), 3, left(5)...), "cursor=4 dirt"},
		{"a double click takes full stacks last", chest, "0=16 egg, 1=5 egg, cursor=1 egg", []Click{{9, Left, Gather}}, "0=6 egg, cursor=16 egg"},
		{"a result comes whole", "", "1=2 oak_log", right(0), "0=4 oak_planks, 1=1 oak_log, cursor=4 oak_planks"},
		{"a result needs room on the cursor", "", "1=1 oak_log, cursor=61 oak_planks", left(0), "0=4 oak_planks, 1=1 oak_log, cursor=61 oak_planks"},
		{"nothing goes into the result", table, "cursor=1 dirt", left(0), "cursor=1 dirt"},
		{"shift crafts all", table, "5=17 oak_log", shift(0), "44=4 oak_planks, 45=64 oak_planks"},
		{"shift stops when the result changes", table, "2=2 oak_planks, 5=1 oak_planks", shift(0), "0=1 oak_button, 2=1 oak_planks, 45=4 stick"},
		{"bottles stay in the grid", "", "1=1 honey_bottle", left(0), "1=1 glass_bottle, cursor=3 sugar"},
		{"shift sorts input from fuel", furnace, "3=2 coal, 4=2 sand, 5=2 dirt", slices.Concat(shift(3), shift(4), shift(5)), "0=2 sand, 1=2 coal, 30=2 dirt"},
		{"only fuel is fuel", furnace, "cursor=1 dirt", slices.Concat(left(FuelSlot), left(OutputSlot)), "cursor=1 dirt"},
		{"a smoker takes no sand", "smoker", "3=2 sand", shift(3), "30=2 sand"},
		{"no shulker box in another", "shulker_box", "cursor=1 red_shulker_box", left(0), "cursor=1 red_shulker_box"},
	} {
		for _, version := range datatest.Versions() {
			w := open(t, data.MustLoad(version), c.menu, c.before)
			var dropped []item.Stack
			for _, click := range c.clicks {
				dropped = append(dropped, w.Click(click).Dropped...)
			}
			if got := show(w, dropped); got != c.after {
				t.Errorf("%s, on %s: got %q, want %q", c.name, version, got, c.after)
			}
		}
	}
}

func TestCursedArmourComesOffOnlyInCreative(t *testing.T) {
	w := open(t, data.Latest(), "", "5=1 iron_helmet")
	w.Set(HeadSlot, w.Get(HeadSlot).WithEnchantment("binding_curse", 1))
	for _, w.Creative = range []bool{false, true} {
		if w.Click(Click{HeadSlot, Left, Pickup}); w.Get(HeadSlot).Empty() != w.Creative {
			t.Errorf("creative %v: %s", w.Creative, show(w, nil))
		}
	}
}

func TestClosingHandsBackTheGridAndTheCursor(t *testing.T) {
	for version, want := range map[string]string{"1.16.5": "37=2 oak_log, dropped=1 bow", "26.1": "37=1 bow, 38=2 oak_log"} {
		w := open(t, data.MustLoad(version), "crafting", "5=2 oak_log, cursor=1 bow")
		if got := show(w, w.Close()); got != want {
			t.Errorf("%s: got %q, want %q", version, got, want)
		}
	}
}

func TestPickupsTopUpTheHandsFirst(t *testing.T) {
	w := open(t, data.Latest(), "", "9=10 egg, 36=10 egg, 38=10 egg, 45=10 egg")
	w.Inventory.Selected = 2
	w.Inventory.Add(item.Of(w.game, "egg", 14))
	if got, want := show(w, nil), "9=10 egg, 36=12 egg, 38=16 egg, 45=16 egg"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPatternMatchesShiftedOrMirroredButNotUpsideDown(t *testing.T) {
	for grid, want := range map[string]string{
		"1=1 iron_ingot, 2=1 iron_ingot, 4=1 iron_ingot, 5=1 stick, 8=1 stick":           "iron_axe",
		"2=1 iron_ingot, 3=1 iron_ingot, 6=1 iron_ingot, 5=1 stick, 8=1 stick":           "iron_axe",
		"7=1 iron_ingot, 8=1 iron_ingot, 4=1 iron_ingot, 5=1 stick, 2=1 stick":           "air",
		"1=1 iron_ingot, 2=1 iron_ingot, 4=1 iron_ingot, 5=1 stick, 8=1 stick, 7=1 dirt": "air",
		"6=1 oak_planks, 9=1 birch_planks":                                               "stick",
		"9=1 iron_ingot, 1=1 flint":                                                      "flint_and_steel",
	} {
		if got := open(t, data.Latest(), "crafting", grid).Get(ResultSlot).Name(); got != want {
			t.Errorf("%s makes %s, want %s", grid, got, want)
		}
	}
}

func TestEveryRecipeMakesItsResultWhereCellPutsIt(t *testing.T) {
	for _, version := range datatest.Versions() {
		game := data.MustLoad(version)
		for _, recipe := range game.Recipes().Crafting() {
			w := New(game, OwnLayout, new(Inventory))
			if recipe.NeedsTable() {
				w = New(game, LayoutOf("crafting"), new(Inventory))
			}
			for i, ingredient := range recipe.Ingredients {
				if len(ingredient) > 0 {
					w.Set(w.Cell(recipe, i), item.New(game.Items().ByID(ingredient[len(ingredient)-1]), 1))
				}
			}
			if w.UpdateResult(); w.Get(ResultSlot).ID() != recipe.Result || w.Get(ResultSlot).Count != recipe.Count {
				t.Errorf("%s: the recipe of %s gives %s", version, game.Items().ByID(recipe.Result).Name, show(w, nil))
			}
		}
	}
}

// FuzzClicks checks that no click, however senseless, panics, makes or loses an item, or overfills a slot.
func FuzzClicks(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 1))
	for menu := range byte(24) {
		script := make([]byte, 900)
		for i := range script {
			script[i] = byte(random.Uint32())
		}
		f.Add(menu, script)
	}
	f.Fuzz(func(t *testing.T, choice byte, script []byte) {
		game := data.MustLoad([]string{"1.16.5", "26.1"}[choice/4%2])
		w := open(t, game, []string{"", "crafting", "furnace", "hopper"}[choice%4],
			"10=40 oak_log, 11=50 oak_log, 12=9 egg, 13=12 egg, 14=1 iron_helmet, 15=7 carved_pumpkin, 16=3 bucket, 37=1 shield")
		// Whatever is made of logs is left out, and so are the logs where there is a grid.
		census := func(dropped []item.Stack) map[string]int {
			counts := map[string]int{}
			for slot, stack := range slices.Concat(w.Contents(), dropped, []item.Stack{w.Inventory.Cursor, *w.Inventory.Offhand()}) {
				if stack.Count > stack.MaxCount() {
					t.Fatalf("slot %d holds %v", slot, stack)
				}
				if slices.Contains([]string{"egg", "iron_helmet", "carved_pumpkin", "bucket", "shield"}, stack.Name()) || w.GridWidth() == 0 {
					counts[stack.Name()] += stack.Count
				}
			}
			if w.Kind == Own && counts[w.Inventory.Offhand().Name()] > 0 {
				counts[w.Inventory.Offhand().Name()] -= w.Inventory.Offhand().Count // it is also one of the slots
			}
			return counts
		}
		want := census(nil)
		var dropped []item.Stack
		for b := range slices.Chunk(script[:len(script)/3*3], 3) {
			click := Click{int(b[0])%50 - 2, []int{0, 0, 0, 1, 1, 2, 4, 5, 6, 9, 40, -1}[b[1]%12], Mode(max(0, int(b[2]%12)-4))}
			if click.Slot == -2 {
				click.Slot = Outside
			}
			clone := w.Clone()
			dropped = append(dropped, w.Click(click).Dropped...)
			if clone.Click(click); show(clone, nil) != show(w, nil) {
				t.Fatalf("after %+v a clone has %s, and the window %s", click, show(clone, nil), show(w, nil))
			}
			if got := census(dropped); !maps.Equal(got, want) {
				t.Fatalf("after %+v there is %v, want %v", click, got, want)
			}
		}
	})
}
