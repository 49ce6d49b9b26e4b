package practice

import (
	"slices"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
)

var boxPos = origin.Offset(2, 0, 0)

func (r *rig) items(count int, name string) item.Stack { return item.Of(r.game, name, count) }

func (r *rig) stock(pos geom.Pos, block string, stacks ...item.Stack) {
	r.t.Helper()
	r.Put(pos, block)
	if err := r.SetContainer(pos, stacks...); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) expectStacks(what string, got []item.Stack, want ...item.Stack) {
	r.t.Helper()
	if got = slices.DeleteFunc(slices.Clone(got), item.Stack.Empty); !slices.EqualFunc(got, want, item.Stack.Equal) {
		r.t.Errorf("%s holds %v, want %v", what, got, want)
	}
}

func (r *rig) expectLying(want ...item.Stack) {
	r.t.Helper()
	var lying []item.Stack
	for _, e := range r.Entities() {
		lying = append(lying, e.Stack())
	}
	r.expectStacks("the ground", lying, want...)
}

// openBox opens a block, long after any other change, and returns the contents that were sent.
func (c *puppet) openBox(pos geom.Pos) *proto.WindowContents {
	c.rig.t.Helper()
	c.rig.run(crossingTicks + 1)
	c.inbox = nil
	c.rightClick(pos, geom.Up)
	contents := received[*proto.WindowContents](c)
	if len(received[*proto.OpenWindow](c)) != 1 || len(contents) != 1 {
		c.rig.t.Fatalf("the %s did not open", c.rig.BlockName(pos))
	}
	c.inbox = nil
	return contents[0]
}

// takeClaiming left-clicks a slot, claiming that this puts a stack on the cursor.
func takeClaiming(contents *proto.WindowContents, slot int, claim item.Stack) *proto.Click {
	return &proto.Click{
		Window: contents.Window, StateID: contents.StateID, Slot: slot, Action: 1,
		Clicked: claim, Cursor: claim, Changed: []proto.ChangedSlot{{Slot: slot}},
	}
}

func TestARightPredictionGetsNoSlotsBack(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		bow := r.items(1, "bow").WithDamage(5).WithEnchantment("power", 2)
		r.stock(boxPos, "chest", bow)
		c := r.join("Alex")
		c.do(takeClaiming(c.openBox(boxPos), 0, bow))
		if n := len(received[*proto.SetSlot](c)) + len(received[*proto.SetCursor](c)) + len(received[*proto.WindowContents](c)); n > 0 || !c.Cursor().Equal(bow) {
			t.Errorf("%d updates came, and the cursor holds %v", n, c.Cursor())
		}
		if verdicts := received[*proto.Transaction](c); game.Features.WindowTransactions && (len(verdicts) != 1 || !verdicts[0].Accepted) {
			t.Errorf("the verdicts are %v", verdicts)
		}
	})
}

func TestAFalseClaimIsCorrectedAndGainsNothing(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		for _, lie := range []func(item.Stack) item.Stack{
			func(item.Stack) item.Stack { return item.Of(game, "diamond", 64) },
			func(s item.Stack) item.Stack { return s.WithDamage(1) }, // only its hash differs
		} {
			r := newRig(t, Config{Game: game})
			bow := r.items(1, "bow").WithDamage(5)
			r.stock(boxPos, "chest", bow)
			c := r.join("Alex")
			c.do(takeClaiming(c.openBox(boxPos), 0, lie(bow)))
			r.expectCorrections(WindowDesync)
			if told := received[*proto.SetCursor](c); len(told) != 1 || !told[0].Stack.Equal(bow) || !c.Cursor().Equal(bow) {
				t.Errorf("the client was told %v, and the cursor holds %v", told, c.Cursor())
			}
		}
	})
}

func TestAClickThatCrossesAChangeGetsTheWholeWindowAndIsNoCorrection(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		r.stock(boxPos, "chest", r.items(3, "coal"))
		c := r.join("Alex")
		seen := c.openBox(boxPos)
		r.stock(boxPos, "chest", r.items(5, "coal"))
		r.run(2)
		c.do(takeClaiming(seen, 0, r.items(3, "coal")))
		// 1.17 cannot tell that the click was late, and sends only what is wrong.
		if resent := len(received[*proto.WindowContents](c)) == 1; resent == (game.Name == "1.17") || c.Cursor().Count != 5 {
			t.Errorf("the window was not sent again, or the cursor holds %v", c.Cursor())
		}
	})
}

