package verify

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/anvil"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/server/practice"
)

func (a *audit) packets() finding {
	err := a.CheckPackets()
	if err == nil {
		err = a.replay(a.Run)
	}
	if err != nil {
		return fail("%v", err)
	}
	return pass("%d replayed, each bound into the chain", a.frames)
}

// server holds the configuration to what the server has called itself.
func (a *audit) server() finding {
	w, lab := a.Config.World, slices.Contains(a.brands, practice.LabBrand)
	inPractice := lab || slices.Contains(a.brands, practice.Brand)
	_, joined := evidence.Find[*evidence.Join](a.Events)
	game, unknown := data.Load(w.Version)
	switch {
	case joined == nil || a.final == nil:
		return skip("the player never joined")
	case lab && !w.Lab:
		return fail("it was a combat lab, which the run does not say")
	case w.Kind == evidence.Official && !slices.Equal(a.brands, []string{"vanilla"}), w.Kind == evidence.Practice && !inPractice:
		return fail("it calls itself %q, though the run says %s", a.brands, w.Kind)
	case inPractice && joined.Brand != a.brands[0]:
		return fail("it calls itself %q, though the events say %q", a.brands, joined.Brand)
	case w.Version != "" && (unknown != nil || game.Protocol != a.final.Game.Protocol):
		return fail("the packets are of version %s, though the run says %s", a.final.Game.Name, w.Version)
	}
	difficulties := []string{"peaceful", "easy", "normal", "hard"}
	return pass("%q, version %s, %s", strings.Join(a.brands, ", "), a.final.Game.Name, difficulties[a.final.Server.Difficulty&3])
}

func (a *audit) emptyStart() finding {
	switch {
	case a.Config.World.Lab:
		return skip("a lab starts prepared")
	case a.startedIn == "":
		return skip("the player never joined")
	case a.headStart != "":
		return fail("the player held %s at the start", a.headStart)
	case a.startedIn != "overworld":
		return fail("the player began in %s", a.startedIn)
	}
	return pass("nothing in the inventory, in the overworld")
}

func (a *audit) survival() finding {
	if a.otherMode != "" {
		return fail("the player was in %s", a.otherMode)
	}
	return pass("throughout")
}

func (a *audit) noCommand() finding {
	if a.command != "" {
		return fail("the player sent %s", a.command)
	}
	return pass("the player sent no command and no chat")
}

func (a *audit) turnLimits() finding {
	c := a.camera
	if c.breach != "" {
		return fail("the view turned at %s %s", c.breach, c.breachAt)
	}
	return pass("at most %.0f of %d degrees a second, and %.0f of %d a second squared", c.speed, evidence.MaxTurnSpeed, c.accel, evidence.MaxTurnAccel)
}

// sightings compares the deaths and the exit that the events tell of with those in the packets.
func (a *audit) sightings() finding {
	told, seen := a.Sightings(), a.sighted
	if a.Outcome() == nil {
		seen = seen[:min(len(seen), len(told))] // a kill may have come between a packet and its event
	}
	if !slices.EqualFunc(told, seen, func(e evidence.Event, s evidence.Sighting) bool {
		return reflect.TypeOf(e.Data) == reflect.TypeOf(s.Data) && e.Segment == s.Segment && e.Tick >= s.Tick
	}) {
		return fail("the packets show %d of the player's, and the events tell otherwise of these, of the dragon's or of the exit", a.witness.Deaths)
	}
	if limit := a.Config.Task.Limits.Deaths; a.claimed && a.witness.Deaths > limit {
		return fail("%d, where the task forgives %d", a.witness.Deaths, limit)
	}
	return pass("%d of the player, in the packets as in the events", a.witness.Deaths)
}

func (a *audit) dragonDeath() finding {
	sighting := a.witness.DragonDeath
	death, _ := sighting.Data.(*evidence.DragonDeath)
	switch {
	case death == nil:
		return a.missing("the packets show none")
	case death.Sign == "advancement":
		return pass("the server gave the advancement at tick %d", sighting.Tick)
	}
	return pass("the server reported health 0, in phase %d, at tick %d", *death.Phase, sighting.Tick)
}

