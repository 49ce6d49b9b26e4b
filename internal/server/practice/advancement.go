package practice

import (
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

// advancement is one of the few that mark the way to the dragon, under the game's own names.
type advancement struct{ id, criterion, icon string }

var (
	enteredNether = advancement{"story/enter_the_nether", "entered_nether", "flint_and_steel"}
	enteredEnd    = advancement{"story/enter_the_end", "entered_end", "end_stone"}
	killedDragon  = advancement{"end/kill_dragon", "killed_dragon", "dragon_head"}
)

func (a advancement) text(part string) text.Component {
	return text.Translate("advancements." + strings.ReplaceAll(a.id, "/", ".") + "." + part)
}

func (p *Player) award(a advancement) {
	if slices.Contains(p.achieved, a) {
		return
	}
	p.achieved = append(p.achieved, a)
	p.sendAdvancements(false, a)
	title := text.Translate("chat.square_brackets", a.text("title")).Colored("green")
	p.srv.Broadcast(text.Translate("chat.type.advancement.task", p.DisplayName(), title))
}

func (p *Player) sendAdvancements(reset bool, made ...advancement) {
	packet := &proto.Advancements{Reset: reset}
	for i, a := range made {
		packet.Added = append(packet.Added, proto.Advancement{
			ID: a.id, Requirements: [][]string{{a.criterion}},
			Display: &proto.AdvancementDisplay{
				Title: a.text("title"), Description: a.text("description"), Icon: p.srv.stack(a.icon), Toast: true, X: float32(i),
			},
		})
		// The world has no date, so it gives its own age.
		met := proto.Criterion{Name: a.criterion, MetAt: new(p.srv.tick * TickLength.Milliseconds())}
		packet.Progress = append(packet.Progress, proto.AdvancementProgress{ID: a.id, Criteria: []proto.Criterion{met}})
	}
	p.Send(packet)
}
