package task

import (
	"io/fs"
	"strconv"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/mc/geom"
)

// Route is what a survey of one world has found. The dragon takes an EndPortal; whatever else is left
// out, the bot looks for in the chunks that it is sent.
type Route struct {
	// Seed and Version name the world that was surveyed. The seed is a string in JSON, where a number would be rounded.
	Seed    int64  `json:"seed,string"`
	Version string `json:"version,omitempty"`

	Village      *geom.Pos `json:"village,omitempty"`
	RuinedPortal *geom.Pos `json:"ruinedPortal,omitempty"`
	// EndPortal is the middle block of an active one.
	EndPortal *geom.Pos  `json:"endPortal,omitempty"`
	Chests    []geom.Pos `json:"chests,omitempty"`
	Beds      []geom.Pos `json:"beds,omitempty"`
}

// LoadRoute reads a route file.
func LoadRoute(path string) (*Route, error) { return loadRoute(configfile.Read, path) }

// RouteFor returns the built-in route of a seed on the official server, or nil.
func RouteFor(seed int64) *Route {
	paths, _ := fs.Glob(builtIn, "routes/*.json") // which fails only for a bad pattern
	for _, path := range paths {
		if route, err := loadRoute(readBuiltIn, path); err == nil && route.Seed == seed {
			return route
		}
	}
	return nil
}

func loadRoute(read func(string) (*configfile.File, error), path string) (*Route, error) {
	file, err := read(path)
	if err != nil {
		return nil, err
	}
	route := readRoute(file.Root())
	if err := verdict(file); err != nil {
		return nil, err
	}
	return route, nil
}

func readRoute(node configfile.Node) *Route {
	seed, err := strconv.ParseInt(node.Field("seed").Text("0"), 10, 64)
	if err != nil {
		node.Field("seed").Refuse("copy it from the /seed command", "must be a whole number of 64 bits")
	}
	return &Route{
		Seed: seed, Version: node.Field("version").Text(""),
		Village: readPlace(node.Field("village")), RuinedPortal: readPlace(node.Field("ruinedPortal")), EndPortal: readPlace(node.Field("endPortal")),
		Chests: readPlaces(node.Field("chests")), Beds: readPlaces(node.Field("beds")),
	}
}

func readPlace(node configfile.Node) *geom.Pos {
	if !node.Present() {
		return nil
	}
	return new(readPos(node))
}

func readPlaces(node configfile.Node) (places []geom.Pos) {
	for _, entry := range node.Items() {
		places = append(places, readPos(entry))
	}
	return places
}

func readPos(node configfile.Node) geom.Pos {
	const border, tallest = 30_000_000, 2032
	axis := func(name string, limit int) int {
		return node.Field(name).Required(`write a place as {"x": 0, "y": 64, "z": 0}`).Int(0, -limit, limit)
	}
	return geom.P(axis("x", border), axis("y", tallest), axis("z", border))
}
