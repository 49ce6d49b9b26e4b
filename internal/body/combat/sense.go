package combat

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
)

const (
	// sightRange is how far an archer shoots, and alarmRange how near any other monster may come.
	sightRange = 16
	alarmRange = 6
)

var (
	archers = []string{"skeleton", "stray", "bogged", "parched", "pillager", "witch", "blaze"}
	// moody monsters leave a player alone in daylight, or in gold.
	moody = []string{"spider", "cave_spider", "piglin"}
	// dreaded mobs are more than a sword can deal with.
	dreaded = []string{"warden", "wither", "ravager", "iron_golem", "elder_guardian", "piglin_brute", "creaking", "zombified_piglin"}
	mounts  = []string{"horse", "donkey", "mule", "llama", "trader_llama", "camel", "skeleton_horse", "zombie_horse"}
	pets    = []string{"wolf", "cat", "parrot", "nautilus"}
)

// Spared reports whether an entity is a player, or has been tamed or named by one. Nothing should
// attack it unasked.
func Spared(e *state.Entity) bool {
	const tameMount, tamePet = 0x02, 0x04
	flags, _ := e.Field("flags").(uint8)
	owner, _ := e.Field("owneruuid").(uuid.UUID)
	return e.Type.Category == data.Player || e.CustomName() != "" || owner != uuid.Nil ||
		flags&tamePet != 0 && slices.Contains(pets, e.Type.Name) || flags&tameMount != 0 && slices.Contains(mounts, e.Type.Name)
}

// Shoots reports whether a mob attacks from afar.
func Shoots(e *state.Entity) bool { return slices.Contains(archers, e.Type.Name) }

// Dreaded reports whether a mob is better fled than fought.
func Dreaded(e *state.Entity) bool { return slices.Contains(dreaded, e.Type.Name) }

// Threatens reports whether an entity is a monster that is about to do harm: near and in sight, or
// taking aim.
func Threatens(b *bot.Bot, e *state.Entity) bool {
	if !monster(e) || Spared(e) && !aggressive(e) { // a named monster is often a server's shopkeeper
		return false
	}
	distance := e.Pos.Dist(b.Body.Pos)
	near := distance <= alarmRange || distance <= blastRange && lit(e) || distance <= sightRange && Shoots(e) && aggressive(e)
	return near && clearLine(b, e.Eye(), b.Body.Eye())
}

// Threat returns the nearest entity that is dangerous, as the caller judges it, or nil. It allocates nothing.
func Threat(b *bot.Bot, dangerous func(*state.Entity) bool) *state.Entity {
	return b.Entities.Nearest(b.Body.Pos, sightRange, dangerous)
}

// Describe names an entity for a message: "Alex", "a zombie".
func Describe(e *state.Entity) string {
	switch {
	case e.Name != "":
		return e.Name
	case strings.ContainsAny(e.Type.Name[:1], "aeiou"):
		return "an " + e.Type.Name
	}
	return "a " + e.Type.Name
}

func monster(e *state.Entity) bool {
	return e.Type.Category == data.Hostile && !e.Died && (aggressive(e) || !slices.Contains(moody, e.Type.Name))
}

// hasArms reports whether a foe is dangerous to stand next to.
func hasArms(e *state.Entity) bool {
	return e.Type.Category == data.Hostile && !Shoots(e) || e.Type.Category == data.Neutral
}

func aggressive(e *state.Entity) bool {
	flags, _ := e.Field("mob_flags").(uint8)
	return flags&0x04 != 0
}

// lit reports whether a creeper's fuse is burning.
func lit(e *state.Entity) bool {
	return !e.Died && (e.Field("swell_dir") == int32(1) || e.Field("is_ignited") == true)
}

func monstersWithin(b *bot.Bot, radius float64) []*state.Entity {
	return slices.DeleteFunc(b.Entities.Near(b.Body.Pos, radius), func(e *state.Entity) bool { return !monster(e) })
}

// friendBeside reports whether the sweep of a sword at a foe could graze somebody who is Spared.
func friendBeside(b *bot.Bot, foe *state.Entity) bool {
	// The sweep reaches a block to each side; the rest is for those who are walking into it.
	arc := foe.Box().Grow(2, 1, 2)
	return b.Entities.Nearest(foe.Pos, alarmRange, func(e *state.Entity) bool {
		return e != foe && e.Type.Living && !e.Died && arc.Intersects(e.Box()) && Spared(e)
	}) != nil
}
