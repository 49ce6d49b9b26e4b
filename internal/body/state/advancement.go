package state

import (
	"slices"

	"github.com/golem/golem/internal/mc/proto"
)

// maxAdvancements is several times what the game has.
const maxAdvancements = 1 << 13

// Advancements is those that a player can see on their screen, without the ones that only unlock recipes.
type Advancements struct{ byID map[string]*advancement }

type advancement struct {
	title        string
	requirements [][]string
	done         bool
}

// Done reports whether an advancement such as "end/kill_dragon" has been made, now or before joining.
func (a *Advancements) Done(id string) bool { return a.byID[id] != nil && a.byID[id].done }

func (s *State) applyAdvancements(p *proto.Advancements) {
	if p.Reset || s.Advancements.byID == nil {
		s.Advancements.byID = map[string]*advancement{}
	}
	known := s.Advancements.byID
	for _, id := range p.Removed {
		delete(known, id)
	}
	for _, a := range p.Added {
		if a.Display != nil && len(known) < maxAdvancements {
			known[a.ID] = &advancement{clip(s.Plain(a.Display.Title)), a.Requirements, s.Advancements.Done(a.ID)}
		}
	}
	for _, progress := range p.Progress {
		if a := known[progress.ID]; a != nil {
			before := a.done
			if a.done = fulfils(progress.Criteria, a.requirements); a.done && !before && !p.Reset {
				s.log(Event{Kind: Advancement, Item: progress.ID, Text: "made the advancement " + a.title})
			}
		}
	}
}

func fulfils(criteria []proto.Criterion, requirements [][]string) bool {
	met := map[string]bool{}
	for _, c := range criteria {
		met[c.Name] = c.MetAt != nil
	}
	unmet := func(group []string) bool {
		return !slices.ContainsFunc(group, func(name string) bool { return met[name] })
	}
	return len(requirements) > 0 && !slices.ContainsFunc(requirements, unmet)
}
