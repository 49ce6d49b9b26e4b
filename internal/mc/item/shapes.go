package item

import (
	"strings"

	w "github.com/golem/golem/internal/mc/wire"
)

// shapeOf returns the layout of a component. Components have no length on the wire, so one that
// is missing here costs the packet that holds it.
func shapeOf(name string) w.Shape {
	if shape, ok := shapes[name]; ok {
		return shape
	}
	switch name {
	case "food":
		leftover := w.Since(w.V1_21, w.Maybe(SkipTemplate))
		return w.Seq(w.SkipVarInt, w.SkipFloat, w.SkipBool, w.Before(w.V1_21_2, w.SkipFloat, leftover, w.Many(w.SkipVarInt, skipEffectDetails, w.SkipFloat)))
	case "use_remainder":
		return SkipTemplate
	case "charged_projectiles", "bundle_contents":
		return w.Many(SkipTemplate)
	case "container":
		return w.Many(w.From(w.V26_1, w.Maybe(SkipTemplate), SkipTemplate))
	case "can_place_on", "can_break":
		return w.Seq(w.Many(blockPredicate, w.Since(w.V1_21_5, w.Many(skipComponent), w.Many(w.SkipVarInt))), tooltip)
	}
	if strings.Contains(name, "/") { // a mob's variant, size or colour
		return w.SkipVarInt
	}
	return func(c *w.Codec) { c.Fail("item component %q is unknown", name) }
}

// SkipTemplate is the shape of WireTemplate.
func SkipTemplate(c *w.Codec) { c.Nested(func(c *w.Codec) { WireTemplate(c, new(Stack)) }) }

func skipComponent(c *w.Codec) { c.Nested(func(c *w.Codec) { bare(c, new(Component)) }) }

// skipEffectDetails is an effect and, behind it, each weaker one that it hides.
func skipEffectDetails(c *w.Codec) {
	for more := true; more; more = w.Present(c, false) {
		w.SkipVarInt(c)
		w.SkipVarInt(c)
		w.SkipBytes(3)(c)
	}
}

// holderOrKey is a holder that from 1.21.5 to 1.21.11 may be given as its name instead.
func holderOrKey(holder w.Shape) w.Shape {
	return w.From(w.V26_1, holder, w.From(w.V1_21_5, w.Either(holder, w.SkipString), holder))
}

func floats(n int) w.Shape { return w.SkipBytes(4 * n) }

var (
	tooltip       = w.Before(w.V1_21_5, w.SkipBool)
	effects       = w.Many(w.SkipVarInt, skipEffectDetails)
	enchanted     = w.Seq(w.Many(w.SkipVarInt, w.SkipVarInt), tooltip)
	firework      = w.Seq(w.SkipVarInt, w.Many(w.SkipInt), w.Many(w.SkipInt), w.SkipBool, w.SkipBool)
	typedNBT      = w.Seq(w.Since(w.V1_21_9, w.SkipVarInt), w.SkipNBT)
	tagOrSet      = w.From(w.V26_1, w.SkipIDSet, w.SkipString)
	twoSounds     = w.Seq(w.Maybe(w.SkipSound), w.Maybe(w.SkipSound))
	speedLimits   = w.Maybe(w.SkipVarInt, floats(2))
	trimOverrides = w.Many(w.From(w.V1_21_2, w.SkipString, w.SkipVarInt), w.SkipString)
	trimMaterial  = w.Holder(w.SkipString, w.Before(w.V1_21_5, w.SkipVarInt), w.Before(w.V1_21_4, w.SkipFloat), trimOverrides, w.SkipNBT)
	consumeEffect = w.OneOf(w.Seq(effects, w.SkipFloat), w.SkipIDSet, w.SkipNothing, w.SkipFloat, w.SkipSound)

	blockPredicate = w.Seq(
		w.Maybe(w.SkipIDSet),
		w.Maybe(w.Many(w.SkipString, w.Either(w.SkipString, w.Seq(w.Maybe(w.SkipString), w.Maybe(w.SkipString))))),
		w.Maybe(w.SkipNBT))
)

