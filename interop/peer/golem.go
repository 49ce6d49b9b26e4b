//go:build interop

package peer

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Golem returns the path of the built program: $GOLEM_BINARY, which .ci/run sets so that it is linked only
// once, or else a fresh build.
func Golem(tb testing.TB) string {
	tb.Helper()
	built := os.Getenv("GOLEM_BINARY")
	path := cmp.Or(built, filepath.Join(tb.TempDir(), "golem.exe"))
	if built == "" {
		if out, err := exec.CommandContext(tb.Context(), "go", "build", "-o", path, "github.com/golem/golem/cmd/golem").CombinedOutput(); err != nil {
			tb.Fatalf("build golem: %v\n%s", err, out)
		}
	}
	return path
}
