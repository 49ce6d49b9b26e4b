package demo

import (
	"fmt"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/server/practice"
)

// The blocks of air in what counts as a hut: from a floor of 2 by 2 to a large room.
const (
	leastRoom = 8
	mostRoom  = 400
)

// Check is one finding of the server's.
type Check struct {
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
	Detail string `json:"detail"`
}

// Judge reads the outcome from the server alone. Nothing that the bot or a model has reported counts.
func Judge(server *practice.Server, name string) (checks []Check) {
	server.Do(func() {
		player := server.Player(name)
		if player == nil {
			checks = []Check{{"online", false, name + " is not on the server"}}
			return
		}
		pickaxes, corrections := player.Count("iron_pickaxe"), server.Corrections()
		fair := Check{"fair play", len(corrections) == 0, "no move, dig or click had to be corrected"}
		if !fair.Passed {
			fair.Detail = fmt.Sprintf("%d corrections, the first at %v", len(corrections), corrections[0])
		}
		checks = []Check{
			{"iron pickaxe", pickaxes > 0, fmt.Sprintf("%d in the inventory", pickaxes)},
			hut(server.Overworld(), server.Game().Blocks(), player.Pos().Block()),
			fair,
		}
	})
	return checks
}

// hut fills the space around the feet. The terrain has no doors, so a closed room with one has been built.
func hut(d *practice.Dimension, blocks *data.Blocks, feet geom.Pos) Check {
	room, seen, door := []geom.Pos{feet}, map[geom.Pos]bool{feet: true}, false
	for i := 0; i < len(room); i++ {
		if len(room) > mostRoom {
			return Check{"hut", false, fmt.Sprintf("the player at %v is not in a closed room", feet)}
		}
		for _, side := range geom.Faces {
			next := room[i].Side(side)
			switch flags := blocks.Flags(d.State(next)); {
			case seen[next]:
			case flags.Has(data.Door) && !flags.Has(data.Open):
				door = true
			case !flags.Has(data.FullCube):
				room = append(room, next)
			}
			seen[next] = true
		}
	}
	if !door || len(room) < leastRoom {
		return Check{"hut", false, fmt.Sprintf("the room at %v needs a door and %d blocks of space, and has %d", feet, leastRoom, len(room))}
	}
	return Check{"hut", true, fmt.Sprintf("the player is at %v, in a closed room of %d blocks with a door", feet, len(room))}
}
