package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/task"
)

func (a *audit) disclose() []string {
	t, c := a.Tally(), a.Config
	lines := []string{
		describeTask(&c.Task), describeWorld(c), fmt.Sprintf("planner %s, chooser %s", c.Planner.Describe(), c.Chooser.Describe()),
		fmt.Sprintf("assists: %s", join(c.Assists)),
		fmt.Sprintf("deaths: %d, pauses: %d, reflexes (acts without a choice): %d", t.Deaths, t.Resumptions, t.Reflexes),
	}
	if a.teleports > 0 {
		lines = append(lines, fmt.Sprintf("times that the server moved the player by over %d blocks: %d", farTeleport, a.teleports))
	}
	for _, e := range a.Events {
		switch d := e.Data.(type) {
		case *evidence.Death:
			lines = append(lines, fmt.Sprintf("died at %s in %s: %q", evidence.Clock(e.GameMS), d.Dimension, d.Message))
		case *evidence.Resume:
			line := fmt.Sprintf("paused at %s for %s", evidence.Clock(e.GameMS), evidence.Clock(d.PausedMS))
			if d.Killed {
				line += ", after the process was killed"
			}
			if d.NewBuild {
				line += ", and resumed by another build, " + d.Build.Version
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// describeTask leaves out the goal's words, which bind nobody.
func describeTask(t *task.Task) string {
	win := fmt.Sprintf("hold %d %s", t.Win.Count, t.Win.Item)
	if t.Win.Dragon {
		win = "kill the dragon and leave the End"
	} else if t.Win.Night {
		win = "live from dusk to dawn"
	}
	return fmt.Sprintf("task %s: %s, within %d s and %d choices; deaths forgiven: %d", t.Name, win, t.Limits.Seconds, t.Limits.Choices, t.Limits.Deaths)
}

// isNamesake does not compare the limits, which another build may have set otherwise.
func isNamesake(t *task.Task) bool {
	if !slices.Contains(task.Names(), t.Name) {
		return false
	}
	builtIn, err := task.Load(t.Name)
	return err != nil || builtIn.Win != t.Win
}

func describeWorld(c evidence.Config) string {
	facts := []string{string(c.World.Kind)}
	if c.World.Scenario != "" {
		facts = append(facts, "scenario "+c.World.Scenario)
	}
	if c.World.Seed != nil {
		facts = append(facts, fmt.Sprint("seed ", *c.World.Seed))
	}
	return fmt.Sprintf("world: %s; played by Golem %s", strings.Join(facts, ", "), c.Build.Version)
}

func join(assists []task.Assist) string {
	words := make([]string, len(assists))
	for i, assist := range assists {
		words[i] = strings.ReplaceAll(string(assist), "_", " ")
	}
	return strings.Join(words, ", ")
}
