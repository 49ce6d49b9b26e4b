//go:build interop && linux

package versus_test

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// side indexes whatever is kept for each of the two.
type side int

const (
	golem side = iota
	mineflayer
)

func (s side) String() string { return [...]string{"Golem", "mineflayer"}[s] }

// turns returns the order of a round. It alternates, so that a change of load falls on both.
func turns(round int) [2]side { return [2]side{side(round % 2), side(1 - round%2)} }

// samples are the measurements of one quantity, of which less is better.
type samples [2][]float64

func (s *samples) add(who side, value float64) { s[who] = append(s[who], value) }

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// table is lines of Markdown.
type table struct{ text []string }

func (t *table) String() string {
	return "| Work | Golem | mineflayer | Ratio | Load |\n|---|---|---|---|---|\n" + strings.Join(t.text, "")
}

// state adds a line, with the machine's load average over the last minute.
func (t *table) state(work, ours, theirs, ratio string) {
	loads, _ := os.ReadFile("/proc/loadavg") // without it the cell stays empty
	load, _, _ := strings.Cut(string(loads), ".")
	line := fmt.Sprintf("| %s | %s | %s | %s | %s |\n", work, ours, theirs, ratio, load)
	t.text = append(t.text, line)
	fmt.Print(line) // the whole table may be half an hour away
}

// compare adds a line with both medians, and how many times ours goes into theirs.
func (t *table) compare(work, unit string, s samples) {
	if len(s[golem]) == 0 {
		t.state(work, "none", "none", "")
		return
	}
	ours, theirs := median(s[golem]), median(s[mineflayer])
	t.state(work, figure(ours)+" "+unit, figure(theirs)+" "+unit, figure(theirs/ours))
}

// figure rounds to three digits.
func figure(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