var shapes = map[string]w.Shape{
	"additional_trade_cost":      w.SkipVarInt,
	"attack_range":               floats(6),
	"attribute_modifiers":        w.Seq(w.Many(w.SkipVarInt, w.Before(w.V1_21, w.SkipUUID), w.SkipString, w.SkipDouble, w.SkipVarInt, w.SkipVarInt, w.Since(w.V1_21_6, w.OneOf(w.SkipNothing, w.SkipNothing, w.SkipNBT))), tooltip),
	"banner_patterns":            w.Many(w.Holder(w.SkipString, w.SkipString), w.SkipVarInt),
	"base_color":                 w.SkipVarInt,
	"bees":                       w.Many(typedNBT, w.SkipVarInt, w.SkipVarInt),
	"block_entity_data":          typedNBT,
	"block_state":                w.Many(w.SkipString, w.SkipString),
	"blocks_attacks":             w.Seq(floats(2), w.Many(w.SkipFloat, w.Maybe(w.SkipIDSet), floats(2)), floats(3), w.Maybe(tagOrSet), twoSounds),
	"break_sound":                w.SkipSound,
	"bucket_entity_data":         w.SkipNBT,
	"chicken/variant":            holderOrKey(w.SkipVarInt),
	"consumable":                 w.Seq(w.SkipFloat, w.SkipVarInt, w.SkipSound, w.SkipBool, w.Many(consumeEffect)),
	"container_loot":             w.SkipNBT,
	"creative_slot_lock":         w.SkipNothing,
	"custom_data":                w.SkipNBT,
	"custom_model_data":          w.From(w.V1_21_4, w.Seq(w.Many(w.SkipFloat), w.Many(w.SkipBool), w.Many(w.SkipString), w.Many(w.SkipInt)), w.SkipVarInt),
	"custom_name":                w.SkipNBT,
	"damage":                     w.SkipVarInt,
	"damage_resistant":           tagOrSet,
	"damage_type":                holderOrKey(w.SkipVarInt),
	"death_protection":           w.Many(consumeEffect),
	"debug_stick_state":          w.SkipNBT,
	"dye":                        w.SkipVarInt,
	"dyed_color":                 w.Seq(w.SkipInt, tooltip),
	"enchantable":                w.SkipVarInt,
	"enchantment_glint_override": w.SkipBool,
	"enchantments":               enchanted,
	"entity_data":                typedNBT,
	"equippable":                 w.Seq(w.SkipVarInt, w.SkipSound, w.Maybe(w.SkipString), w.Maybe(w.SkipString), w.Maybe(w.SkipIDSet), w.SkipBytes(3), w.Since(w.V1_21_5, w.SkipBool), w.Since(w.V1_21_6, w.SkipBool, w.SkipSound)),
	"fire_resistant":             w.SkipNothing,
	"firework_explosion":         firework,
	"fireworks":                  w.Seq(w.SkipVarInt, w.Many(firework)),
	"glider":                     w.SkipNothing,
	"hide_additional_tooltip":    w.SkipNothing,
	"hide_tooltip":               w.SkipNothing,
	"instrument":                 holderOrKey(w.Holder(w.SkipSound, w.From(w.V1_21_2, w.Seq(floats(2), w.SkipNBT), w.Seq(w.SkipVarInt, w.SkipFloat)))),
	"intangible_projectile":      w.SkipNBT,
	"item_model":                 w.SkipString,
	"item_name":                  w.SkipNBT,
	"jukebox_playable":           w.From(w.V1_21_5, holderOrKey(song), w.Seq(w.Either(song, w.SkipString), tooltip)),
	"kinetic_weapon":             w.Seq(w.SkipVarInt, w.SkipVarInt, speedLimits, speedLimits, speedLimits, floats(2), twoSounds),
	"lock":                       w.SkipNBT,
	"lodestone_tracker":          w.Seq(w.Maybe(w.SkipString, w.SkipPos), w.SkipBool),
	"lore":                       w.Many(w.SkipNBT),
	"map_color":                  w.SkipInt,
	"map_decorations":            w.SkipNBT,
	"map_id":                     w.SkipVarInt,
	"map_post_processing":        w.SkipVarInt,
	"max_damage":                 w.SkipVarInt,
	"max_stack_size":             w.SkipVarInt,
	"minimum_attack_charge":      w.SkipFloat,
	"note_block_sound":           w.SkipString,
	"ominous_bottle_amplifier":   w.SkipVarInt,
	"painting/variant":           w.SkipPainting,
	"piercing_weapon":            w.Seq(w.SkipBool, w.SkipBool, twoSounds),
	"pot_decorations":            w.Many(w.SkipVarInt),
	"potion_contents":            w.Seq(w.Maybe(w.SkipVarInt), w.Maybe(w.SkipInt), effects, w.Since(w.V1_21_2, w.Maybe(w.SkipString))),
	"potion_duration_scale":      w.SkipFloat,
	"profile":                    w.SkipProfile,
	"provides_banner_patterns":   tagOrSet,
	"provides_trim_material":     holderOrKey(trimMaterial),
	"rarity":                     w.SkipVarInt,
	"recipes":                    w.SkipNBT,
	"repair_cost":                w.SkipVarInt,
	"repairable":                 w.SkipIDSet,
	"stored_enchantments":        enchanted,
	"suspicious_stew_effects":    w.Many(w.SkipVarInt, w.SkipVarInt),
	"swing_animation":            w.Seq(w.SkipVarInt, w.SkipVarInt),
	"tool":                       w.Seq(w.Many(w.SkipIDSet, w.Maybe(w.SkipFloat), w.Maybe(w.SkipBool)), w.SkipFloat, w.SkipVarInt, w.Since(w.V1_21_5, w.SkipBool)),
	"tooltip_display":            w.Seq(w.SkipBool, w.Many(w.SkipVarInt)),
	"tooltip_style":              w.SkipString,
	"trim":                       w.Seq(trimMaterial, w.SkipTrimPattern, tooltip),
	"unbreakable":                tooltip,
	"use_cooldown":               w.Seq(w.SkipFloat, w.Maybe(w.SkipString)),
	"use_effects":                w.Seq(w.SkipBool, w.SkipBool, w.SkipFloat),
	"weapon":                     w.Seq(w.SkipVarInt, w.SkipFloat),
	"writable_book_content":      w.Many(w.SkipString, w.Maybe(w.SkipString)),
	"written_book_content":       w.Seq(w.SkipString, w.Maybe(w.SkipString), w.SkipString, w.SkipVarInt, w.Many(w.SkipNBT, w.Maybe(w.SkipNBT)), w.SkipBool),
	"zombie_nautilus/variant":    holderOrKey(w.SkipVarInt),
}

var song = w.Holder(w.SkipSound, w.SkipNBT, w.SkipFloat, w.SkipVarInt)
