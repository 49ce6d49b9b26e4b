// Package task reads what a run is for: a goal, its limits, the assists that it allows, and what is known
// of the way. Five tasks and one route are built in, and any other is a file of the same form.
package task

import (
	"embed"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
)

//go:embed tasks routes
var builtIn embed.FS

// Task is what a run must achieve.
type Task struct {
	Name string `json:"name"`
	// Goal is in words, for the models. Win is what is checked.
	Goal    string   `json:"goal"`
	Win     Win      `json:"win"`
	Limits  Limits   `json:"limits"`
	Assists []Assist `json:"assists"`
	// Scenario is that of the practice world, for a run there.
	Scenario string `json:"scenario"`
	Route    *Route `json:"route,omitempty"`
}

// Win is one of three things: to hold a count of an item, to live from dusk to dawn, or to see the
// dragon die and then leave the End.
type Win struct {
	Item   string `json:"item,omitempty"`
	Count  int    `json:"count,omitempty"`
	Night  bool   `json:"night,omitempty"`
	Dragon bool   `json:"dragon,omitempty"`
}

// Limits end a run that is not won.
type Limits struct {
	// Seconds is game time.
	Seconds      int `json:"seconds"`
	Choices      int `json:"choices"`
	PlannerCalls int `json:"plannerCalls"`
	// Deaths is how many are forgiven.
	Deaths int `json:"deaths"`
}

// Assist is an advantage over a person at the official client.
type Assist string

// The assists.
const (
	RouteKnowledge Assist = "route_knowledge"
	SteppedClock   Assist = "stepped_clock"
	// SeeThrough is part of every run: the bot knows each block of the chunks that it has been sent.
	SeeThrough Assist = "seeing_through_blocks"
)

// Allows reports whether a run of the task may have an assist.
func (t *Task) Allows(assist Assist) bool { return slices.Contains(t.Assists, assist) }

// Names returns those of the built-in tasks.
func Names() (names []string) {
	files, _ := fs.Glob(builtIn, "tasks/*.json") // which fails only for a bad pattern
	for _, file := range files {
		names = append(names, stem(file))
	}
	return names
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// Load returns the built-in task of a name, or else reads the file at that path.
func Load(nameOrPath string) (*Task, error) {
	read, path := configfile.Read, nameOrPath
	if slices.Contains(Names(), nameOrPath) {
		read, path = readBuiltIn, "tasks/"+nameOrPath+".json"
	}
	file, err := read(path)
	if fault.Is(err, fault.NotFound) {
		return nil, fault.New(fault.NotFound, "there is no task or task file called %.200q", nameOrPath).
			WithHint("choose one of %s, or give the path of a file", strings.Join(Names(), ", "))
	} else if err != nil {
		return nil, err
	}
	t := readTask(file.Root(), stem(path))
	if err := verdict(file); err != nil {
		return nil, err
	}
	return t, nil
}

func readBuiltIn(path string) (*configfile.File, error) {
	text, err := builtIn.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return configfile.Parse(path, text)
}

// verdict refuses unknown fields too, since a misspelt limit would quietly change what a run proves.
func verdict(file *configfile.File) error {
	if warnings := file.Warnings(); len(warnings) > 0 {
		return fault.New(configfile.Invalid, "%s", strings.Replace(warnings[0], " and is ignored", "", 1)).WithHint("docs/dragon.md lists the fields")
	}
	return file.Err()
}

func readTask(root configfile.Node, name string) *Task {
	limits := root.Field("limits")
	t := &Task{
		Name:     root.Field("name").Text(name),
		Goal:     root.Field("goal").Required("say in a sentence what the player is to do").Text(""),
		Win:      readWin(root.Field("win").Required(winHint)),
		Assists:  readAssists(root.Field("assists")),
		Scenario: root.Field("scenario").Text("survival"),
		Limits: Limits{
			Seconds:      limits.Field("seconds").Int(1800, 1, math.MaxInt32/20),
			Choices:      limits.Field("choices").Int(250, 1, math.MaxInt32),
			PlannerCalls: limits.Field("plannerCalls").Int(60, 1, math.MaxInt32),
			Deaths:       limits.Field("deaths").Int(0, 0, math.MaxInt32),
		},
	}
	if route := root.Field("route"); route.Present() {
		if t.Route = readRoute(route); !t.Allows(RouteKnowledge) {
			route.Refuse("add it to assists", "needs the assist %s", RouteKnowledge)
		}
	}
	return t
}

const winHint = `write {"item": "diamond", "count": 1}, {"night": true} or {"dragon": true}`

func readWin(node configfile.Node) Win {
	const fullInventory = 36 * 64
	w := Win{
		Item:  strings.TrimPrefix(node.Field("item").Text(""), "minecraft:"),
		Count: node.Field("count").Int(1, 1, fullInventory),
		Night: node.Field("night").Bool(false), Dragon: node.Field("dragon").Bool(false),
	}
	if w.Item == "" {
		w.Count = 0
	}
	if w != (Win{Night: true}) && w != (Win{Dragon: true}) && (w.Item == "" || w.Night || w.Dragon) {
		node.Refuse(winHint, "must name exactly one way to win")
	}
	return w
}

func readAssists(node configfile.Node) []Assist {
	known := []Assist{RouteKnowledge, SteppedClock, SeeThrough}
	if !node.Present() {
		return known
	}
	var allowed []Assist
	for _, entry := range node.Items() {
		assist := Assist(entry.Text(""))
		if allowed = append(allowed, assist); !slices.Contains(known, assist) {
			entry.Refuse("choose from route_knowledge, stepped_clock and seeing_through_blocks", "is not an assist")
		}
	}
	if !slices.Contains(allowed, SeeThrough) {
		node.Refuse("the bot knows every block of its loaded chunks, and cannot play without", "must include %s", SeeThrough)
	}
	return allowed
}
