package eval

import (
	_ "embed"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mind/budget"
	"github.com/golem/golem/internal/run/decide"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/task"
	"github.com/golem/golem/internal/run/trial"
)

// Sample names the built-in suite, which needs no model.
const Sample = "sample"

//go:embed sample.json
var sample []byte

const (
	maxTrials = 10_000
	maxName   = 80
)

// Suite is what is compared, on what, and for how much.
type Suite struct {
	Name string
	// Models ends with the baselines.
	Models  []Model
	Tasks   []*task.Task
	Seeds   []int64
	Repeats int
	// World has no Seed.
	World evidence.World
	// Budget is for all trials together. Zero is no limit.
	Budget budget.Spend
}

// Model is one line of the comparison. Planner and Chooser are models of models.json, or baselines.
type Model struct {
	Name    string `json:"name"`
	Planner string `json:"planner"`
	Chooser string `json:"chooser"`
}

var baselines = []Model{
	{decide.RulesName, decide.RulesName, decide.RulesName},
	{decide.RandomName, decide.RandomName, decide.RandomName},
}

// free reports whether it calls no language model.
func (m Model) free() bool {
	known := []string{decide.RulesName, decide.RandomName}
	return slices.Contains(known, m.Planner) && slices.Contains(known, m.Chooser)
}

// Load returns the sample, or else reads the file at a path.
func Load(path string) (*Suite, error) {
	file, err := configfile.Parse(Sample, sample)
	if path != Sample {
		file, err = configfile.Read(path)
	}
	if fault.Is(err, fault.NotFound) {
		return nil, fault.From(err).WithHint("give the path of a suite, or try `golem eval %s`", Sample)
	} else if err != nil {
		return nil, err
	}
	s := readSuite(file.Root(), filepath.Dir(path))
	s.Name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	// A misspelt field would quietly change what is measured, or what is spent.
	if warnings := file.Warnings(); len(warnings) > 0 {
		return nil, fault.New(configfile.Invalid, "%s", strings.Replace(warnings[0], " and is ignored", "", 1)).WithHint("docs/eval.md lists the fields")
	} else if err := file.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

func readSuite(root configfile.Node, dir string) *Suite {
	limit := root.Field("budget")
	s := &Suite{
		Models: readModels(root.Field("models")), Tasks: readTasks(root.Field("tasks"), dir), Seeds: readSeeds(root.Field("seeds")),
		Repeats: root.Field("repeats").Int(1, 1, maxTrials), World: readWorld(root),
		Budget: budget.Spend{Tokens: limit.Field("tokens").Int(0, 1, math.MaxInt), USD: limit.Field("usd").Float(0, 0.0001, 1e6)},
	}
	if s.Budget == (budget.Spend{}) && slices.ContainsFunc(s.Models, func(m Model) bool { return !m.free() }) {
		limit.Refuse(`write "budget": {"usd": 5} or {"tokens": 2000000}`, "must be set, since the suite calls a model")
	}
	if size := float64(len(s.Models)) * float64(len(s.Tasks)) * float64(len(s.Seeds)) * float64(s.Repeats); size > maxTrials {
		root.Field("seeds").Refuse("split the suite", "make %.0f trials with the models, tasks and repeats, and %d is the most", size, maxTrials)
	}
	return s
}

func readModels(list configfile.Node) (models []Model) {
	const hint = `write a model of models.json, or {"planner": M, "chooser": M}`
	names := map[string]bool{decide.RulesName: true, decide.RandomName: true}
	for _, entry := range list.Items() {
		var m Model
		if isObject(entry) {
			m = Model{Planner: entry.Field("planner").Required(hint).Text(""), Chooser: entry.Field("chooser").Required(hint).Text("")}
			m.Name = entry.Field("name").Text(m.Planner + "+" + m.Chooser)
		} else {
			key := entry.Text("")
			m = Model{key, key, key}
		}
		switch {
		case slices.Contains(baselines, m):
			continue
		case m.Planner == "" || m.Chooser == "":
			entry.Refuse(hint, "names no model")
		case names[m.Name]:
			entry.Refuse(`give it another "name"`, "has the name of another model or of a baseline")
		}
		checkName(entry, m.Name)
		models, names[m.Name] = append(models, m), true
	}
	return append(models, baselines...)
}

func readTasks(list configfile.Node, dir string) (tasks []*task.Task) {
	hint := "list some of " + strings.Join(task.Names(), ", ") + ", or task files"
	names := map[string]bool{AllTasks: true}
	for _, entry := range list.Items() {
		name := entry.Text("")
		if !slices.Contains(task.Names(), name) && !filepath.IsAbs(name) {
			name = filepath.Join(dir, name)
		}
		t, err := task.Load(name)
		if err != nil {
			entry.Refuse(fault.From(err).Hint, "cannot be used: %v", err)
			return tasks
		} else if names[t.Name] {
			entry.Refuse("a task needs a name of its own, other than "+AllTasks, "is a second task called %.80q", t.Name)
			return tasks
		}
		checkName(entry, t.Name)
		tasks, names[t.Name] = append(tasks, t), true
	}
	if len(tasks) == 0 {
		list.Refuse(hint, "must name a task")
	}
	return tasks
}

func checkName(node configfile.Node, name string) {
	if name == "" || utf8.RuneCountInString(name) > maxName || strings.ContainsFunc(name, unicode.IsControl) {
		node.Refuse(`give it another "name"`, "needs a name of 1 to %d characters, on one line", maxName)
	}
}

func readSeeds(node configfile.Node) (seeds []int64) {
	const hint = `write [1, 2, 3] or {"from": 1, "to": 20}`
	read := func(n configfile.Node) int64 {
		seed, err := strconv.ParseInt(n.Required(hint).Text("0"), 10, 64)
		if err != nil {
			n.Refuse(hint, "must be a whole number of 64 bits")
		}
		return seed
	}
	if isObject(node) {
		from, to := read(node.Field("from")), read(node.Field("to"))
		if to < from || uint64(to-from) >= maxTrials {
			node.Refuse(hint, "must run upwards, over at most %d seeds", maxTrials)
			return nil
		}
		for i := range to - from + 1 {
			seeds = append(seeds, from+i)
		}
		return seeds
	}
	seen := map[int64]bool{}
	for _, entry := range node.Items() {
		seed := read(entry)
		if seen[seed] {
			entry.Refuse(`to play a seed again, set "repeats"`, "is there twice")
		}
		seeds, seen[seed] = append(seeds, seed), true
	}
	if len(seeds) == 0 {
		node.Refuse(hint, "must name a seed")
	}
	return seeds
}

func readWorld(root configfile.Node) evidence.World {
	kind, version, fast := root.Field("world"), root.Field("version"), root.Field("fast")
	w := evidence.World{Kind: evidence.WorldKind(kind.Text(string(evidence.Practice))), Version: version.Text(trial.DefaultVersion)}
	w.Fast = fast.Bool(w.Kind == evidence.Practice)
	if w.Kind != evidence.Practice && w.Kind != evidence.Official {
		kind.Refuse("each trial needs a fresh world", "must be practice or official")
	} else if w.Fast && w.Kind == evidence.Official {
		fast.Refuse("leave it out", "is only for the practice world")
	}
	if _, err := data.Load(w.Version); err != nil {
		version.Refuse(fault.From(err).Hint, "cannot be used: %v", err)
	}
	return w
}

func isObject(node configfile.Node) bool {
	var value any
	_ = node.Decode(&value) // what cannot be decoded is refused when it is read
	_, is := value.(map[string]any)
	return is
}