func TestClicksAfterARefusalWaitForItsEcho(t *testing.T) {
	r := newRig(t, Config{Game: data.MustLoad("1.16.5")})
	r.stock(boxPos, "chest", r.items(3, "coal"))
	c := r.join("Alex")
	seen := c.openBox(boxPos)
	putDown := &proto.Click{Window: seen.Window, Slot: 1, Action: 2}
	c.do(takeClaiming(seen, 0, item.Stack{}), putDown)
	r.expectCorrections(WindowDesync)
	r.expectStacks("the chest", r.Container(boxPos))
	c.do(&proto.Transaction{Window: seen.Window, Action: 1, Accepted: true}, putDown)
	r.expectStacks("the chest", r.Container(boxPos), r.items(3, "coal"))
}

func TestClicksOnNoSlotOrAnotherWindowDoNothing(t *testing.T) {
	r := newRig(t, Config{})
	r.stock(boxPos, "chest", r.items(3, "coal"))
	c := r.join("Alex")
	seen := c.openBox(boxPos)
	c.do(&proto.Click{Window: seen.Window, Slot: 63}, &proto.Click{Window: seen.Window, Slot: -2}, &proto.Click{Window: seen.Window + 1})
	r.expectCorrections(WindowDesync, WindowDesync)
	c.do(&proto.CloseWindow{Window: seen.Window}, takeClaiming(seen, 0, r.items(3, "coal")))
	r.expectStacks("the chest", r.Container(boxPos), r.items(3, "coal"))
}

func TestCreativeSlotsNeedCreativeModeAndALawfulStack(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		c := r.join("Alex")
		c.do(&proto.CreativeSlot{Slot: 36, Stack: r.items(9, "diamond")})
		c.SetMode(proto.Creative)
		c.do(&proto.CreativeSlot{Slot: 36, Stack: r.items(2, "bow")}, &proto.CreativeSlot{Slot: 46, Stack: r.items(1, "bow")})
		r.expectCorrections(WrongMode, WindowDesync, WindowDesync)
		c.do(&proto.CreativeSlot{Slot: 9, Stack: r.items(64, "stone")}, &proto.CreativeSlot{Slot: -1, Stack: r.items(2, "egg")})
		r.expectStacks("the inventory", c.inv.Slots[:], r.items(64, "stone"))
		r.expectLying(r.items(2, "egg"))
	})
}

func TestADoubleChestShowsItsRightHalfFirstFromEitherSide(t *testing.T) {
	r := newRig(t, Config{})
	other := boxPos.Side(geom.East)
	r.stock(boxPos, "chest[facing=north,type=left]", r.items(1, "apple"))
	r.stock(other, "chest[facing=north,type=right]", r.items(1, "bread"))
	c := r.join("Alex")
	for _, pos := range []geom.Pos{boxPos, other} {
		if slots := c.openBox(pos).Slots; len(slots) != 90 || slots[0].Name() != "bread" || slots[27].Name() != "apple" {
			t.Errorf("from %v it shows %v", pos, slots)
		}
	}
	r.Break(boxPos)
	if r.run(1); c.OpenMenu() != "" || len(c.openBox(other).Slots) != 63 {
		t.Error("the half that is left is not a single chest")
	}
}

func TestTwoPlayersSeeOneChestButTheirOwnEnderChests(t *testing.T) {
	r := newRig(t, Config{})
	r.stock(boxPos, "chest", r.items(3, "coal"))
	r.Put(origin.Offset(0, 0, 2), "ender_chest")
	alex, sam := r.join("Alex"), r.join("Sam")
	sam.openBox(boxPos)
	alex.do(takeClaiming(alex.openBox(boxPos), 0, r.items(3, "coal")))
	if told := received[*proto.SetSlot](sam); len(told) != 1 || told[0].Slot != 0 || !told[0].Stack.Empty() {
		t.Errorf("Sam was told %v", told)
	}
	alex.openBox(origin.Offset(0, 0, 2))
	alex.currentView().Set(0, r.items(1, "diamond"))
	r.expectStacks("Sam's ender chest", sam.openBox(origin.Offset(0, 0, 2)).Slots)
	r.expectStacks("Alex's ender chest", alex.openBox(origin.Offset(0, 0, 2)).Slots[:27], r.items(1, "diamond"))
}

