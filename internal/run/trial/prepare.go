package trial

import (
	"cmp"
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/task"
	"github.com/golem/golem/internal/server/practice"
)

// The world of a run that names none. The seed's End portal generates with all its eyes.
const (
	DefaultVersion      = "1.16.5"
	OfficialSeed        = 8398967436125155523
	defaultPracticeSeed = 1
)

// The scenarios that a run must tell from the others.
const (
	speedrunScenario = "speedrun"
	labScenario      = "combat-lab"
)

// runName is fit for a folder on every system, and for an official world.
var runName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$`)

// CheckName returns an error for what cannot name a run.
func CheckName(name string) error {
	if !runName.MatchString(name) || !filepath.IsLocal(name) { // which on Windows NUL and CON are not
		return fault.New(fault.BadArgument, "%.80q cannot name a run", name).WithHint("use up to 64 letters, digits, dots, dashes and underscores")
	}
	return nil
}

// prepare settles the configuration, but for a route that only the practice world can give.
func prepare(ctx context.Context, spec Spec, means Means) (*run, error) {
	config := evidence.Config{Name: filepath.Base(spec.Dir), Build: evidence.ThisBuild(), Task: *spec.Task, World: withDefaults(spec.World, spec.Task)}
	if err := cmp.Or(CheckName(config.Name), evidence.CheckNew(spec.Dir), checkWorld(config.World, spec.Task)); err != nil {
		return nil, err
	}
	var err error
	if config.Route, err = chooseRoute(spec, config.World); err != nil {
		return nil, err
	}
	config.Assists = []task.Assist{task.SeeThrough}
	if config.Route != nil || surveys(spec.Task, config.World) {
		config.Assists = append(config.Assists, task.RouteKnowledge)
	}
	if config.World.Fast {
		config.Assists = append(config.Assists, task.SteppedClock)
	}
	for _, assist := range config.Assists {
		if !spec.Task.Allows(assist) {
			return nil, fault.New(fault.BadArgument, "the task %s does not allow the assist %s", spec.Task.Name, assist).
				WithHint("leave out --fast or --route, or add it to the task's assists")
		}
	}
	if config.Planner, config.Chooser, err = findModels(means.Home, spec.Planner, spec.Chooser); err != nil {
		return nil, err
	}
	r := newRun(spec.Dir, config, means)
	return r, r.openMinds(ctx, evidence.Tally{})
}

func withDefaults(w evidence.World, t *task.Task) evidence.World {
	switch w.Kind {
	case evidence.Practice:
		w.Version, w.Seed, w.Scenario = cmp.Or(w.Version, DefaultVersion), cmp.Or(w.Seed, new(int64(defaultPracticeSeed))), cmp.Or(w.Scenario, t.Scenario)
	case evidence.Official:
		w.Version, w.Seed = cmp.Or(w.Version, DefaultVersion), cmp.Or(w.Seed, new(int64(OfficialSeed)))
	}
	w.Lab = w.Scenario == labScenario
	return w
}

func checkWorld(w evidence.World, t *task.Task) error {
	refuse := func(hint, format string, args ...any) error {
		return fault.New(fault.BadArgument, format, args...).WithHint("%s", hint)
	}
	switch inPractice := w.Kind == evidence.Practice; {
	case !inPractice && w.Kind != evidence.Official && (w.Kind != evidence.Joined || w.Address == ""):
		return refuse("give --practice, --official or --join ADDRESS", "the run has no world")
	case w.Fast && !inPractice:
		return refuse("leave out --fast", "only the practice world's clock can be stepped")
	case inPractice && !slices.Contains(practice.Scenarios(), w.Scenario):
		return refuse("choose one of "+strings.Join(practice.Scenarios(), ", "), "there is no scenario %.40q", w.Scenario)
	case !inPractice && w.Scenario != "" && (w.Kind == evidence.Official || !w.Lab):
		return refuse("leave out --scenario", "only the practice world has scenarios")
	case w.Account != "" && w.Kind != evidence.Joined:
		return refuse("leave out --account", "a world that Golem starts checks no account")
	case w.Version == "":
		return nil
	}
	game, err := data.Load(w.Version)
	if err != nil {
		return err
	}
	return checkGoal(game, t)
}

func checkGoal(game *data.Game, t *task.Task) (err error) {
	if t.Win.Item != "" {
		_, err = game.Items().Find(t.Win.Item)
	}
	return err
}

// surveys reports whether the practice world is to say where its End portal is, unless a route does.
func surveys(t *task.Task, w evidence.World) bool {
	return t.Win.Dragon && w.Kind == evidence.Practice && w.Scenario == speedrunScenario
}

func chooseRoute(spec Spec, w evidence.World) (*task.Route, error) {
	route := cmp.Or(spec.Route, spec.Task.Route)
	if route == nil && spec.Task.Win.Dragon && w.Kind != evidence.Practice && w.Seed != nil {
		route = task.RouteFor(*w.Seed)
	}
	switch {
	case route == nil:
	case w.Seed != nil && route.Seed != 0 && route.Seed != *w.Seed:
		return nil, fault.New(fault.BadArgument, "the route is for the seed %d, not %d", route.Seed, *w.Seed).WithHint("give that --seed, or another --route")
	case route.Version != "" && w.Version != "" && route.Version != w.Version:
		return nil, fault.New(fault.BadArgument, "the route is for version %s, and %s makes another world of its seed", route.Version, w.Version).
			WithHint("give that --version, or another --route")
	}
	if spec.Task.Win.Dragon && !w.Lab && (route == nil && !surveys(spec.Task, w) || route != nil && route.EndPortal == nil) {
		return nil, fault.New(fault.BadArgument, "the dragon takes a route to an active End portal, and this world has none").
			WithHint("give --route FILE, or --seed %d if the server has that seed", OfficialSeed)
	}
	return route, nil
}
