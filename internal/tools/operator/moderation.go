package operator

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/excerpt"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/server/console"
	"github.com/golem/golem/internal/settings"
)

// noTemplate is the key with which the reason is given as it is.
const noTemplate = "none"

type moderationArgs struct {
	playerArgs
	TemplateKey string `json:"templateKey,omitempty"`
	ReasonInput string `json:"reasonInput,omitempty" jsonschema:"why, in a few words"`
}

func (g *Game) addModeration() {
	var keys []string
	for _, t := range g.reasons {
		keys = append(keys, strings.TrimSuffix(fmt.Sprintf("%s (%s)", t.Key, t.Description), " ()"))
	}
	choices := "templateKey words the reason: " + strings.Join(append(keys, noTemplate+" (reasonInput alone)"), ", ") + "."
	for _, t := range []struct{ command, description string }{{"ban", "Ban a player."}, {"kick", "Disconnect a player."}} {
		add(g, tool.Spec{Name: t.command + "_player", Description: t.description + " " + choices, Destructive: true},
			func(caller tool.Caller, a moderationArgs) (order, error) {
				if err := console.CheckName(a.Player); err != nil {
					return order{}, err
				}
				template, err := g.template(a.TemplateKey)
				if err != nil {
					return order{}, fault.From(err).WithHint("%s", choices)
				}
				reason, err := fillReason(template, map[string]string{
					"{player}": a.Player,
					"{actor}":  cmp.Or(caller.Sender, string(caller.Door)),
					"{input}":  a.ReasonInput,
					"{time}":   time.Now().UTC().Format(time.RFC3339),
				})
				return order{command: words(t.command, a.Player, reason), variant: template.Key}, err
			})
	}
	add(g, tool.Spec{Name: "unban_player", Description: "Lift a player's ban."},
		func(_ tool.Caller, a playerArgs) (order, error) {
			return order{command: "pardon " + a.Player}, console.CheckName(a.Player)
		})
}

// template takes no key for the template called default, or for none if there is no such one.
func (g *Game) template(key string) (settings.ReasonTemplate, error) {
	key = strings.ToLower(strings.TrimSpace(key))
	if i := slices.IndexFunc(g.reasons, func(t settings.ReasonTemplate) bool { return t.Key == cmp.Or(key, "default") }); i >= 0 {
		return g.reasons[i], nil
	}
	if key != "" && key != noTemplate {
		return settings.ReasonTemplate{}, fault.New(fault.BadArgument, "there is no reason template %.40q", key)
	}
	return settings.ReasonTemplate{Key: noTemplate, Text: "{input}"}, nil
}

var (
	reasonVariable = regexp.MustCompile(`\{[^{}\s]+\}`)
	// reasonSelector would be expanded by the server into the names of all whom it matches.
	reasonSelector = regexp.MustCompile(`@([aenprs])`)
)

// fillReason gives one line of plain text. A value that looks like a variable stays as it is.
func fillReason(template settings.ReasonTemplate, values map[string]string) (reason string, err error) {
	reason = reasonVariable.ReplaceAllStringFunc(template.Text, func(name string) string {
		value, known := values[name]
		if !known && err == nil {
			err = fault.New(configfile.Invalid, "the reason template %s has the variable %.40s", template.Key, name).
				WithHint("use another template; agent.reasonTemplates may hold only {player}, {actor}, {input} and {time}")
		}
		return text.StripCodes(value)
	})
	return reasonSelector.ReplaceAllString(excerpt.Line(reason), "＠$1"), err
}
