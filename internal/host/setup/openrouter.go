package setup

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/secret"
)

const openRouterURL = "https://openrouter.ai/api/v1"

// addRunModels puts the usual planners and chooser beside whatever models the home has. Of the choices for
// a first model only the address applies, for a relay.
func (r *Report) addRunModels(source string, m Model) error {
	if m != (Model{BaseURL: m.BaseURL}) {
		return fault.New(fault.BadArgument, "--openrouter-key brings its own models").WithHint("run golem init once for it, and once for --provider")
	}
	if secret.Parse(source, r.Home).String() == secret.Mask {
		return fault.New(fault.BadArgument, "--openrouter-key takes the place where the key is kept, and not the key").
			WithHint("give env:OPENROUTER_API_KEY, file:PATH, keyring:NAME or gcp-secret:RESOURCE")
	}
	chat := cmp.Or(m.BaseURL, openRouterURL)
	decisions, _ := url.JoinPath(chat, "../alpha") // Put refuses a bad address
	wanted := []models.Entry{
		{Key: "openrouter.astra", Upstream: models.UsualPlanner, Type: models.OpenAI, BaseURL: chat, ReasoningLevel: "low"},
		{Key: "openrouter.sol", Upstream: "openai/gpt-5.6-sol", Type: models.OpenAI, BaseURL: chat, ReasoningLevel: "low"},
		{Key: "decisions.jev", Upstream: models.UsualChooser, Type: models.Decisions, BaseURL: decisions, Price: &models.Price{Input: 0.042}},
	}
	catalog, err := models.Load(r.Home)
	if fault.Is(err, fault.NotFound) {
		catalog = &models.Catalog{}
	} else if err != nil {
		return err
	}
	for _, have := range catalog.Models {
		p := have.Provider
		if slices.ContainsFunc(wanted, func(e models.Entry) bool {
			return strings.HasPrefix(e.Key, strings.ToLower(p.Alias)+".") && (p.BaseURL != e.BaseURL || p.APIKey.String() != source)
		}) {
			return fault.New(fault.BadArgument, "%s has a provider %s already, with another key or address", models.FileName, p.Alias).
				WithHint("name the same source, or edit the file")
		}
		wanted = slices.DeleteFunc(wanted, func(e models.Entry) bool { return e.Upstream == have.Upstream || strings.EqualFold(e.Key, have.Key) })
	}
	for _, entry := range wanted {
		entry.APIKey = source
		if err := models.Put(r.Home, entry); err != nil {
			return err
		}
		r.did("Added %s to %s, as %s.", entry.Upstream, models.FileName, entry.Key)
	}
	return nil
}
