// Package text holds the game's text components: chat, names, titles and kick reasons.
//
// Packets carry a component as JSON up to 1.20.2 and as NBT since. Both forms describe the same
// tree, so JSON is read into NBT values and written from them, and the fields are known in one place.
package text

import "github.com/golem/golem/internal/mc/nbt"

// Component is a piece of text, followed by its Extra children, which inherit its style. The zero
// value is the empty text.
type Component struct {
	// Text is the literal content. A key binding, selector or score is read as its own name or value.
	Text string
	// Translate, if set, replaces Text: it is the key of a format that takes With as arguments.
	Translate string
	// Fallback is the format for a key that the language lacks.
	Fallback string
	With     []Component
	Extra    []Component
	Style
}

// Style is how a component looks and reacts. What is left empty is inherited.
type Style struct {
	Color string // a name such as "dark_red", or "#RRGGBB"
	Font  string

	Bold, Italic, Underlined, Strikethrough, Obfuscated Flag

	Insertion string // what a shift-click types
	Click     *Click
	Hover     *Hover
}

// Flag is a decoration, which a child may turn on, turn off or inherit.
type Flag uint8

// The states of a Flag.
const (
	Inherit Flag = iota
	On
	Off
)

// Click is what a click on the text does.
type Click struct {
	Action string // such as "run_command" or "open_url"
	Value  string // the command, address, page or text
}

// Hover is the tooltip of the text.
type Hover struct {
	Action string // "show_text", "show_item" or "show_entity"
	// Text is the tooltip of show_text, and the entity's name for show_entity.
	Text Component
	// ID is the item or the type of entity, with its namespace.
	ID    string
	Count int // of items
	// UUID names the entity, as a string or as four ints.
	UUID nbt.Value
}

// Spelling chooses between the two ways to write click and hover events. Readers accept both.
type Spelling bool

const (
	// CamelCase is clickEvent and hoverEvent, up to 1.21.4.
	CamelCase Spelling = false
	// SnakeCase is click_event and hover_event, from 1.21.5.
	SnakeCase Spelling = true
)

// Literal returns a component that shows s.
func Literal(s string) Component { return Component{Text: s} }

// Translate returns a component that each client shows in its own language.
func Translate(key string, args ...Component) Component { return Component{Translate: key, With: args} }

// Join returns the parts one after another, each in its own style.
func Join(parts ...Component) Component { return Component{Extra: parts} }

// Colored returns the component in a colour, given by name or as "#RRGGBB".
func (c Component) Colored(color string) Component {
	c.Color = color
	return c
}

// IsZero reports whether the component has no content, style or children.
func (c Component) IsZero() bool { return c.Text == "" && c.isBare() }

// isBare reports whether a plain string says all that the component does.
func (c Component) isBare() bool { return c.Translate == "" && len(c.Extra) == 0 && c.Style == Style{} }

type namedFlag struct {
	name string
	flag *Flag
}

func (s *Style) flags() [5]namedFlag {
	return [...]namedFlag{
		{"bold", &s.Bold}, {"italic", &s.Italic}, {"underlined", &s.Underlined},
		{"strikethrough", &s.Strikethrough}, {"obfuscated", &s.Obfuscated},
	}
}

// clickField names the field that holds a click's value in the SnakeCase spelling.
func clickField(action string) string {
	switch action {
	case "open_url":
		return "url"
	case "open_file":
		return "path"
	case "run_command", "suggest_command":
		return "command"
	case "change_page":
		return "page"
	case "show_dialog":
		return "dialog"
	case "custom":
		return "id"
	}
	return "value"
}
