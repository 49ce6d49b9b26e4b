package settings

import (
	"regexp"
	"slices"
	"strings"

	"github.com/golem/golem/internal/configfile"
)

// DefaultReasonTemplate is the one entry of agent.reasonTemplates, unless the file gives others.
const DefaultReasonTemplate = "default|Default moderation reason=Player {player} was moderated by {actor}. Reason: {input}. Time: {time}"

// ReasonTemplate words the reason of a ban or a kick. Its variables are checked when it is used.
type ReasonTemplate struct{ Key, Description, Text string }

var templateKey = regexp.MustCompile(`^[a-z0-9_-]{1,32}$`)

func readReasonTemplates(list configfile.Node) []ReasonTemplate {
	if !list.Present() {
		return []ReasonTemplate{splitTemplate(DefaultReasonTemplate)}
	}
	const hint = "write it as key|description=template, or key=template"
	var templates []ReasonTemplate
	for _, item := range list.Items() {
		t := splitTemplate(item.Text(""))
		switch {
		case t.Text == "":
			item.Refuse(hint, "has no template")
		case !templateKey.MatchString(t.Key):
			item.Refuse("use 1 to 32 letters, digits, _ or -; "+hint, "has a bad key")
		case t.Key == "none":
			item.Refuse("none stands for no template, so choose another key", "has a reserved key")
		case slices.ContainsFunc(templates, func(other ReasonTemplate) bool { return other.Key == t.Key }):
			item.Refuse("give each template its own", "repeats the key %q", t.Key)
		}
		templates = append(templates, t)
	}
	return templates
}

func splitTemplate(entry string) ReasonTemplate {
	head, text, _ := strings.Cut(entry, "=")
	key, description, _ := strings.Cut(head, "|")
	return ReasonTemplate{Key: strings.ToLower(strings.TrimSpace(key)), Description: strings.TrimSpace(description), Text: strings.TrimSpace(text)}
}
