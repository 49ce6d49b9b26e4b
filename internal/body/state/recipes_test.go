package state_test

import (
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
)

func TestAServersOwnRecipeIsLearntAndOutlastsItsTags(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		s, elytra, stick := joined(game), item.Of(game, "elytra", 1), item.Of(game, "stick", 1)
		if apply(s, &proto.Recipes{}); s.Game.Recipes().For(stick.ID()) == nil {
			t.Error("an empty list took the game's recipes away")
		}
		custom := &proto.Recipes{Recipes: []proto.Recipe{{Name: "pack:wings", Ingredients: []proto.Choice{{Items: []int32{stick.ID()}}}, Result: elytra}}}
		apply(s, overTheWire(t, game, custom), &proto.Tags{})
		if learnt := s.Game.Recipes().For(elytra.ID()); len(learnt) != 1 || !learnt[0].Ingredients[0].Has(stick.ID()) {
			t.Errorf("the recipes for elytra are %v", learnt)
		}
		// A recipe book lists only what has been unlocked, and so takes nothing away.
		if kept := s.Game.Recipes().For(stick.ID()) != nil; kept != game.Features.RecipeDisplays {
			t.Errorf("the recipe for sticks is kept: %t", kept)
		}
	})
}
