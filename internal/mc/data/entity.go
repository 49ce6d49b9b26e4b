package data

import "slices"

// Category says how an entity behaves towards a player.
type Category string

// The categories.
const (
	Player Category = "player"
	// Hostile mobs attack on sight.
	Hostile Category = "hostile"
	// Neutral mobs attack only when provoked.
	Neutral    Category = "neutral"
	Passive    Category = "passive"
	Projectile Category = "projectile"
	Vehicle    Category = "vehicle"
	// Object is everything else: dropped items, paintings, falling blocks.
	Object Category = "object"
)

// Entity is a kind of entity. Its sizes are those of a standing adult.
type Entity struct {
	ID                       int32
	Name                     string
	DisplayName              string
	Width, Height, EyeHeight float32
	Category                 Category
	// Living entities have health and effects: players, mobs and armour stands.
	Living bool
	// MaxHealth is in half hearts, or 0 where it varies from one to the next or does not apply.
	MaxHealth float32
	// Metadata names the entity's metadata fields by index, such as "shared_flags", "air_supply",
	// "pose", "health", "sleeping_pos", "baby", "item", "swell_dir" and "phase".
	Metadata []string
}

// MetadataIndex returns the index of a metadata field.
func (e *Entity) MetadataIndex(name string) (int, bool) {
	i := slices.Index(e.Metadata, name)
	return i, i >= 0
}

// Entities is the entities of one version.
type Entities = Catalog[Entity]

func newEntities(entities []Entity) *Entities {
	return new(newCatalog("entity", entities, func(e *Entity) (string, string) { return e.Name, e.DisplayName }))
}