func (a *audit) exit() finding {
	exit, _ := a.witness.Exit.Data.(*evidence.Exit)
	if exit == nil {
		return a.missing("the packets show no game event 4 after the death")
	}
	return pass("game event 4 at tick %d, with %g health", a.witness.Exit.Tick, exit.Health)
}

func (a *audit) goal() finding {
	win, held := a.Config.Task.Win, 0
	if win.Night && a.dawn {
		return pass("the player lived from dusk to dawn")
	} else if win.Night {
		return a.missing("the packets show no whole night lived through")
	}
	if a.final != nil {
		for _, stack := range a.final.Inventory.Slots {
			if stack.Name() == win.Item {
				held += stack.Count
			}
		}
	}
	if held < max(win.Count, 1) {
		return a.missing("the packets leave the player with %d %s of %d", held, win.Item, win.Count)
	}
	return pass("the packets leave the player with %d %s", held, win.Item)
}

func (a *audit) stillness() finding {
	if !a.claimed {
		return skip("there is no victory")
	}
	if exit := a.witness.Exit; a.afterExit != "" {
		return fail("the player sent %s", a.afterExit)
	} else if exit.Data != nil && (exit.Segment != len(a.spans) || a.final.Ticks > exit.Tick) && !a.killedAfter(exit) {
		return fail("the player stayed on after the exit at tick %d", exit.Tick)
	}
	won := false
	for _, e := range a.Events {
		switch d := e.Data.(type) {
		case *evidence.Exit:
			won = a.Config.Task.Win.Dragon
		case *evidence.Result:
			won = won || slices.Contains(d.Milestones, "won")
		case *evidence.Choice:
			if won {
				return fail("event %d chooses another action", e.Seq)
			}
		}
	}
	return pass("no further choice or act")
}

// killedAfter reports whether the process died between the exit and the end of the run.
func (a *audit) killedAfter(exit evidence.Sighting) bool {
	_, resume := evidence.Find[*evidence.Resume](a.Segment(exit.Segment))
	return resume != nil && resume.Killed
}

func (a *audit) victoryFile() finding {
	var given json.RawMessage
	_, err := evidence.ReadJSON(filepath.Join(a.Dir, evidence.VictoryFile), &given)
	switch due := a.Victory(); {
	case errors.Is(err, fs.ErrNotExist) && due == nil:
		return skip("there is none, and none is due")
	case due == nil || a.witness.Exit.Data == nil:
		return fail("the run shows no death of the dragon followed by the exit")
	case err != nil:
		return fail("%v", err)
	case !sameJSON(given, due):
		return fail("it is not what follows from the events")
	}
	return pass("it follows from the events")
}

func sameJSON(a, b any) bool {
	x, _ := json.Marshal(a) // both have come from JSON
	y, _ := json.Marshal(b)
	return bytes.Equal(x, y)
}

// worldRecord ties a saved world to the run by its seed and its dragon.
func (a *audit) worldRecord() finding {
	if !a.Config.Task.Win.Dragon {
		return skip("the task has no dragon")
	} else if a.world == "" {
		return skip("no saved world was given (--world DIR)")
	}
	fight, err := anvil.ReadFight(a.world)
	death, _ := a.witness.DragonDeath.Data.(*evidence.DragonDeath)
	switch seed := a.Config.World.Seed; {
	case err != nil:
		return fail("%v", err)
	case !fight.Entered:
		return a.missing("its End was never entered")
	case seed != nil && fight.Seed != nil && *seed != *fight.Seed:
		return fail("its seed is %d, and the run's %d", *fight.Seed, *seed)
	case slices.Contains(fight.Brands, practice.LabBrand) && !a.Config.World.Lab:
		return fail("it is a combat lab's, which the run does not say")
	case !fight.Killed:
		return a.missing("its dragon lives")
	case death != nil && death.Dragon != "" && fight.Dragon != uuid.Nil && death.Dragon != fight.Dragon.String():
		return fail("its dragon is %s, and the run's %s", fight.Dragon, death.Dragon)
	}
	return pass("the End was entered, and the dragon killed")
}
