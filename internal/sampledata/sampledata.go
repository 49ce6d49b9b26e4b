// Package sampledata finds the worlds and byte vectors, written by the game itself, that some
// tests and benchmarks read. They belong to others and are kept outside the repository.
package sampledata

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"
)

// Path returns the named file or folder of the sample data, and skips the test when it is absent.
// The data lives in $GOLEM_SAMPLE_DATA, or else in shared/data beside the checkout.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	dir := cmp.Or(os.Getenv("GOLEM_SAMPLE_DATA"), filepath.Join(ModuleRoot(tb), "..", "shared", "data"))
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("sample data is absent (see CONTRIBUTING.md): %v", err)
	}
	return path
}

// ModuleRoot returns the top folder of the checkout that the test runs in.
func ModuleRoot(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	tb.Fatal("no go.mod above the working directory")
	return ""
}
