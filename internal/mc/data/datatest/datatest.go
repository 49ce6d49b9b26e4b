// Package datatest chooses the versions that tests run on.
package datatest

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mc/data"
)

const variable = "GOLEM_VERSIONS"

// Named reports whether GOLEM_VERSIONS has chosen the Versions.
func Named() bool { return os.Getenv(variable) != "" }

// Versions returns five that span the protocol's great changes, or with -short the oldest and the newest.
// GOLEM_VERSIONS names others, with commas between them, or is "all".
func Versions() []string {
	all := data.Versions()
	oldest, newest := all[0], all[len(all)-1]
	switch named := os.Getenv(variable); {
	case named == "all":
		return all
	case named != "":
		return strings.Split(named, ",")
	case testing.Short():
		return []string{oldest, newest}
	}
	return []string{oldest, "1.20.1", "1.21.4", "1.21.8", newest}
}

// Each runs a subtest on each of the Versions.
func Each(t *testing.T, test func(*testing.T, *data.Game)) {
	t.Helper()
	for _, version := range Versions() {
		t.Run(version, func(t *testing.T) { test(t, data.MustLoad(version)) })
	}
}

// Among returns those of the Versions that a peer has.
func Among(has ...string) []string {
	return slices.DeleteFunc(Versions(), func(version string) bool { return !slices.Contains(has, version) })
}
