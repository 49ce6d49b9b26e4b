package player

import (
	"fmt"

	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mind/tool"
)

var entitiesAction = newAction(tool.Spec{
	Name: "mc_entities", ReadOnly: true, Description: "List players, mobs and dropped items, nearest first.",
}, listEntities)

type entitiesArgs struct {
	Name   string `json:"name,omitempty" max:"100" jsonschema:"a player, a kind such as cow or item, or hostile"`
	Radius int    `json:"radius" min:"1" max:"256" default:"48"`
	Limit  int    `json:"limit" min:"1" max:"200" default:"12"`
}

type entityReport struct {
	ID     int32  `json:"id"`
	Kind   string `json:"kind"`
	Player string `json:"name,omitempty"`
	Label  string `json:"label,omitempty"`
	Item   string `json:"item,omitempty"`
	Count  int    `json:"count,omitempty"`
	geom.Pos
	Distance float64 `json:"distance"`
	Health   float64 `json:"health,omitempty"`
	Hostile  bool    `json:"hostile,omitempty"`
	Baby     bool    `json:"baby,omitempty"`
}

func listEntities(b *Body, args entitiesArgs) (deed, error) {
	report := struct {
		Entities []entityReport `json:"entities"`
		Further  map[string]int `json:"further,omitempty"`
	}{[]entityReport{}, map[string]int{}}
	var result tool.Result
	for _, e := range b.Entities.Near(b.Body.Pos, float64(args.Radius)) {
		switch {
		case e.Died || args.Name != "" && !isCalled(e, args.Name) && nameOf(e.Item()) != data.Normalize(args.Name):
		case len(report.Entities) == args.Limit:
			report.Further[e.Type.Name]++
		default:
			shown := b.describeEntity(e)
			report.Entities = append(report.Entities, shown)
			result.Untrusted = result.Untrusted || shown.Label != "" || shown.Player != ""
		}
	}
	if result.Data = report; len(report.Entities) == 0 {
		result.Text = fmt.Sprintf("None within %d blocks.", args.Radius)
		if _, err := b.Game.Entities().Find(args.Name); args.Name != "" && err != nil {
			if _, missing := findEntity(b.Bot, args.Name); missing != nil {
				result.Text += " " + tool.Failed(missing).Text
			}
		}
	}
	return answer(result)
}

func (b *Body) describeEntity(e *state.Entity) entityReport {
	health, _ := e.ShownHealth()
	return entityReport{
		ID: e.ID, Kind: e.Type.Name, Player: e.Name, Label: fmt.Sprintf("%.100s", e.CustomName()), Item: nameOf(e.Item()), Count: e.Item().Count,
		Pos: e.Pos.Block(), Distance: tenths(e.Pos.Dist(b.Body.Pos)), Health: tenths(health), Hostile: e.Type.Category == data.Hostile, Baby: e.Baby(),
	}
}
