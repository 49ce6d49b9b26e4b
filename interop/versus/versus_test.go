//go:build interop && linux

// Package versus_test runs Golem and mineflayer side by side, and prints medians and ratios:
//
//	go test -tags interop ./interop/versus -v -timeout 0 -table
//
// Without -table every row runs once at a token size, which shows only that the command works. No figure
// fails the test; a side that does not do the work does. docs/performance.md gives the method.
package versus_test

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/golem/golem/internal/server/practice"
)

var (
	full     = flag.Bool("table", false, "measure at full size")
	versions = flag.String("versions", "1.21.4,1.16.5", "with -table, the versions to measure")
	rowNames = flag.String("rows", "start,memory,idle,plan,far,search,physics,race,walk,crowd", "the rows to measure")
	repeats  = flag.Int("repeats", 5, "with -table, how many samples a median is taken of")
	routes   = flag.Int("routes", 100, "with -table, how many routes the walk row has")
	seed     = flag.Int("seed", 0, "with -table, the seed of the first of those routes")
	crowds   = flag.String("crowds", "10,100,1000", "with -table, the numbers of bots in the crowd row")
)

// size is how much work each row is.
type size struct {
	warmUps, repeats int // rounds
	view, wholeView  int // chunks: of a bot at play, and of one that has all the terrain
	idlers           int
	settle, watch    time.Duration // before and during a look at a running process
	// The practice world takes a tick for each step of a login. At its usual pace that wait would be measured.
	loginTick    time.Duration
	near, far    int // blocks in a planned route
	lanes        int // planned routes
	radius       int // of the search
	romps        int // runs of physics
	seed, routes int // the first of the seeded routes, and their number
	crowds       []int
}

var rows = map[string]func(*match){
	"start": startRow, "memory": memoryRow, "idle": idleRow, "plan": planRow, "far": farRow,
	"search": searchRow, "physics": physicsRow, "race": raceRow, "walk": walkRow, "crowd": crowdRow,
}

func chosenSize(t *testing.T) size {
	if !*full {
		return size{
			repeats: 1, view: 3, wholeView: 3, idlers: 2, watch: time.Second / 2, loginTick: practice.TickLength,
			near: 12, far: 24, lanes: 1, radius: 16, romps: 2, seed: 1, routes: 1, crowds: []int{2},
		}
	}
	s := size{
		warmUps: 1, repeats: *repeats, view: 8, wholeView: 13, idlers: 25, settle: 10 * time.Second, watch: 10 * time.Second,
		loginTick: 5 * time.Millisecond, near: 100, far: 300, lanes: 5, radius: 128, romps: 100, seed: *seed, routes: *routes,
	}
	for field := range strings.SplitSeq(*crowds, ",") {
		bots, _ := strconv.Atoi(field)
		s.crowds = append(s.crowds, bots)
	}
	if min(s.repeats, s.routes, slices.Min(s.crowds)) < 1 {
		t.Fatal("-repeats, -routes and -crowds take numbers from 1")
	}
	return s
}

func TestSideBySide(t *testing.T) {
	chosen, names, measured := chosenSize(t), strings.Split(*rowNames, ","), []string{"1.21.4"}
	if *full {
		measured = strings.Split(*versions, ",")
	}
	for _, name := range names {
		if rows[name] == nil {
			t.Fatalf("there is no row called %q; choose from %s", name, flag.Lookup("rows").DefValue)
		}
	}
	golem := golemOnDemand(t)
	for _, version := range measured {
		results := new(table)
		for _, name := range names {
			t.Run(version+"/"+name, func(t *testing.T) {
				rows[name](&match{T: t, size: chosen, land: landOf(t, version), table: results, golem: golem})
			})
		}
		fmt.Printf("\n%s\n\n%s\n", version, results)
	}
}

// match is one row on one version.
type match struct {
	*testing.T
	size
	land
	*table
	golem func() string // the program's path
}

// part runs a piece of a row, whose servers and processes end with it.
func (m *match) part(name string, run func(*match)) {
	m.Run(name, func(t *testing.T) {
		inner := *m
		inner.T = t
		run(&inner)
	})
	if m.Failed() {
		m.FailNow()
	}
}