func TestAWindowShutsWhenItsPlayerIsFarAndHandsBackTheGrid(t *testing.T) {
	r := newRig(t, Config{})
	r.Put(boxPos, "crafting_table")
	c := r.join("Alex")
	c.openBox(boxPos)
	c.currentView().Set(5, r.items(2, "oak_log"))
	c.stand(origin.Offset(12, 0, 0).Feet())
	if len(received[*proto.CloseWindow](c)) != 1 || c.OpenMenu() != "" {
		t.Error("the window is still open")
	}
	r.expectStacks("the inventory", c.inv.Slots[:], r.items(2, "oak_log"))
}

func TestContentsDropWhenABlockBreaksOrAPlayerDies(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		far := origin.Offset(9, 0, 0)
		r.stock(far, "barrel", r.items(3, "coal"))
		r.Break(far)
		r.expectLying(r.items(3, "coal"), r.items(1, "barrel"))
		r.Put(far, "barrel")
		r.expectStacks("the next barrel", r.Container(far))

		r = newRig(t, Config{Game: game})
		r.Put(boxPos, "crafting_table")
		c := r.join("Alex")
		c.openBox(boxPos)
		c.currentView().Set(5, r.items(2, "oak_log"))
		c.inv.Cursor = r.items(1, "bow")
		c.Kill()
		r.expectLying(r.items(1, "bow"), r.items(2, "oak_log"))
	})
}

func TestTheCursorAndTheGridDropWhenAConnectionEnds(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Alex")
	c.currentView().Set(window.GridStart, r.items(2, "oak_log"))
	c.inv.Cursor = r.items(1, "bow")
	c.client.close("Disconnected")
	r.Step()
	r.expectLying(r.items(1, "bow"), r.items(2, "oak_log"))
}

func TestAFurnaceSmeltsEightItemsACoalAtTenSecondsEach(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		r.stock(boxPos, "furnace", r.items(9, "sand"), r.items(1, "coal"))
		r.run(199)
		r.expectBlock(boxPos, "furnace[lit=true]")
		r.expectStacks("the furnace", r.Container(boxPos), r.items(9, "sand"))
		r.run(1)
		r.expectStacks("the furnace", r.Container(boxPos), r.items(8, "sand"), r.items(1, "glass"))
		r.run(1800)
		r.expectBlock(boxPos, "furnace[lit=false]")
		r.expectStacks("the furnace", r.Container(boxPos), r.items(1, "sand"), r.items(8, "glass"))
	})
}

func TestAFurnaceLightsNoFuelInVain(t *testing.T) {
	r := newRig(t, Config{})
	coal := r.items(1, "coal")
	for block, slots := range map[string][]item.Stack{
		"furnace":       {r.items(1, "dirt"), coal},
		"smoker":        {r.items(1, "sand"), coal},
		"blast_furnace": {r.items(1, "raw_iron"), coal, r.items(64, "iron_ingot")},
	} {
		r.stock(boxPos, block, slots...)
		r.run(5)
		r.expectStacks(block, r.Container(boxPos), slots...)
	}
}

func TestAnOpenFurnaceReportsItsProgress(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Alex")
	r.Put(boxPos, "furnace")
	c.openBox(boxPos)
	r.stock(boxPos, "furnace", r.items(1, "sand"), r.items(1, "coal"))
	r.run(50)
	var told [4]int
	for _, p := range received[*proto.WindowProperty](c) {
		told[p.Property] = p.Value
	}
	if want := [...]int{window.FuelLeft: 1551, window.FuelTotal: 1600, window.CookProgress: 50, window.CookTotal: 200}; told != want {
		t.Errorf("got %v, want %v", told, want)
	}
}
