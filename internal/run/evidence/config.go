// Package evidence is the folder that a run leaves, and the one place that writes and reads it.
//
// events.jsonl is a hash chain. Its first event holds the hash of config.json, and every event holds that
// of the packets so far, so the last hash stands for the whole run. A segment is one connection: a run has
// a second one only if it was resumed. Each line and each flush of the packets is a single write, so
// whatever a killed process leaves can be read.
package evidence

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/golem/golem/internal/run/task"
	"github.com/golem/golem/internal/server/practice"
)

// Format is the version of the folder's layout.
const Format = 1

// The names in a run's folder.
const (
	ConfigFile  = "config.json"
	EventsFile  = "events.jsonl"
	StatusFile  = "status.json"
	VictoryFile = "victory.json"
	// StopFile, which a person creates, ends the run between two actions.
	StopFile = "stop"
	// WorldDir holds the world's own record of the fight, if Golem ran the server.
	WorldDir = "world"
	lockFile = "lock"
)

// PacketsFile names the recording of a segment, counted from 1.
func PacketsFile(segment int) string { return fmt.Sprintf("packets-%d.zst", segment) }

// The limits of the camera on each axis.
const (
	MaxTurnSpeed = 240 // degrees a second
	MaxTurnAccel = 960 // degrees a second squared
)

// Config is all that was decided before the run. It holds no secret.
type Config struct {
	Format int       `json:"format"`
	Name   string    `json:"name"`
	Build  Build     `json:"build"`
	Task   task.Task `json:"task"`
	// Route is the knowledge that the bot was given, or nil.
	Route   *task.Route `json:"route,omitempty"`
	World   World       `json:"world"`
	Planner Model       `json:"planner"`
	Chooser Model       `json:"chooser"`
	// Assists are those in use, of the ones that the task allows.
	Assists []task.Assist `json:"assists"`
}

// Label says where a run was played, as every report of it must. The brand is that of the Join, if there is one.
func (c Config) Label(brand string) string {
	switch {
	case c.World.Lab || brand == practice.LabBrand:
		return "combat lab: a prepared start, not a full run"
	case c.World.Kind == Practice || brand == practice.Brand:
		return "practice world, not the official server"
	case c.World.Kind == Official:
		return "official server"
	}
	return "the server at " + c.World.Address
}

// WorldKind is who runs the server.
type WorldKind string

const (
	Practice WorldKind = "practice"
	// Official is a fresh world of Mojang's server, which Golem starts.
	Official WorldKind = "official"
	// Joined is any server that was already running.
	Joined WorldKind = "joined"
)

// World is where a run is played.
type World struct {
	Kind WorldKind `json:"kind"`
	// Version is empty if a joined server was asked for it.
	Version string `json:"version,omitempty"`
	// Seed is nil if a joined server's is not known.
	Seed     *int64 `json:"seed,string,omitempty"`
	Scenario string `json:"scenario,omitempty"`
	// Fast steps the practice world as fast as the machine allows, and holds it while a model thinks.
	Fast bool `json:"fast,omitempty"`
	// Lab means that the player starts prepared.
	Lab     bool   `json:"lab"`
	Address string `json:"address,omitempty"`
	Account string `json:"account,omitempty"`
}

// Model is a planner or a chooser. A baseline has only a Name.
type Model struct {
	// Name is a key of models.json, "rules" or "random".
	Name     string `json:"name"`
	Upstream string `json:"upstreamModel,omitempty"`
	// API is the type of its provider, and Host where that is.
	API  string `json:"api,omitempty"`
	Host string `json:"host,omitempty"`
	// ReasoningLevel is empty for the provider's default.
	ReasoningLevel string `json:"reasoningLevel,omitempty"`
}

// Baseline reports whether no language model stands behind it.
func (m Model) Baseline() bool { return m.Upstream == "" }

func (m Model) String() string {
	if m.Baseline() {
		return m.Name + " (no model)"
	}
	return m.Upstream
}

// Describe tells it from another entry for the same upstream model.
func (m Model) Describe() string {
	if m.Baseline() {
		return m.String()
	} else if m.ReasoningLevel == "" {
		return m.Upstream + " at " + m.Host
	}
	return fmt.Sprintf("%s at %s (reasoning: %s)", m.Upstream, m.Host, m.ReasoningLevel)
}

// Build tells one Golem from another.
type Build struct {
	// Version holds the commit, and "+dirty" for changes since, if the program was built in a clone.
	Version string `json:"version"`
	Go      string `json:"go"`
}

// ThisBuild returns that of the running program.
func ThisBuild() Build {
	b := Build{Version: "(devel)", Go: runtime.Version()}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		b.Version = info.Main.Version
	}
	return b
}
