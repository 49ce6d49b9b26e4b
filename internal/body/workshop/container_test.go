package workshop

import (
	"fmt"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

func TestTakesAndPutsExactCounts(t *testing.T) {
	eachScene(t, "60 dirt, 1 stick", func(t *testing.T, s scene) {
		s.container(far, "chest", "64 dirt, 5 coal, 30 dirt")
		if status := s.Must(90, s.moves(s.Take, far, "dirt", 71)); status.Result != 71 {
			t.Errorf("moved %v", status.Result)
		}
		s.expectOwned("131 dirt, 1 stick")
		s.Must(20, s.moves(s.Put, far, "dirt", 100))
		s.expectOwned("31 dirt, 1 stick")
		s.Must(20, s.moves(s.Take, far, "", All))
		s.expectOwned("154 dirt, 5 coal, 1 stick")
		s.Must(20, s.moves(s.Put, far, "", All))
		s.expectOwned("")
		s.expect("the chest", counts(s.World.Container(far)), "154 dirt, 5 coal, 1 stick")
	})
}

func TestListsBothHalvesOfADoubleChest(t *testing.T) {
	eachScene(t, "", func(t *testing.T, s scene) {
		s.container(near, "chest[facing=north,type=left]", "1 apple")
		s.container(near.Side(geom.East), "chest[facing=north,type=right]", "2 bread")
		var visit Visit
		s.Must(20, func(t *bot.Task) (err error) { visit, err = s.List(t, near); return err })
		if s.expect("the list", counts(visit.Slots), "1 apple, 2 bread"); len(visit.Slots) != 54 {
			t.Errorf("%d slots", len(visit.Slots))
		}
		s.expectAtRest()
	})
}

func TestAnItemKeepsItsDetailsThroughAChest(t *testing.T) {
	eachScene(t, "", func(t *testing.T, s scene) {
		sword := item.New(s.Item("iron_sword"), 1).WithDamage(7).WithEnchantment("sharpness", 3).WithCustomName(text.Component{Text: "Sting"})
		s.Player.Give(sword)
		s.World.Put(near, "barrel")
		s.Must(20, s.moves(s.Put, near, "iron_sword", 1))
		if got := s.World.Container(near)[0]; !got.Equal(sword) {
			t.Errorf("the barrel holds %v", got)
		}
		s.Must(20, s.moves(s.Take, near, "iron_sword", 1))
		s.expectOwned("1 iron_sword")
	})
}

func TestAChestWithAnUnreadableItemIsListedAsUncertainAndLeftAlone(t *testing.T) {
	s := newScene(t, arena.Config{}, "")
	s.container(near, "chest", "5 coal")
	s.Bot.Watch(func() {
		if open := s.Bot.Windows.Open; open != nil {
			s.Bot.Unreadable(&proto.PacketError{Partial: &proto.SetSlot{Window: open.ID, StateID: open.StateID}})
		}
	})
	var visit Visit
	if s.Must(10, func(t *bot.Task) (err error) { visit, err = s.List(t, near); return err }); !visit.Uncertain {
		t.Error("the list is not marked")
	}
	s.expectFailure(inventory.Unreadable, "cannot read", s.moves(s.Take, near, "coal", 1))
	s.expectOwned("")
}

func TestAFurnaceIsFilledAndEmptiedByHand(t *testing.T) {
	s := newScene(t, arena.Config{}, "2 sand, 3 coal, 1 dirt")
	s.World.Put(near, "furnace")
	s.Must(10, s.moves(s.Put, near, "sand", 2))
	s.Must(10, s.moves(s.Put, near, "coal", 2))
	s.expectFailure(inventory.Full, "no room for more dirt", s.moves(s.Put, near, "dirt", 1))
	s.Step(400)
	s.Must(10, s.moves(s.Take, near, "", All))
	s.expectOwned("2 glass, 2 coal, 1 dirt")
}

func TestContainersSayWhatIsWrong(t *testing.T) {
	s := newScene(t, arena.Config{}, "70 dirt")
	s.container(near, "hopper", "3 coal, 64 stone, 64 stone, 64 stone, 60 dirt")
	s.expectFailure(inventory.Missing, "holds no diamond", s.moves(s.Take, near, "diamond", 1))
	s.expectFailure(inventory.Full, "4 were moved", s.moves(s.Put, near, "dirt", All))
	s.expectFailure(inventory.Missing, "held only 3 coal, not 5", s.moves(s.Take, near, "coal", 5))
	s.expectFailure(fault.NotFound, "grass_block at 2 4 0, not a container", s.moves(s.Take, near.Down(), "", All))
	s.World.Put(nearToo, "chest")
	s.World.Put(nearToo.Up(), "stone")
	s.expectFailure(inventory.Refused, fmt.Sprint("dig the block at ", nearToo.Up()), s.moves(s.Put, nearToo, "dirt", 1))
	s.expectOwned("66 dirt, 3 coal")
}
